"""Puts standing errors in the order in which they happened, the most telling first."""

from collections import Counter

from retrieval.failure.events import FALLOUT, Event, Kind, are_near, is_sigkill
from retrieval.failure.launchers import Roster

_HANG_SECONDS = 300
_CLOCK_ZONE_SECONDS = 1800
"""Two times further apart than this may come from clocks in different zones."""


def in_order(events: list[Event], roster: Roster) -> list[Event]:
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
    blamed = {event.file for event in events if event.in_own_file and event.rank == roster.blamed}
    return sorted(events, key=lambda event: (times[event], event.file not in blamed, not event.in_own_file))


def mark_lost_peers(events: list[Event]) -> None:
    """Where ranks write over each other, one copy of an error may show what the others are."""
    lost_peers = {event.likeness for event in events if event.kind is Kind.PEER}
    has_reason = any(event.line.text.startswith("what():") for event in events)
    for event in events:
        if event.line.text.startswith("terminate called") and (has_reason or lost_peers):
            event.kind = Kind.EXIT
        elif event.kind is Kind.EXCEPTION and event.may_have_lost_peer and event.likeness in lost_peers:
            event.kind = Kind.PEER


def mark_fallout(events: list[Event], roster: Roster) -> None:
    """Some errors are fallout only because of what stands beside them."""
    _mark_launchers_reports(events, roster)
    if first := next((event for event in events if _states_a_cause(event)), None):
        broken = [event for event in events if event.kind is Kind.EXCEPTION and event.may_have_lost_peer]
        copies = Counter(event.likeness for event in broken)
        for event in broken:
            if copies[event.likeness] > 1 or event.line.number > first.line.number or event.file != first.file:
                event.kind = Kind.PEER
    _mark_shared_waits(events)
    _mark_failed_exchanges(events)
    for event in events:
        if "link" in event.tags and event.kind in (Kind.EXCEPTION, Kind.DIAGNOSTIC, Kind.LOGGED):
            event.kind = Kind.PEER
    lost = {event.rank for event in events if event.kind is Kind.PEER} - {None}
    heard = {event.rank for event in events}
    survivors = set()
    for event in events:
        if event.kind is Kind.PEER and event.line.rank_is_global:
            survivors.add(event.rank)
        elif "Worker PID: " in event.line.text and event.kind is Kind.PEER and event.rank is None:
            if (rank := roster.rank_of_worker(event.line.text)) is not None and rank not in heard:
                event.kind, event.rank = Kind.KILLED, rank  # Ray's only word of a signal
        elif event.kind is Kind.KILLED and not is_sigkill(event) and event.rank in survivors:
            event.kind = Kind.EXIT  # it lost a peer first, and crashed on its way out
        elif "KILLED BY SIGNAL: 9" in event.line.text and (event.rank in lost or roster.exited - lost):
            event.kind = Kind.STOPPED  # MPICH clears up the ranks that are left


def _mark_launchers_reports(events: list[Event], roster: Roster) -> None:
    stopped: Counter[tuple[str, ...]] = Counter()
    for event in events:
        if "Killing subprocess" in event.line.text:
            stopped[event.line.labels] += 1
        elif "exits with return code" in event.line.text and event.rank == stopped.pop(event.line.labels, 0) - 1:
            roster.seen.add(event.rank)
            event.rank = None  # DeepSpeed quotes its last rank's command, whichever rank failed
        elif event.kind is Kind.LOGGED and "relay" in event.tags:
            event.kind = Kind.EXIT


def _mark_shared_waits(events: list[Event]) -> None:
    """Several ranks that are hung up on have lost a peer. So have several that time out, where another rank failed."""
    raised = [event for event in events if event.kind is Kind.EXCEPTION and "service" not in event.tags]
    logged = [event for event in events if event.kind is Kind.LOGGED and "service" not in event.tags]
    hung_up = [event for event in raised + logged if "hangup" in event.tags]
    lost = hung_up if len({event.rank for event in hung_up}) > 1 else []
    waited = [event for event in raised if "timeout" in event.tags]
    ranks = {event.rank for event in waited} - {None}
    if len(waited) > 1 and any(_states_a_cause(e) and "timeout" not in e.tags and e.rank not in ranks for e in events):
        lost = lost + waited
    for event in lost:
        event.kind = Kind.PEER


