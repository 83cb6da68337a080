"""Decide which sections of a guide are entries."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from index.extract import cues
from index.extract.checklist import is_checklist
from index.extract.layouts import is_part_of_an_answer, split_inner
from index.extract.outline import Section, bold, roles_in
from index.extract.signatures import signatures_in
from index.formats.tree import Block, Code, Paragraph, Table, walk, words_of


@dataclass(frozen=True)
class Found:
    title: str
    anchor: str
    blocks: tuple[Block, ...]
    parent: str
    """The title of the section that holds it."""


def find_entries(root: Section, *, named_as_guide: bool) -> list[Found]:
    """`named_as_guide`: the file's own name, or its folder's, promises entries."""
    in_guide = named_as_guide or cues.is_collection(root.title) or _reads_as_guide(root)
    return list(_find(root, Section(""), in_guide=in_guide, is_top=True))


def _reads_as_guide(section: Section) -> bool:
    leaves = [leaf for leaf in _leaves(section) if not cues.is_boilerplate(leaf.title)]
    telling = sum(cues.is_specific(leaf.title) or "fix" in roles_in(leaf.blocks) for leaf in leaves)
    return telling >= 2 and telling >= 0.4 * len(leaves)


def _leaves(section: Section) -> Iterator[Section]:
    for child in section.children:
        yield from _leaves(child) if child.children else (child,)


def _find(section: Section, parent: Section, *, in_guide: bool, is_top: bool) -> Iterator[Found]:
    section = replace(_merged_with_only_child(section), anchor=section.anchor or parent.anchor)
    in_guide = in_guide or cues.is_collection(section.title) or (not is_top and _reads_as_guide(section))
    if is_checklist(section):
        yield Found(section.title, section.anchor, tuple(_flattened(section)), parent.title)
        return
    own, inner = split_inner(section, in_guide=in_guide)
    children = [*inner, *section.children]
    parts = [child for child in section.children if _belongs_to(child, section)]
    if len(parts) < len(section.children):
        parts = [child for child in parts if is_part_of_an_answer(child.title)]
    blocks = [*own, *(block for part in parts for block in (bold(part.title), *_flattened(part)))]
    separate = [child for child in children if not any(child is part for part in parts)]
    is_page = is_top and len(section.children) == 1 and not section.sure
    if not (is_page and not own) and _is_entry(
        section, blocks, in_guide=in_guide, has_others=bool(separate), is_top=is_top
    ):
        yield Found(section.title, section.anchor, tuple(blocks), parent.title)
    elif parts:
        separate = children
    for child in separate:
        yield from _find(child, section, in_guide=in_guide, is_top=is_page)


def _merged_with_only_child(section: Section) -> Section:
    """A heading with nothing under it but one short heading, as in "Workers" and "Import error", is one entry."""
    if section.blocks or len(section.children) != 1 or not section.anchor or cues.is_collection(section.title):
        return section
    child = section.children[0]
    if child.children or len(child.title.split()) > 3 or cues.is_collection(child.title):
        return section
    return replace(child, title=f"{section.title}: {child.title}")


def _belongs_to(child: Section, parent: Section) -> bool:
    if is_part_of_an_answer(child.title):
        return not (cues.is_collection(parent.title) and (child.children or not parent.blocks))
    if child.sure or cues.is_specific(child.title) or cues.is_collection(child.title) or child.children:
        return False
    if not (parent.sure or cues.is_specific(parent.title)) or "symptom" in roles_in(child.blocks):
        return False
    return len(parent.children) <= 3 or all(cues.is_instruction(each.title) for each in parent.children)


def _flattened(section: Section) -> Iterator[Block]:
    yield from section.blocks
    for child in section.children:
        yield bold(child.title)
        yield from _flattened(child)


def _is_entry(section: Section, blocks: list[Block], *, in_guide: bool, has_others: bool, is_top: bool) -> bool:
    title, roles = section.title, roles_in(blocks)
    if not any(map(str.isalnum, title)) or not words_of(blocks):
        return False
    if section.sure:
        return not has_others or bool(roles & {"cause", "fix"}) or cues.advises(words_of(blocks))
    if cues.is_boilerplate(title) or (_is_link_list(blocks) and not cues.is_specific(title)):
        return False
    if "fix" in roles and (in_guide or roles & {"symptom", "cause"} or cues.is_problem(title)):
        return True
    text = words_of(blocks)
    has_code = any(isinstance(block, Code) for block in walk(blocks))
    helps = has_code or cues.advises(text)
    if has_others or is_top:
        if cues.is_specific(title):
            return helps and (in_guide or not has_others) and (len(text) > 150 or not has_others)
        return in_guide and helps and bool(signatures_in("", blocks)) and not (is_top and has_others)
    if in_guide:
        is_reference = all(isinstance(block, Table) for block in blocks)
        return cues.is_specific(title) or (not is_reference and (helps or len(text.split()) >= 8))
    if cues.is_question(title):
        return True
    quotes_error = any(cues.meets_problem(words_of([block])) for block in blocks) and bool(signatures_in("", blocks))
    return cues.advises(text) and (
        quotes_error or (cues.is_problem(title) and cues.is_problem(text) and cues.explains(text))
    )


def _is_link_list(blocks: list[Block]) -> bool:
    inner = [block for block in walk(blocks) if isinstance(block, Paragraph | Code)]
    links = sum(isinstance(block, Paragraph) and block.linked > 0.3 for block in inner)
    only_links = all(isinstance(block, Paragraph) and block.linked > 0.8 for block in inner)
    return only_links or (
        links >= 2
        and links >= len(inner) - 1
        and not any(isinstance(b, Code) for b in inner)
        and not cues.advises(words_of(blocks))
    )
