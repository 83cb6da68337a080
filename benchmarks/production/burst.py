"""500 events at once, with the stand-in's rate limits on."""

import time

from benchmarks.production.figures import Figure, all_of, at_most
from benchmarks.production.processes import Replica
from benchmarks.production.traffic import Traffic, percentile
from bot.sandbox import Sandbox

EVENTS = 500
_ON_THE_WIRE_SECONDS = 0.1


async def run(folder, scale):
    figures = []
    for connections in (50, 500):
        async with Sandbox(rate_limits=True, retry_delays=()).serving() as slack, Replica(slack, folder) as bot:
            slack.request_urls = [bot.events_url]
            traffic, started = Traffic(slack), time.monotonic()
            pastes = await traffic.burst(round(EVENTS * scale), connections)
            answered = await traffic.answered(pastes, timeout=120)
            seconds, acks = time.monotonic() - started, [paste.ack_seconds * 1000 for paste in pastes]
            posts = [call for call in slack.calls if call.method == "chat.postMessage"]
        over = f"{connections} connections"
        figures += [
            all_of(f"{over}: acknowledged at the first try", sum(paste.acknowledged for paste in pastes), len(pastes)),
            Figure(f"{over}: ack, median", f"{percentile(acks, 0.5):.0f} ms"),
            at_most(f"{over}: ack, p99", percentile(acks, 0.99), 250, "ms")
            if connections == 50
            else at_most(f"{over}: slowest ack", max(acks), 3000, "ms"),
            all_of(f"{over}: answered", answered, len(pastes)),
            Figure(f"{over}: time to the last answer", f"{seconds:.0f} s"),
            Figure(f"{over}: posts that got 429", str(sum(post.outcome == "ratelimited" for post in posts))),
            at_most(f"{over}: posts before Retry-After had passed", _too_early(posts), 0),
        ]
    return figures


def _too_early(posts):
    """The stand-in asks for one second. A post that had left before the 429 came back cannot be called back."""
    refusals = [post.time for post in posts if post.outcome == "ratelimited"]
    return sum(
        any(_ON_THE_WIRE_SECONDS < post.time - refusal < 1 - _ON_THE_WIRE_SECONDS for refusal in refusals)
        for post in posts
    )
