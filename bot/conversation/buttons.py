"""What each button does, and who may press it."""

from bot.conversation.speaking import reconsider, show
from bot.conversation.state import Handover, Problem, Situation, Turn, Whisper
from bot.events import Clicked

_FOR_ANYONE = ("commands",)
_FOR_STAFF = ("claim", "send", "discard", "reconsider")


def press(turn: Turn, click: Clicked, situation: Situation) -> None:
    problem = turn.thread.problem(click.problem)
    if problem is None:
        turn.whisper = "expired"
        return
    turn.whisper = _refusal(turn, problem, click, situation)
    if turn.whisper:
        return
    match click.button:
        case "commands":
            problem.show_commands = True
        case "choose":
            problem.chosen = click.value
        case "platform":
            problem.platform = click.value
            _take_up_again(turn, problem, situation)
        case "unhelpful" if click.value == str(len(problem.tried)):  # a double click must not skip a candidate
            did_not_help(turn, problem, situation)
        case "reconsider":
            _take_up_again(turn, problem, situation)
        case "fixed":
            solve(turn, problem, click.user)
        case "dismiss":
            _dismiss(turn, problem)
        case "person":
            hand_over(turn, problem, click.user, situation)
        case "claim" if problem.handover:
            if problem.handover.claimed_by not in (None, click.user):
                turn.whisper = "already_claimed"
            else:
                problem.handover.claimed_by = click.user
        case "ticket":
            turn.whisper = "ticket"
        case "send" | "discard" if problem.draft and problem.draft.decision is None:
            problem.draft.decision = "sent" if click.button == "send" else "discarded"
            problem.draft.decided_by = click.user
            if click.button == "send":
                show(turn, problem, problem.draft.diagnosis)


def solve(turn: Turn, problem: Problem, user: str) -> None:
    if problem.state != "solved":
        problem.state, problem.solved_by = "solved", user
        turn.count(problem, "solved")


def hand_over(turn: Turn, problem: Problem, user: str, situation: Situation) -> None:
    if problem.handover is None and problem.state != "solved" and situation.staffed:
        problem.state, problem.handover = "handed_over", Handover(at=situation.now, by=user)
        turn.count(problem, "handed_over")
        reconsider(turn, problem, situation)  # the brief must hold what was said while the bot stood down


def did_not_help(turn: Turn, problem: Problem, situation: Situation, *, news_in: str | None = None) -> None:
    for match in problem.offered:
        problem.tried[match.entry.id] = match.entry.title
        if problem.chosen or (problem.reply and problem.reply.main.verdict == "fix"):
            turn.count(problem, f"unhelpful:{match.entry.id}")
    problem.chosen, problem.show_commands = None, True
    _take_up_again(turn, problem, situation, news_in)


def _take_up_again(turn: Turn, problem: Problem, situation: Situation, news_in: str | None = None) -> None:
    if problem.state == "stood_down":
        problem.state = "open"
    reconsider(turn, problem, situation, news_in=news_in)


def _dismiss(turn: Turn, problem: Problem) -> None:
    problem.state, problem.reply, problem.direct = "dismissed", None, False
    posts = {said.ts for said in problem.said}
    turn.thread.remarks = [remark for remark in turn.thread.remarks if remark.about not in posts]


def _refusal(turn: Turn, problem: Problem, click: Clicked, situation: Situation) -> Whisper | None:
    is_staff, is_asker = click.user in situation.staff, click.user == problem.asker
    if click.button in _FOR_STAFF:
        return None if is_staff else "staff_only"
    if not (is_staff or is_asker or click.button in _FOR_ANYONE):
        return "not_yours"
    if click.button in ("person", "share") and not (turn.thread.public or is_asker):
        return "author_only"
    return None
