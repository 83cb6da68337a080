"""Who is a guest, and which channel is private. Whatever cannot be looked up counts as both."""

import asyncio
import time
from dataclasses import dataclass

from bot.later import Later
from bot.slack.api import RefusedError, SlackApi
from bot.slack.payloads import Identity
from bot.slack.text import Payload

_KNOWN_SECONDS = 300
_UNKNOWN_SECONDS = 20
_MOST_KNOWN = 10_000
_HURRIED_SECONDS = 1
_IDS = ("id", "team_id", "enterprise_user")


@dataclass(frozen=True)
class Channel:
    public: bool = False
    shared: bool = False
    """People of another organisation are in it."""
    known: bool = False


def channel_of(info: Payload) -> Channel:
    private = not info or any(info.get(kind) for kind in ("is_private", "is_im", "is_mpim", "is_group"))
    shared = bool(info.get("is_ext_shared") or info.get("is_pending_ext_shared"))
    return Channel(public=not private, shared=shared, known=bool(info))


def is_full_member(info: Payload, me: Identity) -> bool:
    """Of this workspace or its organisation."""
    if not info or any(info.get(kind) for kind in ("is_restricted", "is_ultra_restricted", "is_stranger")):
        return False
    enterprise = (info.get("enterprise_user") or {}).get("enterprise_id")
    return info.get("team_id", me.team_id) == me.team_id or (enterprise is not None and enterprise == me.enterprise_id)


class Directory:
    """With `patient`, a passing fault raises `Later`; without, the cautious answer comes within a second."""

    def __init__(self, api: SlackApi, me: Identity) -> None:
        self._api = api
        self._me = me
        self._lookups: dict[str, tuple[float, asyncio.Task[Payload | Later]]] = {}

    async def channel(self, channel: str, *, patient: bool = False) -> Channel:
        if channel.startswith("D"):
            return Channel()
        return channel_of(await self._look_up("conversations.info", "channel", channel, patient))

    async def is_member(self, user: str, *, patient: bool = False) -> bool:
        return is_full_member(await self._look_up("users.info", "user", user, patient), self._me)

    async def _look_up(self, method: str, field: str, subject: str, patient: bool) -> Payload:
        expires, lookup = self._lookups.get(subject, (0.0, None))
        if lookup is None or (lookup.done() and time.monotonic() > expires):
            if len(self._lookups) >= _MOST_KNOWN:
                self._lookups.clear()
            lookup = asyncio.create_task(self._fetch(method, field, subject))
            self._lookups[subject] = (0.0, lookup)
        if not lookup.done():
            await asyncio.wait([lookup], timeout=None if patient else _HURRIED_SECONDS)
        found = lookup.result() if lookup.done() else {}
        if isinstance(found, Later) and patient:
            raise Later(found.reason, found.seconds)
        return found if isinstance(found, dict) else {}

    async def _fetch(self, method: str, field: str, subject: str) -> Payload | Later:
        try:
            info = (await self._api.call(method, {field: subject}, who=subject)).get(field) or {}
        except RefusedError:
            info = {}
        except Later as later:
            return later
        kept = {name: value for name, value in info.items() if name.startswith("is_") or name in _IDS}
        if subject in self._lookups:
            seconds = _KNOWN_SECONDS if kept else _UNKNOWN_SECONDS
            self._lookups[subject] = (time.monotonic() + seconds, self._lookups[subject][1])
        return kept
