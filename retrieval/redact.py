"""Takes secrets out of text. Versions, hashes, paths and the wording of errors stay."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import re2

REDACTED = "[redacted]"

_MARK = b"\xff"
"""Stands for `REDACTED` while the rules run. UTF-8 never holds it, so a rule can pass over what is already gone."""
_BYTES = re2.Options()
_BYTES.encoding = re2.Options.Encoding.LATIN1  # so that every byte sequence is valid input

_TOKEN_SHAPES = (
    r"xox[a-z](?:\.xox[a-z])?-[0-9][\w-]{8,}|xapp-\d-[\w-]{8,}|xox[abeprs]-[\w-]{10,}",
    r"(?:hf|api_org)_[A-Za-z0-9]{20,}",
    r"gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}",
    r"gl(?:pat|dt|rt|ptt|cbt|oas|soat)-[\w-]{16,}(?:\.\w+)*",
    r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b|(?:IQoJb3JpZ2lu|F[wQ]oGZXIvYXdz)[A-Za-z0-9/+=%]{20,}",
    r"sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,}|sk-[A-Za-z0-9]{20,}|[sr]k_(?:live|test)_[A-Za-z0-9]{16,}",
    r"wandb_v\d_[\w-]{20,}|local-[0-9a-f]{40}\b",
    r"eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*",
    r"AIza[\w-]{35}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}",
    r"(?:nvapi|pypi)-[A-Za-z0-9_]{20}[\w-]{12,}|dckr_pat_[\w-]{20,}|(?:npm|gsk|r8)_[A-Za-z0-9]{32,}",
    r"dapi[0-9a-f]{32}\b|hvs\.[\w-]{24,}|SG\.[\w-]{20,}\.[\w-]{20,}|tskey-[a-z]+-[\w-]{16,}",
    r"(?:xai|csk|pplx)-[A-Za-z0-9]{40,}|ABSK[A-Za-z0-9+/=]{60,}|AGE-SECRET-KEY-1[A-Z0-9]{50,}",
    r"(?:do[opr]_v1|lsv2_[ps][tk]|KGAT)_[0-9a-f]{32}\w*|sha256~[\w-]{43}",
)
_PASSWORD = r"pass(?:word|wd|phrase|code)|[_.-]pass|[_.-]pwd?|pwd"
_KEY = (
    r"secret|token|credentials?|[_.-]pat|[_.-]auth|(?-i:[A-Z]_KEY)"
    r"|(?:api|access|secret|private|account|auth|app|license|master|encryption|signing|wandb|client)[_. -]?key"
    r"(?:[_-](?:id|base|data))?"
)
_NAME = rf"(?P<name>[\w.-]*(?:{_PASSWORD}|{_KEY}))"
_VALUE = (
    r"""(?P<secret>"[^"\n\xff][^"\n]*"|'[^'\n\xff][^'\n]*'|\\"[^"\n]+\\"|“[^\n\xe2]+”"""
    r"""|["']?[^\s"'`\xff][^\s"'`]*)"""
)

# In this field a token is more often a piece of text than a credential.
_NOT_A_CREDENTIAL = re2.compile(
    rb"(?i)(?:^|[_.-])(?:[be]o[std]|pad|padding|unk|sep|cls|mask|special|start|end|stop|next|last|first|per|image|video"
    rb"|audio|prefix|suffix|new|num|max|min|continuation|page|unexpected)[_.-]?token$"
    rb"|(?:^|[_.-])(?:forward|backward|first|second|compiler?|fwd|bwd|custom|pre|post|grad|optimization|eval)[_.-]pass$"
    rb"|(?:cache|sort|primary|foreign|partition|public|text|label|input|output|metric|json|s3|object)_key$|oldpwd$",
    _BYTES,
)
_NOT_A_VALUE = re2.compile(
    rb"(?i)^(?:none|null|nil|true|false|yes|no|on|off|unset|str|bool|optional\b.*|required|\(.*|[*x.]+|[{\[|>=-]"
    rb"|[=>]?\xff.*|\[redacted.*|<.*|&lt;.*|\$[{(].*|(?-i:\$[A-Z_][A-Z0-9_]*|\$[a-z_]+)|%\(.*|\{.*|--.*"
    rb"|(?:~|\.\.?)?/[\w.-]+(?:/[\w.@-]*)+|(?:os|self|args|config|cfg|settings)\.[a-z_].*|[a-z_.]+\([a-z_\"')].*"
    rb"|[a-z_.]+[(\[]|(?:[a-z]+_)*(?:token|password|secret|key))$",
    _BYTES,
)
_IS_PASSWORD = re2.compile(rf"(?i)(?:{_PASSWORD})$".encode(), _BYTES)
_PLAIN = re2.compile(rb"^(?:[A-Za-z][a-z]*(?:['_-][a-z]+)*|[A-Z]+|[\d.,]+[a-z/]*|[A-Z][A-Za-z]+Error)[.:!?]*$", _BYTES)
_NEXT_ASSIGNMENT = re2.compile(rb"""[^\s"']+?([,;&][\w.;-]+=)""", _BYTES)
_VERDICT_ENDINGS = (b"ed", b"ing", b"correct", b"valid", b"able", b"nown", b"optional", b"necessary", b"different")
_KEY_BODY = re2.compile(rb"[A-Za-z0-9+/=]{16,}|[A-Za-z0-9+/]+=+", _BYTES)


