"""Staff's buttons and forms. A form must open within 3 seconds of its click, so these are not queued."""

import re
import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, fields

from slack_bolt.async_app import AsyncAck, AsyncApp

from bot import teaching
from bot.conversation.state import Problem, Thread
from bot.events import Clicked, HomeOpened, NoticeChanged
from bot.slack.manifest import TEACH_SHORTCUT
from bot.slack.payloads import clean, post_of
from bot.slack.text import Payload, unstyled
from bot.slack.views import forms, reply
from bot.slack.views.addresses import STAFF_ACTION, Address
from bot.slack.views.blocks import Block, sentence
from bot.slack.views.staff import MODES
from bot.store.documents import thread_name
from bot.teaching import Lesson
from bot.team import PAUSED, REFRESH, Change, ChannelSetup, Hidden, Notice, Setting, Switch, Taught, Wrong
from bot.work.admission import whisper
from bot.work.desk import Desk
from bot.work.situation import mode_of
from index.entry import Entry

_MOST_FOUND = 15
_GONE = "That entry is no longer in the guides."


def register(app: AsyncApp, desk: Desk) -> None:
    """Every way in passes one of these three, and each checks who is asking."""
    staff_ids = re.compile(f"^{STAFF_ACTION}:")

    @app.action(staff_ids)
    async def click(ack: AsyncAck, body: Payload, action: Payload) -> None:
        request = _Request(desk, body)
        name = re.split("[:#]", action["action_id"])[1]
        value = action.get("value") or action.get("selected_conversation") or ""
        if name == "menu":
            name, _, value = action["selected_option"]["value"].partition(" ")
        if not request.from_staff:
            await request.tell(reply.WHISPERS["staff_only"])
        elif name in _CLICKS:
            await _CLICKS[name](request, value)
        await ack()

    @app.shortcut(TEACH_SHORTCUT)
    async def shortcut(ack: AsyncAck, body: Payload) -> None:
        request = _Request(desk, body)
        await (_teach_from_message(request) if request.from_staff else request.tell(reply.WHISPERS["staff_only"]))
        await ack()

    @app.view(staff_ids)
    async def submit(ack: AsyncAck, body: Payload, view: Payload) -> None:
        request = _Request(desk, body)
        if request.from_staff:
            save = _FORMS[view["callback_id"].partition(":")[2]]
            await ack(**await save(request, forms.entered(view), view.get("private_metadata", "")))
        else:
            await ack(**_page("Not saved", reply.WHISPERS["staff_only"]))


@dataclass(frozen=True)
class _Request:
    desk: Desk
    body: Payload

    @property
    def user(self) -> str:
        return str(self.body["user"]["id"])

    @property
    def from_staff(self) -> bool:
        return self.user in self.desk.settings.seenit_staff

    async def show(self, view: Block) -> None:
        current = self.body.get("view") or {}
        if current.get("type") == "modal":
            await self.desk.api.client.views_update(view_id=current["id"], hash=current.get("hash"), view=view)
        else:
            await self.desk.api.client.views_open(trigger_id=self.body["trigger_id"], view=view)

    async def tell(self, text: str) -> None:
        if channel := (self.body.get("channel") or {}).get("id"):
            thread_ts, url = (self.body.get("message") or {}).get("thread_ts"), self.body.get("response_url")
            await whisper(self.desk, sentence(text), channel, self.user, thread_ts=thread_ts, response_url=url)
        else:
            await self.show(forms.notice_page("Seenit", text))

    async def change(self, key: str, value: Setting | None) -> None:
        await self.desk.team.apply(Change(key=key, value=value, user=self.user, at=time.time()))
        await self.desk.queue.put(secrets.token_hex(10), HomeOpened(user=self.user))

    async def entries(self) -> dict[str, Entry]:
        """Hidden ones too."""
        team = await self.desk.team.current()
        library = (await self.desk.librarian.corpus(team)).library
        return {entry.id: entry for entry in (*library.entries, *team.taught)}

    async def thread(self, channel: str, thread_ts: str) -> Thread | None:
        stored = await self.desk.documents.peek(thread_name(channel, thread_ts))
        return Thread.load(stored) if stored else None

    async def problem(self, address: str) -> tuple[Thread, Problem] | None:
        where = Address.parse(address)
        thread = await self.thread(where.channel, where.thread_ts)
        if thread and (problem := thread.problem(where.problem)):
            return thread, problem
        await self.tell(reply.WHISPERS["expired"])
        return None

    async def reconsider(self, address: str) -> None:
        where = Address.parse(address)
        click = Clicked(
            channel=where.channel,
            thread_ts=where.thread_ts,
            button="reconsider",
            problem=where.problem,
            user=self.user,
            clicked_in=where.channel,
        )
        await self.desk.queue.put(secrets.token_hex(10), click)


