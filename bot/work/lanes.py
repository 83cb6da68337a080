"""Share a scarce thing between people, so that no one of them can take all of it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary


class Lanes:
    def __init__(self, lanes: int, *, per_person: int) -> None:
        self._all = asyncio.Semaphore(lanes)
        self._per_person = per_person
        self._own: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def one_for(self, person: str) -> AsyncIterator[None]:
        async with self._own.setdefault(person, asyncio.Semaphore(self._per_person)), self._all:
            yield