class _Rule(NamedTuple):
    pattern: str
    """Its group `secret` is what may have to go."""
    replacement: Callable[[Any], bytes] = lambda _: _MARK


def _unless_placeholder(match: Any) -> bytes:
    value: bytes = match["secret"]
    opening, inner, closing = _unwrap(value)
    return value if not inner or _NOT_A_VALUE.match(inner) else opening + _MARK + closing


def _unless_word(match: Any) -> bytes:
    value: bytes = match["secret"]
    opening, inner, _ = _unwrap(value)
    return value if not opening and (len(inner) < 4 or _PLAIN.match(inner)) else _unless_placeholder(match)


def _unless_verdict(match: Any) -> bytes:
    """Keep the last word of "the password is incorrect"."""
    value: bytes = match["secret"]
    return value if value.lower().endswith(_VERDICT_ENDINGS) else _MARK


def _assigned(match: Any) -> bytes:
    """Judge the value of a name that suggests a secret: `token: expired` is wording, `HF_TOKEN=abc` is not."""
    name, sign = match["name"], match["sign"]
    value: bytes = match["secret"]
    opening, inner, _ = _unwrap(value)
    is_credential, is_password = _judge_name(name)
    if not is_credential:
        return value
    is_set = b"=" in sign or b">" in sign or b'"' in sign or b"'" in sign
    if is_password:
        ends_line = match.string[match.end() : match.end() + 1] in b"\r\n`"
        before = match.string[max(0, match.start() - 2) : match.start()]
        is_field = ends_line and not before[:1].isalpha() if before.endswith(b" ") else ends_line
        return _unless_placeholder(match) if is_set or is_field or name.isupper() else _unless_word(match)
    if name.isupper() and b"_" in name and is_set and not inner.isdigit():
        return _unless_placeholder(match)
    if len(inner) < 6 or b" " in inner or (len(inner) < 16 and _PLAIN.match(inner) and not (opening and is_set)):
        return value
    return _unless_placeholder(match)


@lru_cache(maxsize=256)
def _judge_name(name: bytes) -> tuple[bool, bool]:
    return not _NOT_A_CREDENTIAL.search(name), bool(_IS_PASSWORD.search(name))


def _unless_digest(match: Any) -> bytes:
    """`docker://ubuntu:22.04@sha256:...` only looks like a user and a password."""
    return match["secret"] if match.string.startswith(b"ha256:", match.end()) else _unless_placeholder(match)


def _unwrap(value: bytes) -> tuple[bytes, bytes, bytes]:
    """Split off quotes, or the punctuation that follows a bare value."""
    for opening, closing in ((b'"', b'"'), (b"'", b"'"), (b'\\"', b'\\"'), ("“".encode(), "”".encode())):
        if value.startswith(opening):
            end = closing if value[len(opening) :].endswith(closing) else b""
            return opening, value[len(opening) : len(value) - len(end)], end
    inner = value.rstrip(b",;)}]\\")
    return b"", inner, value[len(inner) :]


