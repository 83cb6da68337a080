"""What people and other apps do with messages. Each call returns once the bot acknowledged or the retries ran out."""

import uuid
from collections.abc import Sequence

from bot.sandbox import cast
from bot.sandbox.cast import Json
from bot.sandbox.checks import MAX_TEXT
from bot.sandbox.delivery import Delivery
from bot.sandbox.errors import ImpossibleActionError
from bot.sandbox.events import Timeline, as_delivered
from bot.sandbox.files import Files, Upload
from bot.sandbox.markup import BROADCASTS, as_sent, rich_text
from bot.sandbox.workspace import Workspace, without

MAX_FILES = 10


class People:
    def __init__(self, workspace: Workspace, timeline: Timeline, delivery: Delivery, files: Files) -> None:
        self._workspace, self._timeline, self._delivery, self._files = workspace, timeline, delivery, files

    async def post(
        self, user: str, channel: str, text: str = "", *, thread_ts: str | None = None, files: Sequence[Upload] = ()
    ) -> str:
        """Post `text` as typed, and return the message's `ts`."""
        return await self._publish(self.write(user, channel, text, thread_ts=thread_ts, files=files))

    def write(self, user: str, channel: str, text: str, *, thread_ts: str | None, files: Sequence[Upload]) -> Json:
        """A person's message, not yet posted."""
        if not (text.strip() or files):
            raise ImpossibleActionError("A message needs text or a file.")
        if len(files) > MAX_FILES:
            raise ImpossibleActionError(f"A message takes up to {MAX_FILES} files. Send the rest in another.")
        message = self._compose(user, channel, text, thread_ts)
        if files:
            shared = [self._files.add(user, upload, channel) for upload in files]
            message |= {"subtype": "file_share", "upload": False, "files": shared}
        return message

    async def post_as_bot(
        self,
        channel: str,
        text: str = "",
        *,
        blocks: list[Json] | None = None,
        attachments: list[Json] | None = None,
        thread_ts: str | None = None,
        workflow: bool = False,
    ) -> str:
        """Post as the alert bot; `text` goes as given. A `workflow` post is a `bot_message` with no user."""
        fields: Json = {"bot_id": cast.ALERT_BOT, "text": text}
        if workflow:
            fields |= {"subtype": "bot_message", "username": "Job alerts"}
        else:
            fields |= {"user": cast.ALERT_BOT_USER, "bot_profile": {"id": cast.ALERT_BOT, "name": "Job alerts"}}
        fields |= {name: value for name, value in [("blocks", blocks), ("attachments", attachments)] if value}
        return await self._publish(self._timeline.compose(self._workspace.channel(channel).id, fields, thread_ts))

    async def forward(self, user: str, from_channel: str, ts: str, to_channel: str, comment: str = "") -> str:
        original = self._workspace.message(from_channel, ts)
        author = self._workspace.person(original.get("user", cast.ALERT_BOT_USER))
        inner = {
            "team": cast.TEAM,
            "channel": from_channel,
            "ts": ts,
            "message": {"blocks": original.get("blocks", [])},
        }
        share = {
            "is_share": True,
            "is_msg_unfurl": True,
            "from_url": self._workspace.permalink(original),
            "channel_id": from_channel,
            "ts": ts,
            "author_id": author.id,
            "author_name": author.name,
            "text": original["text"],
            "fallback": f"{author.name}: {original['text']}",
            "message_blocks": [inner],
        }
        if "files" in original:
            share["files"] = as_delivered(original)["files"]
        return await self._publish(self._compose(user, to_channel, comment, None) | {"attachments": [share]})

    async def edit(self, channel: str, ts: str, text: str) -> None:
        await self._timeline.tell(self._timeline.edit(self._workspace.message(channel, ts), self._content(text)))

    async def delete(self, channel: str, ts: str) -> None:
        message = self._workspace.message(channel, ts)
        for file in message.get("files", []):
            self._files.remove(file["id"])
        await self._timeline.tell(self._timeline.delete(message))

    async def invite(self, user: str, channel: str) -> None:
        """`user` adds the bot to a channel."""
        place = self._workspace.enter(user, channel)
        if cast.BOT_USER in place.members:
            raise ImpossibleActionError("Seenit is already in this channel.")
        place.members.add(cast.BOT_USER)
        who = {"user": cast.BOT_USER, "inviter": user}
        notice = who | {"subtype": "channel_join", "text": f"<@{cast.BOT_USER}> has joined the channel"}
        message = self._timeline.compose(channel, notice)
        joined = who | {
            "type": "member_joined_channel",
            "channel": channel,
            "channel_type": "C" if place.kind == "channel" else "G",
            "team": cast.TEAM,
            "event_ts": message["ts"],
        }
        await self._timeline.tell([*self._timeline.add(message), joined])

    async def open_home(self, user: str, tab: str = "home") -> None:
        event: Json = {"type": "app_home_opened", "user": user, "channel": self._workspace.dm(user), "tab": tab}
        if tab == "home" and user in self._workspace.homes:
            event["view"] = self._workspace.homes[user]
        await self._timeline.tell([event | {"event_ts": self._workspace.new_ts()}])

    async def deliver(self, event: Json, *, event_id: str | None = None) -> bool:
        """Send an event as given. A new message that it describes appears in its channel, so it can be answered."""
        place = self._workspace.channels.get(str(event.get("channel")))
        posted = event.get("type") in ("message", "app_mention") and isinstance(event.get("ts"), str)
        posted = posted and event.get("subtype") not in ("message_changed", "message_deleted")
        if place and posted and event["ts"] not in place.messages and event["ts"] not in place.deleted:
            self._workspace.store(without(event, "channel_type", "event_ts") | {"type": "message"})
        return await self._delivery.event(event, event_id=event_id, shared=self._timeline.is_shared(event))

    async def _publish(self, message: Json) -> str:
        await self._timeline.tell(self._timeline.add(message))
        return str(message["ts"])

    def _compose(self, user: str, channel: str, text: str, thread_ts: str | None) -> Json:
        place, team = self._workspace.enter(user, channel), self._workspace.person(user).team
        if thread_ts:
            self._workspace.message(channel, thread_ts)
        fields = {"user": user, "team": team, "client_msg_id": str(uuid.uuid4())} | self._content(text)
        if place.shared:
            fields |= {"user_team": team, "source_team": team}
        return self._timeline.compose(channel, fields, thread_ts)

    def _content(self, typed: str) -> Json:
        if len(typed) > MAX_TEXT:
            raise ImpossibleActionError(f"A message holds {MAX_TEXT:,} characters. Attach the text as a file.")
        tokens = {f"@{name}": f"<!{name}>" for name in BROADCASTS}
        if "@" in typed:
            tokens |= {f"@{person.handle}": f"<@{person.id}>" for person in self._workspace.people.values()}
        if "#" in typed:
            tokens |= {f"#{place.name}": f"<#{place.id}|{place.name}>" for place in self._workspace.channels.values()}
        text = as_sent(typed.strip(), tokens)
        if elements := rich_text(text):
            return {"text": text, "blocks": [{"type": "rich_text", "block_id": "typed", "elements": elements}]}
        return {"text": text}
