"""20 pasted errors a second for five minutes, then as many as fit; and a minimal bot, for one minute."""

import sys
import time
from dataclasses import dataclass

from benchmarks.production.figures import Figure, all_of, at_most
from benchmarks.production.processes import SERVE, Replica
from benchmarks.production.traffic import Traffic, percentile
from bot.sandbox import Sandbox

PER_SECOND = 20
SECONDS = 300
MINIMAL_BOT_SECONDS = 60
LIGHT_PER_SECOND = 5
"""Says what a reply takes on a machine that is too slow for the full rate."""
MINIMAL_BOT = (sys.executable, "-m", "benchmarks.production.minimal_bot")


@dataclass(frozen=True)
class Result:
    sent: int
    answered: int
    median: float
    p95: float
    p99: float
    cpu_ms: float
    most_per_second: float
    light_p95: float


async def run(folder, scale):
    ours = await measure(folder, SERVE, SECONDS * scale)
    theirs = await measure(folder, MINIMAL_BOT, MINIMAL_BOT_SECONDS * scale)

    def beside(name, field, unit):
        one, other = getattr(ours, field), getattr(theirs, field)
        return Figure(
            f"{name}: Seenit, minimal bot, ratio", f"{one:,.0f} {unit}, {other:,.0f} {unit}, {one / other:.2f}"
        )

    return [
        all_of("Answered", ours.answered, ours.sent),
        at_most("Reply, p95", ours.p95, 500, "ms"),
        beside("Reply, median", "median", "ms"),
        beside("Reply, p95", "p95", "ms"),
        beside("Reply, p99", "p99", "ms"),
        beside(f"Reply at {LIGHT_PER_SECOND} a second, p95", "light_p95", "ms"),
        beside("CPU for a paste", "cpu_ms", "ms"),
        beside("Replies a second with a backlog", "most_per_second", "/s"),
    ]


async def measure(folder, command, seconds):
    async with Sandbox().serving() as slack, Replica(slack, folder, command=command) as bot:
        slack.request_urls = [bot.events_url]
        traffic = Traffic(slack, channels=100)
        await traffic.answered(light := await traffic.at_rate(LIGHT_PER_SECOND, 20), timeout=60)

        cpu = bot.cpu_seconds()
        pastes = await traffic.at_rate(PER_SECOND, seconds)
        answered = await traffic.answered(pastes, timeout=60 + 2 * seconds)
        cpu_ms = (bot.cpu_seconds() - cpu) * 1000 / len(pastes)

        started = time.monotonic()
        drained = await traffic.answered(await traffic.burst(500, 50), timeout=120)
        most_per_second = drained / (time.monotonic() - started)
    delays = [paste.reply_seconds * 1000 for paste in pastes]
    spread = [percentile(delays, share) for share in (0.5, 0.95, 0.99)]
    light_p95 = percentile([paste.reply_seconds * 1000 for paste in light], 0.95)
    return Result(len(pastes), answered, *spread, cpu_ms, most_per_second, light_p95)
