"""Turns the lines of one file into events, keeping apart the processes that wrote them."""

from dataclasses import dataclass, replace

from retrieval.failure.course import Course
from retrieval.failure.events import FALLOUT, Event, Kind, is_sigkill, kind_of
from retrieval.failure.launchers import Roster, rank_named, rank_of_file
from retrieval.failure.prefixes import Line, OddPrefixes, seconds
from retrieval.failure.tracebacks import Traceback, chain, embedded_exception, is_named, starts_exception
from retrieval.failure.wording import Tags, tags_of

_MOST_EVENTS = 4000
_MOST_WRITERS = 8192
_MESSAGE_LINES = 10
_STRAY_LINES = 30
"""Lines that may come between two lines of one traceback, under the same labels."""
_EXCUSE_LINES = 3
_NO_COMPLAINT = frozenset({"code", "metric", "warning", "progress", "excuse", "ignored", "summary"})
_ENDS_MESSAGE = frozenset({"summary", "ignored", "warning", "code", "succeeded", "ended"})


@dataclass(slots=True)
class _Writer:
    """What one process was in the middle of."""

    traceback: Traceback | None = None
    finished: Traceback | None = None
    event: Event | None = None
    since_event: int = 0
    in_message: bool = False
    link: str = ""
    """The words that chain the next traceback to the last."""
    previous: Line | None = None
    previous_tags: Tags = frozenset()


