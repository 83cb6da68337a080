"""What the support team controls, and what stays private."""

import time

import pytest

from bot.events import DigestDue
from bot.sandbox import text_of
from bot.sandbox.cast import (
    ALERT_BOT,
    COLLEAGUE,
    GUEST,
    PARTNER,
    PRIVATE,
    RANDOM,
    RESEARCHER,
    SHARED,
    STAFF,
    SUPPORT,
)
from bot.store.documents import day_of
from bot.team import Change, ChannelSetup
from tests.bot.samples import BZ2, FSDP_ON_TITAN, HARDWARE, UNKNOWN, UNKNOWN_ON_TITAN

ADVICE = "Run `vaultctl renew --shard all` and then resubmit the job."


async def home(bot, user=STAFF):
    await bot.slack.open_home(user)
    await bot.idle()
    return bot.slack.home(user)


async def submit(bot, values, user=STAFF):
    answer = await bot.slack.submit(user, values)
    await bot.idle()
    return answer


async def set_up(bot, channel, **setup):
    await bot.desk.team.apply(Change(key=f"channel:{channel}", value=ChannelSetup(**setup), user=STAFF, at=time.time()))


async def teach_unknown(bot):
    await bot.click(STAFF, await home(bot), "Teach a fix")
    await submit(bot, {"title": "Shard lost its lease", "errors": UNKNOWN, "fix": ADVICE})
    await bot.slack.close_modal(STAFF)


async def test_whoever_invites_the_bot_gets_a_card_and_staff_set_the_channel_up_from_it(bot, slack):
    await slack.invite(STAFF, RANDOM)
    await bot.idle()

    await bot.click(STAFF, slack.ephemerals(STAFF)[0], "Set up this channel")
    await submit(bot, {"mode": "mention", "platform": "torchtitan"})

    unprompted, mention = await bot.ask(BZ2, channel=RANDOM), await bot.ask(f"@seenit {UNKNOWN}", channel=RANDOM)
    assert bot.said(unprompted, RANDOM) == []
    assert "TorchTitan" in bot.said(mention, RANDOM)[0]
    await bot.ask("@seenit any idea?", user=COLLEAGUE, channel=RANDOM, thread_ts=unprompted)
    assert "bzip2-devel" in bot.said(unprompted, RANDOM)[0]


async def test_in_shadow_mode_staff_send_drafts_and_get_one_digest(bot):
    await set_up(bot, SUPPORT, mode="shadow")
    await set_up(bot, PRIVATE, mode="shadow")
    sent, waiting = await bot.ask(BZ2), await bot.ask(FSDP_ON_TITAN, user=COLLEAGUE)
    private = await bot.ask(BZ2, channel=PRIVATE)
    assert bot.said(sent) == bot.said(waiting) == bot.said(private, PRIVATE) == []
    assert len(bot.told_staff()) == 2

    await bot.click(STAFF, bot.told_staff()[0], "Send")
    for _ in range(2):
        await bot.desk.queue.put("digest", DigestDue(day=day_of(time.time())))
        await bot.idle()

    assert "bzip2-devel" in bot.said(sent)[0]
    first, _, digest = map(text_of, bot.told_staff())
    assert f"Sent by @{STAFF}" in first
    assert "2 drafted · 1 sent · 0 discarded · 1 waiting" in digest


async def test_only_allowed_alert_bots_are_triaged(bot, slack):
    alert = [{"title": "nightly failed", "text": f"```{BZ2}```"}]

    ignored = await slack.post_as_bot(SUPPORT, "", attachments=alert)
    await bot.idle()
    await set_up(bot, SUPPORT, alert_bots=(ALERT_BOT,))
    allowed = await slack.post_as_bot(SUPPORT, "", attachments=alert)
    await bot.idle()

    assert bot.said(ignored) == []
    assert "bzip2-devel" in bot.said(allowed)[0]


async def test_one_switch_pauses_it_everywhere(bot, slack):
    await bot.click(STAFF, await home(bot), "Pause everywhere")
    while_paused = await bot.ask(BZ2)
    await slack.command(RESEARCHER, SUPPORT, BZ2)
    await bot.idle()

    await bot.click(STAFF, slack.home(STAFF), "Resume")

    assert bot.said(while_paused) == []
    assert "paused" in bot.whispered()[0]
    assert bot.said(await bot.ask(BZ2))


