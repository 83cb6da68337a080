"""Whether a message reports a problem or asks for help. Chatter, answers and announcements quote errors too."""

import re
from itertools import pairwise
from math import log1p, sqrt

import numpy as np

from index.encoder import Encoder
from index.words import fold
from retrieval.matching.fitted import Fitted
from retrieval.matching.query import Query
from retrieval.matching.reading import Message

_TOKEN = re.compile(r"[a-z]+(?:'[a-z]+)?|[?!]")
_KINDS_OF_WORDING = {
    "trouble": r"\b(?:fail|crash|error|hang|hung|stuck|stall|freez|froze|die[sd]\b|dying|brok|break|oom|killed"
    r"|slow|wrong|missing|empty|blank|refus|reject|timeout|times? out|nan\b|segfault|lag"
    r"|weird|odd|complain|throw|blows?\b|spin)",
    "cannot": r"\b(?:can'?t|cannot|won'?t|doesn'?t|isn'?t|aren'?t|don'?t (?:see|get|know)|does not|will not"
    r"|unable|never|nothing|no longer|not (?:work|load|show|start|found))",
    "ongoing": r"\b(?:keeps?|still|again|every time|whenever|as soon as|but|(?:al)?though|suddenly|only|instead)\b",
    "asks": r"\b(?:how (?:do|can|to|should|much|long)|why|any (?:idea|way|tip|pointer|clue|thought)"
    r"|is (?:there|it|this|that)|what(?:'s| is| does| am)|which|help|where|should i|can i|do i)\b"
    r"|^(?:does|is|can|will|are)\b",
    "solved": r"\b(?:fixed|resolved|solved|sorted|works now|working (?:now|again)|worked|did (?:it|the trick)|all good"
    r"|turn(?:s|ed) out|never ?mind|nvm|figured"
    r"|back (?:up|online|to normal)|is gone|went away|no more|finally|ignore)\b",
    "thanks": r"\b(?:thanks?(?! in advance)|thx|ty|cheers|kudos|congrats|welcome|nice|great|awesome|lol|haha)\b",
    "announces": r"\b(?:fyi|psa|heads.up|reminder|til|announc\w+|released?|maintenance|no action|notes|agenda|recap"
    r"|post-?mortem|write-?up|for (?:the record|posterity|anyone)|merged|rolled|shipped|we(?:'ll| will)|tip)\b",
    "advises": r"\b(?:your?|you'(?:re|ll|ve)|if (?:you|anyone)|try|just (?:set|add|run)|make sure|usually|that's)\b",
    "social": r"\b(?:lunch|coffee|pizza|drinks|meeting|standup|sync|talk|room|office|ooo|vacation|slides|paper|calendar"
    r"|monday|tuesday|wednesday|thursday|friday|tomorrow|next week|birthday|hiring|review)\b",
    "first_person": r"\b(?:i|i'm|i've|my|me)\b",
    "addressed": r"^\s*(?:<@|@\w)",
    "broadcast": r"<!|@(?:here|channel)|^\s*:\w+:",
    "listed": r"\n\s*(?:[-*•]|\d\.) ",
    "question": r"\?",
    "ends_asking": r"\?\W*$",
}
_EXCUSES = ("solved", "announces", "advises", "social", "broadcast")  # the reasons to paste an error that is no problem
_WORDINGS = {name: re.compile(pattern) for name, pattern in _KINDS_OF_WORDING.items()}


def reports_problem(message: Message, encoder: Encoder, fitted: Fitted) -> bool:
    if message.files.failures or message.files.stall:
        return True
    query = Query(message.prose)
    if not query.plain_prose:
        return bool(message.failures or message.pasted.signature_lines or message.pasted.stall or _alarming(message))
    found = cues(message)
    if message.failures and message.lines and not any(found[f"kind:{kind}"] for kind in _EXCUSES):
        return True
    same_model = encoder.name.rpartition("/")[2] == fitted.model.rpartition("/")[2]
    model = fitted.intent if same_model else fitted.intent_without_embedding
    score = model.bias + sum(model.cues.get(cue, 0.0) * value for cue, value in found.items())
    if model.embedding.size:
        score += float(np.concatenate(encoder.encode(query.plain_prose)) @ model.embedding)
    return score >= 0


def cues(message: Message) -> dict[str, float]:
    """Kinds of wording, the message's shape, and its words and pairs of words."""
    prose = fold(message.prose)
    tokens = ["^", *_TOKEN.findall(prose)[:120]]
    grams = {*tokens[1:], *map(" ".join, pairwise(tokens))}
    return {
        **{f"kind:{name}": log1p(len(pattern.findall(prose))) for name, pattern in _WORDINGS.items()},
        "shape:failure": bool(message.failures),
        "shape:output": bool(message.lines or message.excerpt),
        "shape:alarming": _alarming(message),
        "shape:length": log1p(len(tokens)) / 4,
        **dict.fromkeys(grams, 3 / sqrt(len(grams) + 10)),
    }


def _alarming(message: Message) -> bool:
    printed = "\n".join(line.text for line in (*message.lines[:20], *message.excerpt[:20])).lower()
    return "warn" in printed or any(_WORDINGS[kind].search(printed) for kind in ("trouble", "cannot"))
