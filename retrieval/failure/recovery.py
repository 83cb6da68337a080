"""Decides, for each error, whether the job got past it."""

from enum import Enum, auto

from retrieval.failure.course import Course
from retrieval.failure.events import FALLOUT, Event, Kind
from retrieval.failure.prefixes import Line, seconds

_STRAGGLING_STEPS = 3
"""Ranks that do not yet know of a crash may still print this many steps."""
_BUFFERED_LINES = 200
"""About what standard output holds back, and prints after the traceback as the process exits."""
_SIGNS_OF_LIFE = 3
_DAY = 24 * 3600


class Standing(Enum):
    OPEN = auto()
    """Nothing shows that the job went on."""
    DOUBTFUL = auto()
    """Probably dealt with; it counts only if the job died and nothing else explains that."""
    UNANSWERED = auto()
    """It ended a process, yet the log goes on with no word of a restart."""
    RECOVERED = auto()


def standing(event: Event, course: Course) -> Standing:
    if not _follows(course.last, event):
        return _without_progress(event, course)
    assert course.last is not None
    if course.restarted_at > event.line.number:
        return Standing.RECOVERED
    steps = course.steps - event.steps_before
    completed = course.finished and course.finished_at > event.line.number
    named = bool(event.line.labels)
    itself = named and any(_follows(course.last_by.get(speaker), event) for speaker in _speakers(event))
    if event.kind in FALLOUT:
        if "stopped" in event.tags and event.uncaught:
            return Standing.UNANSWERED
        return Standing.OPEN if steps <= 1 and not (itself or completed) else Standing.RECOVERED
    if event.fatal:
        if event.excused and (completed or steps > _STRAGGLING_STEPS):
            return Standing.RECOVERED
        flushed = course.last.number - event.line.number < _BUFFERED_LINES and not (course.last.stamp or completed)
        if not completed and not itself and (steps <= _STRAGGLING_STEPS or (flushed and not named)):
            return Standing.OPEN
        return Standing.DOUBTFUL if flushed and itself else Standing.UNANSWERED
    if itself or completed or event.excused or steps > _STRAGGLING_STEPS:
        return Standing.RECOVERED
    return Standing.OPEN if named and event.kind is not Kind.LOGGED else Standing.DOUBTFUL


def _without_progress(event: Event, course: Course) -> Standing:
    completed = course.finished_at > event.line.number
    if event.kind in FALLOUT:
        return Standing.RECOVERED if event.excused and not event.uncaught else Standing.OPEN
    if event.fatal:
        return Standing.OPEN
    remarks = course.remarks.get(event.line.labels, 0) - event.remarks_before
    went_on = remarks >= _SIGNS_OF_LIFE and event.kind in (Kind.LOGGED, Kind.EXCEPTION)
    return Standing.DOUBTFUL if event.excused or completed or went_on else Standing.OPEN


def _speakers(event: Event) -> list[tuple[str, ...] | int]:
    """PyTorch adds its own `[rank3]:` to tracebacks only, so a rank's other lines have one label less."""
    labels = event.line.labels
    speakers: list[tuple[str, ...] | int] = [labels]
    if event.line.rank is not None:
        speakers.append(event.line.rank)
    if len(labels) > 1 and labels[-2].startswith(("[default", "rank", "(")):
        speakers.append(labels[:-1])
    return speakers


def _follows(progress: Line | None, event: Event) -> bool:
    """A line that was printed later may have been written earlier: buffers empty late, and files get joined."""
    if progress is None or progress.number <= event.line.number:
        return False
    written = seconds(progress.stamp)
    return written is None or event.time is None or not 0 < event.time - written < _DAY / 48
