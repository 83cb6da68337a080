import asyncio
import gzip

import aiohttp
import pytest
from slack_sdk.errors import SlackApiError

from bot.sandbox import text_of
from bot.sandbox.cast import GUEST, PARTNER, RANDOM, RESEARCHER, STAFF_CHANNEL, SUPPORT
from tests.bot.sandbox.kit import refusal, section


@pytest.fixture
async def alone(start):
    """A sandbox with no bot listening, and a client for it."""
    slack, tiny = await start(None, retry_delays=())
    slack.ack_seconds = 0
    return slack, tiny.client


async def test_tokens_and_scopes(start):
    slack, tiny = await start(None, scopes=["commands", "users:read"])

    assert (await tiny.client.auth_test()).headers["x-oauth-scopes"] == "commands,users:read"
    assert await refusal(tiny.client.auth_test(token="xoxb-wrong")) == "invalid_auth"
    assert await refusal(tiny.client.apps_connections_open(app_token=slack.bot_token)) == "not_allowed_token_type"
    assert await refusal(tiny.client.chat_postMessage(channel=SUPPORT, text="x")) == "missing_scope"
    assert (await tiny.client.users_info(user=GUEST))["user"]["is_restricted"]
    assert (await tiny.client.users_info(user=PARTNER))["user"]["team_id"] != slack.team_id


async def test_only_the_callers_mistakes_count_as_rejected(alone):
    slack, client = alone
    theirs = await slack.post(RESEARCHER, SUPPORT, "hello")

    assert await refusal(client.chat_postMessage(channel=RANDOM, text="x")) == "not_in_channel"
    assert await refusal(client.chat_postMessage(channel="C0NOWHERE", text="x")) == "channel_not_found"
    assert await refusal(client.chat_postMessage(channel=SUPPORT, text="x", thread_ts="1.0")) == "thread_not_found"
    assert await refusal(client.chat_update(channel=SUPPORT, ts=theirs, text="x")) == "cant_update_message"
    assert (
        await refusal(client.chat_postEphemeral(channel=STAFF_CHANNEL, user=GUEST, text="x")) == "user_not_in_channel"
    )
    assert slack.rejected == []
    assert await refusal(client.chat_postMessage(channel=SUPPORT, text="x", blocks=[section("")])) == "invalid_blocks"
    assert [call.method for call in slack.rejected] == ["chat.postMessage"]


async def test_post_update_react_and_delete(alone):
    slack, client = alone
    dm = slack.dm(RESEARCHER)

    posted = await client.chat_postMessage(channel=RESEARCHER, text="x", blocks=[section("first @here")])
    first, ts = slack.messages(dm)[0], posted["ts"]
    await client.chat_update(channel=dm, ts=ts, text="second <!channel>")
    await client.reactions_add(channel=dm, timestamp=ts, name="eyes")

    assert (text_of(first), text_of(slack.messages(dm)[0])) == ("first @here", "second @channel")
    assert slack.pings == ["here"]
    assert await refusal(client.reactions_add(channel=dm, timestamp=ts, name="eyes")) == "already_reacted"
    await client.reactions_remove(channel=dm, timestamp=ts, name="eyes")
    assert await refusal(client.reactions_remove(channel=dm, timestamp=ts, name="eyes")) == "no_reaction"
    assert await refusal(client.chat_update(channel=dm, ts=ts, text="x" * 4001)) == "msg_too_long"
    await client.chat_delete(channel=dm, ts=ts)
    assert slack.messages(dm) == []


async def test_threads_are_paged_and_metadata_comes_on_request(alone):
    slack, client = alone
    parent = await slack.post(RESEARCHER, SUPPORT, "parent")
    metadata = {"event_type": "reply", "event_payload": {"number": 1}}
    for number in range(4):
        await client.chat_postMessage(channel=SUPPORT, thread_ts=parent, text=str(number), metadata=metadata)

    thread = await client.conversations_replies(channel=SUPPORT, ts=parent, limit=2, include_all_metadata=True)
    pages = [page["messages"] async for page in thread]
    bare = await client.conversations_replies(channel=SUPPORT, ts=parent)

    assert [[message["text"] for message in page] for page in pages] == [["parent", "0"], ["1", "2"], ["3"]]
    assert pages[2][0]["metadata"] == metadata
    assert "event_payload" not in bare["messages"][1]["metadata"]
    assert [one["reply_count"] for one in (await client.conversations_history(channel=SUPPORT))["messages"]] == [4]
    assert (await client.conversations_history(channel=SUPPORT, oldest=parent))["messages"] == []


