"""What a few plain phrases mean in a thread, and how a paste that Slack split is put together again."""

import re
from collections.abc import Sequence
from typing import Literal

from bot.conversation.state import Said
from bot.events import Post
from retrieval.evidence import Evidence, Findings

SPLIT_SECONDS = 15
"""The longest gap between the parts of one paste."""

Signal = Literal["never_mind", "fixed", "unhelpful", "person"]

_FULL_POST, _NEARLY_FULL_POST = 3800, 3000
_SHORT = 200
_SUBJECT = r"(?:that|this|it|the fix|your fix)"
_UNHELPFUL = re.compile(
    rf"\b(?:(?:^|{_SUBJECT} )(?:did ?n[o']?t|does ?n[o']?t) (?:help|fix it|work)|no luck|spoke too soon"
    r"|still (?:broken|failing|fails|crashing|crashes|not working|the same)"
    rf"|(?:already )?tried {_SUBJECT},? (?:already|(?:and |but )?(?:still|same)))\b"
)
_FIXED = re.compile(
    rf"\b(?:{_SUBJECT} (?:fixed|solved|did) it|{_SUBJECT} (?:worked|did the trick)|(?:works|working) now)\b"
)
_NEVER_MIND = re.compile(
    r"\b(?:never ?mind|nvm|nevermind|ignore (?:this|me|that)|disregard|false alarm|figured it out|sorted it"
    r"|(?:i|we) (?:fixed|solved) it)\b"
)
_PERSON = re.compile(
    r"\b(?:(?:can|could) an? (?:human|(?:real )?person)|(?:need|want|get|talk to) an? (?:human|real person))\b"
)
_ADVICE = re.compile(r"\b(?:fixed|solved|worked|went away|try|you (?:should|need|can|could|have to))\b", re.I)
_DOUBT = re.compile(r"\?|\b(?:but|however|although|not|never|until|before|yesterday|if|on (?:one|a single))\b|n't\b")
_ME_TOO = re.compile(
    r"^\W*(?:\+1|1|same|me too|ditto|following|bump|cc)\b|\b(?:same (?:here|issue|problem|error|thing)"
    r"|(?:seeing|getting|hitting|have|got) (?:this|that|it) too|also (?:seeing|getting|hitting))\b"
)
_TROUBLE = re.compile(r"```|error|exception|traceback|fail|crash|abort|killed|fatal|hang|timeout", re.I)
_NOT_WORDS = re.compile(r":[\w+-]+:|@\w+|\W")


def signal(text: str) -> Signal | None:
    """What the asker says in words of the bot's answer. Anything long or hedged is evidence instead."""
    if len(text) > _SHORT:
        return None
    said = text.lower()
    if _NEVER_MIND.search(said) and not _DOUBT.search(_NEVER_MIND.sub("", said)):
        return "never_mind"
    if _PERSON.search(said):
        return "person"
    if _UNHELPFUL.search(said):
        return "unhelpful"
    return "fixed" if _FIXED.search(said) and not _DOUBT.search(said) else None


def is_an_answer(text: str) -> bool:
    """Whether a colleague's post is more than "same here" or an emoji."""
    return bool(_NOT_WORDS.sub("", text)) and not (len(text) < _SHORT // 2 and _ME_TOO.search(text.lower()))


def gives_advice(text: str) -> bool:
    """Tells "I had this error, and a reboot fixed it" from "I have this error too"."""
    return bool(_ADVICE.search(text))


def seems_to_need_help(post: Post) -> bool:
    """A guess that needs no model, for a post that could not be diagnosed: chatter is owed no apology."""
    return bool(post.direct or post.files or _TROUBLE.search(post.text))


def looks_cut(text: str) -> bool:
    """Whether the author's next post is likely the rest of this one. Slack splits near 4,000 characters."""
    text = text.rstrip()
    if len(text) >= _FULL_POST:
        return True
    if not text.endswith("```") and (text.count("```") % 2 or len(text) >= _NEARLY_FULL_POST):
        return True
    last = text.removesuffix("```").rstrip().rpartition("\n")[2]
    return "Traceback (most recent" in text and (last.startswith("  ") or last.endswith("call last):"))


def is_full(text: str) -> bool:
    """The only sign that a later part goes on, since its odd fence may be the one that closes."""
    return len(text) >= _NEARLY_FULL_POST


def looks_like_a_rest(text: str) -> bool:
    return text.count("```") % 2 == 1 or text.lstrip().startswith('File "')


def continues(earlier: Said, later: Said) -> bool:
    try:
        gap = float(later.ts) - float(earlier.ts)
    except ValueError:
        return False
    return gap <= SPLIT_SECONDS and later.evidence.files == Findings() and looks_cut(earlier.evidence.text)


def as_messages(posts: Sequence[Said]) -> list[Evidence]:
    messages: list[Evidence] = []
    for position, post in enumerate(posts):
        if position and continues(posts[position - 1], post):
            messages[-1] = Evidence(f"{messages[-1].text}\n{post.evidence.text}", messages[-1].files)
        else:
            messages.append(post.evidence)
    return messages
