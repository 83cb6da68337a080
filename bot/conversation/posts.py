"""What a new, edited or deleted post does to its thread."""

from bot.conversation.buttons import did_not_help, hand_over, solve
from bot.conversation.speaking import diagnose_problem, headline, is_news, reconsider, remark, worth_saying
from bot.conversation.state import Problem, Remark, Said, Situation, Thread, Turn
from bot.conversation.wording import continues, gives_advice, is_an_answer, signal
from bot.events import Post
from retrieval.diagnosis import Context, Diagnosis

_MOST_POSTS = 30
_FIRST_POSTS_KEPT = 10
_MOST_PASSED = 200
_MOST_CHATTERERS = 10
_ADVICE_CHARACTERS = 2500
_POINTING_WORDS = 7  # "any idea what this is?" asks about the thread, not about itself


def take_post(turn: Turn, post: Post, situation: Situation) -> None:
    thread = turn.thread
    if holder := thread.holder(post.ts):
        _take_new_version(turn, holder, post, situation)
    elif post.ts in thread.passed and not post.edited:
        return
    elif (own := thread.latest(post.user)) and (_is_trouble(own) or not _troubles(thread)):
        _follow_up(turn, own, post, situation)
    elif post.ts == thread.ts:
        _open(turn, post, situation, direct=post.direct)
    else:
        _from_someone_else(turn, post, situation)


def summon(turn: Turn, post: Post, situation: Situation) -> None:
    """Somebody asked the bot to look at `post`."""
    problem = turn.thread.holder(post.ts)
    if problem and problem.reply and problem.state in ("open", "handed_over", "solved"):
        turn.whisper = "already_answered"
        return
    problem = problem or _new_problem(turn, post, situation)
    problem.direct, problem.state = True, "open"
    reconsider(turn, problem, situation)
    if problem.reply and not (problem.reply.problem or problem.reply.main.matches or post.files):
        problem.reply, problem.direct, turn.whisper = None, False, "how_to"


def remove_post(turn: Turn, ts: str, situation: Situation) -> None:
    thread = turn.thread
    gone = {ts}
    for advised in thread.problems:
        if advised.advice_ts == ts:
            advised.advice = advised.advice_ts = advised.adviser = ""
    if problem := thread.holder(ts):
        if problem.said[0].ts == ts:
            gone = {said.ts for said in problem.said}
            thread.problems.remove(problem)
        else:
            problem.said = [said for said in problem.said if said.ts != ts]
            _correct(turn, problem, situation)
    thread.remarks = [remark for remark in thread.remarks if remark.about not in gone]
    if not thread.problems:
        thread.passed = []


def goes_with(problem: Problem, post: Post, situation: Situation) -> bool:
    """In a DM people go on without a thread. Such a post belongs to the last problem if it only answers the reply."""
    if problem.reply is None or not problem.gist.problem or post.files:
        return False
    alone = _alone(post, situation)
    if alone.main.failure or alone.main.verdict == "fix":
        return False
    if signal(post.text):
        return True
    together = diagnose_problem(problem.model_copy(update={"said": [*problem.said, _said(post)]}), situation)
    missing = {need.item for need in problem.reply.checklist if need.value is None}
    ticks = any(need.value and need.item in missing for need in together.checklist)
    return ticks and not is_news(problem.reply, together) and problem.state != "solved"


def _open(turn: Turn, post: Post, situation: Situation, *, direct: bool) -> None:
    problem = _new_problem(turn, post, situation)
    problem.direct = direct
    reconsider(turn, problem, situation)


def _new_problem(turn: Turn, post: Post, situation: Situation) -> Problem:
    chatter = [problem for problem in turn.thread.problems if not _is_trouble(problem)]
    if len(chatter) >= _MOST_CHATTERERS:
        turn.thread.problems.remove(chatter[-1])
    turn.thread.problems_opened += 1
    problem = Problem(
        number=turn.thread.problems_opened,
        asker=post.user,
        at=situation.now,
        said=[_said(post)],
        builtin_only=situation.outsiders,
    )
    turn.thread.problems.append(problem)
    return problem


def _take_new_version(turn: Turn, problem: Problem, post: Post, situation: Situation) -> None:
    """An edit, or another copy of the post: a mention comes twice, and Slack retries."""
    old, new = next(said for said in problem.said if said.ts == post.ts), _said(post)
    newer = float(new.edited or 0) > float(old.edited or 0)
    fuller = new.edited == old.edited and bool(new.file_names) and not old.file_names
    newly_asked = post.direct and not problem.direct and problem.state != "dismissed"
    if newer or fuller:
        problem.said[problem.said.index(old)] = new
    elif not newly_asked:
        return
    problem.direct |= newly_asked
    _correct(turn, problem, situation, news_in=post.ts if newer else None)


def _correct(turn: Turn, problem: Problem, situation: Situation, news_in: str | None = None) -> None:
    """The reply must not go on quoting what its author took back, even after the bot stood down."""
    state, remarks = problem.state, list(turn.thread.remarks)
    if problem.reply and state != "handed_over":
        problem.state = "open"
    reconsider(turn, problem, situation, news_in=news_in if state == "open" else None)
    problem.state = state
    if problem.reply and not problem.handover and not worth_saying(problem, problem.reply):
        posts = {said.ts for said in problem.said}
        problem.reply = None
        turn.thread.remarks = [remark for remark in remarks if remark.about not in posts]


