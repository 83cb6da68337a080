"""Find the entries that have no heading: table rows, folds, bullets, bold lines and question-and-answer pairs."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from index.extract import cues
from index.extract.outline import Section, clean_title, label_of, roles_in
from index.extract.tables import rows_as_sections
from index.formats.tree import Block, Blocks, Box, Code, Heading, Items, Paragraph, Table, bare, words_of

_STEP = re.compile(
    r"(?:step|option|method|approach|case|solution|fix|example|cause|alternative) ?#?(?:\d+|[A-D])\b", re.I
)
_PLATFORM = re.compile(
    r"(?:(?:on|for|using|with|in) )?(?:(?:linux|mac ?os(?: x)?|mac|os ?x|windows|ubuntu|debian|pip|conda|npm|yarn|"
    r"pnpm|bash|powershell|before|after|and|or|users)[ /,:]*)+",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r" *(?::|[-–—]{1,2}|->|=>|→) +|\n")


def is_part_of_an_answer(title: str) -> bool:
    """Whether a title such as "Option 2" or "On Windows" makes sense only under its parent."""
    return bool(_STEP.match(title) or _PLATFORM.fullmatch(title))


def split_inner(section: Section, *, in_guide: bool) -> tuple[list[Block], list[Section]]:
    """A section's own blocks, and the entries laid out among them. `in_guide`: a title above promises entries."""
    collects = cues.is_collection(section.title)
    is_one = section.sure or cues.is_specific(section.title)
    own, inner = _split_at_openers(section.blocks, in_guide=in_guide, collects=collects, is_one=is_one)
    folds = _entry_folds(own, in_guide=in_guide, collects=collects, is_one=is_one)
    kept: list[Block] = []
    contained: list[Section] = []
    answering = False
    for block in own:
        found: list[Section] = []
        if label := label_of(block):
            answering = label[0] in ("cause", "fix", "symptom")
        elif isinstance(block, Table):
            found = rows_as_sections(block, in_guide=in_guide and not is_one)
        elif isinstance(block, Box) and id(block) in folds:
            found = [_fold_as_section(block)]
        elif isinstance(block, Items) and not (is_one or answering):
            found = _items_as_sections(block, in_guide=in_guide, collects=collects and not _announces_parts(kept))
        contained += found
        if not found:
            kept.append(block)
    return kept, contained + inner


def _announces_parts(before: Sequence[Block]) -> bool:
    """Whether the list that comes next holds the causes or the steps of one problem."""
    last = before[-1] if before else None
    if not isinstance(last, Paragraph):
        return isinstance(last, Code)
    return last.text.endswith(":") and not re.search(r"issues|problems|errors|limitations|bugs|questions", last.text)


def _entry_folds(blocks: Sequence[Block], *, in_guide: bool, collects: bool, is_one: bool) -> set[int]:
    boxes = [block for block in blocks if isinstance(block, Box) and block.blocks]
    boxes = [box for box in boxes if not is_part_of_an_answer(box.title)]
    if is_one:
        return set()
    chosen = {
        id(box)
        for box in boxes
        if (cues.is_question(box.title) and (in_guide or box.kind == "fold"))
        or (in_guide and cues.is_specific(box.title) and (box.kind == "fold" or collects))
        or "fix" in roles_in(box.blocks)
    }
    folds = [box for box in boxes if box.kind == "fold"]
    if in_guide and len(folds) > 1 and (2 * len(chosen) >= len(folds) or (collects and 2 * len(folds) >= len(blocks))):
        chosen.update(map(id, folds))
    return chosen


def _fold_as_section(box: Box) -> Section:
    blocks = [Paragraph(block.text, block.text) if isinstance(block, Heading) else block for block in box.blocks]
    return Section(
        clean_title(box.title), box.anchor, [*_quoted_in(box.title), *blocks], sure=not cues.is_collection(box.title)
    )


def _quoted_in(title: str) -> list[Block]:
    """A title loses its backticks, so one that quotes something is kept as the symptom too."""
    return [Paragraph(f"Symptom: {title}"), Paragraph("Details:")] if "`" in title else []


