"""Accepting or refusing what the bot wants to show. What is accepted comes back with the ids that Slack would add."""

import json
import secrets
from collections import Counter
from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from bot.sandbox import blockkit
from bot.sandbox.cast import Json
from bot.sandbox.errors import ApiError

MAX_TEXT = 40_000
MAX_MESSAGE_BLOCKS_SIZE = 11_000  # undocumented; the lowest size that Slack is reported to refuse is 11,341
MAX_METADATA_SIZE = 4_000
MAX_VIEW_SIZE = 250_000


def checked_content(args: Json) -> Json:
    """The `text`, `blocks`, `attachments` and `metadata` of a message."""
    text = args.get("text") or ""
    if not isinstance(text, str):
        raise ApiError("invalid_arguments", "text must be a string")
    content: Json = {"text": text[:MAX_TEXT]}
    if blocks := _decoded(args.get("blocks"), "invalid_blocks"):
        content["blocks"] = _checked(blockkit.Message, {"blocks": blocks}, "invalid_blocks")["blocks"]
        if (size := _size(blocks)) > MAX_MESSAGE_BLOCKS_SIZE:
            raise ApiError("msg_blocks_too_long", f"{size} characters of blocks")
        if any(block.get("element", {}).get("type") == "file_input" for block in blocks):
            raise ApiError("invalid_blocks", "file_input works only in a modal")
    if attachments := _decoded(args.get("attachments"), "invalid_arguments"):
        if not isinstance(attachments, list) or not all(isinstance(one, dict) for one in attachments):
            raise ApiError("invalid_arguments", "attachments must be a list of objects")
        content["attachments"] = attachments
    if not (text or blocks or attachments):
        raise ApiError("no_text")
    if metadata := _decoded(args.get("metadata"), "invalid_metadata_format"):
        content["metadata"] = _checked_metadata(metadata)
    return content


def checked_view(view: Any, kind: str) -> Json:
    view = _decoded(view, "invalid_arguments")
    if _size(view) > MAX_VIEW_SIZE:
        raise ApiError("view_too_large")
    return _checked(blockkit.Modal if kind == "modal" else blockkit.Home, view, "invalid_arguments")


def _checked_metadata(metadata: Any) -> Json:
    match metadata:
        case {"event_type": str(), "event_payload": dict()}:
            if _size(metadata) > MAX_METADATA_SIZE:
                raise ApiError("metadata_too_large")
            return dict(metadata)
    raise ApiError("invalid_metadata_format", "metadata needs event_type and event_payload")


def _checked(shape: type[blockkit.Shape], given: Any, code: str) -> Json:
    try:
        shape.model_validate(given)
    except ValidationError as error:
        first = error.errors()[0]
        raise ApiError(code, f"{first['msg']} at /{'/'.join(map(str, first['loc']))}") from None
    blocks = [_with_ids(block) for block in given["blocks"]]
    _require_unique("block_id", blocks, code)
    for block in blocks:
        if block["type"] == "actions":
            _require_unique("action_id", block["elements"], code)
    return dict(given, blocks=blocks)


def _with_ids(block: Json) -> Json:
    block = {"block_id": secrets.token_urlsafe(4)} | block
    for name in block.keys() & {"accessory", "element"}:
        block[name] = {"action_id": secrets.token_urlsafe(4)} | block[name]
    if block["type"] == "actions":
        block["elements"] = [{"action_id": secrets.token_urlsafe(4)} | element for element in block["elements"]]
    return block


def _require_unique(name: str, among: Iterable[Json], code: str) -> None:
    for value, count in Counter(item[name] for item in among).items():
        if count > 1:
            raise ApiError(code, f"{name} {value!r} is used twice")


def _decoded(given: Any, code: str) -> Any:
    """A form or a query string carries structures as JSON text."""
    try:
        return json.loads(given) if given and isinstance(given, str) else given
    except ValueError:
        raise ApiError(code, "not JSON") from None


def _size(tree: Any) -> int:
    return len(json.dumps(tree, ensure_ascii=False, separators=(",", ":")))
