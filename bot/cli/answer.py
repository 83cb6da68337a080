"""A Diagnosis for the terminal, and as JSON."""

import re
import sys
from collections.abc import Iterator
from typing import Any

from rich.console import Console
from rich.text import Text

from retrieval.diagnosis import Answer, Diagnosis, Match
from retrieval.evidence import Failure

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_FENCE = re.compile(r"\n?```[\w+-]*\n(.*?)\n? *```", re.DOTALL)


def answer_json(diagnosis: Diagnosis, *, explain: bool = False) -> dict[str, Any]:
    main, *others = diagnosis.answers
    fixes = [match for answer in others if answer.verdict == "fix" for match in answer.matches]
    matches = {match.entry.id: match for match in (*main.matches, *fixes)} if main.matches else {}
    return {
        "verdict": main.verdict,
        "problem": diagnosis.problem,
        "failure": _failure_json(next((answer.failure for answer in diagnosis.answers if answer.failure), None)),
        "matches": [_match_json(match, explain) for match in matches.values()],
        "checklist": [{"item": n.item, "command": n.command, "value": n.value} for n in diagnosis.checklist],
        "notes": list(diagnosis.notes),
        "platform": diagnosis.platform,
        "stall": vars(diagnosis.stall) if diagnosis.stall else None,
        "others": [
            {
                "verdict": answer.verdict,
                "failure": _failure_json(answer.failure),
                "matches": [_match_json(match, explain) for match in answer.matches],
            }
            for answer in others
        ],
    }


def print_answer(diagnosis: Diagnosis, *, explain: bool = False) -> None:
    console = Console(soft_wrap=True)
    for text, style in _lines(diagnosis, explain):
        console.print(Text(inert(text), style))


def inert(text: str) -> str:
    """Without what a terminal would obey, or could not show."""
    encoding = sys.stdout.encoding or "utf-8"
    return _CONTROL.sub("", text).encode(encoding, errors="replace").decode(encoding)


def _failure_json(failure: Failure | None) -> dict[str, Any] | None:
    if failure is None:
        return None
    return {"file": failure.file, "line": failure.line, "rank": failure.rank, "text": failure.text} | {
        name: getattr(failure, name)
        for name in ("frame", "ranks_alike", "ranks_in_fallout", "advice", "fallout_only", "hardware_fault")
    }


def _match_json(match: Match, explain: bool) -> dict[str, Any]:
    entry = match.entry
    evidence = {"confidence": round(match.confidence, 3), "reasons": list(match.reasons)} if explain else {}
    shown = {"id": entry.id, "title": entry.title, "source": entry.source, "text": entry.text}
    return {**shown, "harmless": entry.harmless, **evidence}


def _lines(diagnosis: Diagnosis, explain: bool) -> Iterator[tuple[str, str]]:
    for position, answer in enumerate(diagnosis.answers):
        if position:
            yield "", ""
        yield _headline(answer, diagnosis)
        yield from _evidence(answer, diagnosis)
        yield from _matches(answer, explain)
    if diagnosis.platform_choices:
        names = " or ".join(choice.name for choice in diagnosis.platform_choices)
        yield f"\nThe platform decides this. If it is {names}, say so in the message.", "bold"
    if diagnosis.main.verdict == "none" and diagnosis.diagnostics and diagnosis.checklist:
        yield "\nTo narrow it down:", "bold"
        yield from ((f"- {_unfenced(step)}", "") for step in diagnosis.diagnostics)
    yield from _checklist(diagnosis)
    yield from ((f"Note: {note}", "yellow") for note in diagnosis.notes)
    if explain:
        yield f"\nRead as: {'a problem or a request for help' if diagnosis.problem else 'no problem'}", "cyan"
        yield f"Platform: {diagnosis.platform or 'not shown'}", "cyan"
        if diagnosis.problem and not diagnosis.main.matches:
            yield "No entry that applies to this platform and these versions came close enough.", "cyan"


def _headline(answer: Answer, diagnosis: Diagnosis) -> tuple[str, str]:
    if answer.verdict == "fix":
        entry = answer.matches[0].entry
        label = "Harmless" if entry.harmless else "Known fix" if entry.kind == "issue" else "From the guides"
        return f"{label}: {entry.title}", "bold green"
    if answer.verdict == "maybe":
        return "Possibly related:", "bold yellow"
    if answer.failure:
        return "No documented fix. This is what failed:", "bold"
    if diagnosis.stall:
        return "No documented fix. The log stops in mid-run, with no error:", "bold"
    if diagnosis.problem:
        return "Not in the guides.", "bold"
    return "No problem found. Give an error, a description of what goes wrong, or a log of a failed run.", "bold"


def _evidence(answer: Answer, diagnosis: Diagnosis) -> Iterator[tuple[str, str]]:
    if failure := answer.failure:
        yield f"| {failure.text}", "red"
        yield " · ".join(filter(None, [*_whereabouts(failure), diagnosis.platform])), "dim"
        if failure.fallout_only:
            yield "This is a consequence. The cause is in the log of the rank that stopped first.", ""
        if failure.hardware_fault:
            yield "This looks like a hardware fault. Tell whoever runs the machine.", ""
        if failure.advice and answer.verdict != "fix":
            yield f"The log itself says: {failure.advice}", ""
    elif answer.quote:
        yield f"| {answer.quote}", "yellow"
    elif stall := diagnosis.stall:
        yield f"| {stall.last_progress}", "yellow"
        yield f"last progress · {stall.file or 'the text'} line {stall.line}", "dim"


def _whereabouts(failure: Failure) -> Iterator[str | None]:
    if failure.rank is not None:
        yield f"rank {failure.rank}{f' of {failure.world_size}' if failure.world_size else ''} failed first"
    yield f"{failure.file or ''} line {failure.line}".strip()
    yield failure.frame
    if failure.ranks_alike > 1:
        yield f"{failure.ranks_alike} ranks failed this way"
    if failure.ranks_in_fallout:
        yield f"{failure.ranks_in_fallout} more only lost their peer"


def _matches(answer: Answer, explain: bool) -> Iterator[tuple[str, str]]:
    for number, match in enumerate(answer.matches, 1):
        entry = match.entry
        if answer.verdict == "fix":
            yield f"\n{_unfenced(entry.text)}", ""
        else:
            yield f"\n{number}. {entry.title}", "bold"
            yield _unfenced(entry.steps[0].text if entry.steps else entry.text), ""
        if entry.source:
            yield f"Source: {entry.source}", "dim"
        if explain:
            yield f"Evidence for {entry.id} (confidence {match.confidence:.2f}):", "cyan"
            yield from ((f"- {reason}", "cyan") for reason in match.reasons)


def _checklist(diagnosis: Diagnosis) -> Iterator[tuple[str, str]]:
    if diagnosis.checklist:
        yield f"\nFor support{' (a suggested list)' if diagnosis.checklist_suggested else ''}:", "bold"
    for need in diagnosis.checklist:
        if need.value:
            yield f"[x] {need.item}: {need.value}", "green"
        else:
            yield f"[ ] {need.item}{f': {need.command}' if need.command else ''}", ""


def _unfenced(markup: str) -> str:
    return _FENCE.sub(lambda block: "".join(f"\n    {line}" for line in block[1].split("\n")), markup)
