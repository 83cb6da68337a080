"""The two job queues. Files have their own, so that a slow one holds up no pasted error."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urlsplit

from docket import CurrentExecution, Disposition, Docket, Execution, Retry, TaskCall, Worker
from redis.exceptions import RedisError

from bot.events import Asked, Event, Job, Posted
from bot.later import Later
from bot.store.connection import IN_MEMORY, Database
from bot.store.documents import LEASE_SECONDS

Run = Callable[[str, int, bool], Awaitable[None]]
"""Takes a stored job, the number of the attempt, and whether a worker vanished while it held the job."""

_TASK = "job"
_CONCURRENCY = 40  # each may need a connection, and the pool has 100
_REDELIVERY = timedelta(seconds=LEASE_SECONDS + 1)
_SILENCE_SECONDS = 10


class _Writer:
    """Jobs that come while a write is under way go together in the next, so a burst costs few round trips and syncs."""

    def __init__(self, docket: Docket) -> None:
        self._docket = docket
        self._waiting: dict[asyncio.Future[Exception | None], TaskCall] = {}
        self._writing: asyncio.Task[None] | None = None

    async def write(self, job: Job, when: datetime) -> None:
        written: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        self._waiting[written] = self._docket.call(_TASK, when=when, key=job.id)(job.dump())
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())
        if error := await written:
            raise error

    async def _write_all(self) -> None:
        while batch := {written: call for written, call in self._waiting.items() if not written.cancelled()}:
            self._waiting = {}
            try:
                errors = [_error_of(execution) for execution in await self._docket.add_many(batch.values())]
            except Exception as error:
                errors = [error] * len(batch)
            for written, outcome in zip(batch, errors, strict=True):
                if not written.cancelled():
                    written.set_result(outcome)


def _error_of(execution: Execution) -> Exception | None:
    stored = execution.disposition in (Disposition.SCHEDULED, Disposition.ALREADY_SCHEDULED)
    return None if stored else RedisError("the job was not stored")


class Queue:
    def __init__(self, events: Docket, files: Docket) -> None:
        self.dockets = {"events": events, "files": files}
        self._writers = {name: _Writer(docket) for name, docket in self.dockets.items()}
        self._runners: dict[str, Run] = {}
        for name, docket in self.dockets.items():
            docket.register(self._task(name), names=[_TASK])

    async def put(self, job_id: str, event: Event, *, delay: float = 0, at: float | None = None) -> None:
        """Does nothing while a job with this id is waiting or running."""
        job = Job(id=job_id, at=at or time.time() + delay, event=event)
        writer = self._writers["files" if isinstance(event, Posted | Asked) and event.post.unread else "events"]
        await writer.write(job, datetime.now(UTC) + timedelta(seconds=delay))

    async def work(self, name: str, run: Run) -> None:
        """Runs jobs until cancelled, and then waits for those in flight."""
        self._runners[name] = run
        async with Worker(
            self.dockets[name],
            concurrency=_CONCURRENCY,
            redelivery_timeout=_REDELIVERY,
            reconnection_delay=timedelta(seconds=1),
            scheduling_resolution=timedelta(milliseconds=100 if name == "events" else 250),
            schedule_automatic_tasks=False,
        ) as worker:
            await worker.run_forever()

    async def depths(self) -> dict[str, int]:
        """Jobs that are ready or running, by queue. Those that wait for their time are under `scheduled`."""
        depths = {"scheduled": 0}
        for name, docket in self.dockets.items():
            async with docket.redis() as redis:
                depths[name] = await redis.xlen(docket.stream_key)
                depths["scheduled"] += await redis.zcard(docket.queue_key)
        return depths

    def _task(self, name: str) -> Callable[..., Awaitable[None]]:
        async def job(
            stored: str,
            retry: Retry = Retry.forever(timedelta(seconds=1)),  # noqa: B008 - how pydocket injects
            execution: Execution = CurrentExecution(),  # noqa: B008
        ) -> None:
            try:
                await self._runners[name](stored, execution.attempt, execution.redelivered)
            except Later as later:
                backoff = min(1.5 ** min(execution.attempt, 10), 15)
                retry.after(timedelta(seconds=backoff if later.seconds is None else later.seconds))
            except asyncio.CancelledError:
                if (task := asyncio.current_task()) and task.cancelling():
                    raise
                retry.after(timedelta(seconds=1))  # it leaked from something awaited, and pydocket would drop the job

        return job


@asynccontextmanager
async def open_queue(database: Database) -> AsyncIterator[Queue]:
    def docket(name: str) -> Docket:
        # With no time to live for results, a finished job leaves nothing behind.
        return Docket(database.key("queue", name), _with_timeout(database.url), execution_ttl=timedelta(0))

    async with docket("events") as events, docket("files") as files:
        yield Queue(events, files)


def _with_timeout(url: str) -> str:
    """pydocket would wait for ever on a Redis that has gone without closing its connections."""
    if url == IN_MEMORY or "socket_timeout" in parse_qs(urlsplit(url).query):
        return url
    return f"{url}{'&' if '?' in url else '?'}socket_timeout={_SILENCE_SECONDS}"
