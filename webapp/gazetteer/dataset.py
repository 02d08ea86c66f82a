"""What a file holds, in longitude and latitude, before it is compared with the gazetteer."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import shapely
from rapidfuzz import fuzz

from geoparser.errors import TooLargeError
from geoparser.gazetteer import fold
from geoparser.gazetteer.entries import MAX_NAME_LENGTH, Entry, Note
from geoparser.gazetteer.layers import Origin

MAX_ROWS = 50_000
ShapeKind = Literal["parishes", "communities", "areas"]


class Options(NamedTuple):
    crs: str | None = None  # for a file that declares none
    name_column: str | None = None
    kind: ShapeKind | None = None  # what the polygons are; by default, their names decide
    title: str | None = None  # of a layer of areas


class Shape(NamedTuple):
    entry: Entry
    geometry: shapely.Geometry


class ShapeLayer(NamedTuple):
    title: str
    shapes: list[Shape]
    kind: ShapeKind | None = None


@dataclass
class Dataset:
    origin: Origin
    source: str
    licence: str
    entries: list[Entry] = field(default_factory=list)
    layers: list[ShapeLayer] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    passed_over: int = 0  # rivers, schools, retired records and the like

    def digest(self) -> str:
        """The same for the same places under any file name. A layer's title counts, since it is shown."""
        layers = [
            (layer.kind, layer.title, [(e[1:], g.wkb) for e, g in layer.shapes]) for layer in self.layers
        ]
        return hashlib.sha256(ascii([[entry[1:] for entry in self.entries], layers]).encode()).hexdigest()


def require_few_enough(count: int, name: str) -> None:
    if count > MAX_ROWS:
        raise TooLargeError(f"{name} has more than {MAX_ROWS:,} places, the limit for one import.")


def other_spellings(name: str, alternatives: Iterable[str]) -> tuple[str, ...]:
    """World gazetteers also list translations, airport codes and old names, which would mislead."""
    return tuple(
        other
        for other in alternatives
        if other.isascii()
        and other[:1].isupper()
        and len(other) <= MAX_NAME_LENGTH
        and fuzz.ratio(fold(name), fold(other)) >= 85
        and abs(len(fold(name)) - len(fold(other))) <= 2
    )
