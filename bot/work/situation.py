"""Gather what the conversation's rules need to know, and run them off the event loop."""

import time
from collections.abc import Sequence
from functools import partial

from bot import metrics
from bot.conversation.rules import advance
from bot.conversation.state import Situation, Thread, Turn
from bot.events import Clicked, Posted, ThreadEvent
from bot.later import Later
from bot.settings import Settings
from bot.team import Mode, Team
from bot.work.desk import Desk
from retrieval.corpus import Corpus
from retrieval.diagnose import diagnose
from retrieval.diagnosis import Context, Diagnosis
from retrieval.evidence import Evidence

_PATIENT_SECONDS = 10
"""How long a job waits for a failing lookup before it takes the cautious answer."""


def mode_of(channel: str, team: Team, settings: Settings) -> Mode:
    """Staff discuss errors in their own channel, so there the bot waits to be asked unless they say otherwise."""
    if channel == settings.seenit_staff_channel and f"channel:{channel}" not in team.changes:
        return "mention"
    return team.channel(channel).mode


async def situation_of(
    desk: Desk, thread: Thread, team: Team, *, readers: Sequence[str], shared: bool, at: float, in_channel: bool = True
) -> Situation:
    """`readers` are the people to be answered; with `in_channel`, everyone in the channel sees the answer too."""
    settings, corpus = desk.settings, await desk.librarian.corpus(team)
    mode = mode_of(thread.channel, team, settings)
    guarded = not settings.seenit_guests_see_guides and _holds_team_knowledge(corpus, team)

    async def look_up(patient: bool) -> tuple[bool, bool]:
        public = outsiders = False
        if in_channel:
            channel = await desk.directory.channel(thread.channel, patient=patient and (guarded or mode == "shadow"))
            public = channel.public or (thread.public and not channel.known)
            outsiders = shared or channel.shared
        for reader in readers if guarded else ():
            outsiders = outsiders or not await desk.directory.is_member(reader, patient=patient)
        return public, outsiders

    try:
        public, outsiders = await look_up(patient=True)
    except Later as later:
        if later.reason == "rate limit" or time.time() - at < _PATIENT_SECONDS:
            raise
        public, outsiders = await look_up(patient=False)
    return Situation(
        now=time.time(),
        diagnose=partial(_measured_diagnose, corpus),
        mode=mode,
        public=public,
        outsiders=outsiders and not settings.seenit_guests_see_guides,
        default_platform=team.channel(thread.channel).platform,
        staff=frozenset(settings.seenit_staff),
        staff_channel=settings.seenit_staff_channel,
        team=team,
    )


async def take_turn(desk: Desk, thread: Thread, event: ThreadEvent, team: Team, *, at: float) -> Turn:
    readers, shared, actor = [], False, ""
    if isinstance(event, Posted):
        author = [] if event.post.bot_ids else [event.post.user]
        readers, shared = [*author, *filter(None, [event.summoned_by])], event.post.shared_channel
        actor = event.summoned_by or event.post.user
    elif isinstance(event, Clicked):
        problem, actor = thread.problem(event.problem), event.user
        readers = [problem.asker] if problem and not problem.asker.startswith("B") else []
    situation = await situation_of(
        desk, thread, team, readers=readers, shared=shared, at=at, in_channel=not thread.only_for_asker
    )
    async with desk.thinking.one_for(actor):
        return await desk.librarian.run(lambda: advance(thread, event, situation))


def _holds_team_knowledge(corpus: Corpus, team: Team) -> bool:
    return bool(team.taught) or any(pack.origin == "team" for pack in corpus.library.packs)


def _measured_diagnose(corpus: Corpus, messages: Sequence[Evidence], context: Context) -> Diagnosis:
    with metrics.DIAGNOSE_SECONDS.time():
        diagnosis = diagnose(messages, corpus, context)
    metrics.DIAGNOSES.labels(diagnosis.main.verdict).inc()
    return diagnosis
