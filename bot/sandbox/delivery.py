"""Getting payloads to the bot, over a socket or by signed HTTP, and retrying events."""

import asyncio
import hashlib
import hmac
import itertools
import json
import secrets
import time
import uuid
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlencode

import aiohttp
from aiohttp import web

from bot.sandbox import cast
from bot.sandbox.cast import Json
from bot.sandbox.workspace import Workspace, keep, new_id

Kind = Literal["events_api", "slash_commands", "interactive"]

ACK_SECONDS = 3.0
MAX_SOCKETS = 10


@dataclass(frozen=True)
class Attempt:
    """One try at delivering an event. `failure` is Slack's retry reason, or None when the bot acknowledged."""

    event_id: str
    event: Json
    retry: int
    seconds: float
    failure: str | None


class NotAcknowledgedError(Exception):
    def __init__(self, reason: str, *, final: bool = False) -> None:
        self.reason, self.final = reason, final


class Delivery:
    def __init__(self, workspace: Workspace, retry_delays: Sequence[float]) -> None:
        self._workspace, self._retry_delays = workspace, retry_delays
        self.signing_secret = secrets.token_hex(16)
        self.ack_seconds = ACK_SECONDS
        self.request_urls: list[str] = []
        self.sockets: dict[web.WebSocketResponse, web.Request] = {}
        self.attempts: list[Attempt] = []
        self.unacknowledged: list[Json] = []
        self._tickets: set[str] = set()
        self._waiting: dict[str, asyncio.Future[Json]] = {}
        self._background: set[asyncio.Task[bool]] = set()
        self._turn = itertools.count()
        self._session: aiohttp.ClientSession | None = None

    @property
    def connected(self) -> bool:
        return bool(self.request_urls or self.sockets)

    async def event(self, event: Json, *, event_id: str | None = None, shared: bool = False) -> bool:
        """Deliver an event, with retries; say whether it was acknowledged."""
        event_id = event_id or new_id("Ev")
        body = {
            "type": "event_callback",
            "team_id": cast.TEAM,
            "context_team_id": cast.TEAM,
            "api_app_id": cast.APP,
            "event": event,
            "event_id": event_id,
            "event_time": int(time.time()),
            "authorizations": [
                {
                    "enterprise_id": None,
                    "team_id": cast.TEAM,
                    "user_id": cast.BOT_USER,
                    "is_bot": True,
                    "is_enterprise_install": False,
                }
            ],
            "is_ext_shared_channel": shared,
        }
        reason = ""
        for retry, delay in enumerate([0, *self._retry_delays]):
            await asyncio.sleep(delay)
            started = time.monotonic()
            try:
                await self._send("events_api", body, retry, reason)
            except NotAcknowledgedError as failure:
                reason = failure.reason
                keep(self.attempts, Attempt(event_id, event, retry, time.monotonic() - started, reason))
                if failure.final:
                    break
            else:
                keep(self.attempts, Attempt(event_id, event, retry, time.monotonic() - started, None))
                return True
        keep(self.unacknowledged, event)
        return False

    def event_later(self, event: Json, *, shared: bool) -> None:
        task = asyncio.create_task(self.event(event, shared=shared))
        self._background.add(task)
        task.add_done_callback(self._background.discard)

    async def interaction(self, kind: Kind, body: Json) -> Json | None:
        """Send a command or an interaction, once. Return the payload of its ack, or None if none came in time."""
        try:
            return await self._send(kind, body, 0, "")
        except NotAcknowledgedError:
            return None

    async def _send(self, kind: Kind, body: Json, retry: int, reason: str) -> Json:
        over_http = bool(self.request_urls)
        try:
            async with asyncio.timeout(self.ack_seconds):
                return await (self._over_http if over_http else self._over_socket)(kind, body, retry, reason)
        except TimeoutError:
            raise NotAcknowledgedError("http_timeout" if over_http else "timeout") from None
        except (aiohttp.ClientError, ConnectionError):
            raise NotAcknowledgedError("connection_failed" if over_http else "timeout") from None

    async def _over_socket(self, kind: Kind, body: Json, retry: int, reason: str) -> Json:
        while not self.sockets:
            await self._workspace.next_change(self.ack_seconds)
        envelope_id = str(uuid.uuid4())
        envelope = {"envelope_id": envelope_id, "type": kind, "payload": body}
        retries = {"retry_attempt": retry, "retry_reason": reason} if kind == "events_api" else {}
        socket = list(self.sockets)[next(self._turn) % len(self.sockets)]
        ack: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        self._waiting[envelope_id] = ack
        try:
            await socket.send_json(envelope | retries | {"accepts_response_payload": kind != "events_api"})
            return await ack
        finally:
            del self._waiting[envelope_id]

    async def _over_http(self, kind: Kind, body: Json, retry: int, reason: str) -> Json:
        if kind == "events_api":
            content_type, data = "application/json", json.dumps(body)
        else:
            form = body if kind == "slash_commands" else {"payload": json.dumps(body)}
            content_type, data = "application/x-www-form-urlencoded", urlencode(form)
        now = str(int(time.time()))
        digest = hmac.new(self.signing_secret.encode(), f"v0:{now}:{data}".encode(), hashlib.sha256).hexdigest()
        headers = {"Content-Type": content_type, "X-Slack-Request-Timestamp": now, "X-Slack-Signature": f"v0={digest}"}
        if retry:
            headers |= {"X-Slack-Retry-Num": str(retry), "X-Slack-Retry-Reason": reason}
        self._session = self._session or aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        url = self.request_urls[next(self._turn) % len(self.request_urls)]
        async with self._session.post(url, data=data.encode(), headers=headers, allow_redirects=False) as response:
            answer = await response.text()
        if not 200 <= response.status < 300:
            raise NotAcknowledgedError("http_error", final=response.headers.get("X-Slack-No-Retry") == "1")
        if answer and response.content_type == "application/json":
            return dict(json.loads(answer))
        return {"text": answer} if answer else {}

    def socket_url(self) -> str:
        self._tickets.add(ticket := secrets.token_urlsafe(16))
        return f"ws{self._workspace.origin.removeprefix('http')}/sandbox/socket?ticket={ticket}"

    async def serve_socket(self, request: web.Request) -> web.StreamResponse:
        if (ticket := request.query.get("ticket", "")) not in self._tickets:
            raise web.HTTPUnauthorized(text="Ask apps.connections.open for a new address.")
        self._tickets.remove(ticket)
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        if len(self.sockets) >= MAX_SOCKETS:
            await socket.send_json({"type": "disconnect", "reason": "too_many_websockets"})
            await socket.close()
            return socket
        hello = {"type": "hello", "num_connections": len(self.sockets) + 1, "connection_info": {"app_id": cast.APP}}
        await socket.send_json(hello)
        self.sockets[socket] = request
        self._workspace.changed()
        try:
            async for frame in socket:
                ack = frame.json() if frame.type is aiohttp.WSMsgType.TEXT else {}
                if (waiting := self._waiting.get(ack.get("envelope_id", ""))) and not waiting.done():
                    waiting.set_result(ack.get("payload") or {})
        finally:
            self.sockets.pop(socket, None)
            self._workspace.changed()
        return socket

    async def drop_sockets(self, *, politely: bool = False) -> None:
        """Cut every socket, as a network fault would, or ask the bot to reconnect, as Slack does every few hours."""
        for socket, request in list(self.sockets.items()):
            self.sockets.pop(socket, None)
            if politely:
                await socket.send_json({"type": "disconnect", "reason": "refresh_requested"})
            elif request.transport:
                request.transport.abort()
        self._workspace.changed()

    async def close(self) -> None:
        for task in self._background:
            task.cancel()
        await asyncio.gather(*self._background, return_exceptions=True)
        await self.drop_sockets()
        if self._session:
            await self._session.close()
