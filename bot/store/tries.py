"""How often a job has raised, and how often it has taken its worker with it."""

from typing import Literal

from bot.store.connection import Database

Kind = Literal["deaths", "faults"]

_ADD = "local n = redis.call('HINCRBY', KEYS[1], ARGV[1], ARGV[2]) redis.call('EXPIRE', KEYS[1], 86400) return n"


class Tries:
    def __init__(self, database: Database) -> None:
        self._redis = database.redis
        self._key = database.key
        self._add = database.redis.register_script(_ADD)

    async def add(self, job: str, kind: Kind, amount: int = 1) -> int:
        return int(await self._add(keys=[self._key("tries", job)], args=[kind, amount]))

    async def counts(self, job: str, kind: Kind) -> bool:
        """Whether there is a count, be it 0."""
        return await self._redis.hget(self._key("tries", job), kind) is not None

    async def clear(self, job: str) -> None:
        await self._redis.delete(self._key("tries", job))