async def test_channel_lookups(alone):
    _, client = alone

    public = {place["id"] for place in (await client.users_conversations())["channels"]}

    assert (SUPPORT in public, RANDOM in public, STAFF_CHANNEL in public) == (True, False, False)
    assert (await client.conversations_info(channel=STAFF_CHANNEL))["channel"]["is_private"]
    assert GUEST in (await client.conversations_members(channel=SUPPORT))["members"]


async def test_an_ephemeral_shows_in_a_thread_only_if_it_has_replies(alone):
    slack, client = alone
    parent = await slack.post(RESEARCHER, SUPPORT, "parent")

    await client.chat_postEphemeral(channel=SUPPORT, user=RESEARCHER, thread_ts=parent, text="psst")
    assert slack.ephemerals(RESEARCHER) == []
    await slack.post(RESEARCHER, SUPPORT, "reply", thread_ts=parent)

    assert [message["text"] for message in slack.ephemerals(RESEARCHER)] == ["psst"]
    assert slack.ephemerals(GUEST) == []


async def test_a_file_needs_the_token_and_goes_with_its_message(alone, tmp_path):
    slack, _ = alone
    (tmp_path / "job.log").write_bytes(b"boom")
    (tmp_path / "job.log.gz").write_bytes(gzip.compress(b"another file"))
    ts = await slack.post(RESEARCHER, SUPPORT, "", files=[("job.log", tmp_path / "job.log")])
    url = slack.messages(SUPPORT)[0]["files"][0]["url_private_download"]

    async def fetch(token):
        async with aiohttp.request("GET", url, headers={"Authorization": f"Bearer {token}"}) as response:
            return response.status, response.content_type, await response.read()

    assert await fetch(slack.bot_token) == (200, "text/plain", b"boom")
    assert (await fetch("xoxb-wrong"))[:2] == (200, "text/html")
    await slack.delete(SUPPORT, ts)
    assert (await fetch(slack.bot_token))[0] == 404
    assert (tmp_path / "job.log").exists()


@pytest.mark.parametrize(
    ("how", "raised", "posts"),
    [
        ("429", SlackApiError, 0),
        ("500", SlackApiError, 0),
        ("is_archived", SlackApiError, 0),
        ("drop", aiohttp.ClientError, 0),
        ("500-after", SlackApiError, 1),
        ("drop-after", aiohttp.ClientError, 1),
    ],
)
async def test_a_planned_fault_happens_once(alone, how, raised, posts):
    slack, client = alone
    slack.fail("chat.postMessage", how)

    with pytest.raises(raised):
        await client.chat_postMessage(channel=SUPPORT, text="x")

    assert (len(slack.messages(SUPPORT)), slack.calls[-1].outcome) == (posts, how)
    assert (await client.chat_postMessage(channel=SUPPORT, text="x"))["ok"]


async def test_a_hanging_call_never_answers(alone):
    slack, client = alone
    slack.fail("auth.test", "hang")

    call = asyncio.create_task(client.auth_test())
    await slack.until(lambda: slack.calls)

    assert not (await asyncio.wait([call], timeout=0.2))[0]
    call.cancel()


async def test_random_faults_spare_start_up(alone):
    slack, client = alone
    slack.fault_rate = 1

    assert (await client.auth_test())["ok"]
    with pytest.raises((SlackApiError, aiohttp.ClientError)):
        await client.users_info(user=GUEST)


async def test_the_hook_runs_between_the_effect_and_the_answer(alone):
    slack, client = alone
    seen = []

    async def hook(method, args):
        seen.append((method, args["text"], len(slack.messages(SUPPORT))))

    slack.before_response = hook
    await client.chat_postMessage(channel=SUPPORT, text="x")

    assert seen == [("chat.postMessage", "x", 1)]


async def test_a_burst_in_one_channel_is_rate_limited(start):
    _, tiny = await start(None, rate_limits=True)

    posts = (tiny.client.chat_postMessage(channel=SUPPORT, text="x") for _ in range(20))
    refused = [one for one in await asyncio.gather(*posts, return_exceptions=True) if isinstance(one, SlackApiError)]

    assert {(error.response.status_code, error.response.headers["Retry-After"]) for error in refused} == {(429, "1")}
    assert (await tiny.client.chat_postMessage(channel=STAFF_CHANNEL, text="x"))["ok"]
