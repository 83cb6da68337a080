"""How far a job got: its steps, its restarts and its end."""

import re
from dataclasses import dataclass, field

from retrieval.failure.prefixes import Line
from retrieval.failure.wording import Tags

_STEP = re.compile(r"(?i)(?:step|iter(?:ation)?|batch|update)s?[\"':=#\[ ]++(\d{1,12})(?: ?(?:/|of) *+(\d{1,12}))?")
_FRACTION = re.compile(r"(?<![\d/])(\d{1,12})/(\d{1,12})(?![\d/])")
_NUMBER = re.compile(r"\d[\d.]*+")
_PLANNED = re.compile(r"(?i)(?:total|max|train(?:ing)?)[ _.-](?:optimization )?(?:steps|iters)[\"':=. ]++(\d{1,12})\b")
_MOST_SPEAKERS = 20_000

Speaker = tuple[str, ...] | int


@dataclass
class Course:
    steps: int = 0
    """How often the step changed among the lines that were read."""
    last: Line | None = None
    last_by: dict[Speaker, Line] = field(default_factory=dict)
    remarks: dict[tuple[str, ...], int] = field(default_factory=dict)
    """For each process, how many ordinary log lines it wrote."""
    finished_at: int = 0
    restarted_at: int = 0
    final_line: Line | None = None
    _step: str = ""
    _total: str = ""
    _planned: str = ""

    def observe(self, line: Line, tags: Tags) -> bool:
        """Take a line that is no error; true if it shows the job advancing."""
        if "finished" in tags and "trouble" not in tags:
            self.finished_at = line.number
        if "restart" in tags:
            self.restarted_at = line.number
        if "plan" in tags and (planned := _PLANNED.search(line.text)):
            self._planned = planned[1]
        if len(self.remarks) + len(self.last_by) > _MOST_SPEAKERS:
            self.remarks.clear()
            self.last_by.clear()
        if line.level == "info" and tags.isdisjoint({"trouble", "cleanup", "finished"}):
            self.remarks[line.labels] = self.remarks.get(line.labels, 0) + 1
        if "progress" not in tags or line.level not in (None, "info"):
            return False
        if not tags.isdisjoint({"setting", "cleanup", "code"}) or ("trouble" in tags and "metric" not in tags):
            return False
        self._advance(line)
        return True

    def _advance(self, line: Line) -> None:
        if counted := _STEP.search(line.text) or _FRACTION.search(line.text):
            step, self._total = counted[1], counted[2] or self._planned
        else:
            step, self._total = "".join(_NUMBER.findall(line.text)[:2]), ""
        self.steps += step != self._step
        self._step = step
        self.last = self.last_by[line.labels] = line
        if line.rank is not None:
            self.last_by[line.rank] = line

    @property
    def finished(self) -> bool:
        if self.last is None:
            return self.finished_at > 0
        return self.finished_at >= self.last.number or self._step == self._total
