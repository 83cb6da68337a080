"""Logs that hold no message text and no secret: JSON lines, or plain lines on a terminal."""

import json
import logging
import sys
import traceback
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from retrieval.redact import redact

_OUR_PACKAGES = ("bot", "index", "retrieval")
_FIELDS = ("job", "kind", "outcome", "seconds", "method", "channel")


def describe(record: logging.LogRecord) -> dict[str, Any]:
    """Libraries quote payloads in their messages, and exceptions quote input, so only their places are kept."""
    ours = record.name.partition(".")[0] in _OUR_PACKAGES
    line: dict[str, Any] = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "logger": record.name,
        "message": redact(record.getMessage()) if ours else f"{record.name} reported trouble in {record.funcName}",
    }
    line |= {name: getattr(record, name) for name in _FIELDS if ours and hasattr(record, name)}
    if record.exc_info and record.exc_info[1]:
        line["error"] = type(record.exc_info[1]).__name__
        frames = traceback.extract_tb(record.exc_info[2])[-8:]
        line["stack"] = [f"{'/'.join(Path(f.filename).parts[-2:])}:{f.lineno} {f.name}" for f in frames]
    return line


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(describe(record))


class _TerminalFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = describe(record)
        details = " ".join(f"{name}={line[name]}" for name in (*_FIELDS, "error", "stack") if name in line)
        return f"{line['time'][11:19]} {line['level']:<7} {line['message']} {details}".rstrip()


def configure_logging(level: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_TerminalFormatter() if sys.stderr.isatty() else _JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for package in _OUR_PACKAGES:
        logging.getLogger(package).setLevel(level.upper())
    # pydocket reports every rescheduled job as an error; the runner logs what matters.
    logging.getLogger("docket").setLevel(logging.CRITICAL)
