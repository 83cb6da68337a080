"""What is remembered of a thread."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.stored import Record, Stored
from bot.team import Mode, Team
from retrieval.diagnosis import Context, Diagnosis, Match, Verdict
from retrieval.evidence import Evidence

State = Literal["open", "stood_down", "handed_over", "solved", "dismissed"]
Diagnose = Callable[[Sequence[Evidence], Context], Diagnosis]

PRIVATE_PREFIX = "private-"
"""Starts the `ts` of a session that only its asker sees."""


class Said(Record):
    """One of the asker's posts."""

    ts: str
    evidence: Evidence
    edited: str = ""
    file_names: tuple[str, ...] = ()


class Gist(Record):
    """The latest diagnosis in brief, kept also where the bot said nothing."""

    problem: bool = False
    verdict: Verdict = "none"
    fingerprint: str = ""
    line: str | None = None
    """The failing line."""
    hardware_fault: bool = False


class Draft(Record):
    diagnosis: Diagnosis
    number: int = 1
    decision: Literal["sent", "discarded"] | None = None
    decided_by: str | None = None


class Handover(Record):
    at: float
    by: str
    claimed_by: str | None = None
    reminded: bool = False


class Remark(Record):
    """A short reply beside the main one, since an edit notifies nobody."""

    kind: Literal["changed", "unchanged", "how_to", "apology"]
    about: str
    """The `ts` of the post that led to it."""
    headline: str = ""


class Problem(Record):
    """One person's trouble. It has one reply, which is edited as evidence arrives."""

    number: int
    asker: str
    at: float
    said: list[Said] = []
    state: State = "open"
    direct: bool = False
    """The bot was asked, so it answers even when it has no fix."""
    builtin_only: bool = False
    gist: Gist = Gist()
    reply: Diagnosis | None = None
    """What the reply shows; None while there is no reply."""
    draft: Draft | None = None
    notice: str | None = None
    platform: str | None = None
    chosen: str | None = None
    """The candidate that the asker opened."""
    tried: dict[str, str] = {}
    """Id and title of each entry that did not help."""
    show_commands: bool = False
    shared: bool = False
    handover: Handover | None = None
    solved_by: str | None = None
    advice: str = ""
    """The latest answer that a person gave, to prefill the teaching form."""
    advice_ts: str = ""
    adviser: str = ""
    counted: set[str] = set()

    @property
    def offered(self) -> list[Match]:
        """The entries that the reply puts forward now."""
        if self.reply is None:
            return []
        matches = self.reply.main.matches
        return [match for match in matches if match.entry.id == self.chosen] or list(matches)


class Thread(Stored):
    channel: str
    ts: str
    public: bool = False
    """False for DMs and private channels, and whenever that is not known."""
    problems: list[Problem] = []
    problems_opened: int = 0
    remarks: list[Remark] = []
    reading: list[str] = []
    handled: list[str] = []
    """The latest jobs that were applied, since any job may run twice."""
    passed: list[str] = []
    """The `ts` of posts that were taken in but belong to no problem."""

    @property
    def only_for_asker(self) -> bool:
        return self.ts.startswith(PRIVATE_PREFIX)

    def problem(self, number: int) -> Problem | None:
        return next((problem for problem in self.problems if problem.number == number), None)

    def holder(self, ts: str) -> Problem | None:
        return next((problem for problem in self.problems if any(said.ts == ts for said in problem.said)), None)

    def latest(self, asker: str) -> Problem | None:
        return next((problem for problem in reversed(self.problems) if problem.asker == asker), None)


@dataclass(frozen=True)
class Situation:
    """All that the rules may know beyond the thread and the event."""

    now: float
    diagnose: Diagnose
    mode: Mode = "auto"
    public: bool = False
    outsiders: bool = False
    """The author, or others who read this channel, may not see the team's own entries."""
    default_platform: str | None = None
    staff: frozenset[str] = frozenset()
    staff_channel: str | None = None
    team: Team = field(default_factory=Team)

    @property
    def staffed(self) -> bool:
        return bool(self.staff and self.staff_channel)


Whisper = Literal[
    "not_yours", "staff_only", "author_only", "expired", "already_claimed", "already_answered", "how_to", "ticket"
]


@dataclass
class Turn:
    """The result of one event."""

    thread: Thread
    whisper: Whisper | None = None
    """Something to tell only the person who acted."""
    counts: list[str] = field(default_factory=list)
    """What to add to the day's figures."""
    look_at_parent: bool = False
    """The bot was called into a thread in which it knows of no problem."""

    def count(self, problem: Problem, name: str) -> None:
        if self.thread.public and name not in problem.counted:
            problem.counted.add(name)
            self.counts.append(name)