def _if_random(match: Any) -> bytes:
    """Random base64 changes between capitals, small letters and digits far more often than names and paths do."""
    value: bytes = match["secret"]
    kinds = [(65 <= byte <= 90) + 2 * (97 <= byte <= 122) for byte in value]
    changes = sum(left != right for left, right in pairwise(kinds))
    mixed = min(kinds.count(1), kinds.count(2)) >= len(value) / 5
    return _MARK if mixed and changes >= 0.4 * len(value) else value


def _key_block(match: Any) -> bytes:
    return bytes(_KEY_BODY.sub(_MARK, match["secret"]))


_RULES = (
    _Rule(
        r"-----BEGIN [A-Z0-9 ]{0,24}PRIVATE KEY(?: BLOCK)?-----"
        r"(?P<secret>[^\n]*(?:\s*\n(?:[^\n]*(?:[A-Za-z0-9+/=]{16}|=|ENCRYPTED))[ \t\r]*)*)",
        _key_block,
    ),
    _Rule(rf"(?:\b|_|\\n|%3[Dd]|\[[\d;]*m)(?P<secret>{'|'.join(_TOKEN_SHAPES)})"),
    _Rule(
        r"(?:hooks\.slack(?:-gov)?\.com/[a-z-]+|discord(?:app)?\.com/api/webhooks|webhook\.office\.com/\w+)"
        r"/(?P<secret>[\w/@-]{8,})"
    ),
    _Rule(
        r"(?i)(?:://|_proxy=[\"']?)[^\s/:]*:(?P<secret>[^\s/\xff][^\s/]*|[^\s/\d@\xff][^\s@]+)@[\w\[\xff]",
        _unless_digest,
    ),
    _Rule(r"https?://(?P<secret>[\w-]{20,})@"),
    _Rule(
        r"(?i)[?&;](?:x-(?:amz|goog)-(?:signature|credential|security-token)|signature|sig|awsaccesskeyid|key|jwt"
        r"|(?:access_|auth_|id_|private_|refresh_)?token|api_?key|client_secret|password)=(?P<secret>[\w%+/=.~-]{6,})"
    ),
    _Rule(
        r"""(?i)authorization\\?["']?[ \t]*[:=][ \t]*b?\\?["']?(?:bearer|basic|token|apikey|negotiate)[ \t]+"""
        r"(?P<secret>[\w.~+/=-]{4,})"
    ),
    _Rule(r"(?i)\b(?:bearer[ \t]+|authorization:[ \t]*)(?P<secret>[\w.~+/=-]{16,})", _unless_word),
    _Rule(r"(?i)\b(?:set-)?cookie:[ \t]*[\w.-]+=(?P<secret>[^\n\"'`]{8,})", _unless_placeholder),
    _Rule(r"(?i)\bwandb[\w .:'-]*(?:login|key)[\w ()=:'`\"-]*?\b(?P<secret>[0-9a-f]{40})\b"),
    _Rule(r"\bcurl\b[^\n]*? (?:-u ?|--user[ =])[\"']?[^\s:]+:(?P<secret>[^\s\"'`]+)", _unless_placeholder),
    _Rule(rf"\b(?:sshpass|(?:docker|podman|registry) login\b[^\n]*?) -p ?{_VALUE}", _unless_placeholder),
    _Rule(rf"\b(?:mysql\w*\b[^\n]*? -p|redis-cli\b[^\n]*? -a ){_VALUE}", _unless_placeholder),
    _Rule(rf"\becho (?:-n )?{_VALUE} *\|[^\n|]*(?:--password-stdin|--with-token|sudo -S)", _unless_placeholder),
    _Rule(r"""(?:[aA]uth=?|\.login)\( *["'][^"'\n]+["'], *["'](?P<secret>[^"'\n]+)["']""", _unless_placeholder),
    # Docker's and Kaggle's credential files
    _Rule(r"""(?:"auth"|"username": ?"[^"\n]*",\s*"key"): ?"(?P<secret>[A-Za-z0-9+/=]{16,})\""""),
    _Rule(rf"(?i)<{_NAME}(?P<sign>>)(?P<secret>[^<\s]+)</", _assigned),
    # A name and its value side by side: Kubernetes, ECS, Dockerfiles, csh and `setdefault`
    _Rule(rf"""(?i)\bname"?: *["']?{_NAME}["']?,?\s+"?value(?P<sign>"?: *){_VALUE}""", _assigned),
    _Rule(
        rf"""(?i)(?:(?-i:\bENV |\bsetenv )|(?:setdefault|[tu]env)\(["']){_NAME}(?P<sign> +|["'], *){_VALUE}""",
        _assigned,
    ),
    _Rule(rf"\bmachine \S+\s+login \S+\s+password {_VALUE}", _unless_placeholder),
    _Rule(rf"(?i)(?:^|\s)--(?:[\w-]*[_-])?pass(?:word|wd|phrase)?[ \t]+{_VALUE}", _unless_placeholder),
    _Rule(rf"(?i)(?:(?:^|\s)--|configure set ){_NAME}(?P<sign>[ \t]+|', '){_VALUE}", _assigned),
    _Rule(rf"""(?i){_NAME}(?P<sign>(?:\\?["']\]?)?[ \t]*(?:=>|:=|[=:])[ \t]*| \.{{4,}} ){_VALUE}""", _assigned),
    _Rule(
        r"(?i)\b(?:pass(?:word|wd|phrase)|pw)(?: for \S+(?: \S+)??)?(?: is| was| to| is now)?:?[ \t]+`?" + _VALUE,
        _unless_word,
    ),
    _Rule(
        r"(?i)\b(?:token|secret|api key|access key)(?: is| was)?:?[ \t]+[`\"']?(?P<secret>[\w+=-]{20,})", _unless_word
    ),
    _Rule(r"(?im)\bpass(?:word|phrase) is:? (?P<secret>[a-z]{6,})(?:[.,]? *\r?$|, | and )", _unless_verdict),
    # An AWS secret key, or a line of a private key, with nothing beside it to say so.
    _Rule(
        r"""(?m)(?:^|[\s"'`,=:])(?P<secret>[A-Za-z0-9+/]{40}(?:[A-Za-z0-9+/]{24}(?:[A-Za-z0-9+/]{6})?)?)(?:$"""
        r"""|[ \r"'`,])""",
        _if_random,
    ),
)


