"""Rate limits that all replicas share: Slack's on the bot, and the bot's on each person."""

import time
from dataclasses import dataclass

from bot.store.connection import Database

_LONGEST_WAIT_SECONDS = 30

# A leaky bucket. Whoever must wait is given a place in line, so that a backlog does not all come back at once.
_TAKE = """
local paused, bucket, line = KEYS[1], KEYS[2], KEYS[3]
local now, gap, burst, who = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]
local free_at = math.max(tonumber(redis.call('GET', bucket) or '0'), now)
local wait = math.max(free_at - (burst - 1) * gap, tonumber(redis.call('GET', paused) or '0')) - now
if wait <= 0 then
  redis.call('SET', bucket, string.format('%.0f', free_at + gap), 'PX', string.format('%.0f', free_at + gap - now))
  redis.call('ZREM', line, who)
  return 0
end
redis.call('ZREMRANGEBYSCORE', line, '-inf', string.format('%.0f', now - 600000))
local place = redis.call('ZSCORE', line, who)
if not place then
  place = ARGV[5]
  redis.call('ZADD', line, place, who)
end
redis.call('EXPIRE', line, 60)
return wait + (redis.call('ZCOUNT', line, '-inf', place) - 1) * gap
"""
_PAUSE = """
if tonumber(redis.call('GET', KEYS[1]) or '0') < tonumber(ARGV[1]) then
  redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
end
"""
_ADMIT = """
local at, limit = tonumber(ARGV[2]), tonumber(ARGV[3])
local known = redis.call('ZSCORE', KEYS[1], ARGV[1])
if known then return redis.call('ZCOUNT', KEYS[1], tonumber(known) - 60, known) end
local recent = redis.call('ZCOUNT', KEYS[1], at - 60, at + 1)
if recent >= limit then return 0 end
redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', at - 600)
redis.call('EXPIRE', KEYS[1], 600)
return recent + 1
"""


@dataclass(frozen=True)
class Rate:
    per_minute: int
    burst: int


class Pace:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._take = database.redis.register_script(_TAKE)
        self._pause = database.redis.register_script(_PAUSE)
        self._admit = database.redis.register_script(_ADMIT)

    async def wait_for(self, method: str, scope: str, rate: Rate, *, who: str, yields: bool = False) -> float:
        """Seconds to wait, or 0 if the call may go now. One that `yields` leaves the burst, and the line, to others."""
        key, now = self._database.key, int(time.time() * 1000)
        milliseconds = await self._take(
            keys=[key("pace", method, "paused"), key("pace", method, scope), key("pace", method, scope, "line")],
            args=[now, 60_000 // rate.per_minute, 1 if yields else rate.burst, who, now + 60_000 * yields],
        )
        return min(float(milliseconds) / 1000, _LONGEST_WAIT_SECONDS)

    async def pause(self, method: str, seconds: float) -> None:
        until = int((time.time() + seconds) * 1000)
        await self._pause(keys=[self._database.key("pace", method, "paused")], args=[until, int(seconds * 1000) + 1])

    async def admit(self, user: str, request: str, *, at: float, limit: int) -> int | None:
        """Which of the user's requests of the past minute this is, or None past the limit. A repeat counts once."""
        place = await self._admit(keys=[self._database.key("user", user, "requests")], args=[request, at, limit])
        return int(place) or None
