"""The bot's reply to a problem, with its buttons, and the short messages beside it."""

from dataclasses import dataclass, replace
from functools import partial

from bot.conversation.speaking import headline
from bot.conversation.state import Problem, Remark, Thread, Whisper
from bot.slack.payloads import Identity
from bot.slack.views.addresses import STAFF_ACTION, Address, staff_button, thread_button
from bot.slack.views.answer import answer_blocks, checklist_blocks, note_blocks
from bot.slack.views.blocks import (
    Block,
    Content,
    actions,
    bold,
    clip,
    context,
    fitted,
    line,
    option,
    person,
    quote,
    rich,
    sentence,
)
from retrieval.diagnosis import OTHER_PLATFORM, Diagnosis

HOW_TO = (
    "Paste an error, drop a log or a screenshot, or describe what goes wrong, and I will look for its documented fix. "
    "/troubleshoot does the same in private."
)
PAUSED = "Seenit is paused by the support team. Please ask in the support channel."
OUT_OF_BOUNDS = "I am not switched on in this channel. Send me a DM, or ask in a support channel."
READING = "Reading your files…"
APOLOGY = "Sorry, I could not process this message. Try the failing lines alone, or ask a person."
WHISPERS: dict[Whisper, str] = {
    "not_yours": "Only the person who asked, or support staff, can do that.",
    "staff_only": "Only support staff can do that.",
    "author_only": "This conversation is private, so only the person who asked can pass it on.",
    "expired": "I no longer hold this conversation. Post the error again for a fresh answer.",
    "already_claimed": "Somebody else has already claimed this.",
    "already_answered": "I have already answered that message, in its thread.",
    "how_to": f"I see no error or question in that message. {HOW_TO}",
}


@dataclass(frozen=True)
class Surroundings:
    me: Identity
    staff: tuple[str, ...] = ()
    staff_channel: str | None = None

    @property
    def staffed(self) -> bool:
        return bool(self.staff and self.staff_channel)


def too_many_requests(limit: int) -> Content:
    return sentence(
        f"You have passed the limit of {limit} requests a minute, so I am skipping your newest messages. "
        "Send what is still unanswered again in a minute."
    )


def reply(thread: Thread, problem: Problem, diagnosis: Diagnosis, around: Surroundings) -> Content:
    if not (diagnosis.problem or diagnosis.main.matches or problem.tried):
        return _nothing_wrong(problem, diagnosis)

    def build(budget: int) -> list[Block]:
        address = partial(Address.of, thread, problem)
        blocks = [*_status(problem), *body(problem, diagnosis, budget, checklist=False)]
        if problem.state == "solved":
            teach = staff_button("Teach this fix", "teach", address())
            already_known = diagnosis.main.verdict == "fix" or problem.chosen
            teachable = around.staff and not thread.only_for_asker and (problem.advice or not already_known)
            return [*blocks, *actions([teach] if teachable else [])]
        blocks += _question(problem, diagnosis, address())
        blocks += checklist_blocks(diagnosis, commands=_shows_commands(problem, diagnosis))
        if diagnosis.main.verdict == "none" and not diagnosis.main.failure and problem.handover is None:
            blocks.append(context(_whom_to_ask(thread, around)))
        return [*blocks, *actions(_buttons(thread, problem, diagnosis, around))]

    return fitted(headline(diagnosis), build)


def body(problem: Problem, diagnosis: Diagnosis, budget: int, *, checklist: bool = True) -> list[Block]:
    """The reply without its buttons, as a draft or a shared answer shows it."""
    notice = [rich(line(bold("Notice from the support team")), quote(problem.notice))] if problem.notice else []
    read = _files_read(problem)
    healthy = read and not (diagnosis.main.failure or diagnosis.main.quote or diagnosis.stall)
    return [
        *notice,
        *([rich(line(f"I found no failure in {read}."))] if healthy and diagnosis.main.verdict != "fix" else []),
        *answer_blocks(diagnosis, budget, chosen=problem.chosen, retried=bool(problem.tried)),
        *([context(f"Tried, and did not help: {' · '.join(problem.tried.values())}")] if problem.tried else []),
        *note_blocks(diagnosis.notes),
        *(checklist_blocks(diagnosis, commands=_shows_commands(problem, diagnosis)) if checklist else []),
    ]


def shared(problem: Problem, diagnosis: Diagnosis) -> Content:
    lead = rich(line(person(problem.asker), " shared an answer from /troubleshoot:"))
    return fitted(headline(diagnosis), lambda budget: [lead, *body(problem, diagnosis, budget)])