def _items_as_sections(items: Items, *, in_guide: bool, collects: bool) -> list[Section]:
    heads = [item[0] for item in items.items if isinstance(item[0], Paragraph)]
    if len(heads) < len(items.items) or 2 * sum(head.linked > 0.6 for head in heads) > len(heads):
        return []
    sections = [_headed(head, item[1:]) for head, item in zip(heads, items.items, strict=True)]
    whole = [section for section in sections if section]
    count = len(sections)
    if 2 * sum(cues.is_instruction(bare(head.text)) and not cues.is_problem(head.lead) for head in heads) > count:
        return []
    asked = sum(cues.is_question(section.title) or "fix" in roles_in(section.blocks) for section in whole)
    specific = sum(cues.is_specific(section.title) for section in whole)
    if (2 * asked > count and (in_guide or count > 2)) or (
        in_guide and 2 * specific > count and (count > 1 or collects)
    ):
        return whole
    if not collects:
        return []
    told = [
        section or _told(head, item[1:])
        for section, head, item in zip(sections, heads, items.items, strict=True)
        if section or len(words_of(item).split()) >= 8
    ]
    troubled = sum(cues.is_problem(words_of(section.blocks)) or cues.is_problem(section.title) for section in told)
    return told if 2 * troubled >= count else []


def _headed(head: Paragraph, rest: Blocks) -> Section | None:
    """An entry from a paragraph that starts with its own title, if an answer follows."""
    title = _own_title(head) or (head.text if rest and len(head.text) < 200 and first_is_all(head.text) else "")
    if not title:
        return None
    after = head.text[len(title) :].lstrip(" .")
    separator = _SEPARATOR.match(after)
    after = after[separator.end() :] if separator else after
    if after[:1].islower() and not separator and not title.endswith((":", "?", ".")):
        return _told(head, rest) if rest or cues.advises(bare(head.text)) else None
    body: list[Block] = [replace(head, text=after, lead="")] if any(map(str.isalnum, after)) else []
    if not body and not rest:
        return None
    return Section(clean_title(title), head.anchor, [*_quoted_in(title), *body, *rest], sure=True)


def first_is_all(text: str) -> bool:
    return cues.first_sentence(bare(text)) == bare(text)


def _own_title(head: Paragraph) -> str:
    if head.lead:
        return head.lead
    sentence = cues.first_sentence(head.text.replace("\n", " "))
    if sentence.endswith("?"):
        return head.text[: len(sentence)]
    quoted = re.match(r"(?:`[^`]+`|\"[^\"]+\"|“[^”]+”)(?=:| [-–—=→]|\n|$)", head.text)
    named = re.match(r"[^`.\n]{6,90}?(?=: | [-–—] | -> | → )", head.text)
    return quoted[0] if quoted else named[0] if named and cues.is_problem(named[0]) else ""


def _told(head: Paragraph, rest: Sequence[Block]) -> Section:
    """An entry that is told in prose: its first sentence has to serve as its title."""
    return Section(clean_title(cues.first_sentence(bare(head.text))), head.anchor, [head, *rest], sure=True)


def _split_at_openers(
    blocks: Sequence[Block], *, in_guide: bool, collects: bool, is_one: bool
) -> tuple[list[Block], list[Section]]:
    starts = _openers(blocks, in_guide=in_guide, collects=collects, is_one=is_one)
    sections = []
    for start, end in zip(starts, [*starts[1:], len(blocks)], strict=False):
        head, rest = blocks[start], tuple(blocks[start + 1 : end])
        if isinstance(head, Code):
            sections.append(Section(clean_title(head.text.strip().split("\n")[-1]), "", [head, *rest], sure=True))
        elif isinstance(head, Paragraph) and label_of(head):
            sections.append(_labelled(head, rest))
        elif isinstance(head, Paragraph):
            section = None if cues.meets_problem(head.text) and not head.lead else _headed(head, rest)
            section = section or _told(head, rest)
            sections.append(replace(section, sure=not cues.is_collection(section.title)))
    return list(blocks[: starts[0]] if starts else blocks), sections


