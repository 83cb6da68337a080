"""How long other people's pastes take beside one person's flood, and beside ten large logs. Rate limits are on."""

import asyncio
import time

from benchmarks.production.figures import Figure, all_of, at_most
from benchmarks.production.processes import Replica
from benchmarks.production.traffic import Traffic, percentile
from bot.sandbox import Sandbox

FLOOD = 500
LOGS = 10
LOG_BYTES = 100_000_000
_FAILURE = "RuntimeError: ledger shard 7 lost its quorum lease"


async def run(folder, scale):
    log = await asyncio.to_thread(_write_log, folder / "job.log", LOG_BYTES * scale)
    async with Sandbox(rate_limits=True).serving() as slack, Replica(slack, folder) as bot:
        slack.request_urls = [bot.events_url]
        traffic = Traffic(slack)
        usual = percentile(await _delays(traffic, await traffic.at_rate(2, 10)), 0.5)
        figures = [Figure("Reply with nothing else going on, median", f"{usual:.0f} ms")]

        async def compare(name, pastes):
            delays = [delay - usual for delay in await _delays(traffic, pastes)]
            spread = f"{percentile(delays, 0.5):.0f} ms, {percentile(delays, 0.95):.0f} ms"
            figures.append(Figure(f"{name}: delay, median and p95", spread))
            figures.append(at_most(f"{name}: worst delay", max(delays), 1000, "ms"))

        def long_paste():
            return "\n".join(traffic.text() for _ in range(150))[:39_000]

        for name, count, text, same in [
            (f"{FLOOD} pastes by one person, in another channel", FLOOD, traffic.text, False),
            (f"{FLOOD} pastes by one person, in the same channel", FLOOD, traffic.text, True),
            ("100 pastes of 39,000 characters by one person", 100, long_paste, False),
        ]:
            place = {"user": slack.add_user(name), "channel": slack.add_channel(name)}
            # Slack takes one post a second in a channel, so there the others must stay below that.
            others = traffic.at_rate(0.8, 20, channel=place["channel"]) if same else traffic.at_rate(3, 20)
            flood, pastes = await asyncio.gather(traffic.burst(round(count * scale), 50, text, **place), others)
            await compare(name, pastes)
            await traffic.answered(flood[:20], timeout=20)

        uploads = list(zip(traffic.people[-LOGS:], traffic.channels[-LOGS:], strict=True))
        threads = await asyncio.gather(*(slack.post(*place, files=[("job.log", log)]) for place in uploads))
        started, pastes = time.monotonic(), []

        def read():
            found = [slack.replies(channel, ts) for (_, channel), ts in zip(uploads, threads, strict=True)]
            return sum(_FAILURE in str(replies) for replies in found)

        while read() < LOGS and time.monotonic() - started < 180:
            pastes += await traffic.at_rate(3, 2)
        name = f"{LOGS} logs of {log.stat().st_size / 1e6:.0f} MB at once"
        figures.append(all_of(f"{name}: failing line found, after {time.monotonic() - started:.0f} s", read(), LOGS))
        await compare(name, pastes)
    return figures


async def _delays(traffic, pastes):
    await traffic.answered(pastes, timeout=60)
    return [paste.reply_seconds * 1000 for paste in pastes]


def _write_log(path, size):
    with path.open("w") as log:
        step = 0
        while log.tell() < size:
            step += 1
            log.write("".join(f"[rank{rank}]: step: {step} loss: {9 / step:.4f} tps: 5,120\n" for rank in range(64)))
        log.write(
            f'[rank5]: Traceback (most recent call last):\n[rank5]:   File "train.py", line 9\n[rank5]: {_FAILURE}\n'
        )
    return path
