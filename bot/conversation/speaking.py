"""Whether the bot speaks about a problem, and where: in the thread, in a draft for staff, or nowhere."""

import re
from dataclasses import replace

from bot.conversation.state import Draft, Gist, Problem, Remark, Situation, Turn
from bot.conversation.wording import as_messages
from retrieval.diagnosis import Answer, Context, Diagnosis

_BURIED_AFTER_LINES = 20
_MOST_REMARKS = 20
_MEANT_FOR_SUPPORT = re.compile(
    r"\.(?:log|out|err|txt|[oe]\d+)\b|(?<![a-z])(?:logs?|std(?:err|out)|crash|core)\b", re.I
)
_MEDIA = re.compile(r"\.(?:mp[34]|m4a|mov|webm|wav|gif|jpe?g|png|heic|webp|pptx?|xlsx?|docx?|key|pdf)$", re.I)


def context_of(problem: Problem, situation: Situation) -> Context:
    return Context(
        platform=problem.platform,
        default_platform=situation.default_platform,
        builtin_only=problem.builtin_only,
        tried=frozenset(problem.tried),
        wrong=situation.team.wrong,
    )


def diagnose_problem(problem: Problem, situation: Situation) -> Diagnosis:
    diagnosis = situation.diagnose(as_messages(problem.said), context_of(problem, situation))
    return replace(diagnosis, answers=tuple(_only_what_is_shown(answer) for answer in diagnosis.answers))


def reconsider(turn: Turn, problem: Problem, situation: Situation, *, news_in: str | None = None) -> None:
    """Diagnose `problem` again and say what follows. A change that the post `news_in` caused is announced."""
    diagnosis = diagnose_problem(problem, situation)
    problem.gist = _gist(diagnosis)
    if problem.state not in ("open", "handed_over"):
        return
    notice = situation.team.notice(diagnosis.main.fingerprint, situation.now)
    problem.notice = notice.text if notice else None
    before = problem.reply
    changed = before is None or is_news(before, diagnosis)
    if before is None and not worth_saying(problem, diagnosis):
        if problem.draft and problem.draft.decision is None:
            problem.draft = None
    elif problem.direct or situation.mode == "auto" or not changed or (before and news_in is None):
        show(turn, problem, diagnosis)
        if before and changed and news_in and problem.state == "open":
            remark(turn, Remark(kind="changed", about=news_in, headline=headline(diagnosis)))
    elif situation.mode == "shadow" and situation.staffed and turn.thread.public:
        _draft(problem, diagnosis)


def show(turn: Turn, problem: Problem, diagnosis: Diagnosis) -> None:
    problem.reply = diagnosis
    if problem.draft and problem.draft.decision is None:
        problem.draft = None
    if diagnosis.problem:
        turn.count(problem, "answered")
        if diagnosis.main.verdict == "fix":
            turn.count(problem, "with_fix")


def remark(turn: Turn, new: Remark) -> None:
    if new not in turn.thread.remarks and len(turn.thread.remarks) < _MOST_REMARKS:
        turn.thread.remarks.append(new)


def worth_saying(problem: Problem, diagnosis: Diagnosis) -> bool:
    """Unprompted, the bot speaks only where it adds something."""
    if problem.direct:
        return True
    if diagnosis.notes and (diagnosis.problem or _sent_for_support(problem)):
        return True
    if not diagnosis.problem:
        return False
    if problem.notice or diagnosis.stall or any(answer.matches for answer in diagnosis.answers):
        return True
    failure = diagnosis.main.failure
    if failure is None:
        return False
    buried = any(said.evidence.text.count("\n") >= _BURIED_AFTER_LINES for said in problem.said)
    missing = diagnosis.platform is not None and any(need.value is None for need in diagnosis.checklist)
    return failure.file is not None or buried or missing


def is_news(before: Diagnosis, after: Diagnosis) -> bool:
    """Whether the asker would want to be told. Ticked items and reshuffled candidates are no news."""
    old, new = before.main, after.main
    if new.verdict == "fix" or old.verdict == "fix":
        return new.verdict != old.verdict or new.matches[0].entry.id != old.matches[0].entry.id
    new_failure = new.failure is not None and new.fingerprint != old.fingerprint
    return new_failure or (bool(new.matches) and not old.matches) or (after.problem and not before.problem)


def headline(diagnosis: Diagnosis) -> str:
    main = diagnosis.main
    if main.verdict == "fix":
        entry = main.matches[0].entry
        label = "Harmless" if entry.harmless else "Known fix" if entry.kind == "issue" else "From the guides"
        return f"{label}: {entry.title}"
    if main.verdict == "maybe":
        return f"Possibly related: {main.matches[0].entry.title}"
    if main.failure:
        return "No documented fix"
    if diagnosis.stall:
        return "The log just stops"
    return "A file was not read" if diagnosis.notes else "Not in the guides"


def _draft(problem: Problem, diagnosis: Diagnosis) -> None:
    draft = problem.draft
    if draft is None:
        problem.draft = Draft(diagnosis=diagnosis)
    elif draft.decision is None:
        draft.diagnosis = diagnosis
    elif is_news(draft.diagnosis, diagnosis):
        problem.draft = Draft(diagnosis=diagnosis, number=draft.number + 1)


def _sent_for_support(problem: Problem) -> bool:
    """An unreadable log deserves a note; a shared video or checkpoint does not."""
    return any(
        _MEANT_FOR_SUPPORT.search(name) or not (said.evidence.text.strip() or _MEDIA.search(name))
        for said in problem.said
        for name in said.file_names
    )


def _gist(diagnosis: Diagnosis) -> Gist:
    main = diagnosis.main
    documented_fault = main.verdict == "fix" and main.matches[0].entry.hardware_fault
    return Gist(
        problem=diagnosis.problem,
        verdict=main.verdict,
        fingerprint=main.fingerprint,
        line=main.failure.text if main.failure else None,
        hardware_fault=documented_fault or any(a.failure and a.failure.hardware_fault for a in diagnosis.answers),
    )


def _only_what_is_shown(answer: Answer) -> Answer:
    """Sessions are kept for weeks, so they leave out what only ranking needs."""
    unused = {"phrasings": (), "signatures": ()}
    matches = (replace(match, entry=match.entry.model_copy(update=unused), reasons=()) for match in answer.matches)
    return replace(answer, matches=tuple(matches))
