import pytest

from bot.sandbox import ImpossibleActionError, text_of, views
from bot.sandbox.cast import COLLEAGUE, RANDOM, RESEARCHER, STAFF, SUPPORT
from tests.bot.sandbox.kit import actions, button, field, modal, option, refusal, section


async def opened(slack, tiny, view):
    await slack.command(RESEARCHER, SUPPORT, "")
    return (await tiny.client.views_open(trigger_id=tiny.interaction["trigger_id"], view=view))["view"]


async def test_a_command_is_answered_privately_five_times_over(either):
    slack, tiny = either
    tiny.acks.append({"text": "Looking"})

    await slack.command(RESEARCHER, RANDOM, "in <module>")
    statuses = [await tiny.respond(tiny.interaction["response_url"], text=str(n)) for n in range(6)]

    assert (tiny.interaction["command"], tiny.interaction["text"]) == ("/troubleshoot", "in <module>")
    assert statuses == [200] * 5 + [404]
    assert [text_of(message) for message in slack.ephemerals(RESEARCHER)] == ["Looking", *"01234"]
    assert slack.messages(RANDOM) == []


async def test_an_ack_in_channel_also_publishes_what_was_typed(pair):
    slack, tiny = pair
    tiny.acks.append({"text": "Answer", "response_type": "in_channel"})

    await slack.command(RESEARCHER, SUPPORT, "secret")

    assert [message["text"] for message in slack.messages(SUPPORT)] == ["/troubleshoot secret", "Answer"]


async def test_a_response_to_a_click_overwrites_the_message_unless_told_not_to(either):
    slack, tiny = either
    await tiny.client.chat_postMessage(channel=SUPPORT, text="x", blocks=[actions(button("Go", value="7"))])

    assert await slack.click(COLLEAGUE, slack.messages(SUPPORT)[0], "Go") == {}
    click = tiny.interaction
    await tiny.respond(click["response_url"], text="aside", replace_original=False)
    assert text_of(slack.messages(SUPPORT)[0]) == "[Go]"
    await tiny.respond(click["response_url"], text="done")

    assert (click["user"]["id"], click["actions"][0]["value"], click["message"]["text"]) == (COLLEAGUE, "7", "x")
    assert [text_of(message) for message in slack.messages(SUPPORT) + slack.ephemerals(COLLEAGUE)] == ["done", "aside"]
    with pytest.raises(ImpossibleActionError, match="Nothing to click reads 'Go'"):
        await slack.click(COLLEAGUE, slack.messages(SUPPORT)[0], "Go")


async def test_a_private_message_cannot_be_replaced_by_a_public_one(pair):
    slack, tiny = pair
    await tiny.client.chat_postEphemeral(channel=SUPPORT, user=STAFF, text="x", blocks=[actions(button("Share"))])

    await slack.click(STAFF, slack.ephemerals(STAFF)[0], "Share")
    await tiny.respond(tiny.interaction["response_url"], text="shared", response_type="in_channel")

    assert "message" not in tiny.interaction
    assert (slack.messages(SUPPORT), text_of(slack.ephemerals(STAFF)[0])) == ([], "shared")
    await tiny.respond(tiny.interaction["response_url"], delete_original=True)
    assert slack.ephemerals(STAFF) == []


async def test_a_trigger_works_once_and_expires(pair, monkeypatch):
    slack, tiny = pair
    ts = await slack.post(COLLEAGUE, SUPPORT, "boom")

    def open_with_trigger():
        return tiny.client.views_open(trigger_id=tiny.interaction["trigger_id"], view=modal())

    await slack.shortcut(STAFF, SUPPORT, ts, "teach_message")
    await open_with_trigger()
    assert (tiny.interaction["message"]["text"], text_of(slack.modal(STAFF))) == ("boom", "Form\nSave")
    assert await refusal(open_with_trigger()) == "exchanged_trigger_id"
    monkeypatch.setattr(views, "TRIGGER_SECONDS", 0)
    await slack.shortcut(STAFF, SUPPORT, ts, "teach_message")
    assert await refusal(open_with_trigger()) == "expired_trigger_id"