async def test_a_fix_taught_from_a_solved_thread_reaches_the_next_person_on_another_replica(start_bot, slack):
    bot = await start_bot(http=True)
    ts = await bot.ask(UNKNOWN_ON_TITAN)
    await bot.ask(ADVICE, user=STAFF, thread_ts=ts)
    await bot.click(RESEARCHER, bot.reply(ts), "Mark solved")
    other = await start_bot(http=True)
    slack.request_urls = slack.request_urls[:1]

    await bot.click(STAFF, bot.reply(ts), "Teach this fix")
    await submit(bot, {})
    slack.request_urls = [f"{other.service.origin}/slack/events"]
    again = await bot.ask(UNKNOWN.replace("7", "31").replace("a3", "c9"), user=COLLEAGUE)

    assert bot.said(again)[0].startswith("Known fix")
    assert "vaultctl renew" in bot.said(again)[0]
    [change] = await other.desk.team.history()
    assert "Docs to write next" not in text_of(await home(bot))
    assert change.user == STAFF
    assert change.value.entry.signatures == (UNKNOWN,)


async def test_the_teach_shortcut_takes_the_chosen_message_as_the_fix(bot, slack):
    ts = await bot.ask(UNKNOWN)
    answer = await bot.ask(ADVICE, user=COLLEAGUE, thread_ts=ts)

    await slack.shortcut(STAFF, SUPPORT, answer, "teach_message")
    await submit(bot, {"title": "Shard lost its lease"})

    assert "vaultctl renew" in bot.said(await bot.ask(UNKNOWN, user=COLLEAGUE))[0]


async def test_staff_correct_hide_and_restore_an_entry(bot, slack):
    ts = await bot.ask(BZ2)

    await bot.click(STAFF, bot.reply(ts), "Staff: correct this entry")
    await submit(bot, {"fix": "1. Run `module load python/3.12`.\n2. Rebuild the venv."})
    assert "module load python/3.12" in bot.said(ts)[0]
    title = bot.said(ts)[0].split("\n")[0].removeprefix("Known fix: ")

    await bot.click(STAFF, bot.reply(ts), "Staff: hide this entry")
    assert title not in bot.said(await bot.ask(f"@seenit {BZ2}"))[0]

    await slack.close_modal(STAFF)
    await bot.click(STAFF, await home(bot), "Find an entry")
    await submit(bot, {"words": "_bz2"})
    await bot.click(STAFF, slack.modal(STAFF), "Restore")
    assert "module load python/3.12" in bot.said(await bot.ask(BZ2))[0]
    assert f"@{STAFF} hid {title}" in text_of(slack.home(STAFF))


async def test_an_answer_marked_wrong_is_not_repeated(bot):
    ts = await bot.ask(BZ2)

    await bot.click(STAFF, bot.reply(ts), "Staff: mark this answer wrong")

    assert "bzip2-devel" not in bot.said(ts)[0]
    assert "bzip2-devel" not in bot.said(await bot.ask(f"@seenit {BZ2}", user=COLLEAGUE))[0]


async def test_staff_actions_are_checked_on_every_click_and_submission(bot, slack):
    ts = await bot.ask(BZ2)
    await bot.click(RESEARCHER, bot.reply(ts), "Staff: hide this entry")
    await bot.click(STAFF, await home(bot), "Teach a fix")

    object.__setattr__(bot.desk, "settings", bot.desk.settings.model_copy(update={"seenit_staff": (COLLEAGUE,)}))
    answer = await submit(bot, {"title": "Anything", "fix": "Anything"})

    assert "Only support staff" in bot.whispered()[0]
    assert "Only support staff" in text_of(answer["view"])
    assert await bot.desk.team.history() == []
    assert "Pause" not in text_of(await home(bot, RESEARCHER))


async def test_several_people_with_one_failure_raise_one_alert_and_later_askers_see_the_notice(bot, slack):
    people = [slack.add_user(f"user{n}") for n in range(5)]
    await bot.ask(UNKNOWN, user=RESEARCHER, channel=PRIVATE)
    for user in (people[0], people[0], people[1]):
        await bot.ask(UNKNOWN, user=user)
    assert bot.told_staff() == []

    await bot.ask(UNKNOWN.replace("7", "12"), user=people[2])
    await bot.click(STAFF, bot.told_staff()[0], "Attach a notice")
    await submit(bot, {"text": "The vault is down; we are on it."})
    during = await bot.ask(UNKNOWN, user=people[3])
    await bot.click(STAFF, bot.told_staff()[0], "End the notice")
    after = await bot.ask(UNKNOWN, user=people[4])

    [alert] = bot.told_staff()
    assert "5 people" in text_of(alert)
    assert "The vault is down" in bot.said(during)[0]
    assert bot.said(after) == []