def _mark_failed_exchanges(events: list[Event]) -> None:
    """However it is worded, a failure to talk to other ranks is fallout if one of them failed for its own reasons."""
    kinds = (Kind.EXCEPTION, Kind.DIAGNOSTIC, Kind.LOGGED)
    exchanges = {e: None for e in events if e.kind in kinds and _is_about_peers(e)}
    ranks = {event.process for event in exchanges} - {None}
    others = [
        event for event in events if _states_a_cause(event) and event not in exchanges and event.process not in ranks
    ]
    if not ranks:  # with no labels, the next error may be the same process's
        others = [event for event in others if event.kind is Kind.EXCEPTION or "out_of_memory" in event.tags]
        exchanges = {event: None for event in exchanges if event.kind is Kind.EXCEPTION}
    elif len(ranks) == 1:  # launchers clear up with SIGKILL too
        others = [event for event in others if not is_sigkill(event)]
    if others:
        for event in events:
            if event in exchanges or (event.process in ranks and event.kind in kinds):
                event.kind = Kind.PEER
        return
    # All failed in an exchange. If one rank's error differs from what the many say, it is the cause.
    sharers: dict[str, set[int | None]] = {}
    for event in exchanges:
        sharers.setdefault(event.likeness, set()).add(event.rank)
    many = {likeness for likeness, group in sharers.items() if len(group) > 2}
    crowd = set().union(*(sharers[likeness] for likeness in many))
    if not any(group.isdisjoint(crowd) for group in sharers.values()):
        many.clear()
    # What several ranks say is fallout too, if the launcher saw only others exit.
    lost = {event.rank for event in events if event.kind is Kind.PEER}
    if exited := {event.rank for event in events if event.kind is Kind.EXIT} - lost - {None}:
        many |= {likeness for likeness, group in sharers.items() if len(group) > 1 and group.isdisjoint(exited)}
    for event in exchanges:
        event.kind = Kind.PEER if event.likeness in many else event.kind


def _is_about_peers(event: Event) -> bool:
    is_exchange = event.in_collective or not event.tags.isdisjoint({"collective", "waiting"})
    return is_exchange and "device" not in event.tags and ("service" not in event.tags or "collective" in event.tags)


def _states_a_cause(event: Event) -> bool:
    is_indirect = event.may_have_lost_peer or not event.tags.isdisjoint({"wrapper", "scheduler", "link"})
    return event.kind not in (*FALLOUT, Kind.LOGGED) and not is_indirect


def hung_before(cause: Event, fallout: list[Event]) -> bool:
    """A job that sat in a dead collective until its time ran out did not fail for want of time."""
    if "scheduler" not in cause.tags or cause.time is None:
        return False
    times = (event.time for event in fallout if event.kind is Kind.PEER and event.line.stamp and event.time)
    return any(cause.time - time > _HANG_SECONDS for time in times)


def by_weight(causes: list[Event], fallout: list[Event]) -> list[Event]:
    """Order decides, except that a line which only hints at the failure gives way to one that states it."""
    out_of_memory = [event for event in causes if "out_of_memory" in event.tags]
    has_victim = any("Killed process" in event.line.text for event in out_of_memory)
    spoke = {event.rank for event in causes if event.kind in (Kind.EXCEPTION, Kind.CRASH, Kind.DIAGNOSTIC)}
    victim_spoke = None in spoke or any(event.rank in spoke for event in causes if event.kind is Kind.KILLED)
    firm = next((event for event in causes if event.kind is not Kind.LOGGED), None)
    end = fallout[0] if fallout else causes[-1]

    def weight(event: Event) -> int:
        if event.kind is Kind.LOGGED:
            if "announcement" in event.tags or event.is_hint:
                return 4
            if firm and "wrapper" in firm.tags and "exitcode" not in firm.line.text and are_near(event, firm):
                return 0
            if firm and firm.kind is Kind.CRASH and event.line.level == "fatal" and _leads_to(event, firm):
                return 0
            is_last_word = event.line.level is not None and event.all_remarks_before == end.all_remarks_before
            return 2 if is_last_word or are_near(event, end) else 3
        if event.kind is Kind.KILLED:
            return int(victim_spoke or (bool(out_of_memory) and is_sigkill(event)))
        if event.kind is Kind.SYSTEM:  # the kernel reports one kill in several lines, of which one names the process
            return int(has_victim and "oom-kill" in event.line.text)
        return int(event.may_have_lost_peer or event.in_thread or "wrapper" in event.tags)

    ordered = sorted(causes, key=weight)
    first = _earliest_by_clock([event for event in ordered if weight(event) == weight(ordered[0])])
    return [first, *(event for event in ordered if event is not first)]


def _leads_to(event: Event, crash: Event) -> bool:
    return event.line.labels == crash.line.labels and event.file == crash.file and event.line.number < crash.line.number


def _earliest_by_clock(equals: list[Event]) -> Event:
    """Launchers forward the ranks' output in any order, so the lines' own times overrule their places."""
    first = equals[0]
    start = first.time
    if not first.line.stamp or start is None:
        return first
    others = (event for event in equals if event.line.stamp and event.line.labels != first.line.labels)
    earlier = (event for event in others if event.time and 0 < start - event.time < _CLOCK_ZONE_SECONDS)
    return min(earlier, key=lambda event: event.time or 0, default=first)


def most_telling(fallout: list[Event]) -> Event:
    """A lost peer says more than an exit code, and that more than the signal which stopped the rest."""
    reports = [event for event in fallout if event.kind is not Kind.STOPPED]
    if reports and reports[0].kind is Kind.CANCELLED and ("JOB" in reports[0].line.text or len(reports) == 1):
        return reports[0]
    order = (Kind.PEER, Kind.EXIT, Kind.CANCELLED, Kind.STOPPED)
    best = min(fallout, key=lambda event: order.index(event.kind))
    for event in fallout[:200]:
        if event.kind is Kind.PEER and event.rank == best.rank and event.likeness != best.likeness:
            best.add_context(event.line.text)
            best.frame = best.frame or event.frame
    return best
