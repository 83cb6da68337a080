"""What Slack does to text: typed text to escaped mrkdwn, and mrkdwn to rich text."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from rich.emoji import Emoji

from bot.sandbox.cast import Json

BROADCASTS = ("here", "channel", "everyone")

# Each branch can only start at the start of a word, which keeps a search linear.
_LINKABLE = re.compile(
    r"(?P<url>https?://[^\s<>|`\"]*[^\s<>|`\"'.,;:!?)\]*])"
    r"|(?<![\w.+-])(?P<email>[\w.+-]{1,64}@[a-z0-9.-]{1,200}\.[a-z]{2,10})\b"
    r"|(?<![\w/.@-])(?P<domain>[A-Za-z0-9][A-Za-z0-9.-]{0,200}\.(?:py|md|sh|so|rs|cc|ai|io|com|org|net|gov))(?![\w-])"
    r"|(?<![\w/])(?P<name>[@#][\w-]+)"
)
_TOKEN = re.compile(r"<([^<>\n]+)>")
_INLINE = re.compile(
    r"<(?P<token>[^<>\n]+)>"
    r"|`(?P<code>[^`\n]+)`"
    r"|(?<!\w):(?P<emoji>[a-z0-9_+-]{1,50}):(?!\w)"
    r"|(?<![\w*])\*(?P<bold>[^*\s][^*\n]*)\*(?![\w*])"
    r"|(?<!\w)_(?P<italic>[^_\s](?:[^_\n]|(?<=\w)_(?=[^\W_])){0,500})_(?!\w)"
    r"|(?<![\w~])~(?P<strike>[^~\s][^~\n]*)~(?![\w~])"
)


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def unescape(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def emoji_character(name: str) -> str | None:
    shown = Emoji.replace(f":{name}:")
    return None if shown == f":{name}:" else shown


def as_sent(typed: str, tokens: Mapping[str, str]) -> str:
    """The `text` of a person's message. `tokens` maps "@handle" and "#channel" to what Slack writes for them."""
    parts, done = [], 0
    for match in _LINKABLE.finditer(typed):
        found = escape(match[0])
        written = {
            "url": f"<{found}>",
            "email": f"<mailto:{found}|{found}>",
            "domain": f"<http://{found}|{found}>",
            "name": tokens.get(found.lower(), found),
        }
        parts += [escape(typed[done : match.start()]), written[match.lastgroup or ""]]
        done = match.end()
    return "".join(parts) + escape(typed[done:])


def rich_text(mrkdwn: str) -> list[Json]:
    """The elements of a `rich_text` block that shows the same as `mrkdwn`."""
    pieces = mrkdwn.split("```")
    if len(pieces) % 2 == 0:  # a fence that never closes is ordinary text
        pieces[-2:] = ["```".join(pieces[-2:])]
    elements: list[Json] = []
    for number, piece in enumerate(pieces):
        if number % 2:
            elements.append({"type": "rich_text_preformatted", "elements": list(_code(piece.strip("\n"), {}))})
            continue
        for quoted, lines in groupby(piece.strip("\n").split("\n"), lambda line: line.startswith(("&gt;", ">"))):
            text = "\n".join(re.sub("^(&gt;|>) ?", "", line) for line in lines)
            kind = "rich_text_quote" if quoted else "rich_text_section"
            elements.append({"type": kind, "elements": list(_styled(text, {}))})
    return [element for element in elements if element["elements"]]


def _styled(text: str, style: Json) -> Iterator[Json]:
    done = 0
    for match in _INLINE.finditer(text):
        kind = match.lastgroup or ""
        inner = match[kind]
        if kind == "emoji" and emoji_character(inner) is None:
            continue
        yield from _plain(text[done : match.start()], style)
        done = match.end()
        if kind == "token":
            yield _token(inner, style)
        elif kind == "emoji":
            yield {"type": "emoji", "name": inner}
        else:
            yield from (_code if kind == "code" else _styled)(inner, style | {kind: True})
    yield from _plain(text[done:], style)


def _code(text: str, style: Json) -> Iterator[Json]:
    for number, piece in enumerate(_TOKEN.split(text)):
        yield from [_token(piece, style)] if number % 2 else _plain(piece, style)


def _plain(text: str, style: Json) -> list[Json]:
    return [{"type": "text", "text": unescape(text)} | ({"style": style} if style else {})] if text else []


def _token(token: str, style: Json) -> Json:
    target, _, label = token.partition("|")
    if target.startswith("@"):
        return {"type": "user", "user_id": target[1:]}
    if target.startswith("#"):
        return {"type": "channel", "channel_id": target[1:]}
    if target.startswith("!subteam^"):
        return {"type": "usergroup", "usergroup_id": target.partition("^")[2]}
    if target.startswith("!") and target[1:] in BROADCASTS:
        return {"type": "broadcast", "range": target[1:]}
    if target.startswith("!"):  # a date, shown here by its fallback
        return {"type": "text", "text": unescape(label or target)}
    link: Json = {"type": "link", "url": unescape(target)}
    return link | ({"text": unescape(label)} if label else {}) | ({"style": style} if style else {})
