"""Which texts of a message's files are also read as if they had been pasted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from retrieval.redact import redact

EXCERPT_CHARS = 4000
KEPT_BYTES = 32 * 1024
"""Enough for any text that is short once its colour codes, redrawn lines and padding are gone."""

_ESCAPE = re.compile(r"\x1b(?:\[[0-?]{0,60}[ -/]{0,2}[@-~]|\][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)|[()][A-Z0-9]|[=>78])")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ufeff]")


@dataclass(frozen=True)
class Candidate:
    text: bytes
    is_message: bool


def excerpt_of(candidates: Sequence[Candidate]) -> str:
    """Screenshots and emails share the room first, cut in the middle if they must be. Other texts fit or stay out."""
    texts = {_plain(each.text): each.is_message for each in candidates}
    messages = [text for text, is_message in texts.items() if is_message and text]
    room, chosen = EXCERPT_CHARS, {}
    for done, text in enumerate(sorted(messages, key=len)):
        chosen[text] = _shortened(redact(text), room // (len(messages) - done))
        room -= len(chosen[text]) + 2
    for text in texts:
        if text not in chosen and 0 < len(text) <= room:
            chosen[text] = redact(text)
            room -= len(chosen[text]) + 2
    return "\n\n".join(chosen[text] for text in texts if chosen.get(text))


def _plain(data: bytes) -> str:
    lines = _ESCAPE.sub("", data.decode(errors="replace")).split("\n")
    return "\n".join(_CONTROL.sub("", line.rstrip().rpartition("\r")[2]).rstrip() for line in lines).strip("\n")


def _shortened(text: str, room: int) -> str:
    """An email asks at its start, and a terminal fails at its end."""
    if len(text) <= room:
        return text
    part = max(room // 3 - 1, 1)
    head, tail = text[:part], text[-2 * part :]
    return f"{head.rpartition(chr(10))[0] or head}\n{tail.partition(chr(10))[2] or tail}"
