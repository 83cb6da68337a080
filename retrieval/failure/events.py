"""One thing that went wrong in a log, and which kind of thing it is."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache

from retrieval.failure.prefixes import Line
from retrieval.failure.wording import Tags


class Kind(Enum):
    EXCEPTION = auto()
    CRASH = auto()
    """A native abort, a fatal signal that the process reports itself, or a failed assertion."""
    SYSTEM = auto()
    """The kernel, the hardware or the scheduler ended the job."""
    DIAGNOSTIC = auto()
    """A compiler's or a runtime's own error, which says more than the exception that follows it."""
    LOGGED = auto()
    KILLED = auto()
    """A launcher saw a process die of a signal that the launcher did not send."""
    PEER = auto()
    """A rank lost another, or waited for it in vain."""
    CANCELLED = auto()
    EXIT = auto()
    STOPPED = auto()


FALLOUT = frozenset({Kind.PEER, Kind.CANCELLED, Kind.EXIT, Kind.STOPPED})
CONTEXT_LINES = 12
_NEAR_LINES = 40


@dataclass(slots=True, eq=False)
class Event:
    kind: Kind
    line: Line
    tags: Tags
    rank: int | None = None
    file: str | None = None
    time: float | None = None
    """The line's own time, or the last one before it."""
    context: list[str] = field(default_factory=list)
    frame: str | None = None
    traceback: bool = False
    uncaught: bool = False
    """Its traceback reaches the top of the program."""
    in_collective: bool = False
    """Its traceback ends in the code that talks to other ranks."""
    introduced: bool = False
    """The line before its traceback calls it a warning."""
    in_thread: bool = False
    """It ended a background thread, not the program."""
    retried: bool = False
    """It, or a line right after it, says that it was retried, skipped or ignored."""
    long_ago: bool = False
    """The job took many more steps."""
    fell_silent: bool = False
    """Its rank used to report steps, and after this never did again."""
    in_own_file: bool = False
    """Its file holds one rank's output."""
    passage: int = 0
    """Which unbroken stretch of output holds it."""
    steps_before: int = 0
    remarks_before: int = 0
    """How many ordinary log lines its process had written."""
    all_remarks_before: int = 0

    @property
    def likeness(self) -> str:
        """The same for the same error on another rank, whatever its numbers and paths."""
        return _likeness(self.line.text[:200])

    @property
    def is_hint(self) -> bool:
        """NCCL warns of much that it survives, but its warning is often the only detail of the error that follows."""
        return self.kind is Kind.LOGGED and "hint" in self.tags and "device" not in self.tags

    @property
    def process(self) -> int | str | None:
        return self.line.pid if self.rank is None else self.rank

    @property
    def may_have_lost_peer(self) -> bool:
        return "connection" in self.tags and "service" not in self.tags

    @property
    def fatal(self) -> bool:
        ends_job = self.kind is Kind.SYSTEM and not self.tags.isdisjoint({"scheduler", "out_of_memory"})
        return self.uncaught or self.kind in (Kind.CRASH, Kind.KILLED) or ends_job

    def become(self, kind: Kind, line: Line, tags: Tags) -> None:
        """A later line states this error better."""
        self.context = [self.line.text]
        self.kind, self.line, self.tags = kind, line, tags

    def add_context(self, *texts: str) -> None:
        for text in texts:
            if len(self.context) < CONTEXT_LINES and text != self.line.text and text not in self.context:
                self.context.append(text)


_FATAL_SIGNAL = re.compile(
    r"(?i)(?:code|status)[ :=]++(?:-(?:4|7|8|11)|13[2569])\b|signal:? (?:4|7|8|11)\b|sig(?:segv|bus|ill|fpe)"
    r"|segmentation fault|bus error|illegal instruction"
)
_SIGKILL = re.compile(r"(?i)(?:code|status)[ :=]++(?:-9|137)\b|signal:? 9\b|sigkill|\bkilled\b(?! by signal)")
_SIGTERM = re.compile(r"(?i)(?:code|status)[ :=]++(?:-15|143)\b|signal:? 15\b|sigterm|(?:^|: )terminated$")
_VARYING = re.compile(r"0x[0-9a-f]++|[0-9a-f]{8,}+|\d++(?:\.\d++)?+(?: ?[kmgt]i?b| bytes)?|/[\w./-]++")


def kind_of(line: Line, tags: Tags, *, exception: bool) -> Kind | None:
    """None for a line that reports nothing wrong."""
    calm = line.level in ("info", "warning")
    if not tags and not exception and line.level is None:
        return None
    if not exception and not tags.isdisjoint({"code", "ignored", "metric"}):
        return None
    if "scheduler" in tags or "out_of_memory" in tags:
        return None if calm and "killed" not in line.text.lower() else Kind.SYSTEM
    if "cancelled" in tags or line.text.startswith("KeyboardInterrupt"):
        return Kind.CANCELLED
    if "hardware" in tags and not calm:
        return Kind.EXCEPTION if exception else Kind.SYSTEM
    if "exit" in tags and (not exception or "exited" in line.text.partition(":")[0].lower()):
        if _FATAL_SIGNAL.search(line.text) or _SIGKILL.search(line.text):
            return Kind.KILLED
        return Kind.STOPPED if _SIGTERM.search(line.text) else Kind.EXIT
    if "supervisor" in tags and exception:
        return Kind.EXIT
    if "stopped" in tags or "teardown" in tags:
        return Kind.STOPPED
    if _is_peer_loss(tags):
        reported = line.level is not None or not tags.isdisjoint({"crash", "error", "runtime", "peer"})
        return Kind.PEER if exception or (reported and not calm) else None
    if exception:
        return Kind.EXCEPTION
    if "runtime" in tags or ("compiler" in tags and line.level != "warning"):
        return Kind.DIAGNOSTIC
    if calm:
        return Kind.LOGGED if "hint" in tags else None
    if "crash" in tags:
        return Kind.CRASH
    return Kind.LOGGED if (line.level and "rule" not in tags) or "error" in tags else None


def _is_peer_loss(tags: Tags) -> bool:
    if "peer" in tags:
        return "device" not in tags  # the watchdog is also the thread that happens to notice a CUDA error
    return "collective" in tags and not tags.isdisjoint({"connection", "timeout"})


def is_sigkill(event: Event) -> bool:
    return event.kind is Kind.KILLED and not _FATAL_SIGNAL.search(event.line.text)


def are_near(one: Event, other: Event) -> bool:
    return one.file == other.file and abs(one.line.number - other.line.number) <= _NEAR_LINES


@lru_cache(maxsize=4096)
def _likeness(text: str) -> str:
    return _VARYING.sub("#", text.lower())[:90]
