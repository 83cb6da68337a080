"""The embedded Redis, when the processes around it die."""

import asyncio
import os
import signal
import subprocess
from contextlib import suppress

import pytest
from redis.asyncio import Redis
from redis.exceptions import RedisError

from bot.store import embedded


def parent_of(pid):
    return int(subprocess.check_output(["ps", "-o", "ppid=", "-p", str(pid)]))


@pytest.mark.parametrize("victim", ["server", "keeper"])
async def test_it_comes_back_with_its_data_and_ends_with_the_bot(tmp_path, victim):
    home = tmp_path / ("a folder with a long name " * 5)
    async with embedded.embedded_redis(home) as url, Redis.from_url(url) as client:
        await client.set("taught", "kept")
        server = now = (await client.info())["process_id"]

        os.kill(server if victim == "server" else parent_of(server), signal.SIGKILL)
        async with asyncio.timeout(30):
            while now == server or not embedded.is_running(home):
                await asyncio.sleep(0.02)
                with suppress(RedisError):
                    now = (await client.info())["process_id"]

        assert await client.get("taught") == b"kept"
    assert not embedded.socket_path(home).exists()
