"""Changing messages, and the events that tell the bot of it."""

import asyncio

from bot.sandbox import cast
from bot.sandbox.cast import Json
from bot.sandbox.delivery import Delivery
from bot.sandbox.errors import ApiError
from bot.sandbox.reading import notified_by
from bot.sandbox.workspace import SCOPE_FAMILY, Workspace, is_reply, keep, without

BOT_AUTHOR = {
    "user": cast.BOT_USER,
    "bot_id": cast.BOT,
    "app_id": cast.APP,
    "bot_profile": {"id": cast.BOT, "app_id": cast.APP, "name": "Seenit", "team_id": cast.TEAM},
}


def as_delivered(message: Json) -> Json:
    """A message inside a payload. Files from another organisation are stubs, for `files.info` to fill."""
    message = without(message, "channel")
    if "files" in message and message.get("team", cast.TEAM) != cast.TEAM:
        stub = {"mode": "file_access", "file_access": "check_file_info", "created": 0, "user": ""}
        message["files"] = [{"id": file["id"]} | stub for file in message["files"]]
    return message


class Timeline:
    """`add`, `replace` and `delete` return the events that the change causes, for `tell` or `echo`."""

    def __init__(self, workspace: Workspace, delivery: Delivery) -> None:
        self._workspace, self._delivery = workspace, delivery

    def compose(self, channel: str, fields: Json, thread_ts: str | None = None) -> Json:
        message = {"type": "message", "channel": channel, "ts": self._workspace.new_ts(), "team": cast.TEAM} | fields
        if thread_ts:
            if not (parent := self._workspace.channels[channel].messages.get(thread_ts)):
                raise ApiError("thread_not_found")
            message |= {"thread_ts": parent.get("thread_ts", thread_ts), "parent_user_id": parent.get("user")}
        return message

    def add(self, message: Json) -> list[Json]:
        self._workspace.store(message)
        return self._events(message, as_delivered(message) | {"event_ts": message["ts"]}, mentions=True)

    def replace(self, old: Json, new: Json) -> list[Json]:
        self._workspace.store(new)
        change = self._change("message_changed", old) | {"message": as_delivered(new)}
        return self._events(new, change, mentions=True)

    def edit(self, old: Json, content: Json) -> list[Json]:
        edited = {"edited": {"user": old.get("user"), "ts": self._workspace.new_ts()}}
        return self.replace(old, without(old, "blocks") | content | edited)

    def delete(self, message: Json) -> list[Json]:
        if message.get("reply_count"):
            kept = {name: message[name] for name in ("type", "channel", "ts", "thread_ts", "reply_count")}
            stone = {"subtype": "tombstone", "text": "This message was deleted.", "user": cast.SYSTEM_USER}
            return self.replace(message, kept | stone | {"hidden": True})
        self._workspace.remove(message)
        change = self._change("message_deleted", message) | {"deleted_ts": message["ts"]}
        events = self._events(message, change, mentions=False)
        parent = self._workspace.channels[message["channel"]].messages.get(message.get("thread_ts", ""), {})
        if is_reply(message) and parent.get("subtype") == "tombstone" and not parent.get("reply_count"):
            events += self.delete(parent)
        return events

    def bot_posts(self, channel: str, content: Json, thread_ts: str | None, *, link_names: bool = False) -> Json:
        message = self.compose(channel, BOT_AUTHOR | content, thread_ts)
        keep(self._workspace.pings, *notified_by(message, link_names=link_names))
        self.echo(self.add(message))
        return message

    def whisper(self, user: str, channel: str, content: Json, thread_ts: str | None = None) -> Json:
        message = self.compose(channel, BOT_AUTHOR | without(content, "metadata") | {"is_ephemeral": True}, thread_ts)
        self._workspace.ephemerals[user][message["ts"]] = message
        self._workspace.changed()
        return message

    async def tell(self, events: list[Json]) -> None:
        """Deliver events at once and in no set order, and wait for their acks."""
        await asyncio.gather(*(self._delivery.event(event, shared=self.is_shared(event)) for event in events))

    def echo(self, events: list[Json]) -> None:
        for event in events:
            self._delivery.event_later(event, shared=self.is_shared(event))

    def is_shared(self, event: Json) -> bool:
        place = self._workspace.channels.get(str(event.get("channel")))
        return bool(place and place.shared)

    def _change(self, subtype: str, old: Json) -> Json:
        ts = self._workspace.new_ts()
        change = {"type": "message", "subtype": subtype, "hidden": True, "ts": ts, "event_ts": ts}
        return change | {"previous_message": as_delivered(old)}

    def _events(self, message: Json, event: Json, *, mentions: bool) -> list[Json]:
        place, scopes = self._workspace.channels[message["channel"]], self._workspace.scopes
        if cast.BOT_USER not in place.members:
            return []
        events = []
        if f"{SCOPE_FAMILY[place.kind]}:history" in scopes:
            events.append(event | {"channel": place.id, "channel_type": place.kind})
        mentioned = f"<@{cast.BOT_USER}>" in message.get("text", "") and message.get("user") != cast.BOT_USER
        if mentions and mentioned and place.kind != "im" and "app_mentions:read" in scopes:
            mention = as_delivered(message) | {"type": "app_mention", "channel": place.id, "event_ts": event["ts"]}
            events.append(mention if message.get("subtype") == "bot_message" else without(mention, "subtype"))
        return events
