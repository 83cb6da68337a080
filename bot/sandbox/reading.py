"""Reading a message or a view as a person would: what it shows, what can be pressed, whom it notifies."""

import re
from collections.abc import Iterator
from typing import Any

from bot.sandbox.cast import Json
from bot.sandbox.markup import BROADCASTS, rich_text

_BARE_BROADCAST = re.compile(rf"(?<!\w)@({'|'.join(BROADCASTS)})\b")
_MENTIONED = {"user": "user_id", "usergroup": "usergroup_id", "broadcast": "range"}
_SHOWN_FIELDS = (
    *("title", "pretext", "label", "text", "value", "fields", "elements", "element", "accessory", "hint"),
    *("blocks", "attachments", "submit"),
)


def nodes(tree: Any) -> Iterator[Json]:
    """Every object in a JSON tree, parents first."""
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    if isinstance(tree, list):
        for child in tree:
            yield from nodes(child)


def controls(surface: Json) -> Iterator[tuple[Json, Json]]:
    """Each interactive element of a message or view, after its block."""
    for block in surface.get("blocks", []):
        for element in [*block.get("elements", []), block.get("accessory", {}), block.get("element", {})]:
            if "action_id" in element:
                yield block, element


def options_of(element: Json) -> list[Json]:
    return [option for group in element.get("option_groups", [element]) for option in group.get("options", [])]


def text_of(shown: Json) -> str:
    """All the text that a message or view shows. Buttons and choices read `[Label]`, and mentions `@` and an id."""
    if shown.get("blocks") and "ts" in shown:  # beside blocks, `text` is only for notifications
        shown = shown | {"text": ""}
    return _text(shown)


def _text(node: Any) -> str:
    if isinstance(node, str):
        return _text(rich_text(node))
    if isinstance(node, list):
        return "\n".join(filter(None, map(_text, node)))
    match node.get("type"):
        case "text" | "plain_text":
            return str(node["text"])
        case "link":
            return str(node.get("text") or node["url"])
        case "emoji":
            return f":{node['name']}:"
        case "user" | "usergroup" | "broadcast" as kind:
            return f"@{node[_MENTIONED[kind]]}"
        case "channel":
            return f"#{node['channel_id']}"
        case "date":
            return str(node.get("fallback", node["timestamp"]))
        case "button":
            return f"[{node['text']['text']}]"
        case "plain_text_input":
            return str(node.get("initial_value", ""))
        case "rich_text_section" | "rich_text_preformatted" | "rich_text_quote":
            return "".join(map(_text, node["elements"]))
        case "rich_text_list":
            numbered = enumerate(node["elements"], node.get("offset", 0) + 1)
            return "\n".join(f"{f'{n}.' if node['style'] == 'ordered' else '•'} {_text(item)}" for n, item in numbered)
        case "actions" | "context":
            return " ".join(filter(None, map(_text, node["elements"])))
    if options := options_of(node):
        return " ".join(f"[{_text(option['text'])}]" for option in options)
    return _text([node[name] for name in _SHOWN_FIELDS if node.get(name)])


def notified_by(message: Json, *, link_names: bool = False) -> list[str]:
    """User and group ids, and "here", "channel" or "everyone"."""
    texts = [(message.get("text", ""), link_names)]
    leaves = list(nodes([message.get("blocks"), message.get("attachments")]))
    texts += [(leaf["text"], not leaf.get("verbatim")) for leaf in leaves if leaf.get("type") == "mrkdwn"]
    texts += [(attachment.get("text", ""), link_names) for attachment in message.get("attachments", [])]
    leaves += nodes([rich_text(text) for text, _ in texts if "<@" in text or "<!" in text])
    mentions = [leaf[_MENTIONED[leaf["type"]]] for leaf in leaves if leaf.get("type") in _MENTIONED]
    mentions += [name for text, parsed in texts if parsed for name in _BARE_BROADCAST.findall(text)]
    return list(dict.fromkeys(mentions))
