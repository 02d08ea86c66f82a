"""The numbered records of a file, and the names their fields go by."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

Columns = Mapping[str, Collection[str]]  # a field's name -> other headings that mean the same
Record = tuple[int, Sequence[Any]]  # a row's number and cells

_BLANKS = frozenset(
    {"", "-", "–", "—", "n/a", "#n/a", "na", "nan", "nat", "none", "null", "unknown", "undated"}
)


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet shows it
    values: dict[str, Any]  # by field; blank cells are left out


class BadRow(NamedTuple):
    name: str
    number: int
    reason: str

    def __str__(self) -> str:
        return f"{self.name}, row {self.number}: {self.reason}"


@lru_cache(maxsize=256)
def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]+", "", heading).casefold()


def find_fields(headings: Iterable[object], columns: Columns) -> dict[str, list[int]]:
    """The positions that hold each field. Its own name wins over its other headings, and those in order."""
    positions: dict[str, list[int]] = {}
    for position, heading in enumerate(headings):
        if isinstance(heading, str) and len(heading) < 100:
            positions.setdefault(heading_key(heading), []).append(position)
    found = {}
    for field, others in columns.items():
        for key in map(heading_key, (field, *others)):
            if key in positions:
                found[field] = positions[key]
                break
    return found


def is_blank(value: object) -> bool:
    """Whether a cell is empty, or holds what people and programs write for nothing."""
    return str(value).strip().casefold() in _BLANKS
