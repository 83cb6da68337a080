"""A picture of a terminal, an editor or a page as lines of text."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import fmean, median
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from retrieval.attachments.layout import Row, lay_out
from retrieval.attachments.ocr_models import Glyph, Pixels, read_line
from retrieval.attachments.regions import Box, Pane, find_panes
from retrieval.attachments.slips import mend

_BATCH_ROWS = 60
"""A tall picture is handed on in parts, so that the time limit leaves what was read."""
_LONGEST_ROW = 400
"""In row heights: about 800 characters."""
_LEAST_CONFIDENCE = 0.6
_NARROW = frozenset("iljtfrI.,:;/()[]")


class _Line(NamedTuple):
    glyphs: list[Glyph]
    ink: NDArray[np.bool_]
    """For each column of pixels, whether anything is drawn in it."""
    left: float
    y: float
    height: float


def read_picture(picture: Image) -> Iterator[str]:
    """Whole lines of redacted text. Between slow steps it yields "", so that the caller can stop in time."""
    pixels = cv2.cvtColor(np.asarray(picture if picture.mode == "RGB" else picture.convert("RGB")), cv2.COLOR_RGB2BGR)
    for pane in find_panes(pixels):
        yield from _read_pane(pixels, pane) if pane else [""]


def _read_pane(pixels: Pixels, pane: Pane) -> Iterator[str]:
    margin, edge = min(box.left for box in pane.rows), max(box.right for box in pane.rows)
    lines: list[_Line] = []
    for box in pane.rows:
        # The search may lose a character at either end, and at the window's edges that would hide a wrap.
        left = margin if box.left - margin < 1.5 * box.height else box.left
        right = edge if edge - box.right < 1.5 * box.height else box.right
        if line := _read_row(pixels, box._replace(left=left, right=right)):
            lines.append(line)
        if len(lines) >= _BATCH_ROWS and box.right < 0.8 * edge:
            yield _text(lines, pane)
            lines = []
        yield ""
    if lines:
        yield _text(lines, pane)


def _read_row(pixels: Pixels, box: Box) -> _Line | None:
    left = max(0, int(box.left - box.height / 2))
    width = int(min(box.right + box.height / 2 - left, pixels.shape[1] - left, _LONGEST_ROW * box.height))
    if width < 4:
        return None
    # Sampled along the slope where the row has one, and on whole pixels, which stay sharp, where it has not.
    slope = box.slope if abs(box.slope) * width > 0.2 * box.height else 0.0
    top = round(box._replace(slope=slope).y_at(left) - box.height / 2)
    first, last = max(0, int(top - abs(slope) * width)), int(top + box.height + abs(slope) * width) + 2
    strip = cv2.warpAffine(
        pixels[first:last, left : left + width],
        np.array([[1, 0, 0], [slope, 1, top - first]], dtype=np.float64),
        (width, round(box.height) + 1),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    ).astype(np.uint8)
    glyphs = read_line(strip)
    drawn = [glyph.confidence for glyph in glyphs if glyph.char != " "]
    if not drawn or sum(drawn) / len(drawn) < _LEAST_CONFIDENCE:
        return None
    contrast = np.ptp(strip[len(strip) // 5 : -len(strip) // 6], axis=0).max(axis=1)
    ink = contrast > max(12, 0.25 * np.percentile(contrast, 95))
    return _Line(glyphs, ink, left, box._replace(slope=slope).y_at(0), box.height)


def _text(lines: list[_Line], pane: Pane) -> str:
    pitch, monospaced = _pitch(lines)
    rows = []
    for line in lines:
        drawn = [glyph for glyph in line.glyphs if glyph.char != " "]
        text = _spaced(line, pitch, monospaced)
        columns = np.flatnonzero(line.ink[max(0, int(drawn[0].x - pitch)) : int(drawn[-1].x + 0.9 * pitch)])
        left, right = drawn[0].x - pitch / 2, drawn[-1].x + pitch / 2
        if len(columns):  # the reader places a character only to within half its width; the ink is exact
            start = max(0, int(drawn[0].x - pitch))
            left = _middle_of_blob(line.ink, start + columns[0], 1, pitch) - pitch / 2
            right = _middle_of_blob(line.ink, start + columns[-1], -1, pitch) + pitch / 2
        rows.append(Row(text, line.left + left, line.left + right, line.y))
    return mend(lay_out(rows, room=pane.right, monospaced=monospaced, may_be_cropped=True))


def _middle_of_blob(ink: NDArray[np.bool_], column: int, direction: int, pitch: float) -> float:
    """The middle of the character whose ink starts or ends at `column`."""
    reach = np.flatnonzero(ink[column::direction][: max(1, round(0.75 * pitch))])[-1]
    return float(column + direction * reach / 2)


def _pitch(lines: list[_Line]) -> tuple[float, bool]:
    """The width of a character, and whether all have that width."""
    narrow, widths = [], []
    for line in lines:
        for word in (list(run) for is_space, run in groupby(line.glyphs, lambda g: g.char == " ") if not is_space):
            widths += [(after.x - before.x) / 4 for before, after in zip(word, word[4:], strict=False)]
            triples = zip(word, word[1:], word[2:], strict=False)
            narrow += [(after.x - before.x) / 2 for before, glyph, after in triples if glyph.char in _NARROW]
    if not widths:
        return median(line.height for line in lines) / 2, False
    typical = median(widths)
    pitch = fmean([width for width in widths if abs(width - typical) < 0.15 * typical] or widths)
    return pitch, bool(narrow) and fmean(narrow) > 0.9 * pitch


def _spaced(line: _Line, pitch: float, monospaced: bool) -> str:
    """Empty pixels tell spaces better than the reader does, which also shortens runs of one character."""
    drawn = [(number, glyph) for number, glyph in enumerate(line.glyphs) if glyph.char != " "]
    parts = [drawn[0][1].char]
    for (before_number, before), (number, glyph) in pairwise(drawn):
        read_space = number - before_number > 1
        cells = (glyph.x - before.x) / pitch
        between = line.ink[int(before.x) : int(glyph.x) + 1].tolist()
        blank = max((len(list(run)) for inked, run in groupby(between) if not inked), default=0) / pitch
        if not monospaced:
            parts.append(" " * (read_space or blank > (0.95 if "1" in (before.char, glyph.char) else 0.7)))
        elif cells > 1.3 and (blank > 1.05 or (read_space and (cells > 1.6 or blank > 0.7))):
            parts.append(" " * max(1, min(round(cells) - 1, int(blank + 0.1))))
        elif before.char == glyph.char and not glyph.char.isalnum():
            parts.append(glyph.char * (round(cells) - 1))
        parts.append(glyph.char)
    return "".join(parts)
