"""Picks out of logs what the packs ask for: signatures, platform words and checklist patterns."""

from contextlib import suppress

import re2

from retrieval.evidence import Failure, Watchlist
from retrieval.failure.blocks import Block
from retrieval.failure.candidates import Literals
from retrieval.failure.prefixes import parse_line, strip_colours
from retrieval.failure.report import shown

_MOST_SIGNATURE_LINES = 20
_CLUE_BYTES = 8 << 10


class Watcher:
    def __init__(self, watchlist: Watchlist, line_bytes: int) -> None:
        self.signature_lines: list[Failure] = []
        self._line_bytes = line_bytes
        self._clues: dict[str, None] = {}
        signatures = [signature.encode(errors="replace") for signature in watchlist.signatures if signature.strip()]
        self._signatures = Literals(signatures, caseless=True, once=True) if signatures else None
        self._seen: set[int] = set()
        self._wanted = []
        options = re2.Options()
        options.log_errors = False
        for pattern in (*map(_word_pattern, watchlist.words), *watchlist.patterns):
            with suppress(re2.error):
                self._wanted.append(re2.compile(f"(?m){pattern}".encode(), options))

    @property
    def clues(self) -> str:
        return "\n".join(self._clues)[:_CLUE_BYTES]

    def read(self, block: Block, file: str, *, thorough: bool) -> None:
        for number, offset in self._signatures.find(block.data, 10_000) if self._signatures else ():
            if number not in self._seen and len(self.signature_lines) < _MOST_SIGNATURE_LINES:
                self._seen.add(number)
                line = parse_line(self._text(block, offset, offset), block.line_at(offset))
                self.signature_lines.append(Failure(shown(line.text), line.number, file, line.rank))
        for pattern in list(self._wanted) if thorough else ():
            if found := pattern.search(block.data):
                self._wanted.remove(pattern)
                self._clues[shown(strip_colours(self._text(block, found.start(), found.end() - 1)), 400)] = None

    def _text(self, block: Block, start: int, end: int) -> str:
        return (
            block.data[block.row_start(start) : block.row_end(end)][: self._line_bytes].decode(errors="replace").strip()
        )


def _word_pattern(word: str) -> str:
    return f"(?i)(?:^|[^a-z\\n]){re2.escape(word.removesuffix('*'))}" + ("" if word.endswith("*") else "(?:[^a-z]|$)")