def _lesson(request: _Request, thread: Thread | None, problem: Problem | None, fix: str = "") -> Block:
    """A private thread fills the form only with what its authors have let out of it."""
    if problem and thread and not thread.public:
        own_advice = problem.advice if problem.adviser == request.user else ""
        may_quote = problem.handover is not None or problem.asker == request.user
        fix, problem = fix or own_advice, problem.model_copy(update={"advice": ""}) if may_quote else None
    return forms.lesson_form(teaching.lesson_from_thread(problem, fix), callback="teach", metadata="")


async def _teach(request: _Request, address: str) -> None:
    if found := await request.problem(address):
        await request.show(_lesson(request, *found))


async def _teach_from_message(request: _Request) -> None:
    desk, channel = request.desk, request.body["channel"]["id"]
    if not desk.settings.allows(channel):
        await request.tell(reply.OUT_OF_BOUNDS)
        return
    post = post_of(request.body["message"], channel, desk.me)
    thread = await request.thread(channel, post.thread_ts) if post else None
    problem = next((problem for problem in thread.problems if problem.gist.problem), None) if thread else None
    quotable = post and (post.user == request.user or (await desk.directory.channel(channel)).public)
    is_the_question = post and problem and problem.said[0].ts == post.ts
    await request.show(
        _lesson(request, thread, problem, post.text if post and quotable and not is_the_question else "")
    )


async def _teach_new(request: _Request, _: str) -> None:
    await request.show(_lesson(request, None, None))


async def _mark_wrong(request: _Request, address: str) -> None:
    if found := await request.problem(address):
        fingerprint = found[1].reply.main.fingerprint if found[1].reply else ""
        for entry in (match.entry for match in found[1].offered):
            wrong = Wrong(fingerprint=fingerprint, entry_id=entry.id, title=entry.title)
            await request.change(f"wrong:{fingerprint}:{entry.id}", wrong)
        await request.reconsider(address)


async def _correct_offered(request: _Request, address: str) -> None:
    if (found := await request.problem(address)) and found[1].offered:
        await _correct(request, found[1].offered[0].entry.id, address)


async def _correct(request: _Request, entry_id: str, address: str = "") -> None:
    if entry := (await request.entries()).get(entry_id):
        lesson = teaching.lesson_from_entry(entry)
        await request.show(forms.lesson_form(lesson, callback="correct", metadata=f"{entry_id}\n{address}"))
    else:
        await request.tell(_GONE)


async def _hide_offered(request: _Request, address: str) -> None:
    if (found := await request.problem(address)) and found[1].offered:
        await _hide(request, found[1].offered[0].entry.id)
        await request.reconsider(address)


async def _hide(request: _Request, entry_id: str) -> None:
    if entry := (await request.entries()).get(entry_id):
        await request.change(f"hidden:{entry_id}", Hidden(title=entry.title))
    await request.tell(f"Hidden everywhere: {entry.title}. Restore it in my Home tab." if entry else _GONE)


async def _undo(request: _Request, key: str) -> None:
    await request.change(key, None)
    if (request.body.get("view") or {}).get("type") == "modal":
        await request.tell("Restored.")


async def _set_up_channel(request: _Request, channel: str) -> None:
    desk, team = request.desk, await request.desk.team.current()
    if channel.startswith("D") or not desk.settings.allows(channel):
        await request.tell("That is not a channel that I may work in. See SEENIT_CHANNELS.")
        return
    packs = (await desk.librarian.corpus(team)).library.packs
    can_draft = desk.around.staffed and (await desk.directory.channel(channel)).public
    mode = mode_of(channel, team, desk.settings)
    await request.show(forms.channel_form(channel, team.channel(channel), mode, packs, can_draft=can_draft))


