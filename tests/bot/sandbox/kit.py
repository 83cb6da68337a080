"""Short ways to write Block Kit."""

import pytest
from slack_sdk.errors import SlackApiError


def plain(text):
    return {"type": "plain_text", "text": text}


def section(text, **more):
    return {"type": "section", "text": {"type": "mrkdwn", "text": text}, **more}


def button(label, **more):
    return {"type": "button", "text": plain(label), **more}


def actions(*elements):
    return {"type": "actions", "elements": list(elements)}


def option(value):
    return {"text": plain(value.title()), "value": value}


def rich(kind, *leaves):
    return {"type": "rich_text", "elements": [{"type": f"rich_text_{kind}", "elements": list(leaves)}]}


def field(block_id, kind="plain_text_input", *, optional=False, **element):
    element = {"type": kind, "action_id": "value", **element}
    return {"type": "input", "block_id": block_id, "label": plain(block_id), "element": element, "optional": optional}


def modal(*blocks, **more):
    return {"type": "modal", "title": plain("Form"), "submit": plain("Save"), "blocks": list(blocks), **more}


async def refusal(call):
    with pytest.raises(SlackApiError) as raised:
        await call
    return raised.value.response["error"]