def redact(text: str) -> str:
    """Replace each secret by `[redacted]`. The number of lines stays, and a second call changes nothing."""
    original = data = text.encode(errors="surrogatepass").replace(REDACTED.encode(), _MARK)
    # Taking one secret out can uncover the next.
    for _ in range(8):
        before = data
        for number in sorted(_rule_set().Match(data) or ()):
            data = _apply(number, data)
        if data == before:
            break
    return text if data == original else data.replace(_MARK, REDACTED.encode()).decode(errors="surrogatepass")


def _apply(number: int, data: bytes) -> bytes:
    pattern, pieces, copied, position = _compiled(number), [], 0, 0
    groups = {name.decode(): group for name, group in pattern.groupindex.items()}
    secret = groups["secret"]
    while match := pattern.search(data, position):
        start, end = match.span(secret)
        # A bare value ends where the next assignment starts, as in `token=None,password=...`.
        if end - start < 512 and b"=" in data[start:end] and (following := _NEXT_ASSIGNMENT.match(data, start, end)):
            match = pattern.search(data, match.start(), following.start(1)) or match
            start, end = match.span(secret)
        replacement = _RULES[number].replacement(_Groups(match, groups))
        if replacement != data[start:end]:
            pieces += [data[copied:start], replacement]
            copied = end
        position = max(end, position + 1)
    return b"".join([*pieces, data[copied:]])


class _Groups:
    """A match over bytes, whose groups go by ordinary names."""

    def __init__(self, match: Any, groups: dict[str, int]) -> None:
        self._match, self._groups = match, groups
        self.string, self.start, self.end = match.string, match.start, match.end

    def __getitem__(self, name: str) -> bytes:
        start, end = self._match.span(self._groups[name])
        return bytes(self.string[start:end])


@cache
def _compiled(number: int) -> Any:
    return re2.compile(_RULES[number].pattern.encode(), _BYTES)


@cache
def _rule_set() -> Any:
    """Tells in one pass which rules apply; for most text that is none."""
    rules = re2.Set.SearchSet(_BYTES)
    for rule in _RULES:
        rules.Add(rule.pattern.encode())
    rules.Compile()
    return rules
