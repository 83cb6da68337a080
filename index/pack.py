"""Read packs from YAML."""

from importlib import resources
from typing import Any, Literal

import yaml
from pydantic import TypeAdapter, ValidationError

from index.entry import Hardware, Pack
from index.errors import SeenitError

PACK_FORMAT = 1
BUILTIN_PACKS = ("torchneuron", "torchtitan", "explorer", "ezpz", "cerebras")

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class PackError(SeenitError):
    """A pack that cannot be used as it is written."""


def builtin_pack(name: str) -> Pack:
    if name not in BUILTIN_PACKS:
        raise PackError(f"No built-in pack is called {name!r}. Set SEENIT_PACKS to none, or to any of {BUILTIN_PACKS}.")
    text = (resources.files("index") / "packs" / f"{name}.yaml").read_text(encoding="utf-8")
    return parse_pack(text, file=f"{name}.yaml", origin="builtin")


def builtin_hardware() -> dict[str, Hardware]:
    text = (resources.files("index") / "hardware.yaml").read_text(encoding="utf-8")
    return TypeAdapter(dict[str, Hardware]).validate_python(yaml.load(text, _Loader))


def parse_pack(text: str, *, file: str, origin: Literal["builtin", "team"] = "team") -> Pack:
    """Entries inherit the pack's source and hardware, and an id with no slash gets the pack's id before it."""
    try:
        data = yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        raise PackError(f"{file} is not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(data, dict) or data.pop("format", None) != PACK_FORMAT:
        raise PackError(f"{file}: field format: a pack starts with `format: {PACK_FORMAT}`.")
    try:
        pack = Pack.model_validate({**data, "origin": origin})
    except ValidationError as error:
        first = error.errors()[0]
        raise PackError(f"{file}: {_place(data, first['loc'])}: {first['msg']}") from None
    entries = tuple(
        entry.model_copy(
            update={
                "id": entry.id if "/" in entry.id else f"{pack.id}/{entry.id}",
                "source": pack.source + entry.source if entry.source[:1] in ("", "#") else entry.source,
                "source_title": entry.source_title or pack.source_title or pack.name,
                "runs_on": entry.runs_on if "runs_on" in entry.model_fields_set else pack.runs_on,
                "pack": pack.id,
                "origin": origin,
            }
        )
        for entry in pack.entries
    )
    return pack.model_copy(update={"entries": entries})


def _place(data: dict[str, Any], location: tuple[int | str, ...]) -> str:
    if location[0] == "entries" and len(location) > 2 and isinstance(location[1], int):
        name = data["entries"][location[1]].get("id", f"number {location[1] + 1}")
        return f"entry {name}, field {'.'.join(map(str, location[2:]))}"
    return f"field {'.'.join(map(str, location))}"
