"""One Redis holds up to two sets of data: a real workspace's, and the sandbox's."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Literal

from redis.exceptions import RedisError

from bot.settings import Settings
from bot.store import embedded
from bot.store.connection import Database, open_database
from index.errors import SeenitError
from retrieval.redact import redact

Prefix = Literal["seenit", "seenit-sandbox"]

WORKSPACE: Prefix = "seenit"
SANDBOX: Prefix = "seenit-sandbox"
NAMES = {WORKSPACE: "the workspace's data", SANDBOX: "the sandbox's data"}


def embedded_folder(settings: Settings) -> Path:
    return settings.seenit_home / "redis"


def where(settings: Settings) -> str:
    return "the Redis at REDIS_URL" if settings.redis_url else f"the embedded Redis in {embedded_folder(settings)}"


@asynccontextmanager
async def open_for_command(settings: Settings, *, may_create: bool = False) -> AsyncIterator[Database]:
    """A wrong SEENIT_HOME must not pass for a bot that has stored nothing."""
    if not (may_create or settings.redis_url or _is_there(embedded_folder(settings))):
        raise SeenitError(
            f"No bot has kept data in {settings.seenit_home}. Set SEENIT_HOME or REDIS_URL as the bot has it."
        )
    _refuse_another_user(settings)
    try:
        async with open_database(settings) as database:
            yield database
    except RedisError as error:
        cause = redact(str(error))[:200].rstrip(".")
        raise SeenitError(f"Redis failed ({cause}). Run `seenit doctor`, then this command again.") from None


async def prefixes_in(database: Database) -> list[Prefix]:
    return [prefix for prefix in NAMES if await database.redis.exists(replace(database, prefix=prefix).key("format"))]


def _refuse_another_user(settings: Settings) -> None:
    """A Redis that root started for a moment would leave files that the bot's own cannot open."""
    folder = embedded_folder(settings)
    if settings.redis_url or not _is_there(folder) or folder.stat().st_uid == os.geteuid():
        return
    if not embedded.is_running(settings.seenit_home):
        raise SeenitError(f"{folder} belongs to another user. Run this command as the user that the bot runs as.")


def _is_there(folder: Path) -> bool:
    try:
        return folder.is_dir()
    except PermissionError:
        raise SeenitError(f"{folder} is closed to this user. Run this command as the bot's user.") from None
