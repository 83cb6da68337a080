from typing import NamedTuple


class Row(NamedTuple):
    text: str
    left: float
    right: float


def lay_out(rows: list[Row]) -> str:
    return "".join(row.text + "\n" for row in rows)