async def test_a_submission_carries_entered_and_initial_values(either):
    slack, tiny = either
    inputs = [
        field("title", initial_value="Kept"),
        field("notes", optional=True),
        field("mode", "radio_buttons", options=[option("auto"), option("shadow")], initial_option=option("auto")),
        field("bots", "multi_users_select"),
        field("log", "file_input"),
    ]
    await opened(slack, tiny, modal(*inputs, private_metadata="C1"))

    await slack.submit(RESEARCHER, {"mode": "Shadow", "bots": [STAFF], "log": [("job.log", b"boom")]})

    state = {block: entry["value"] for block, entry in tiny.interaction["view"]["state"]["values"].items()}
    assert (state["title"]["value"], state["notes"]["value"]) == ("Kept", None)
    assert (state["mode"]["selected_option"], state["bots"]["selected_users"]) == (option("shadow"), [STAFF])
    assert (state["log"]["files"][0]["size"], tiny.interaction["view"]["private_metadata"]) == (4, "C1")
    assert slack.modal(RESEARCHER) is None


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({}, "text: This is required"),
        ({"text": "x" * 3001}, "3,000 characters"),
        ({"txet": "x"}, "no input 'txet'"),
        ({"text": "x", "log": [("big.log", bytes(10_000_001))]}, "10 MB"),
    ],
)
async def test_the_client_checks_a_form_before_the_bot_sees_it(pair, values, reason):
    slack, tiny = pair
    await opened(slack, tiny, modal(field("text"), field("log", "file_input", optional=True)))

    with pytest.raises(ImpossibleActionError, match=reason):
        await slack.submit(RESEARCHER, values)


async def test_the_ack_of_a_submission_steers_the_modal(pair):
    slack, tiny = pair
    first = await opened(slack, tiny, modal(field("a", initial_value="x")))

    async def submit(**ack):
        tiny.acks.append(ack)
        await slack.submit(RESEARCHER)
        return slack.modal(RESEARCHER)

    assert await submit(response_action="errors", errors={"a": "No"}) == first
    assert not slack.rejected
    await submit(response_action="errors", errors={"elsewhere": "No"})
    assert [call.method for call in slack.rejected] == ["ack"]
    assert (await submit(response_action="update", view=modal(section("Two"))))["id"] == first["id"]
    assert (
        await refusal(tiny.client.views_update(view_id=first["id"], hash=first["hash"], view=modal()))
        == "hash_conflict"
    )
    assert (await submit(response_action="push", view=modal()))["previous_view_id"] == first["id"]
    assert "Two" in text_of(await submit())
    assert await submit(response_action="clear") is None


async def test_the_home_tab_is_each_persons_own(pair):
    slack, tiny = pair
    menu = {"type": "overflow", "options": [option("hide"), option("edit")]}

    await slack.open_home(STAFF)
    await tiny.client.views_publish(user_id=STAFF, view={"type": "home", "blocks": [section("Fix", accessory=menu)]})
    await slack.click(STAFF, slack.home(STAFF), "Edit")

    assert (tiny.events[0]["type"], tiny.events[0]["tab"]) == ("app_home_opened", "home")
    assert tiny.interaction["actions"][0]["selected_option"] == option("edit")
    assert (tiny.interaction["view"]["type"], slack.home(RESEARCHER)) == ("home", None)


async def test_a_channel_is_chosen_by_its_id(pair):
    slack, tiny = pair
    menu = {"type": "conversations_select", "filter": {"include": ["public"]}}
    await tiny.client.views_publish(user_id=STAFF, view={"type": "home", "blocks": [actions(menu)]})

    await slack.click(STAFF, slack.home(STAFF), SUPPORT)

    assert tiny.interaction["actions"][0]["selected_conversation"] == SUPPORT
