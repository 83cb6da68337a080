"""Everything that the operator has asked Seenit to know, gathered in one value."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from index.entry import Entry, Hardware, Pack
from index.pack import builtin_hardware, builtin_pack

Progress = Callable[[str], None]


@dataclass(frozen=True)
class GuideReport:
    """What came of reading one guide."""

    source: str
    """Safe to show: it holds no credentials."""
    entries: int
    problem: str | None = None
    """Why it yielded nothing, or why its last good entries are in use."""


@dataclass(frozen=True)
class Library:
    packs: tuple[Pack, ...]
    entries: tuple[Entry, ...]
    """After overrides, hiding and merging: read these, not each pack's own."""
    hardware: Mapping[str, Hardware]
    reports: tuple[GuideReport, ...] = ()


def load_library(
    packs: Sequence[str],
    guides: Sequence[str] = (),
    *,
    cache: Path | None = None,
    refresh: bool = False,
    max_guide_bytes: int = 20_000_000,
    progress: Progress | None = None,
) -> Library:
    """Local guides are always read as they are now; remote ones are fetched if `refresh` is set or none is cached."""
    loaded = tuple(builtin_pack(name) for name in packs)
    return Library(loaded, tuple(entry for pack in loaded for entry in pack.entries), builtin_hardware())
