"""Chooses, among the events of all files, what failed first."""

from collections.abc import Sequence

from retrieval.evidence import Failure, Stall
from retrieval.failure.events import FALLOUT, Event, Kind, is_sigkill, likeness
from retrieval.failure.launchers import Roster, attempt_of_file
from retrieval.failure.prefixes import seconds
from retrieval.failure.recovery import Standing, standing
from retrieval.failure.report import describe, shown
from retrieval.failure.timeline import Timeline

_MOST_FAILURES = 5
_NEAR_LINES = 40
_HANG_SECONDS = 300
_CLOCK_ZONE_SECONDS = 1800
"""Two times further apart than this may come from clocks in different zones."""


def first_failures(timelines: Sequence[Timeline], roster: Roster, *, pasted: bool = False) -> tuple[Failure, ...]:
    events = _standing_events(_last_attempts(timelines), pasted)
    events = _in_order(events, roster)
    causes = [event for event in events if event.kind not in FALLOUT]
    fallout = [event for event in events if event.kind in FALLOUT]
    if causes and not _hung_before(causes[0], fallout):
        chosen = _distinct(causes if pasted else _by_weight(causes), pasted)
    else:
        chosen = _best_fallout(fallout)
    return tuple(describe(event, events, roster) for event in chosen)


def find_stall(timelines: Sequence[Timeline]) -> Stall | None:
    """For logs that hold no failure."""
    timelines = _last_attempts(timelines)
    if any(timeline.course.finished for timeline in timelines):
        return None
    ends = [(timeline.course.last, timeline.file) for timeline in timelines if timeline.course.last]
    if not ends:  # it never reached its first step
        lines = [(timeline.course.final_line, timeline.file) for timeline in timelines]
        ends = [(line, file) for line, file in lines if line and (line.stamp or line.labels) and _is_waiting(line.text)]
    if not ends:
        return None
    line, file = max(ends, key=lambda end: seconds(end[0].stamp) or 0)
    return Stall(shown(line.text), line.number, file)


def _is_waiting(text: str) -> bool:
    return text.endswith("...") or "NCCL INFO" in text or any(word.endswith("ing") for word in text.split()[:3])


def _last_attempts(timelines: Sequence[Timeline]) -> list[Timeline]:
    """Leave out the files of attempts that a later one got past."""
    attempts = [attempt_of_file(timeline.file or "") for timeline in timelines]
    working = max((n or 0 for n, timeline in zip(attempts, timelines, strict=True) if timeline.course.last), default=0)
    return [timeline for n, timeline in zip(attempts, timelines, strict=True) if n is None or n >= working]


def _standing_events(timelines: Sequence[Timeline], pasted: bool) -> list[Event]:
    groups: dict[Standing, list[Event]] = {state: [] for state in Standing}
    ended_well = any(timeline.course.finished for timeline in timelines)
    latest = max((seconds(t.course.last.stamp) or 0 for t in timelines if t.course.last), default=0)
    for timeline in timelines:
        for event in timeline.events:
            state = standing(event, timeline.course)
            if state is Standing.OPEN and timeline.course.last is None and not event.fatal:
                # Standard error was saved apart from the progress that followed it.
                outlived = event.time is not None and event.time + _HANG_SECONDS < latest
                if (ended_well or outlived) and not timeline.course.finished and event.kind not in FALLOUT:
                    state = Standing.DOUBTFUL
            groups[state].append(event)
    events, doubtful, unanswered = groups[Standing.OPEN], groups[Standing.DOUBTFUL], groups[Standing.UNANSWERED]
    if pasted:
        return events + unanswered + [event for event in doubtful if not event.excused or not events]
    if any(event.kind not in (*FALLOUT, Kind.LOGGED) for event in events):
        return events
    if any(event.kind in FALLOUT for event in events):
        lost_peer = any(event.kind is Kind.PEER for event in events)
        suspects = [e for e in doubtful if not lost_peer or (e.kind is not Kind.LOGGED and not e.excused)]
        return events + (_last_of_each(suspects) or unanswered)
    if any(event.kind in FALLOUT for event in unanswered) or not ended_well:
        return events + unanswered
    return events


def _last_of_each(suspects: list[Event]) -> list[Event]:
    """Of errors that each seemed dealt with, the last kind is the one that was not."""
    strong = [event for event in suspects if event.kind is not Kind.LOGGED] or suspects
    return [event for event in strong if likeness(event.line.text) == likeness(strong[-1].line.text)]


def _in_order(events: list[Event], roster: Roster) -> list[Event]:
    """Within a file by line; across files by time, or else with the rank that the launcher blames in front."""
    files = {file: number for number, file in enumerate(dict.fromkeys(event.file for event in events))}
    events = sorted(events, key=lambda event: (files[event.file], event.line.number))
    if len(files) == 1:
        return events
    clock: dict[str | None, float] = {}
    times = {}
    for event in events:
        if event.time is not None:
            clock[event.file] = max(clock.get(event.file, 0), event.time)
        times[event] = clock.get(event.file, float("inf"))
    blamed = {event.file for event in events if event.rank == roster.blamed is not None and event.kind not in FALLOUT}
    return sorted(events, key=lambda event: (times[event], event.file not in blamed))


def _hung_before(cause: Event, fallout: list[Event]) -> bool:
    """A job that sat in a dead collective until its time ran out did not fail for want of time."""
    if "scheduler" not in cause.tags or cause.time is None:
        return False
    waits = [cause.time - e.time for e in fallout if e.kind is Kind.PEER and e.time is not None]
    return any(wait > _HANG_SECONDS for wait in waits)


