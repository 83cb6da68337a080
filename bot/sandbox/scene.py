"""What one open page is shown. Text is parsed here, so the page only ever draws rich text."""

from dataclasses import asdict
from itertools import islice
from typing import Any

from rich.emoji import Emoji

from bot.sandbox import cast
from bot.sandbox.cast import Json
from bot.sandbox.examples import EXAMPLES
from bot.sandbox.markup import emoji_character, rich_text
from bot.sandbox.workspace import Workspace, without

ROLES = {
    cast.RESEARCHER: "Has a job that just died",
    cast.COLLEAGUE: "Can step in to help",
    cast.STAFF: "Staff: claims, teaches, sets up",
    cast.GUEST: "A guest account",
    cast.PARTNER: "From another organisation",
}
MESSAGES_PER_CHANNEL = 500


class Scene:
    """Remembers what the page already has, to send only the messages that changed."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._sent: dict[str, Json] = {}

    def update(self, *, connected: bool) -> Json:
        workspace, current = self._workspace, self._messages()
        viewers = {ts: user for user in ROLES for ts in workspace.ephemerals[user]}
        changed = [message for ts, message in current.items() if self._sent.get(ts) is not message]
        removed, self._sent = list(self._sent.keys() - current.keys()), current
        return {
            "connected": connected,
            "bot": cast.BOT_USER,
            "roles": [{"id": user, "about": about, "dm": workspace.dm(user)} for user, about in ROLES.items()],
            "people": {
                user: asdict(person) | {"external": person.team != cast.TEAM}
                for user, person in workspace.people.items()
                if user != cast.SYSTEM_USER
            },
            "channels": [
                {name: getattr(place, name) for name in ("id", "name", "kind", "topic", "shared")}
                | {"members": sorted(place.members)}
                for place in workspace.channels.values()
            ],
            "examples": [without(asdict(example), "text") for example in EXAMPLES],
            "modals": {user: _drawable(workspace.modals[user]) for user in ROLES},
            "homes": {user: _drawable(workspace.homes.get(user)) for user in ROLES},
            "changed": [_drawable_message(message) | {"viewer": viewers.get(message["ts"])} for message in changed],
            "removed": removed,
        }

    def _messages(self) -> dict[str, Json]:
        messages = [message for user in ROLES for message in self._workspace.visible_ephemerals(user)]
        for place in self._workspace.channels.values():
            recent = list(islice(reversed(place.messages.values()), MESSAGES_PER_CHANNEL))
            messages += recent + [
                place.messages[m["thread_ts"]] for m in recent if m.get("thread_ts") in place.messages
            ]
        return {message["ts"]: message for message in messages}


def _drawable_message(message: Json) -> Json:
    blocks = message.get("blocks") or [{"type": "rich_text", "elements": rich_text(message.get("text", ""))}]
    attachments = [_drawable_attachment(attachment) for attachment in message.get("attachments", [])]
    reactions = [one | {"type": "emoji"} for one in message.get("reactions", [])]
    return dict(_drawable(message | {"blocks": blocks, "attachments": attachments, "reactions": reactions}))


def _drawable_attachment(attachment: Json) -> Json:
    lines = [attachment.get(name, "") for name in ("pretext", "title", "text")]
    lines += [f"*{field.get('title', '')}* {field.get('value', '')}" for field in attachment.get("fields", [])]
    text = {"type": "rich_text", "elements": rich_text("\n".join(filter(None, lines)))}
    return attachment | {"blocks": [text, *attachment.get("blocks", [])]}


def _drawable(node: Any) -> Any:
    match node:
        case {"type": "mrkdwn", "text": str(text)}:
            return {"type": "mrkdwn", "elements": _drawable(rich_text(text))}
        case {"type": "plain_text", "text": str(text)} if node.get("emoji", True):
            return node | {"text": Emoji.replace(text)}
        case {"type": "emoji", "name": str(name)}:
            return node | {"character": emoji_character(name) or f":{name}:"}
        case dict():
            return {name: _drawable(value) for name, value in node.items()}
        case list():
            return [_drawable(item) for item in node]
    return node
