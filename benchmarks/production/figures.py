"""What a run reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    measured: str
    target: str = ""
    met: bool = True


def at_most(name, value, limit, unit=""):
    return Figure(name, f"{value:,.0f} {unit}".strip(), f"at most {limit:,} {unit}".strip(), value <= limit)


def all_of(name, count, total):
    return Figure(name, f"{count:,} of {total:,}", "all", count == total)


def table(figures):
    rows = [f"| {f.name} | {f.measured} | {f.target}{'' if f.met else ' (**missed**)'} |" for f in figures]
    return "\n".join(["| Figure | Measured | Target |", "|---|--:|---|", *rows])
