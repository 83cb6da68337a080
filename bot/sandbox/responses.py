"""Answers to a command or a click: the body of an ack, and `response_url`."""

import secrets
import time
from dataclasses import dataclass

from bot.sandbox.cast import Json
from bot.sandbox.checks import checked_content
from bot.sandbox.errors import ApiError
from bot.sandbox.events import Timeline
from bot.sandbox.workspace import Workspace, without

URL_SECONDS = 30 * 60
URL_USES = 5


@dataclass
class _Grant:
    user: str
    channel: str
    clicked: Json | None
    issued: float
    uses: int = 0


class Responses:
    def __init__(self, workspace: Workspace, timeline: Timeline) -> None:
        self._workspace, self._timeline = workspace, timeline
        self._grants: dict[str, _Grant] = {}

    def new_url(self, user: str, channel: str, clicked: Json | None = None) -> str:
        key = secrets.token_urlsafe(18)
        self._grants[key] = _Grant(user, channel, clicked, time.monotonic())
        return f"{self._workspace.origin}/sandbox/respond/{key}"

    def use_url(self, key: str, args: Json) -> None:
        grant = self._grants.get(key)
        if not grant or time.monotonic() - grant.issued > URL_SECONDS:
            raise ApiError("expired_url")
        if grant.uses >= URL_USES:
            raise ApiError("used_url")
        grant.uses += 1
        if grant.clicked and args.get("delete_original"):
            has_more = args.get("text") or args.get("blocks")
            if has_more:
                self.say(grant.user, grant.channel, args)
            self._change(grant.user, grant.clicked, None)
        elif grant.clicked and args.get("replace_original", True):
            self._change(grant.user, grant.clicked, checked_content(args))
        else:
            self.say(grant.user, grant.channel, args)

    def say(self, user: str, channel: str, args: Json) -> None:
        if args.get("response_type") == "in_channel":
            self._timeline.bot_posts(channel, checked_content(args), args.get("thread_ts"))
        else:
            self._timeline.whisper(user, channel, checked_content(args), args.get("thread_ts"))

    def _change(self, user: str, clicked: Json, content: Json | None) -> None:
        """Replace the clicked message, or delete it. A private one stays private."""
        private, ts = self._workspace.ephemerals[user], clicked["ts"]
        if ts in private and content:
            private[ts] = without(private[ts], "blocks", "attachments") | content
        elif ts in private:
            del private[ts]
        elif current := self._workspace.channels[clicked["channel"]].messages.get(ts):
            self._timeline.echo(self._timeline.edit(current, content) if content else self._timeline.delete(current))
