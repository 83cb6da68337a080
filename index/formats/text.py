"""Read plain text: typed by hand, saved from a web page, or markup under another name."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from index.formats.collapsed import restore_lines
from index.formats.labels import column_of, role_of, split_label
from index.formats.prose import BULLET, add_chunk, chunks, is_code, read_prose
from index.formats.tree import Block, Document, Heading, Paragraph

_RULE = re.compile(r" {0,8}([-=~^*#_+])\1{2,}")
_PERMALINK = re.compile(r"(?<![ #])(?:#|¶|⚓︎?|\uf0c1)$| ¶$")
_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,3}){1,3})\.? +\S")
_BANNER = re.compile(r"(={2,6}|-{2,}|\*{2,3}) ?(\w.*?) ?\1|\[(\w[^\]]*)\]|(={1,5}) (\w.*)")
_MARKED, _CAPITALS, _GUESSED = 3, 4, 8


@dataclass(frozen=True)
class _Chunk:
    number: int
    lines: list[str]
    level: int = 0
    """Above 0 for a line that is marked as a heading."""


def read_text(text: str, base: str = "") -> Document:
    text = restore_lines(text)
    if re.search(r"(?m)^ *\.\. (?:[\w-]+::|_[\w-]+:$)", text):
        from index.formats.rst import read_rst

        return read_rst(text, base)
    if re.search(r"(?m)^#{2,4} \w.*[^#]$", text) or (re.match(r"\s*# \w", text) and re.search(r"```|\*\*|\n\|", text)):
        from index.formats.markdown import read_markdown

        return read_markdown(text, base)
    return Document(tuple(_blocks(list(_chunks(text)))))


def _chunks(text: str) -> Iterator[_Chunk]:
    """Runs of lines, with each marked heading and each fenced block a run of its own."""
    lines = text.split("\n")
    styles: list[str] = []
    fenced = False
    for number, run in chunks(lines):
        start = 0
        for index, line in enumerate(run):
            fenced ^= line.lstrip().startswith("```")
            following = run[index + 1] if index + 1 < len(run) else ""
            title, style = ("", "") if fenced else _marked_heading(line, following, alone=index == start)
            if title or (_RULE.fullmatch(line) and not fenced):
                if run[start:index]:
                    yield _Chunk(number + start, run[start:index])
                start = index + 1
            if title:
                styles += [style] * (style not in styles)
                level = _CAPITALS if style == "capitals" else min(styles.index(style) + 1, _MARKED)
                yield _Chunk(number + index, [title], _MARKED if style == "permalink" else level)
        if run[start:]:
            yield _Chunk(number + start, run[start:])


def _marked_heading(line: str, following: str, *, alone: bool) -> tuple[str, str]:
    """The title and the manner of its marking, if the line is a heading."""
    words = line.strip()
    if len(words) > 200 or _RULE.fullmatch(line):
        return "", ""
    if (rule := _RULE.fullmatch(following)) and (alone or abs(len(following.strip()) - len(words)) < 4):
        if not words.endswith(".") or abs(len(following.strip()) - len(words)) < 4:
            return words, rule[1]
    if not alone:
        return "", ""
    if (mark := _PERMALINK.search(words)) and not following and not is_code([words]):
        return words[: mark.start()], "permalink"
    if (numbered := _NUMBERED.match(words)) and not words.endswith((".", ",")) and not following.lstrip()[:1].islower():
        return words, f"numbered {numbered[1].count('.')}"
    if (banner := _BANNER.fullmatch(words)) and not (banner[3] and following and "=" in following):
        return banner[2] or banner[3] or banner[5], banner[1] or banner[4] or "["
    if re.fullmatch(r"[A-Z][A-Z &/'-]{2,60}", words) and not role_of(words) and len(line) - len(words) < 2:
        return words, "capitals"
    return "", ""


def _blocks(runs: Sequence[_Chunk]) -> list[Block]:
    blocks: list[Block] = []
    is_saved_page = sum(len(run.lines) == 1 and len(run.lines[0]) > 130 for run in runs) > 2
    has_marked = sum(run.level > 0 for run in runs)
    in_table = False
    fence: list[str] = []
    for index, run in enumerate(runs):
        line, anchor = run.lines[0].strip(), f"L{run.number}"
        following = runs[index + 1] if index + 1 < len(runs) else None
        if fence or any(each.lstrip().startswith("```") for each in run.lines):
            fence += [*run.lines, ""]
            if sum(each.lstrip().startswith("```") for each in fence) % 2 == 0 or following is None:
                blocks += read_prose("\n".join(fence))
                fence = []
        elif run.level:
            blocks.append(Heading(run.level, line, anchor))
            in_table = False
        elif _is_column_name(run) and following and _is_column_name(following) and column_of(line) == "symptom":
            in_table = True  # a table that was saved one cell to a line
        elif in_table and _is_column_name(run) and isinstance(blocks[-1] if blocks else None, Heading | None):
            continue
        elif _is_title(line, blocks, run, following, in_table=in_table, cautious=has_marked > 3 and not in_table):
            blocks.append(Heading(_guessed_level(index, line, following), line, anchor))
            if run.lines[1:]:
                add_chunk(blocks, run.lines[1:], anchor)
        elif is_saved_page and (run_in := _run_in_title(line)):
            blocks.append(Paragraph("\n".join(run.lines), run_in, anchor))
        else:
            add_chunk(blocks, run.lines, anchor)
    return blocks


def _is_column_name(run: _Chunk) -> bool:
    return len(run.lines) == 1 and not run.level and role_of(run.lines[0]) is not None and ":" not in run.lines[0]


def _guessed_level(index: int, line: str, following: _Chunk | None) -> int:
    """A title that another follows at once names the page, or a group of entries."""
    is_group = following is not None and len(following.lines) == 1 and _reads_as_title(following.lines[0].strip())
    if index == 0 and not line.endswith("?"):
        return 1
    return _GUESSED - 1 if is_group and following and not role_of(following.lines[0]) else _GUESSED


def _reads_as_title(line: str) -> bool:
    if line.endswith("?"):
        return len(line) < 200 and not re.search(r"[a-z]\. [A-Z].{80}", line)
    return len(line) < 110 and not line.endswith((".", ":", ",", ";", "\\")) and not re.search(r"[a-z]\. [A-Z]", line)


def _is_title(
    line: str, before: Sequence[Block], run: _Chunk, following: _Chunk | None, *, in_table: bool, cautious: bool
) -> bool:
    """A short line with no full stop, that nothing introduces and that prose follows."""
    body = run.lines[1:] or (following.lines if following and not following.level else [])
    last = before[-1] if before else None
    if following and following.level and not before:
        return False
    if not body or not _reads_as_title(line) or (cautious and not line.endswith("?")):
        return False
    if (label := split_label(line)) and (label[1].lower() != "error" or not label[2]):
        return False
    if isinstance(last, Paragraph) and (
        last.text.endswith(":") or ((label := split_label(last.text)) and not label[2])
    ):
        return False
    indent = len(run.lines[0]) - len(run.lines[0].lstrip())
    body_is_indented = len(body[0]) - len(body[0].lstrip()) > indent
    if mark := BULLET.match(run.lines[0]):
        return (
            bool(mark[1])
            and indent < 2
            and not BULLET.match(body[0])
            and (line.endswith("?") or not run.lines[1:])
            and line[mark.end() - indent].isupper()
            and body[0].lstrip()[0].isupper()
            and len(line) < 90
        )
    if indent > 3 and before:
        return False
    if (
        is_code([line])
        and not in_table
        and not (
            body_is_indented
            and run.lines[1:]
            and body[0].lstrip()[0].isupper()
            and not line.startswith(("Traceback", "$"))
        )
    ):
        return False
    if run.lines[1:]:
        opens = body[0].lstrip()
        return line.endswith("?") or (
            not opens[0].islower()
            and (
                body_is_indented
                or (
                    len(line) < 60 and (bool(split_label(opens)) or (run.lines[-1].endswith(".") and line[0].isupper()))
                )
            )
        )
    return in_table or not line[0].islower() or bool(split_label(body[0].strip()))


def _run_in_title(line: str) -> str:
    """Bold is lost when a page is saved, but a title in Capitals still shows where the sentence after it starts."""
    found = re.match(r"((?:[A-Z][\w-]+ ){2,6}?)(?=(?:When|You|If|This|The|While) [a-z])", line)
    return found[1].strip() if found else ""