def _labelled(head: Paragraph, rest: Blocks) -> Section:
    role, label, text = label_of(head) or ("symptom", "", "")
    if label.lower() == "error" and text:
        text = head.text if not head.lead else text
    if head.lead.rstrip(":. ") != label and head.lead and text:  # the whole title is bold, and prose may follow it
        return _headed(head, rest) or _told(head, rest)
    if not text and rest:
        first = rest[0]
        text = first.text.strip().split("\n")[-1] if isinstance(first, Code) else words_of([first])
        rest = rest[1:] if role == "question" else rest
    if role == "question":
        title = text if "fix" in roles_in(rest) else cues.first_sentence(bare(text))
        unasked = bare(text)[len(bare(title)) :].strip()
        blocks = [*_quoted_in(title), *([Paragraph(unasked)] if unasked else []), *rest]
        return Section(clean_title(title), head.anchor, blocks, sure=True)
    return Section(clean_title(cues.first_sentence(bare(text))), head.anchor, [head, *rest], sure=True)


def _openers(blocks: Sequence[Block], *, in_guide: bool, collects: bool, is_one: bool) -> list[int]:
    """The places where an entry starts in a run of blocks. A run keeps to one style, so the surest style wins."""
    labels = {index: label for index, block in enumerate(blocks) if (label := label_of(block))}
    if asked := [index for index, label in labels.items() if label[0] == "question"]:
        return asked if len(asked) > 1 or not is_one else []
    prose = {index: block for index, block in enumerate(blocks) if isinstance(block, Paragraph) and index not in labels}
    prose = {index: block for index, block in prose.items() if block.linked < 0.9}
    bolds = {
        index: block.lead
        for index, block in prose.items()
        if block.lead and not is_part_of_an_answer(block.lead) and (index + 1 < len(blocks) or block.lead != block.text)
    }
    if not is_one and (starts := _bold_openers(blocks, bolds, in_guide=in_guide, collects=collects)):
        return starts
    symptoms = [
        (index, label[1].lower().rstrip("0123456789# ")) for index, label in labels.items() if label[0] == "symptom"
    ]
    if symptoms:
        starts = [index for index, name in symptoms if name == symptoms[0][1]]
        answers = Counter(label[0] for label in labels.values())
        if len(starts) > 1 and max(answers["fix"], answers["cause"]) > 1:
            return starts
    if is_one or not in_guide or {"cause", "fix"} & {label[0] for label in labels.values()}:
        return []
    lone = [index for index, block in prose.items() if block.text.endswith("?") and len(block.text) < 200]
    if len(lone := [index for index in lone if index + 1 < len(blocks) and index + 1 not in lone]) > 1:
        return lone
    if not collects:
        return []
    met = [index for index, block in prose.items() if cues.meets_problem(bare(block.text))]
    errors = [
        index for index, block in enumerate(blocks[:-1]) if isinstance(block, Code) and cues.reports_failure(block.text)
    ]
    if len(errors) > 1 and errors[0] == 0:
        return errors
    return met if len(met) > 1 and re.search(r"(?i)^trouble\w*$|common|known|faq", "troubleshooting") else []


def _bold_openers(blocks: Sequence[Block], bolds: dict[int, str], *, in_guide: bool, collects: bool) -> list[int]:
    def stands_alone(index: int) -> bool:
        block = blocks[index]
        return (isinstance(block, Paragraph) and block.text.split("\n")[0].rstrip(":.") == block.lead.rstrip(":.")) or (
            isinstance(block, Paragraph) and block.text.rstrip(":.") == block.lead.rstrip(":.")
        )

    alone = [index for index in bolds if stands_alone(index)]
    specific = [index for index, lead in bolds.items() if cues.is_specific(lead) and len(lead) > 8]
    asked = [index for index in specific if cues.is_question(bolds[index])]
    labelled = (
        [index for index in alone if (label := label_of(blocks[index + 1])) and label[0] != "note"]
        if alone and alone[-1] + 1 < len(blocks)
        else []
    )
    if not in_guide:
        return sorted({*(asked if len(asked) > 1 else ()), *labelled})
    if len(specific) + len(labelled) < (1 if collects else 2) and not (collects and len(alone) > 1):
        return []
    others = [index for index in alone if not bolds[index].endswith(":") and not cues.is_instruction(bolds[index])]
    return sorted({*specific, *labelled, *others})
