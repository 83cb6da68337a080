import asyncio

import pytest

from bot.sandbox import ImpossibleActionError
from bot.sandbox.cast import (
    ALERT_BOT,
    COLLEAGUE,
    PARTNER,
    PARTNER_TEAM,
    PRIVATE,
    RANDOM,
    RESEARCHER,
    SHARED,
    SUPPORT,
)
from tests.bot.sandbox.kit import section


async def test_a_mention_arrives_twice_escaped_and_with_rich_text(either):
    slack, tiny = either

    ts = await slack.post(RESEARCHER, SUPPORT, "@seenit in <module>")

    mention, message = sorted(tiny.events, key=lambda event: event["type"])
    assert (mention["type"], message["type"]) == ("app_mention", "message")
    assert mention["ts"] == message["ts"] == ts
    assert message["text"] == f"<@{slack.bot_user_id}> in &lt;module&gt;"
    assert message["blocks"][0]["elements"][0]["elements"][1] == {"type": "text", "text": " in <module>"}
    assert (message["channel_type"], mention.get("channel_type")) == ("channel", None)
    assert len({body["event_id"] for body in tiny.bodies}) == 2


async def test_a_dm_sends_no_app_mention(pair):
    slack, tiny = pair

    await slack.post(RESEARCHER, slack.dm(RESEARCHER), "@seenit hello")

    assert [(event["type"], event["channel_type"]) for event in tiny.events] == [("message", "im")]
    with pytest.raises(ImpossibleActionError, match="cannot see"):
        await slack.post(COLLEAGUE, slack.dm(RESEARCHER), "hello")


async def test_nothing_is_heard_before_the_invitation(pair):
    slack, tiny = pair

    await slack.post(RESEARCHER, RANDOM, "@seenit hello")
    assert tiny.events == []
    await slack.invite(COLLEAGUE, RANDOM)

    sent = [attempt.event for attempt in slack.attempts]  # Bolt hides the bot's own join message from its app
    kinds = {(event.get("subtype", event["type"]), event["inviter"]) for event in sent}
    assert kinds == {("channel_join", COLLEAGUE), ("member_joined_channel", COLLEAGUE)}


async def test_private_channels_are_silent_without_their_scope(start):
    slack, tiny = await start(scopes=["channels:history"])

    await slack.post(RESEARCHER, PRIVATE, "secret")
    await slack.post(RESEARCHER, SUPPORT, "open")

    assert [event["text"] for event in tiny.events] == ["open"]


async def test_edits_and_deletions(pair):
    slack, tiny = pair
    parent = await slack.post(RESEARCHER, SUPPORT, "one")
    reply = await slack.post(COLLEAGUE, SUPPORT, "reply", thread_ts=parent)

    await slack.edit(SUPPORT, parent, "two")
    await slack.delete(SUPPORT, parent)
    await slack.delete(SUPPORT, reply)

    changed, tombstone, *deleted = tiny.events[2:]
    assert (changed["previous_message"]["text"], changed["message"]["text"]) == ("one", "two")
    assert changed["message"]["ts"] == changed["message"]["thread_ts"] == parent != changed["ts"]
    assert not changed.keys() & {"user", "text"}
    assert (tombstone["subtype"], tombstone["message"]["subtype"]) == ("message_changed", "tombstone")
    assert {event["deleted_ts"] for event in deleted} == {reply, parent}
    assert slack.messages(SUPPORT) == []


async def test_the_bot_hears_its_own_posts(either):
    slack, tiny = either

    await tiny.client.chat_postMessage(channel=SUPPORT, text="mine")

    attempt = await slack.until(lambda: slack.attempts and slack.attempts[0])
    assert (attempt.event["user"], attempt.event["text"], attempt.failure) == (slack.bot_user_id, "mine", None)


async def test_alerts_forwards_and_partners(pair):
    slack, tiny = pair

    await slack.post_as_bot(SUPPORT, "", blocks=[section("failed")])
    await slack.post_as_bot(SUPPORT, "failed", workflow=True)
    ts = await slack.post(PARTNER, SHARED, "a < b", files=[("job.log", b"boom")])
    await slack.forward(RESEARCHER, SHARED, ts, SUPPORT)

    app, workflow, shared, forward = tiny.events
    assert (app["bot_id"], app.get("subtype")) == (ALERT_BOT, None)
    assert (workflow["subtype"], workflow.get("user")) == ("bot_message", None)
    assert (shared["subtype"], shared["user_team"]) == ("file_share", PARTNER_TEAM)
    assert tiny.bodies[2]["is_ext_shared_channel"]
    assert (shared["files"][0]["file_access"], shared["files"][0].get("name")) == ("check_file_info", None)
    assert (await tiny.client.files_info(file=shared["files"][0]["id"]))["file"]["name"] == "job.log"
    assert (forward["text"], forward["attachments"][0]["text"]) == ("", "a &lt; b")


@pytest.mark.parametrize("transport", ["socket", "http"])
async def test_an_unacknowledged_event_is_retried_three_times(start, transport):
    slack, tiny = await start(transport)
    await slack.post(RESEARCHER, SUPPORT, "warm")
    slack.ack_seconds, tiny.failures = 0.1, 4

    assert not await slack.deliver({"type": "pin_added"}, event_id="Ev1")

    await slack.until(lambda: len(tiny.bodies) == 5)
    assert [body["event_id"] for body in tiny.bodies[1:]] == ["Ev1"] * 4
    assert [headers["x-slack-retry-num"] for headers in tiny.headers[2:]] == [["1"], ["2"], ["3"]]
    assert slack.unacknowledged == [{"type": "pin_added"}]


async def test_a_retry_that_is_acknowledged_is_the_last(start):
    slack, tiny = await start("http")
    tiny.failures = 1

    assert await slack.deliver({"type": "pin_added"})
    assert [attempt.failure for attempt in slack.attempts] == ["http_error", None]


@pytest.mark.parametrize("politely", [False, True])
async def test_delivery_resumes_after_sockets_drop(pair, politely):
    slack, tiny = pair

    await slack.drop_sockets(politely=politely)
    await slack.post(RESEARCHER, SUPPORT, "still there?")

    assert [event["text"] for event in tiny.events] == ["still there?"]
    assert [call.method for call in slack.calls].count("apps.connections.open") >= 2


async def test_replicas_share_the_events(pair):
    slack, first = pair
    second = type(first)(slack)

    async with second.connected("socket"):
        await slack.connected(sockets=2)
        await asyncio.gather(*(slack.post(RESEARCHER, SUPPORT, str(number)) for number in range(10)))

    assert len(first.events) == len(second.events) == 5
