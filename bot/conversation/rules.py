"""The one entrance to the conversation's rules."""

from bot.conversation.buttons import press
from bot.conversation.posts import remove_post, summon, take_post
from bot.conversation.speaking import remark
from bot.conversation.state import Problem, Remark, Situation, Thread, Turn
from bot.events import Clicked, Deleted, GaveUp, Posted, Reading, ReminderDue, ThreadEvent


def advance(before: Thread, event: ThreadEvent, situation: Situation) -> Turn:
    """The thread after `event`; `before` is left as it was. What to post follows from the new state alone."""
    thread = before.model_copy(deep=True, update={"public": situation.public})
    turn = Turn(thread)
    match event:
        case Posted(post=post):
            _done_reading(thread, post.ts)
            _guard(thread.latest(post.user), situation)
            (summon if event.summoned_by else take_post)(turn, post, situation)
        case Reading(ts=ts) if not thread.holder(ts) and ts not in (*thread.passed, *thread.reading):
            thread.reading.append(ts)
        case Deleted(ts=ts):
            _done_reading(thread, ts)
            remove_post(turn, ts, situation)
        case Clicked():
            _guard(thread.problem(event.problem), situation)
            press(turn, event, situation)
        case ReminderDue():
            problem = thread.problem(event.problem)
            if problem and problem.state == "handed_over" and problem.handover and not problem.handover.claimed_by:
                problem.handover.reminded = True
        case GaveUp(ts=ts):
            _done_reading(thread, ts)
            remark(turn, Remark(kind="apology", about=ts))
    return turn


def _done_reading(thread: Thread, ts: str) -> None:
    thread.reading = [other for other in thread.reading if other != ts]


def _guard(problem: Problem | None, situation: Situation) -> None:
    """A channel may have been shared since the problem was opened, or the team may have taught its first entry."""
    if problem and situation.outsiders:
        problem.builtin_only = True