async def _end_notice(request: _Request, fingerprint: str) -> None:
    await request.change(f"notice:{fingerprint}", None)
    await request.desk.queue.put(secrets.token_hex(10), NoticeChanged(fingerprint=fingerprint))


async def _refresh(request: _Request, _: str) -> None:
    await request.change(REFRESH, Switch())


_CLICKS: dict[str, Callable[[_Request, str], Awaitable[None]]] = {
    "teach": _teach,
    "teach_new": _teach_new,
    "wrong": _mark_wrong,
    "correct": _correct,
    "correct_offered": _correct_offered,
    "hide": _hide,
    "hide_offered": _hide_offered,
    "undo": _undo,
    "channel": _set_up_channel,
    "end_notice": _end_notice,
    "refresh": _refresh,
    "pause": lambda request, _: request.change(PAUSED, Switch()),
    "notice": lambda request, fingerprint: request.show(forms.notice_form(fingerprint)),
    "find": lambda request, _: request.show(forms.search_form()),
}


def _page(title: str, text: str) -> Payload:
    return {"response_action": "update", "view": forms.notice_page(title, text)}


async def _save_lesson(request: _Request, values: Payload, metadata: str) -> Payload:
    lesson = Lesson(*(clean(unstyled(values.get(field.name, ""))).strip() for field in fields(Lesson)))
    if errors := teaching.objections(lesson):
        return {"response_action": "errors", "errors": errors}
    entry_id, _, address = metadata.partition("\n")
    existing = (await request.entries()).get(entry_id)
    entry = teaching.corrected(existing, lesson) if existing else teaching.new_entry(lesson)
    await request.change(f"entry:{entry.id}", Taught(entry=entry))
    if entry.id in (await request.desk.team.current()).hidden:
        await request.change(f"hidden:{entry.id}", None)
    if address:
        await request.reconsider(address)
    return _page("Saved", f"The next person with this problem gets: {entry.title}")


async def _save_channel(request: _Request, values: Payload, channel: str) -> Payload:
    ids = re.findall(r"[^\s,]+", values.get("bot_ids", ""))
    if not all(re.fullmatch(r"[ABUW][A-Z0-9]{2,20}", id_) for id_ in ids):
        return {"response_action": "errors", "errors": {"bot_ids": "An id is capitals and digits, as B0123ABCD."}}
    setup = ChannelSetup(
        mode=values["mode"],
        platform=None if values.get("platform") in ("", None, forms.NO_PLATFORM) else values["platform"],
        alert_bots=(*values.get("bot_users", ()), *ids),
    )
    await request.change(f"channel:{channel}", setup)
    return _page("Saved", f"In that channel, {MODES[setup.mode]}.")


async def _save_notice(request: _Request, values: Payload, fingerprint: str) -> Payload:
    seconds, text = int(values["hours"]) * 3600, clean(unstyled(values["text"])).strip()[:500]
    await request.change(f"notice:{fingerprint}", Notice(text=text, until=time.time() + seconds if seconds else None))
    for delay in {0, seconds}:
        await request.desk.queue.put(secrets.token_hex(10), NoticeChanged(fingerprint=fingerprint), delay=delay)
    return {}


async def _find(request: _Request, values: Payload, _: str) -> Payload:
    words = values["words"].lower().split()
    found = [
        entry
        for entry in (await request.entries()).values()
        if all(word in " ".join((entry.id, entry.title, *entry.signatures)).lower() for word in words)
    ]
    hidden = (await request.desk.team.current()).hidden
    return {"response_action": "update", "view": forms.found_entries(found[:_MOST_FOUND], hidden)}


_FORMS: dict[str, Callable[[_Request, Payload, str], Awaitable[Payload]]] = {
    "teach": _save_lesson,
    "correct": _save_lesson,
    "channel": _save_channel,
    "notice": _save_notice,
    "find": _find,
}
