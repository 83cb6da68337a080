"""Turning what a person entered into a view's `state`, after the checks that Slack's client makes."""

from collections.abc import Callable, Mapping
from pathlib import PurePosixPath
from typing import Any

from bot.sandbox.cast import Json
from bot.sandbox.errors import ImpossibleActionError
from bot.sandbox.files import Upload, size_of
from bot.sandbox.reading import controls, options_of

MAX_FORM_FILE_BYTES = 10_000_000

# For each element: the field of its state, and the field of its initial value.
_FIELDS = {
    "plain_text_input": ("value", "initial_value"),
    "static_select": ("selected_option", "initial_option"),
    "radio_buttons": ("selected_option", "initial_option"),
    "overflow": ("selected_option", "initial_option"),
    "multi_static_select": ("selected_options", "initial_options"),
    "checkboxes": ("selected_options", "initial_options"),
    "users_select": ("selected_user", "initial_user"),
    "multi_users_select": ("selected_users", "initial_users"),
    "conversations_select": ("selected_conversation", "initial_conversation"),
    "file_input": ("files", ""),
}


class FormError(ImpossibleActionError):
    def __init__(self, block_id: str, reason: str) -> None:
        super().__init__(f"{block_id}: {reason}")
        self.block_id, self.reason = block_id, reason


def element_state(element: Json, entered: Any) -> Json:
    """`entered` is text, an option's value or label, an id, or a list of them; None leaves the initial value."""
    field, initial = _FIELDS[element["type"]]
    several = field.endswith("s")
    if entered is None:
        value = element.get(initial)
    else:
        values = [entered] if isinstance(entered, str) else list(entered)
        values = [_option(element, one) if "option" in field else one for one in values if one]
        value = values if several else next(iter(values), None)
    return {"type": element["type"], field: value or ([] if several else None)}


def state_of(surface: Json, values: Mapping[str, Any]) -> Json:
    """The state of all inputs but files, complete or not."""
    state: Json = {}
    for block, element in controls(surface):
        if element["type"] not in ("button", "overflow"):
            entered = None if element["type"] == "file_input" else values.get(block["block_id"])
            state.setdefault(block["block_id"], {})[element["action_id"]] = element_state(element, entered)
    return {"values": state}


def submitted_state(view: Json, values: Mapping[str, Any], upload: Callable[[Upload], Json]) -> Json:
    state = state_of(view, values)
    if unknown := sorted(values.keys() - state["values"].keys()):
        raise ImpossibleActionError(f"The form has no input {unknown[0]!r}; it has {', '.join(state['values'])}.")
    for block in view["blocks"]:
        if block["type"] != "input":
            continue
        element = block["element"]
        entry = state["values"][block["block_id"]][element["action_id"]]
        wants_files = element["type"] == "file_input"
        value = values.get(block["block_id"]) if wants_files else entry[_FIELDS[element["type"]][0]]
        if reason := _objection(element, value) if value else None if block.get("optional") else "This is required.":
            raise FormError(block["block_id"], reason)
        if wants_files:
            entry["files"] = [upload(file) for file in value or []]
    return state


def _objection(element: Json, value: Any) -> str | None:
    if element["type"] == "plain_text_input":
        least, most = element.get("min_length", 0), element.get("max_length", 3000)
        return None if least <= len(value) <= most else f"Enter between {least} and {most:,} characters."
    if element["type"] == "file_input":
        if len(value) > (most := element.get("max_files", 10)):
            return f"Attach up to {most} files."
        if any(size_of(content) > MAX_FORM_FILE_BYTES for _, content in value):
            return "A form takes files of up to 10 MB. Post a larger one as a message."
        allowed = element.get("filetypes")
        if allowed and any(PurePosixPath(name).suffix[1:].lower() not in allowed for name, _ in value):
            return f"Attach only these types: {', '.join(allowed)}."
    if isinstance(value, list) and len(value) > (most := element.get("max_selected_items", len(value))):
        return f"Choose up to {most}."
    return None


def _option(element: Json, chosen: str) -> Json:
    options = options_of(element)
    by_name = {option["text"]["text"]: option for option in options} | {option["value"]: option for option in options}
    if chosen not in by_name:
        raise ImpossibleActionError(f"No option is {chosen!r}; there are {', '.join(o['value'] for o in options)}.")
    return by_name[chosen]