def _follow_up(turn: Turn, problem: Problem, post: Post, situation: Situation) -> None:
    if problem.state == "solved":
        _after_solved(turn, problem, post, situation)
        return
    said = _said(post)
    posts = sorted([*problem.said, said], key=lambda said: float(said.ts))
    place = posts.index(said)
    same_paste = place < len(posts) - 1 or (place > 0 and continues(posts[place - 1], said))
    if len(posts) > _MOST_POSTS:
        _pass(turn, posts.pop(_FIRST_POSTS_KEPT).ts)
    problem.said = posts

    meaning = None if post.files or same_paste else signal(post.text)
    if meaning and _shows_another_failure(_alone(post, situation), problem):
        meaning = None  # "that worked, now I get ..."
    if meaning == "fixed" and problem.reply:
        solve(turn, problem, post.user)
    elif meaning in ("never_mind", "fixed"):
        problem.state = "stood_down"
    elif meaning == "person" and problem.reply and situation.staffed:
        hand_over(turn, problem, post.user, situation)
    elif meaning == "unhelpful" and problem.offered and problem.state == "open" and situation.mode != "shadow":
        did_not_help(turn, problem, situation, news_in=post.ts)
    elif not same_paste and (post.mentions_bot or (post.in_dm and problem.state in ("stood_down", "dismissed"))):
        _come_back(turn, problem, post, situation)
    else:
        problem.direct |= post.direct and problem.state == "open"
        reconsider(turn, problem, situation, news_in=None if same_paste else post.ts)


def _after_solved(turn: Turn, solved: Problem, post: Post, situation: Situation) -> None:
    alone = _alone(post, situation)
    came_back = signal(post.text) == "unhelpful" or (alone.problem and alone.main.failure)
    if came_back and solved.reply and not _shows_another_failure(alone, solved):
        solved.state, solved.solved_by = "handed_over" if solved.handover else "open", None
        solved.said.append(_said(post))
        did_not_help(turn, solved, situation, news_in=post.ts)
        return
    if alone.problem and (post.direct or alone.main.failure):
        problem = _new_problem(turn, post, situation)
        problem.direct, problem.platform, problem.tried = post.direct, solved.platform, dict(solved.tried)
        reconsider(turn, problem, situation)
        return
    _pass(turn, post.ts)
    if post.mentions_bot:
        remark(turn, Remark(kind="how_to", about=post.ts))


def _come_back(turn: Turn, problem: Problem, post: Post, situation: Situation) -> None:
    """A mention always gets a reply that notifies, also where nothing has changed."""
    had_reply, remarks = problem.reply is not None, len(turn.thread.remarks)
    problem.direct = True
    if problem.state != "handed_over":
        problem.state = "open"
    reconsider(turn, problem, situation, news_in=post.ts)
    if had_reply and problem.reply and len(turn.thread.remarks) == remarks:
        remark(turn, Remark(kind="unchanged", about=post.ts, headline=headline(problem.reply)))


def _from_someone_else(turn: Turn, post: Post, situation: Situation) -> None:
    others = _troubles(turn.thread)
    if not (others or post.mentions_bot):
        _open(turn, post, situation, direct=post.direct)
        return
    alone = _alone(post, situation)
    shows_an_error = alone.problem and bool(alone.main.failure or alone.main.quote or alone.stall)
    answered = any(_has_the_answer(other, alone) for other in others)
    has_own_question = alone.problem and len(post.text.split()) > _POINTING_WORDS
    if post.mentions_bot and (shows_an_error or has_own_question or alone.main.verdict == "fix" or post.files):
        _open(turn, post, situation, direct=True)
    elif post.mentions_bot and others:
        _pass(turn, post.ts)
        _come_back(turn, others[-1], post, situation)
    elif post.mentions_bot:
        _pass(turn, post.ts)
        turn.look_at_parent = True
    elif shows_an_error and post.user not in situation.staff and not (answered and gives_advice(post.text)):
        problem = _new_problem(turn, post, situation)
        if answered:
            problem.state = "stood_down"
        reconsider(turn, problem, situation)
    else:
        _pass(turn, post.ts)
        if not post.bot_ids and is_an_answer(post.text):
            for problem in others:
                _stand_down_for(problem, post, situation)


def _shows_another_failure(alone: Diagnosis, problem: Problem) -> bool:
    return alone.main.failure is not None and not _has_the_answer(problem, alone)


def _has_the_answer(problem: Problem, alone: Diagnosis) -> bool:
    """Whether `problem`'s reply already says what a reply to `alone` would."""
    best = [match.entry.id for match in alone.main.matches[:1]]
    offered = any(match.entry.id in best for match in problem.offered)
    return problem.reply is not None and (offered or problem.gist.fingerprint == alone.main.fingerprint)


def _stand_down_for(problem: Problem, post: Post, situation: Situation) -> None:
    if problem.state == "open":
        problem.state = "stood_down"
    if problem.handover and problem.handover.claimed_by is None and post.user in situation.staff:
        problem.handover.claimed_by = post.user
    # A closing "glad it works" must not replace the fix.
    if len(post.text) * 2 > len(problem.advice) or post.ts == problem.advice_ts:
        problem.advice, problem.advice_ts, problem.adviser = post.text[:_ADVICE_CHARACTERS], post.ts, post.user


def _is_trouble(problem: Problem) -> bool:
    """Chatter is held too, for an hour, since its author's next post may be read with it."""
    return problem.gist.problem or problem.reply is not None


def _troubles(thread: Thread) -> list[Problem]:
    return [problem for problem in thread.problems if problem.gist.problem and problem.state != "solved"]


def _alone(post: Post, situation: Situation) -> Diagnosis:
    context = Context(default_platform=situation.default_platform, builtin_only=situation.outsiders)
    return situation.diagnose([post.evidence], context)


def _pass(turn: Turn, ts: str) -> None:
    turn.thread.passed = [*turn.thread.passed, ts][-_MOST_PASSED:]


def _said(post: Post) -> Said:
    return Said(ts=post.ts, evidence=post.evidence, edited=post.edited, file_names=tuple(f.name for f in post.files))
