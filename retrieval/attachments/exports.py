"""Logs that a console or command exported as one JSON document or a CSV table: CloudWatch, Cloud Logging and kin."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from retrieval.attachments.records import MESSAGE_KEYS, Record, parse, render, time_of
from retrieval.attachments.stream import BLOCK_BYTES, Stream, whole_lines

PARSED_BYTES = 16 * BLOCK_BYTES
"""A longer document is picked over as it streams, and stays in its own order."""
_SORTED_RECORDS = 50_000

_DOCUMENT_START = re.compile(rb'\s{0,200}(?:\[\s{0,200}){0,2}\{\s{0,200}"')
_MESSAGE = re.compile(
    rb'"(?:@?message|textPayload|log)"(?:,\s{0,40}"value")?\s{0,4}:\s{0,4}("[^"\\]*+(?:\\.[^"\\]*+)*+")'
)
_LIST_KEYS = ("events", "logEvents", "results", "entries", "logs", "records", "hits")


def is_json_export(head: bytes) -> bool:
    if not _DOCUMENT_START.match(head) or not _MESSAGE.search(head):
        return False
    return head.lstrip().startswith(b"[") or any(f'"{key}"'.encode() in head[:1000] for key in _LIST_KEYS)


def from_json_export(text: Stream) -> Iterator[bytes]:
    document = text.peek(PARSED_BYTES)
    records = _records(parse(document)) if len(document) < PARSED_BYTES else []
    return _as_log(records) if records else _pick_messages(text)


def csv_delimiter(head: bytes) -> str | None:
    """Set where the first line names a column of messages among others."""
    header = head[:2000].partition(b"\n")[0].decode(errors="replace")
    for delimiter in ",;\t":
        columns = [column.strip('"\r ') for column in header.split(delimiter)]
        if len(columns) > 1 and all(len(column) < 60 for column in columns) and _has_message(columns):
            return delimiter
    return None


def from_csv(text: Stream, delimiter: str) -> Iterator[bytes]:
    csv.field_size_limit(16 * BLOCK_BYTES)
    lines = (line.decode(errors="replace") for block in whole_lines(text) for line in block.splitlines(keepends=True))
    rows = csv.reader(lines, delimiter=delimiter)
    columns = [column.strip() for column in next(rows)]
    return _as_log(dict(zip(columns, row, strict=False)) for row in rows if row)


def _has_message(columns: list[str]) -> bool:
    return any(column in MESSAGE_KEYS and column not in ("line", "event", "body") for column in columns)


def _records(document: Any) -> list[Record]:
    while isinstance(document, dict):
        document = next((document[key] for key in _LIST_KEYS if key in document), None)
    if not isinstance(document, list):
        return []
    # Logs Insights gives each record as a list of fields.
    records = (
        {str(field.get("field")): field.get("value") for field in item if isinstance(field, dict)}
        if isinstance(item, list)
        else item
        for item in document
    )
    return [record for record in records if isinstance(record, dict)]


def _as_log(records: Iterable[Record]) -> Iterator[bytes]:
    """Consoles export the newest record first, which would turn every traceback upside down."""
    rest = iter(records)
    first = list(islice(rest, _SORTED_RECORDS))
    if 0 < len(first) < _SORTED_RECORDS:
        times = [time_of(record) for record in first]
        if times[0] > times[-1] and times == sorted(times, reverse=True):
            first.reverse()
    messages = (message for message in map(render, chain(first, rest)) if message is not None)
    while batch := list(islice(messages, 2000)):
        yield ("\n".join(batch) + "\n").encode(errors="replace")


def _pick_messages(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """For a document that is too long to parse, or cut off."""
    rest = b""
    for block in blocks:
        rest += block
        found = list(_MESSAGE.finditer(rest))
        yield from _as_log({"message": parse(match[1])} for match in found)
        rest = rest[found[-1].end() if found else 0 :][-BLOCK_BYTES:]
