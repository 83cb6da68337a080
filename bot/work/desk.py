"""All that a job or a listener works with, built once."""

from dataclasses import dataclass, field
from functools import cached_property

from bot.librarian import MODEL_THREADS, Librarian
from bot.settings import Settings
from bot.slack.api import SlackApi
from bot.slack.directory import Directory
from bot.slack.payloads import Identity
from bot.slack.views.reply import Surroundings
from bot.store.connection import Database
from bot.store.documents import Documents
from bot.store.marks import Marks
from bot.store.pace import Pace
from bot.store.queue import Queue
from bot.store.team import TeamStore
from bot.work.lanes import Lanes


@dataclass(frozen=True)
class Desk:
    settings: Settings
    me: Identity
    api: SlackApi
    directory: Directory
    librarian: Librarian
    database: Database
    queue: Queue
    documents: Documents
    marks: Marks
    pace: Pace
    team: TeamStore
    thinking: Lanes = field(default_factory=lambda: Lanes(MODEL_THREADS + 1, per_person=1, gives_way=2))
    small_files: Lanes = field(default_factory=lambda: Lanes(4, per_person=2, retry_seconds=1))
    large_files: Lanes = field(default_factory=lambda: Lanes(2, per_person=1, retry_seconds=3))

    @cached_property
    def around(self) -> Surroundings:
        return Surroundings(self.me, self.settings.seenit_staff, self.settings.seenit_staff_channel)