def remark(said: Remark) -> Content:
    what = clip(said.headline, 250)
    return sentence(
        {
            "changed": f"That changes my answer, so I updated it above. {what}",
            "unchanged": f"My answer above still stands. {what}",
            "how_to": HOW_TO,
            "apology": APOLOGY,
        }[said.kind]
    )


def _nothing_wrong(problem: Problem, diagnosis: Diagnosis) -> Content:
    read = _files_read(problem)
    if diagnosis.notes and not read:
        text = "I could not read what you sent. Paste the error as text, or send the log in another form."
    elif read:
        text = f"I found no failure in {read}. If something is wrong, tell me what you see."
    else:
        text = HOW_TO
    return Content(text, [rich(line(text)), *note_blocks(diagnosis.notes)])


def _files_read(problem: Problem) -> str:
    return clip(", ".join(name for said in problem.said for name in said.evidence.files.files), 300)


def _status(problem: Problem) -> list[Block]:
    if problem.state == "solved":
        return [rich(line("✅ ", bold("Solved")))]
    if problem.handover is None:
        return []
    if problem.handover.claimed_by:
        return [rich(line(person(problem.handover.claimed_by), " from the support team is on it."))]
    return [rich(line("Handed to the support team, with everything below. Whatever you add here reaches them too."))]


def _question(problem: Problem, diagnosis: Diagnosis, address: Address) -> list[Block]:
    if diagnosis.main.verdict != "maybe" or problem.chosen:
        return []
    if diagnosis.platform_choices:
        choices = [(choice.name, choice.id) for choice in diagnosis.platform_choices[:8]]
        choices.append(("Something else", OTHER_PLATFORM))
        row = [thread_button(name, "platform", replace(address, value=id_)) for name, id_ in choices]
        return [rich(line(bold("Which platform is this on?"))), *actions(row)]
    matches = diagnosis.main.matches
    row = [
        thread_button(f"Show fix {n}" if matches[1:] else "Show the fix", "choose", replace(address, value=m.entry.id))
        for n, m in enumerate(matches, 1)
    ]
    return [
        rich(line(bold("Which fits what you see?" if matches[1:] else "Does this fit what you see?"))),
        *actions(row),
    ]


def _shows_commands(problem: Problem, diagnosis: Diagnosis) -> bool:
    return problem.show_commands or diagnosis.main.verdict != "fix"


def _whom_to_ask(thread: Thread, around: Surroundings) -> str:
    if around.staffed:
        return 'Press "Get a person" to pass this to the support team.'
    return "Somebody in this channel may know." if thread.public else "Please ask in your support channel."


def _buttons(thread: Thread, problem: Problem, diagnosis: Diagnosis, around: Surroundings) -> list[Block]:
    address, main = Address.of(thread, problem), diagnosis.main
    one_fix = main.verdict == "fix" or problem.chosen is not None
    row = []
    if thread.only_for_asker:
        row.append(thread_button("Share with channel", "share", address, primary=True))
    elif main.matches:
        row.append(thread_button("That fixed it", "fixed", address, primary=one_fix))
    elif problem.handover or problem.state == "stood_down":
        row.append(thread_button("Mark solved", "fixed", address))
    if main.matches:
        row.append(thread_button("Didn't help", "unhelpful", replace(address, value=str(len(problem.tried)))))
    if not _shows_commands(problem, diagnosis) and any(n.command and n.value is None for n in diagnosis.checklist):
        row.append(thread_button("Show commands", "commands", address))
    if around.staffed and problem.handover is None:
        row.append(thread_button("Get a person", "person", address))
    if main.verdict != "fix" or problem.tried or problem.handover:
        row.append(thread_button("Draft a ticket", "ticket", address))
    row.append(thread_button("Dismiss", "dismiss", address))
    if around.staff and not (thread.only_for_asker or thread.channel.startswith("D")):
        row.append(_staff_menu(address, one_fix=one_fix, offered=bool(main.matches)))
    return row


def _staff_menu(address: Address, *, one_fix: bool, offered: bool) -> Block:
    choices = {"teach": "Staff: teach the fix"}
    if offered:
        choices["wrong"] = "Staff: mark this answer wrong"
    if one_fix:
        choices |= {"correct_offered": "Staff: correct this entry", "hide_offered": "Staff: hide this entry"}
    options = [option(label, f"{name} {address}") for name, label in choices.items()]
    return {"type": "overflow", "action_id": f"{STAFF_ACTION}:menu", "options": options}
