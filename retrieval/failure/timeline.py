"""Turns the lines of one file into events, keeping apart the processes that wrote them."""

from dataclasses import dataclass, replace

from retrieval.failure.course import Course
from retrieval.failure.events import FALLOUT, Event, Kind, is_sigkill, kind_of
from retrieval.failure.launchers import Roster, rank_named, rank_of_file
from retrieval.failure.prefixes import Line, seconds
from retrieval.failure.tracebacks import Traceback, embedded_exception, says_nothing, starts_exception
from retrieval.failure.wording import Tags, tags_of

_MOST_EVENTS = 4000
_MOST_WRITERS = 8192
_MESSAGE_LINES = 10
_TRACEBACK_GAP = 3000
"""Lines of other ranks that may come between two lines of one traceback."""
_NEAR = 3


@dataclass(slots=True)
class _Writer:
    """What one process was in the middle of."""

    traceback: Traceback | None = None
    event: Event | None = None
    since_event: int = 0
    in_message: bool = False
    chained: bool = False
    probed_in_library: bool = False
    ignoring: bool = False
    previous: Line | None = None
    previous_tags: Tags = frozenset()


class Timeline:
    """Takes lines in order. It may be shown only those near an error."""

    def __init__(self, file: str | None, roster: Roster) -> None:
        self.file, self.roster = file, roster
        self.rank = rank_of_file(file) if file else None
        self.events: list[Event] = []
        self.course = Course()
        self._writers: dict[tuple[str, ...], _Writer] = {}
        self._stamp = ""
        self.passage = 0
        self._tearing_down = False
        if self.rank is not None:
            roster.seen.add(self.rank)

    def interrupt(self) -> None:
        """What follows does not continue the last message."""
        for writer in self._writers.values():
            writer.in_message, writer.previous = False, None

    def observe(self, line: Line, *, suspect: bool = False) -> None:
        """A `suspect` line was quoted by a person as an error, so any word of trouble makes it one."""
        if not line.text:
            return
        writer = self._writer(line.labels)
        if line.text[0] in "|│" and writer.traceback:  # inside an exception group
            line = replace(line, text=line.text.lstrip("|│ "))
        tags = tags_of(line.text)
        self._note_job(line, tags)
        writer.since_event += 1
        if not self._read_traceback(writer, line, tags):
            self._read_statement(writer, line, tags, suspect)
        writer.previous, writer.previous_tags = line, tags

    def close(self) -> None:
        self._writers.clear()

    def thin_out(self, keep: int) -> None:
        """Keep the first and the last events, and between them the first of those that end a process."""
        if len(self.events) > keep:
            third = max(1, keep // 3)
            middle = [event for event in self.events[third:-third] if event.fatal or event.traceback]
            self.events[third:-third] = sorted(middle, key=lambda event: event.kind in FALLOUT)[:third]
            self.events.sort(key=lambda event: event.line.number)

    def _writer(self, labels: tuple[str, ...]) -> _Writer:
        if labels not in self._writers:
            if len(self._writers) >= _MOST_WRITERS:
                self._writers.clear()
            self._writers[labels] = _Writer()
        return self._writers[labels]

    def _note_job(self, line: Line, tags: Tags) -> None:
        self._stamp = line.stamp or self._stamp
        self.course.final_line = line
        if line.rank is not None:
            self.roster.seen.add(line.rank)
        if line.world_size:
            self.roster.stated_size = line.world_size
        if "size" in tags:
            self.roster.read_size(line.text)
        if "summary" in tags:
            self.roster.read_summary(line.text)

    def _read_traceback(self, writer: _Writer, line: Line, tags: Tags) -> bool:
        """True if the line is part of a traceback's frame."""
        if writer.traceback and line.number - writer.traceback.last_line > _TRACEBACK_GAP:
            writer.traceback = None
        if "chain" in tags:
            writer.chained, writer.in_message = True, False
            writer.probed_in_library &= line.text[0] in "Dd"
            return True
        if "traceback" in tags or ("frame" in tags and writer.traceback is None):
            writer.traceback = self._open_traceback(writer, line)
        if writer.traceback is None:
            return False
        if "frame" in tags:
            writer.traceback.add_frame(line.text)
            if writer.event and writer.event.kind is Kind.CRASH and writer.since_event < 40:
                writer.event.frame = writer.event.frame or writer.traceback.frame  # faulthandler: innermost first
        elif "traceback" not in tags:
            is_source = line.indented or "code" in tags
            if not is_source or starts_exception(line.text, after_frames=False) or "summary" in tags:
                return False
            if "code" not in tags and not tags.isdisjoint({"exit", "crash", "stopped"}):
                return False
        writer.traceback.last_line = line.number
        return "frame" not in tags or embedded_exception(line.text) is None

    def _open_traceback(self, writer: _Writer, line: Line) -> Traceback:
        event, before, said = writer.event, writer.previous, writer.previous_tags
        if event and writer.in_message and "wrapper" in event.tags and event.kind is Kind.EXCEPTION:
            writer.chained = True
        writer.in_message = False
        ignored = line.level in ("info", "warning") or (writer.chained and writer.ignoring)
        excused = False
        if before is not None and not writer.chained:
            ignored |= "ignored" in said and not before.text.startswith(("frame", "Exception raised"))
            introduces = before.text.endswith(":") or "trouble" in said
            excused = ("excuse" in said and "final" not in said) or (before.level == "warning" and introduces)
        return Traceback(line.number, excused=excused, ignored=ignored)

    def _read_statement(self, writer: _Writer, line: Line, tags: Tags, suspect: bool) -> None:
        traceback = writer.traceback
        after_frames = bool(traceback and traceback.frames and line.number - traceback.last_line <= 2)
        exception = starts_exception(line.text, after_frames=after_frames or bool(traceback and line.labels))
        if not exception and (traceback or suspect) and line.level is None and "code" not in tags:
            start = None if "crash" in tags else embedded_exception(line.text)
            if start is not None:
                line, exception = replace(line, text=line.text[start:]), True
        if exception and traceback is None:
            is_measure = "metric" in tags and not line.text.startswith(("Key", "Assert", "Index", "Value"))
            exception = line.level not in ("info", "warning") and not is_measure
        kind = kind_of(line, tags, exception=exception)
        if kind is None and suspect and "trouble" in tags and line.level is None and not writer.in_message:
            kind = Kind.LOGGED if tags.isdisjoint({"code", "metric", "ignored", "warning"}) else None
        if kind is None:
            self._read_ordinary(writer, line, tags)
        elif exception and traceback and traceback.ignored:
            writer.traceback, writer.event, writer.ignoring, writer.chained = None, None, True, False
        elif not self._continues(writer, line, tags, kind):
            self._record(writer, self._event(kind, line, tags, traceback if exception else None))

    def _read_ordinary(self, writer: _Writer, line: Line, tags: Tags) -> None:
        advanced = self.course.observe(line, tags)
        if advanced:
            self._tearing_down = False
        event = writer.event
        if event is None:
            return
        is_new_record = bool(line.stamp or line.level or advanced)
        if writer.since_event <= _NEAR and "excuse" in tags and "final" not in tags:
            event.excused |= is_new_record or not writer.in_message or line.text.lower().startswith("retry")
        if (
            is_new_record
            or writer.since_event > _MESSAGE_LINES
            or not tags.isdisjoint({"summary", "ignored", "warning"})
        ):
            writer.in_message = False
        elif writer.in_message and "announcement" not in tags:
            event.add_context(line.text)

    def _continues(self, writer: _Writer, line: Line, tags: Tags, kind: Kind) -> bool:
        """Fold a line into the error before it, if it is the rest of that error's message."""
        event = writer.event
        if event is None or not writer.in_message or writer.traceback or writer.since_event > _MESSAGE_LINES:
            return False
        if line.text.startswith("what():") and event.line.text.startswith("terminate called"):
            event.context.append(event.line.text)
            event.kind, event.line, event.tags = kind, line, tags
            return True
        if event.kind not in (Kind.EXCEPTION, Kind.PEER) or line.stamp or line.level:
            return False
        opened = writer.previous is not None and writer.previous.text.endswith(":")
        is_detail = kind is Kind.LOGGED or line.text.startswith("nccl") or (opened and kind not in FALLOUT)
        if is_detail and line.text != event.line.text:
            event.add_context(line.text)
            if kind is Kind.PEER and event.kind is Kind.EXCEPTION:
                event.kind = kind
        return is_detail

    def _event(self, kind: Kind, line: Line, tags: Tags, traceback: Traceback | None) -> Event:
        event = Event(kind, line, tags, self._rank(kind, line), self.file, seconds(self._stamp))
        event.passage = self.passage
        event.steps_before, event.remarks_before = self.course.steps, self.course.remarks.get(line.labels, 0)
        event.excused = "excuse" in tags and "final" not in tags and kind in (Kind.LOGGED, Kind.DIAGNOSTIC, Kind.PEER)
        if traceback:
            event.traceback, event.frame, event.uncaught = True, traceback.frame, traceback.uncaught
            event.excused |= traceback.excused
            if kind is Kind.EXCEPTION and "connection" in tags and traceback.collective:
                event.kind = Kind.PEER
        if self._tearing_down and is_sigkill(event) and "exitcode" not in line.text:
            event.kind = Kind.STOPPED
        self._tearing_down |= not tags.isdisjoint({"teardown", "cancelled", "scheduler"}) or kind is Kind.EXIT
        return event

    def _rank(self, kind: Kind, line: Line) -> int | None:
        if self.roster.summary_rank is not None and not line.stamp:
            return self.roster.summary_rank
        if kind in (Kind.KILLED, Kind.EXIT, Kind.STOPPED, Kind.SYSTEM) and (named := rank_named(line.text)) is not None:
            return named
        own = line.rank if line.rank is not None else self.rank
        return own if own is not None or "connection" in tags_of(line.text) else rank_named(line.text)

    def _record(self, writer: _Writer, event: Event) -> None:
        root = writer.event if writer.chained and event.traceback else None
        if event.traceback:
            writer.probed_in_library, probed = (
                bool(writer.traceback and writer.traceback.ends_in_library),
                writer.probed_in_library,
            )
            writer.traceback, writer.chained, writer.ignoring = None, False, False
            if root is not None:
                _chain(root, event, probed)
                event = root
        if root is None:
            self.events.append(event)
            if len(self.events) > _MOST_EVENTS:
                self.thin_out(_MOST_EVENTS * 3 // 4)
        writer.event, writer.since_event, writer.in_message = event, 0, True


def _chain(root: Event, later: Event, probed_in_library: bool) -> None:
    """Make one event of two chained exceptions: the first, unless it says nothing."""
    root.uncaught |= later.uncaught
    if says_nothing(root, probed_in_library=probed_in_library):
        earlier = root.line.text
        root.kind, root.line, root.tags = later.kind, later.line, later.tags
        root.frame, root.context = later.frame or root.frame, [earlier]
        return
    root.frame = root.frame or later.frame
    del root.context[6:]
    root.add_context(later.line.text)
    if later.kind is Kind.PEER and "connection" in root.tags:
        root.kind = Kind.PEER
