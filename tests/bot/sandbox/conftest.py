"""A tiny real slack-bolt app, which records what it is sent and answers as each test tells it to."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
import pytest
from aiohttp.test_utils import TestServer
from slack_bolt import BoltResponse
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient

from bot.sandbox import Sandbox


class TinyBot:
    def __init__(self, slack):
        self.slack = slack
        self.client = AsyncWebClient(slack.bot_token, base_url=slack.api_url, retry_handlers=[])
        self.bodies, self.headers, self.acks = [], [], []
        self.failures = 0
        self.app = AsyncApp(client=self.client, signing_secret=slack.signing_secret)
        self.app.use(self._record)

    async def _record(self, body, request):
        self.bodies.append(body)
        self.headers.append(request.headers)
        if self.failures:
            self.failures -= 1
            return BoltResponse(status=500)
        return BoltResponse(status=200, body=self.acks.pop(0) if self.acks and "event" not in body else "")

    @property
    def events(self):
        return [body["event"] for body in self.bodies if "event" in body]

    @property
    def interaction(self):
        return [body for body in self.bodies if "event" not in body][-1]

    async def respond(self, url, **fields):
        async with aiohttp.ClientSession() as session, session.post(url, json=fields) as response:
            return response.status

    @asynccontextmanager
    async def connected(self, transport):
        if transport == "http":
            async with TestServer(self.app.web_app(), host="127.0.0.1") as server:
                self.slack.request_urls = [str(server.make_url("/slack/events"))]
                yield
            return
        handler = AsyncSocketModeHandler(self.app, self.slack.app_token, ping_interval=0.2)
        await handler.connect_async()
        await self.slack.connected()
        try:
            yield
        finally:
            await handler.close_async()
            await asyncio.sleep(0)


@pytest.fixture
async def start():
    """Start a sandbox with the given options, and a tiny bot on the given transport (None for not connected)."""
    async with AsyncExitStack() as stack:

        async def start(transport="socket", **options):
            slack = await stack.enter_async_context(Sandbox(**{"retry_delays": (0, 0, 0)} | options).serving())
            tiny = TinyBot(slack)
            if transport:
                await stack.enter_async_context(tiny.connected(transport))
            return slack, tiny

        yield start


@pytest.fixture
async def pair(start):
    return await start()


@pytest.fixture(params=["socket", "http"])
async def either(start, request):
    return await start(request.param)
