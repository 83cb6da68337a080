"""Slack on a bad day: rate limits, and failures on request or at random."""

import math
import random
import time
from collections import defaultdict, deque

from bot.sandbox.cast import Json

TRANSPORT_FAULTS = ("429", "500", "hang", "drop", "500-after", "drop-after")
_START_UP = ("auth.test", "apps.connections.open")
_POSTS_IN_A_BURST = 3
_PER_MINUTE = {
    "apps.connections.open": 10,
    "chat.postMessage": 300,
    "reactions.remove": 20,
    **dict.fromkeys(("chat.update", "chat.delete", "reactions.add", "users.conversations"), 50),
    **dict.fromkeys(("conversations.replies", "conversations.history", "conversations.info"), 50),
    **dict.fromkeys(("chat.postEphemeral", "conversations.members", "files.info", "users.info"), 100),
    **dict.fromkeys(("views.open", "views.update", "views.push", "views.publish"), 100),
}


class Faults:
    def __init__(self) -> None:
        self.rate = 0.0
        self._planned: defaultdict[str, deque[str]] = defaultdict(deque)
        self._random = random.Random(0)

    def plan(self, method: str, how: str, times: int = 1) -> None:
        """Fail the next calls of a Web API method, of "response_url" or of "download".

        `how` is one of TRANSPORT_FAULTS, where those with "-after" perform the call first, or a Slack error code.
        """
        self._planned[method].extend([how] * times)

    def next(self, method: str) -> str | None:
        if self._planned.get(method):
            return self._planned[method].popleft()
        if method not in _START_UP and self._random.random() < self.rate:
            return self._random.choice(TRANSPORT_FAULTS)
        return None


class RateLimits:
    """Token buckets: each method's tier, and one post a second in each channel."""

    def __init__(self) -> None:
        self._buckets: dict[str, tuple[float, float]] = {}

    def wait_for(self, method: str, args: Json) -> int:
        """Seconds until this call would be allowed. At 0 it is allowed now, and counted."""
        rules = {method: (_PER_MINUTE[method], _PER_MINUTE[method] / 60)} if method in _PER_MINUTE else {}
        if method == "chat.postMessage":
            rules[f"{method} {args.get('channel')}"] = (_POSTS_IN_A_BURST, 1)
        now, levels, wait = time.monotonic(), {}, 0
        for key, (capacity, per_second) in rules.items():
            tokens, then = self._buckets.get(key, (capacity, now))
            levels[key] = min(capacity, tokens + (now - then) * per_second)
            wait = max(wait, math.ceil((1 - levels[key]) / per_second))
        if not wait:
            self._buckets |= {key: (level - 1, now) for key, level in levels.items()}
        return wait