async def test_hardware_faults_are_flagged_from_public_channels_only(bot, slack):
    await bot.ask(HARDWARE, channel=slack.dm(RESEARCHER))
    await bot.ask(HARDWARE, channel=PRIVATE)
    assert bot.told_staff() == []

    await bot.ask(HARDWARE)

    [flag] = bot.told_staff()
    assert "hardware fault" in text_of(flag)


async def test_home_shows_what_the_bot_was_worth_and_nothing_private(bot):
    solved, unhelped = await bot.ask(BZ2), await bot.ask(FSDP_ON_TITAN)
    await bot.click(RESEARCHER, bot.reply(solved), "That fixed it")
    await bot.click(RESEARCHER, bot.reply(unhelped), "Didn't help")
    await bot.click(RESEARCHER, bot.reply(unhelped), "Get a person")
    for shard in ("7", "8"):
        await bot.ask(UNKNOWN.replace("7", shard))
    await bot.ask("SecretProjectError: the skunkworks cluster is unreachable", channel=PRIVATE)

    page = text_of(await home(bot))

    assert "2 answered (2 with a sure fix) · 1 solved · 1 handed over" in page
    assert "quorum lease on vault-a3 · 2 times" in page
    assert "once · torchtitan/fsdp-dtype" in page
    assert "skunkworks" not in page


@pytest.mark.parametrize("allowed", [False, True])
async def test_outsiders_get_the_teams_entries_only_if_the_operator_allows_it(start_bot, slack, allowed):
    bot = await start_bot(seenit_guests_see_guides=allowed)
    await teach_unknown(bot)

    for user, channel in ((GUEST, SUPPORT), (PARTNER, SHARED), (RESEARCHER, SHARED)):
        ts = await bot.ask(f"@seenit {UNKNOWN}", user=user, channel=channel)
        assert ("vaultctl" in bot.said(ts, channel)[0]) == allowed
    assert "bzip2-devel" in bot.said(await bot.ask(BZ2, user=GUEST))[0]

    await slack.command(RESEARCHER, SHARED, UNKNOWN)
    await bot.idle()
    assert "vaultctl" in bot.whispered()[-1]
    await bot.click(RESEARCHER, slack.ephemerals(RESEARCHER)[-1], "Share with channel")
    assert ("vaultctl" in text_of(slack.messages(SHARED)[-1])) == allowed
    assert any("Not shared" in text for text in bot.whispered()) != allowed


async def test_a_person_who_cannot_be_looked_up_counts_as_a_guest(bot, slack):
    await teach_unknown(bot)
    slack.fail("users.info", "user_not_found")

    assert "vaultctl" not in bot.said(await bot.ask(f"@seenit {UNKNOWN}"))[0]


async def test_seenit_channels_bounds_where_it_reads_and_speaks(start_bot, slack):
    bot = await start_bot(seenit_channels=PRIVATE)

    outside, inside = await bot.ask(f"@seenit {UNKNOWN}"), await bot.ask(BZ2, channel=PRIVATE)
    await slack.command(RESEARCHER, SUPPORT, UNKNOWN)
    await bot.idle()

    assert bot.said(outside) == []
    assert bot.said(inside, PRIVATE)
    assert "not switched on" in bot.whispered()[0]
    assert "quorum" not in await bot.stored()


async def test_with_no_staff_no_button_leads_nowhere(start_bot):
    bot = await start_bot(seenit_staff=(), seenit_staff_channel=None)

    [reply] = bot.said(await bot.ask(UNKNOWN_ON_TITAN))

    assert "Get a person" not in reply
    assert "Staff" not in reply


async def test_guides_are_refreshed_on_demand_and_a_failing_one_is_reported(start_bot, slack, tmp_path):
    guide = tmp_path / "faq.md"
    guide.write_text("# FAQ\n\n## Disk quota exceeded\n\nDelete old checkpoints with `purge-ckpt`.\n")
    bot = await start_bot(seenit_packs="none", seenit_guides=f"{guide},{tmp_path / 'gone.md'}")
    before = await bot.ask(UNKNOWN)

    with guide.open("a") as more:
        more.write(f"\n## A shard lost its lease\n\n```\n{UNKNOWN}\n```\n\n{ADVICE}\n")
    await bot.click(STAFF, await home(bot), "Refresh the guides")

    async def swapped_in():
        return len((await bot.desk.librarian.corpus(await bot.desk.team.current())).entries) == 2

    await slack.until(swapped_in)
    assert bot.said(before) == []
    assert "vaultctl renew" in bot.said(await bot.ask(UNKNOWN))[0]
    assert sum("gone.md" in text_of(message) for message in bot.told_staff()) == 1
