"""Reads Python tracebacks a line at a time."""

import re
from dataclasses import dataclass

from retrieval.failure.events import Event

_FRAME = re.compile(r'(?i)file "([^"]{1,400})", line (\d{1,9})(?:, in (\S++))?')
_LIBRARY = re.compile(
    r"(?:site|dist)-packages|/lib(?:64)?/python|\\[Ll]ib\\|^<|/bin/[\w-]++$|torchinductor_|\.pyx$|^neuronxcc/"
    r"|(?:^|/)(?:torch|deepspeed|transformers|accelerate|lightning|torch_xla|torch_neuronx|triton|jax|numpy|ray)/"
)
_NAME = re.compile(r"(?:[A-Za-z_]\w*+\.(?:<locals>\.)?)*+([A-Za-z_]\w*+)(?:\([\w.]++\))?(?=:(?!:)|$| \[\w++\]:)")
_ENDINGS = ("error", "exception", "keyboardinterrupt", "stopiteration", "systemexit", "exceptiongroup")
_EMBEDDED = re.compile(r"(?<![\w.])(?:[a-z_]\w*+\.)*+(?i:[a-z]\w{1,60}?(?:error|exception)): ")
_CONTROL_FLOW = re.compile(r"(?:\w++\.)*+(?:StopIteration|Empty|Full|GeneratorExit|CancelledError)\b")
_LOOKUP = ("KeyError", "AttributeError")


@dataclass(slots=True)
class Traceback:
    """The frames read so far."""

    last_line: int
    excused: bool = False
    ignored: bool = False
    frames: int = 0
    uncaught: bool = False
    frame: str | None = None
    ends_in_library: bool = False
    collective: bool = False
    """It passes through the code that talks to other ranks."""

    def add_frame(self, text: str) -> None:
        found = _FRAME.search(text)
        if found is None:
            return
        path, number, function = found.groups()
        if self.frames == 0:
            self.uncaught = function in ("<module>", "_run_module_as_main", "_bootstrap") and "threading" not in path
        self.frames += 1
        self.ends_in_library = bool(_LIBRARY.search(path))
        self.collective = "torch/distributed/" in path and "/checkpoint/" not in path
        if not self.ends_in_library:
            name = path.replace("\\", "/").rpartition("/")[2]
            self.frame = f"{name}:{number}"


def starts_exception(text: str, *, after_frames: bool) -> bool:
    """Any class may be raised, but away from a traceback only a name that says so is believed."""
    found = _NAME.match(text)
    if found is None:
        return False
    name, dots = found[1], found[0].count(".")
    if name.lower().endswith(_ENDINGS):
        if name.lower() in ("error", "exception") and not dots:
            return after_frames or (name == "Exception" and len(text) > 10)
        return "_" not in name.lstrip("_") and (after_frames or ":" in text or name[0].isupper())
    is_class = name.lstrip("_")[:1].isupper() and not name.isupper()
    if after_frames:
        return (is_class and (dots > 0 or not name[1:].islower())) or found[0] == "socket.timeout"
    return is_class and dots > 1 and ": " in text and not name.endswith("Warning")


def embedded_exception(text: str) -> int | None:
    """Where an exception starts in mid-line: in a sentence, or where two ranks wrote at once."""
    lowered = text.lower()
    if "error: " not in lowered and "exception: " not in lowered:
        return None
    found = _EMBEDDED.search(text)
    return found.start() if found and "_error" not in found[0].lower() else None


def says_nothing(event: Event, *, probed_in_library: bool) -> bool:
    """Whether the exception chained to `event` is the one to report."""
    text = event.line.text
    return bool(
        "wrapper" in event.tags or _CONTROL_FLOW.match(text) or (probed_in_library and text.startswith(_LOOKUP))
    )
