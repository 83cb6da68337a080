"""The HTTP side of what the bot calls: the Web API, `response_url` and file downloads."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable

from aiohttp import web

from bot.sandbox.cast import Json
from bot.sandbox.errors import ApiError
from bot.sandbox.faults import Faults, RateLimits
from bot.sandbox.files import Files, send
from bot.sandbox.methods import Methods
from bot.sandbox.responses import Responses
from bot.sandbox.workspace import Workspace

Hook = Callable[[str, Json], Awaitable[None]]

SIGN_IN_PAGE = "<!DOCTYPE html><html><head><title>Sign in</title></head><body>Sign in to see this file.</body></html>"


class Gateway:
    def __init__(
        self, workspace: Workspace, methods: Methods, responses: Responses, files: Files, *, rate_limits: bool
    ) -> None:
        self._workspace, self._methods, self._responses, self._files = workspace, methods, responses, files
        self._limits = RateLimits() if rate_limits else None
        self.bot_token = f"xoxb-sandbox-{secrets.token_hex(12)}"
        self.app_token = f"xapp-sandbox-{secrets.token_hex(12)}"
        self.faults = Faults()
        self.before_response: Hook | None = None
        self.closing = False

    def routes(self) -> list[web.RouteDef]:
        return [
            web.route("*", "/api/{method}", self._web_api),
            web.post("/sandbox/respond/{key}", self._response_url),
            web.get("/sandbox/files/{id}/{name:.+}", self._download),
            web.get("/sandbox/signin", self._sign_in),
        ]

    async def _web_api(self, request: web.Request) -> web.Response:
        method = request.match_info["method"]

        def perform(args: Json) -> Json:
            self._authenticate(method, _bearer(request) or args.pop("token", ""))
            if method not in self._methods.by_name:
                raise ApiError("unknown_method", req_method=method)
            return self._methods.by_name[method](args)

        response = await self._call(request, method, perform, refused_status=200)
        response.headers["x-oauth-scopes"] = ",".join(sorted(self._workspace.scopes))
        return response

    async def _response_url(self, request: web.Request) -> web.Response:
        def perform(args: Json) -> Json:
            self._responses.use_url(request.match_info["key"], args)
            return {}

        return await self._call(request, "response_url", perform, refused_status=404)

    async def _download(self, request: web.Request) -> web.StreamResponse:
        file_id = request.match_info["id"]

        def perform(args: Json) -> Json:
            args["file"] = file_id
            self._authenticate("download", _bearer(request))
            return self._methods.by_name["files.info"](args)

        response = await self._call(request, "download", perform, refused_status=302)
        if response.status == 302:
            raise web.HTTPFound("/sandbox/signin") if file_id in self._files.by_id else web.HTTPNotFound()
        return await send(request, self._files.by_id[file_id], {}) if response.status == 200 else response

    async def _sign_in(self, _: web.Request) -> web.Response:
        return web.Response(text=SIGN_IN_PAGE, content_type="text/html")

    def _authenticate(self, method: str, token: str) -> None:
        if not token:
            raise ApiError("not_authed")
        if token not in (self.bot_token, self.app_token):
            raise ApiError("invalid_auth")
        if method != "auth.test" and (token == self.app_token) != (method == "apps.connections.open"):
            raise ApiError("not_allowed_token_type")

    async def _call(
        self, request: web.Request, method: str, perform: Callable[[Json], Json], *, refused_status: int
    ) -> web.Response:
        args: Json = {}
        fault = self.faults.next(method)
        try:
            args = await _arguments(request)
            if wait := 1 if fault == "429" else self._limits.wait_for(method, args) if self._limits else 0:
                self._workspace.record(method, args, "429" if fault == "429" else "ratelimited")
                body = {"ok": False, "error": "ratelimited"}
                return web.json_response(body, status=429, headers={"Retry-After": str(wait)})
            if fault not in (None, "500", "hang", "drop", "500-after", "drop-after"):
                raise ApiError(fault or "")
            performed = fault is None or fault.endswith("-after")
            answer = perform(args) if performed else {}
        except ApiError as error:
            self._workspace.record(method, args, error.code, error.detail, injected=error.code == fault)
            detail = {"response_metadata": {"messages": [f"[ERROR] {error.detail}"]}} if error.detail else {}
            return web.json_response({"ok": False, "error": error.code} | error.extra | detail, status=refused_status)
        self._workspace.record(method, args, fault or "ok")
        if performed and self.before_response:
            await self.before_response(method, args)
        return await self._broken(request, fault) if fault else web.json_response({"ok": True} | answer)

    async def _broken(self, request: web.Request, fault: str) -> web.Response:
        while fault == "hang" and request.transport and not self.closing:  # noqa: ASYNC110 (no event tells of a hang-up)
            await asyncio.sleep(0.1)
        if not fault.startswith("500") and request.transport:
            request.transport.abort()
        return web.Response(status=500, text="<html><body>Server error</body></html>", content_type="text/html")


def _bearer(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


async def _arguments(request: web.Request) -> Json:
    args: Json = dict(request.query)
    if request.content_type != "application/json":
        return args | dict(await request.post())
    try:
        body = await request.json() if request.can_read_body else {}
        return args | {name: value for name, value in body.items() if value is not None}
    except (ValueError, AttributeError):
        raise ApiError("invalid_json") from None
