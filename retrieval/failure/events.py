"""One thing that went wrong in a log, and which kind of thing it is."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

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
    excused: bool = False
    """A neighbouring line says that it was retried, skipped or only worth a warning."""
    passage: int = 0
    """In a pasted message, which of its quotations holds it."""
    steps_before: int = 0
    remarks_before: int = 0
    """How many ordinary log lines its process had written."""

    @property
    def fatal(self) -> bool:
        return self.uncaught or self.kind in (Kind.CRASH, Kind.KILLED) or self.ends_job

    @property
    def ends_job(self) -> bool:
        return self.kind is Kind.SYSTEM and not self.tags.isdisjoint({"scheduler", "out_of_memory"})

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
    if not exception and not tags.isdisjoint({"code", "ignored", "metric"}):
        return None
    if "scheduler" in tags or "out_of_memory" in tags:
        return None if calm and "excuse" in tags else Kind.SYSTEM
    if "cancelled" in tags:
        return Kind.CANCELLED
    if "hardware" in tags and not calm:
        return Kind.EXCEPTION if exception else Kind.SYSTEM
    if "exit" in tags and (not exception or "exited" in line.text.partition(":")[0].lower()):
        if _FATAL_SIGNAL.search(line.text) or _SIGKILL.search(line.text):
            return Kind.KILLED
        return Kind.STOPPED if _SIGTERM.search(line.text) else Kind.EXIT
    if "stopped" in tags or "teardown" in tags:
        return Kind.STOPPED
    if is_peer_loss(tags):
        reported = exception or line.level in ("error", "fatal") or not tags.isdisjoint({"crash", "error", "runtime"})
        return Kind.PEER if reported or (not calm and "peer" in tags) else None
    if exception:
        return Kind.EXCEPTION
    if "runtime" in tags or ("compiler" in tags and line.level != "warning"):
        return Kind.DIAGNOSTIC
    if calm:
        return None
    if "crash" in tags or (line.level == "fatal" and "announcement" not in tags):
        return Kind.CRASH
    return Kind.LOGGED if (line.level == "error" and len(line.text) > 3) or "error" in tags else None


def is_peer_loss(tags: Tags) -> bool:
    if "peer" in tags:
        return "crash" not in tags or "collective" in tags or "connection" in tags
    return "connection" in tags and "collective" in tags


def is_sigkill(event: Event) -> bool:
    return event.kind is Kind.KILLED and not _FATAL_SIGNAL.search(event.line.text)


def likeness(text: str) -> str:
    """The same for the same error on another rank, whatever its numbers and paths."""
    return _VARYING.sub("#", text[:200].lower())[:90]
