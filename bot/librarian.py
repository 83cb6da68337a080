"""The running bot's knowledge: the corpus, what staff taught on top of it, and the threads that run the model."""

import asyncio
import gc
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, TypeVar

from bot import metrics
from bot.knowledge import open_corpus, open_library
from bot.settings import Settings
from bot.team import Team
from index.encoder import Encoder
from index.library import GuideReport

if TYPE_CHECKING:
    from retrieval.corpus import Corpus

log = logging.getLogger(__name__)

Result = TypeVar("Result")

MODEL_THREADS = 2


class Librarian:
    def __init__(self, settings: Settings, encoder: Encoder | None = None) -> None:
        self._settings = settings
        self._encoder = encoder or Encoder(settings.seenit_model)
        self._pool = ThreadPoolExecutor(MODEL_THREADS, thread_name_prefix="model")
        self._base: Corpus | None = None
        self._overlaid: tuple[Corpus, str, Corpus] | None = None
        self._overlaying = asyncio.Lock()

    @property
    def ready(self) -> bool:
        return self._base is not None

    async def load(self, *, refresh: bool) -> list[GuideReport]:
        """Read the guides, and swap in a new corpus if they changed. Returns those that have a problem."""
        library = await asyncio.to_thread(open_library, self._settings, refresh=refresh)
        if self._base is None or library != self._base.library:
            self._base = await asyncio.to_thread(
                open_corpus, self._settings, library, self._encoder, progress=lambda step: log.info("%s", step)
            )
            gc.freeze()  # a full collection over the model and the index would stall acks for 300 ms
            log.info("Knows %d entries", len(library.entries))
        troubled = [report for report in library.reports if report.problem]
        metrics.ENTRIES.set(len(library.entries))
        metrics.GUIDE_PROBLEMS.set(len(troubled))
        return troubled

    async def corpus(self, team: Team) -> "Corpus":
        assert self._base is not None, "jobs start after the first load"
        async with self._overlaying:
            base = self._base
            if not (self._overlaid and self._overlaid[0] is base and self._overlaid[1] == team.revision):
                corpus = await self.run(lambda: base.with_overlay(team.taught, team.hidden))
                self._overlaid = (base, team.revision, corpus)
            return self._overlaid[2]

    async def run(self, work: Callable[[], Result]) -> Result:
        """Anything that may use the model, off the event loop."""
        return await asyncio.get_running_loop().run_in_executor(self._pool, work)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