class Timeline:
    """Takes lines in order. It may be shown only those near an error."""

    def __init__(self, file: str | None, roster: Roster) -> None:
        self.file, self.roster = file, roster
        self.rank = rank_of_file(file) if file else None
        self.events: list[Event] = []
        self.complaints: dict[tuple[str, ...], Event] = {}
        """For each process, a line with a mere word of trouble, after which it logged nothing."""
        self.course = Course()
        self._writers: dict[tuple[str, ...], _Writer] = {}
        self._odd_prefixes = OddPrefixes()
        self._stamp = ""
        self._section_rank: int | None = None
        self._passage = 0
        self._tearing_down = False
        if self.rank is not None:
            roster.seen.add(self.rank)

    def interrupt(self, lines: int = 0) -> None:
        """What follows does not continue the last message: `lines` were left out, or a person spoke."""
        self._passage += 1
        self.course.skip(lines)

    def observe(self, line: Line, *, suspect: bool = False) -> None:
        """A `suspect` line was quoted by a person as an error, so any word of trouble makes it one."""
        line = self._odd_prefixes.strip(line)
        if not line.text:
            return
        if line.rank is None and line.labels:
            line.rank = self.roster.rank_of_worker(line.labels[-1])
        writer = self._writer(line.labels)
        if line.text[0] == "|" and writer.traceback:  # inside an exception group
            line = replace(line, text=line.text.lstrip("| "))
        if writer.previous and "unfinished" in writer.previous_tags and writer.previous.number == line.number - 1:
            line = replace(writer.previous, text=f"{writer.previous.text} {line.text}")  # Open MPI wraps its report
        tags = tags_of(line.text)
        self._note_job(line, tags)
        writer.since_event += 1
        writer.in_message &= writer.event is not None and writer.event.passage == self._passage
        if not self._read_traceback(writer, line, tags):
            self._read_statement(writer, line, tags, suspect)
        writer.previous, writer.previous_tags = line, tags

    def close(self) -> None:
        self._writers.clear()
        self.roster.summary_rank = None

    def thin_out(self, keep: int) -> None:
        """Keep the first and the last events, and between them those most likely to be a cause."""
        if len(self.events) > keep:
            third = max(1, keep // 3)
            middle = [event for event in self.events[third:-third] if event.kind is not Kind.LOGGED]
            middle.sort(key=lambda event: (event.kind in FALLOUT, not event.fatal, not event.traceback))
            self.events[third:-third] = sorted(middle[:third], key=lambda event: event.line.number)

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
            self.roster.hear(line)
        if "section" in tags:  # `tail` joined several files
            self._section_rank = rank_of_file(line.text.split()[1])
        if "size" in tags:
            self.roster.read_size(line.text)
        if "launch" in tags and self.file is not None:
            self.roster.read_launch(line.text)
        if "summary" in tags:
            self.roster.read_summary(line.text)
        elif line.stamp or "progress" in tags:
            self.roster.summary_rank = None

    def _read_traceback(self, writer: _Writer, line: Line, tags: Tags) -> bool:
        """True if the line is part of a traceback, and not its exception."""
        if "chain" in tags:
            writer.link, writer.in_message = line.text, False
            return True
        if "traceback" in tags or ("frame" in tags and writer.traceback is None):
            writer.traceback = self._open_traceback(writer, line)
        traceback = writer.traceback
        if traceback is None:
            return False
        if "frame" in tags:
            traceback.add_frame(line.text)
            if writer.event and writer.event.kind is Kind.CRASH and writer.since_event < _STRAY_LINES:
                writer.event.frame = writer.event.frame or traceback.frame  # a fatal signal lists the innermost first
        elif "traceback" not in tags and not _is_source_code(line, tags):
            traceback.stray_lines += 1
            if traceback.stray_lines > _STRAY_LINES:
                writer.traceback = None
            return False
        traceback.stray_lines = 0
        return "frame" not in tags or embedded_exception(line.text) is None

    def _open_traceback(self, writer: _Writer, line: Line) -> Traceback:
        event, before, said = writer.event, writer.previous, writer.previous_tags
        if event and writer.in_message and "wrapper" in event.tags and event.kind is Kind.EXCEPTION:
            writer.link = event.line.text
        writer.in_message = False
        traceback = Traceback(introduced=line.level in ("info", "warning"), warned=line.level == "warning")
        traceback.in_thread = "thread" in said
        if before and before.text.endswith(":") and "peer" not in said:
            traceback.rank = rank_named(before.text)
        if writer.link and writer.finished:
            traceback.ignored = writer.finished.ignored
        elif before and line.number - before.number <= _STRAY_LINES:
            traceback.ignored = "ignored" in said and not before.text.startswith(("frame", "Exception raised"))
            introduces = before.level == "warning" and (before.text.endswith(":") or "trouble" in said)
            if not (event and self._was_just_excused(writer, event)):  # else it spoke of that one
                traceback.introduced |= introduces or ("excuse" in said and "final" not in said)
        if writer.traceback and writer.traceback.stray_lines <= 1 and not line.rank_is_global:
            traceback.mingle(writer.traceback)
        return traceback

    def _was_just_excused(self, writer: _Writer, event: Event) -> bool:
        step, before = self.course.last, writer.previous
        is_fresh = self.file is not None and not (step and before and before.number < step.number)
        is_past = is_fresh and (event.introduced or event.steps_before < self.course.steps)
        return event.retried and writer.since_event <= _EXCUSE_LINES + 1 and not is_past

    def _read_statement(self, writer: _Writer, line: Line, tags: Tags, suspect: bool) -> None:
        traceback = writer.traceback
        after_frames = bool(traceback and traceback.frames and traceback.stray_lines <= 2)
        exception = starts_exception(line.text, after_frames=after_frames)
        if traceback and after_frames and traceback.stray_lines == 1 and not traceback.others and not tags:
            exception |= (
                line.level is None and bool(writer.previous and writer.previous.indented) and is_named(line.text)
            )
        may_hide_one = (after_frames or suspect) and line.level is None and tags.isdisjoint({"code", "crash", "excuse"})
        if not exception and may_hide_one and (start := embedded_exception(line.text)) is not None:
            line, exception = replace(line, text=line.text[start:]), True
        if exception and not after_frames:
            is_measure = "metric" in tags and not line.text.startswith(("Key", "Assert", "Index", "Value", "Runtime"))
            exception = line.level not in ("info", "warning") and not is_measure
        kind = kind_of(line, tags, exception=exception)
        if kind is None and suspect and "trouble" in tags and line.level is None and not writer.in_message:
            kind = Kind.LOGGED if tags.isdisjoint({"code", "metric", "ignored", "warning", "progress"}) else None
        is_plain = kind is None and line.level is None and not writer.in_message
        if is_plain and tags.isdisjoint({"code", "metric", "warning", "progress"}) and embedded_exception(line.text):
            kind = Kind.LOGGED
        if kind is None and self.file is not None:
            kind = self._read_unknown(writer, line, tags)
        if kind is None:
            self._read_ordinary(writer, line, tags)
            return
        self.course.observe_error(line, tags)
        if exception and traceback:
            self._finish_traceback(writer, traceback, self._event(kind, line, tags))
        elif not _continues(writer, line, tags, kind):
            self._record(writer, self._event(kind, line, tags))

    def _read_unknown(self, writer: _Writer, line: Line, tags: Tags) -> Kind | None:
        """A line that no rule calls an error may yet turn out to be the last thing that its process said."""
        if line.level is not None or not tags.isdisjoint(_NO_COMPLAINT):
            if line.labels or "progress" in tags:
                self.complaints.pop(line.labels, None)
        elif "native" in tags:
            return Kind.CRASH
        elif "trouble" in tags and not (writer.in_message or writer.traceback) and len(self.complaints) < _MOST_WRITERS:
            known = self.complaints.get(line.labels)
            if known is None or known.steps_before < self.course.steps or not self.course.steps:
                self.complaints[line.labels] = self._event(Kind.LOGGED, line, tags)
        return None

    def _read_ordinary(self, writer: _Writer, line: Line, tags: Tags) -> None:
        advanced = self.course.observe(line, tags)
        if advanced:
            self._tearing_down = False
        event = writer.event
        if event is None:
            return
        is_new_record = bool(line.stamp or line.level or advanced)
        if writer.since_event <= _EXCUSE_LINES and "excuse" in tags and "final" not in tags:
            is_own_message = writer.in_message and not is_new_record and "retry" not in line.text.lower()
            event.retried |= not is_own_message and event.kind not in (Kind.KILLED, Kind.EXIT)
        if is_new_record or writer.since_event > _MESSAGE_LINES or not tags.isdisjoint(_ENDS_MESSAGE):
            writer.in_message = False
        elif writer.in_message and "announcement" not in tags:
            event.add_context(line.text)

    def _finish_traceback(self, writer: _Writer, traceback: Traceback, event: Event) -> None:
        earlier, link = writer.finished, writer.link
        writer.traceback, writer.finished, writer.link = traceback.rest(), traceback, ""
        if traceback.ignored or (traceback.warned and not traceback.uncaught):
            writer.event = None
            return
        traceback.describe(event)
        if link and writer.event and writer.event.kind in (Kind.EXCEPTION, Kind.PEER, Kind.STOPPED):
            probed = link.startswith("During") and earlier is not None and earlier.ends_in_library
            chain(writer.event, event, probed_in_library=probed)
            writer.since_event, writer.in_message, writer.event.passage = 0, True, self._passage
        else:
            self._record(writer, event)

    def _event(self, kind: Kind, line: Line, tags: Tags) -> Event:
        stated = seconds(line.text) if "cancelled" in tags else None
        event = Event(kind, line, tags, self._rank(kind, line, tags), self.file, stated or seconds(self._stamp))
        event.in_own_file, event.passage = self.rank is not None, self._passage
        event.steps_before, event.all_remarks_before = self.course.steps, self.course.all_remarks
        event.remarks_before = self.course.remarks.get(line.labels, 0)
        event.retried = "excuse" in tags and "final" not in tags and kind in (Kind.LOGGED, Kind.DIAGNOSTIC, Kind.PEER)
        if self._tearing_down and is_sigkill(event) and "failed (exitcode" not in line.text:
            event.kind = Kind.STOPPED
        self._tearing_down |= not tags.isdisjoint({"teardown", "cancelled", "scheduler", "first_exit"})
        return event

    def _rank(self, kind: Kind, line: Line, tags: Tags) -> int | None:
        if self.roster.summary_rank is not None and not line.rank_is_global:
            return self.roster.summary_rank
        if line.rank_is_global:
            return line.rank
        named = None if "connection" in tags else rank_named(line.text)
        if kind in (Kind.KILLED, Kind.EXIT, Kind.STOPPED, Kind.SYSTEM) and named is not None:
            return named
        return next((rank for rank in (self.rank, line.rank, self._section_rank, named) if rank is not None), None)

    def _record(self, writer: _Writer, event: Event) -> None:
        self.events.append(event)
        if len(self.events) > _MOST_EVENTS:
            self.thin_out(_MOST_EVENTS * 3 // 4)
        writer.event, writer.since_event, writer.in_message = event, 0, True


def _is_source_code(line: Line, tags: Tags) -> bool:
    if "code" in tags or line.text[:1] in "│╭╰":
        return True
    is_report = not tags.isdisjoint({"exit", "crash", "stopped", "summary", "progress"})
    return line.indented and not is_report and not starts_exception(line.text, after_frames=False)


def _continues(writer: _Writer, line: Line, tags: Tags, kind: Kind) -> bool:
    """Fold a line into the error before it, if it is the rest of that error's message."""
    event = writer.event
    if event is None or not writer.in_message or writer.since_event > _MESSAGE_LINES:
        return False
    if line.text.startswith("what():") and event.line.text.startswith("terminate called"):
        event.become(kind, line, tags)
        return True
    if event.kind not in (Kind.EXCEPTION, Kind.PEER) or line.stamp or line.level or line.text == event.line.text:
        return False
    opened = writer.previous is not None and writer.previous.text.endswith(":")
    # A lost peer's message is all about the connection, so anything else is another process's.
    is_own = event.kind is not Kind.PEER or not tags.isdisjoint({"collective", "connection", "timeout"})
    is_detail = (kind is Kind.LOGGED and is_own) or line.text.startswith("nccl") or (opened and "exit" not in tags)
    if is_detail:
        event.add_context(line.text)
        if kind is Kind.PEER and "collective" in event.tags:
            event.kind = kind
    return is_detail