def _by_weight(causes: list[Event]) -> list[Event]:
    """Order decides, except that a line which only hints at the failure gives way to one that states it."""
    explained = any("out_of_memory" in event.tags for event in causes)
    spoke = {event.rank for event in causes if event.kind in (Kind.EXCEPTION, Kind.CRASH)}
    firm = next((event for event in causes if event.kind is not Kind.LOGGED), None)

    def weight(event: Event) -> int:
        if event.kind is Kind.LOGGED:
            if "announcement" in event.tags:
                return 3
            explains = firm is not None and ("wrapper" in firm.tags or "scheduler" in firm.tags) and _near(event, firm)
            return 0 if explains else 2
        if event.kind is Kind.KILLED:
            return int(event.rank in spoke or None in spoke or (explained and is_sigkill(event)))
        if event.kind is Kind.SYSTEM:
            return int(explained and "killed process" not in event.line.text.lower() and _has_victim(causes, event))
        is_vague = "connection" in event.tags or ("wrapper" in event.tags and not event.traceback)
        return int(is_vague or "exited unexpectedly" in event.line.text)

    ordered = sorted(causes, key=weight)
    return _earliest_by_clock([event for event in ordered if weight(event) == weight(ordered[0])], ordered)


def _has_victim(causes: list[Event], report: Event) -> bool:
    """The kernel reports one kill in several lines, of which one names the process."""
    return report.line.text.count("oom-kill") > 0 and any("Killed process" in e.line.text for e in causes[:50])


def _earliest_by_clock(equals: list[Event], ordered: list[Event]) -> list[Event]:
    """Launchers forward the ranks' output in any order, so the lines' own times overrule their places."""
    first = equals[0]
    if first.line.stamp and first.time is not None:
        start = first.time
        earlier = [e for e in equals if e.line.stamp and e.time and 0 < start - e.time < _CLOCK_ZONE_SECONDS]
        others = [event for event in earlier if event.line.labels != first.line.labels]
        first = min(others, key=lambda event: event.time or 0, default=first)
    return [first, *(event for event in ordered if event is not first)]


def _near(one: Event, other: Event) -> bool:
    return one.file == other.file and abs(one.line.number - other.line.number) <= _NEAR_LINES


def _distinct(causes: list[Event], pasted: bool) -> list[Event]:
    """One event for each different error. What else a failing process printed becomes that error's context."""
    chosen: list[Event] = []
    known: set[str] = set()
    for event in causes:
        text = event.line.text
        if (key := likeness(text)) in known:
            continue
        known.add(key)
        owner = next((other for other in reversed(chosen) if _belongs_to(event, other, pasted)), None)
        if owner is None:
            is_minor = event.kind in (Kind.LOGGED, Kind.KILLED) or "wrapper" in event.tags
            if len(chosen) < _MOST_FAILURES and (pasted or not chosen or not is_minor):
                chosen.append(event)
            continue
        if pasted and _says_more(event, owner):
            chosen[chosen.index(owner)], owner, event = event, event, owner
        if "announcement" not in event.tags:
            owner.add_context(event.line.text, *event.context[:2])
        owner.frame, owner.traceback = owner.frame or event.frame, owner.traceback or event.traceback
    return chosen


def _belongs_to(event: Event, other: Event, pasted: bool) -> bool:
    if pasted:
        if event.passage != other.passage or not _near(event, other):
            return event.kind is Kind.KILLED
        is_own = event.kind in (Kind.EXCEPTION, Kind.CRASH, Kind.SYSTEM) and "wrapper" not in event.tags
        return (
            not is_own
            or other.kind in (Kind.LOGGED, Kind.KILLED)
            or "wrapper" in other.tags
            or event.kind is Kind.CRASH
        )
    if event.kind is Kind.KILLED or "wrapper" in event.tags:
        return True
    if event.kind is Kind.SYSTEM:
        return other.kind is Kind.SYSTEM
    same_process = event.file == other.file and (event.rank == other.rank or None in (event.rank, other.rank))
    if event.kind is other.kind is Kind.EXCEPTION:
        return same_process and event.rank is not None
    return same_process and (event.kind is not Kind.LOGGED or _near(event, other))


def _says_more(event: Event, owner: Event) -> bool:
    if "announcement" in owner.tags:
        return True
    is_weak = owner.kind in (Kind.LOGGED, Kind.KILLED) or "wrapper" in owner.tags
    return is_weak and event.kind not in (Kind.LOGGED, Kind.KILLED) and "wrapper" not in event.tags


def _best_fallout(fallout: list[Event]) -> list[Event]:
    """A lost peer says more than an exit code, and that more than the signal which stopped the rest."""
    if not fallout:
        return []
    order = (Kind.PEER, Kind.EXIT, Kind.CANCELLED, Kind.STOPPED)
    reports = [event for event in fallout if event.kind is not Kind.STOPPED]
    if reports and reports[0].kind is Kind.CANCELLED:
        return reports[:1]
    best = min(fallout, key=lambda event: order.index(event.kind))
    if best.kind is Kind.PEER:
        for event in fallout[:200]:
            if (
                event.kind is Kind.PEER
                and event.rank == best.rank
                and likeness(event.line.text) != likeness(best.line.text)
            ):
                best.add_context(event.line.text)
                best.frame = best.frame or event.frame
    return [best]
