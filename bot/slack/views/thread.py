"""Every message and reaction that a thread's state calls for, each under a name that never changes."""

from bot.conversation.state import Problem, Thread
from bot.slack.delivery import Message, Reaction
from bot.slack.views import handover, reply, staff
from bot.slack.views.blocks import Content
from bot.slack.views.reply import Surroundings


def reply_name(problem: Problem) -> str:
    return f"reply:{problem.number}"


def wanted_for(thread: Thread, around: Surroundings) -> dict[str, Message | Reaction]:
    wanted: dict[str, Message | Reaction] = {}
    if not thread.only_for_asker:
        for problem in thread.problems:
            if problem.reply:
                content = reply.reply(thread, problem, problem.reply, around)
                wanted[reply_name(problem)] = Message(thread.channel, content, thread.ts)
        for remark in thread.remarks:
            wanted[f"remark:{remark.kind}:{remark.about}"] = Message(thread.channel, reply.remark(remark), thread.ts)
        for problem in thread.problems:
            if problem.state == "solved":
                wanted[f"solved:{problem.number}"] = Reaction(thread.channel, problem.said[0].ts, "white_check_mark")
        for problem in thread.problems if thread.channel.startswith("D") else ():
            for said in problem.said[1:]:  # in a DM, silence would look like a fault
                wanted[f"noted:{said.ts}"] = Reaction(thread.channel, said.ts, "memo")
        for ts in thread.reading:
            wanted[f"reading:{ts}"] = Reaction(thread.channel, ts, "eyes")
    if around.staff_channel:
        for problem in thread.problems:
            for name, content, under in _for_staff(thread, problem, around):
                wanted[name] = Message(around.staff_channel, content, under=under, for_staff=True)
    return wanted


def _for_staff(thread: Thread, problem: Problem, around: Surroundings) -> list[tuple[str, Content, str | None]]:
    messages: list[tuple[str, Content, str | None]] = []
    if problem.handover:
        brief = f"brief:{problem.number}"
        messages.append((brief, handover.brief(thread, problem, around), None))
        if problem.handover.reminded:
            messages.append((f"reminder:{problem.number}", handover.reminder(around), brief))
    if problem.draft and thread.public:
        name = f"draft:{problem.number}:{problem.draft.number}"
        messages.append((name, staff.draft(thread, problem, problem.draft, around), None))
    if problem.gist.hardware_fault and problem.gist.problem and thread.public:
        messages.append((f"hardware:{problem.number}", staff.hardware_fault(thread, problem, around), None))
    return messages
