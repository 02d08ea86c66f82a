"""Whole-number weights for every choice that the incident reader makes."""

import json
import math
import struct
from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import compress
from pathlib import Path
from typing import TypeVar, get_args
from zlib import crc32

import orjson

from geoparser.records import Heuristic, IncidentType, Role, heuristic
from geoparser.resources import DATA

T = TypeVar("T")
MODEL_PATH = DATA / "profiles" / "incidents.json"
POINTS_PER_LOG_ODDS = 20
ROLES: tuple[Role, ...] = get_args(Role)
TYPES: tuple[IncidentType, ...] = get_args(IncidentType)
TOLL_SIZES = 5
Signs = list[str]  # what speaks for or against one option


def chance_of(points: int) -> float:
    return (1 + math.tanh(points / POINTS_PER_LOG_ODDS / 2)) / 2


def steps(name: str, value: float, marks: Sequence[float]) -> tuple[str, ...]:
    """A number as signs: one for each of the rising marks that it passes."""
    return _steps(name, marks)[bisect_left(marks, value)]


@cache
def _steps(name: str, marks: Sequence[float]) -> list[tuple[str, ...]]:
    return [tuple([f"{name} {mark}" for mark in marks[:passed]]) for passed in range(len(marks) + 1)]


class Packed:
    """A row of points for each sign, held as one number so that one sum adds every column."""

    def __init__(self, rows: Mapping[str, Sequence[int]], columns: int) -> None:
        self._fields = struct.Struct(f"<{columns}i")
        # Flipping the sign bits turns two's complement into offsets, which add without borrowing.
        self._signs = signs = int.from_bytes(self._fields.pack(*[-(1 << 31)] * columns), "little")
        pack = self._fields.pack
        self._get = {
            sign: (int.from_bytes(pack(*row), "little") ^ signs) - signs for sign, row in rows.items()
        }.get

    def add(self, signs: Iterable[str]) -> int:
        return sum(filter(None, map(self._get, signs)))

    def unpack(self, packed: int) -> tuple[int, ...]:
        return self._fields.unpack(
            ((packed + self._signs) ^ self._signs).to_bytes(self._fields.size, "little")
        )

    def column(self, number: int, packed: Iterable[int]) -> list[int]:
        return [((points + self._signs) >> 32 * number & 0xFFFFFFFF) - (1 << 31) for points in packed]


class Weights(dict[str, int]):
    def score(self, signs: Iterable[str]) -> int:
        return sum(filter(None, map(self.get, signs)))

    def best(self, options: Mapping[T, Signs], head_start: int = 0) -> T:
        """The option with the most points. The first has the head start, and wins a tie."""
        if len(options) == 1:
            return next(iter(options))
        scores = [*map(self.score, options.values())]
        scores[0] += head_start
        return list(options)[scores.index(max(scores))]

    def choose(self, options: Mapping[T, Signs], alike: Collection[T] = ()) -> tuple[T, float]:
        """The best option, and the chance that it is right. Any of those `alike` is as good as another."""
        scores = [*map(self.score, options.values())]
        most = max(scores)
        odds = [math.exp((score - most) / POINTS_PER_LOG_ODDS) for score in scores]
        best = list(options)[scores.index(most)]
        right = sum(compress(odds, map(alike.__contains__, options))) if best in alike else 1
        return best, right / sum(odds)

    def by_heading(self, signs: Signs) -> dict[str, int]:
        """A sign's heading is its first letter."""
        points: dict[str, int] = {}
        for sign in signs:
            points[sign[0]] = points.get(sign[0], 0) + self.get(sign, 0)
        return points


def lines(points: Mapping[str, int], headings: Mapping[str, tuple[str, str]]) -> tuple[Heuristic, ...]:
    """One for each heading that has points, with its code and reason."""
    return tuple(
        [
            heuristic((code, points[key], reason))
            for key, (code, reason) in headings.items()
            if points.get(key)
        ]
    )


@dataclass(frozen=True)
class Model:
    # Points for each of ROLES, then for being the place of one of the article's incidents.
    roles: dict[str, list[int]] = field(default_factory=dict)
    # Points in the order of wording.Impression.
    wording: dict[str, list[int]] = field(default_factory=dict)
    reports: Weights = field(default_factory=Weights)  # whether an article reports any incident
    begins: Weights = field(default_factory=Weights)  # whether a clause ends the opening
    belongs: Weights = field(default_factory=Weights)  # which incident a clause tells of
    turns: Weights = field(default_factory=Weights)  # whether a clause turns to another incident
    vetting: Weights = field(default_factory=Weights)  # whether a thread is an incident of its own
    type: Weights = field(default_factory=Weights)
    scene: Weights = field(default_factory=Weights)
    parish: Weights = field(default_factory=Weights)
    date: Weights = field(default_factory=Weights)
    killed: Weights = field(default_factory=Weights)
    injured: Weights = field(default_factory=Weights)

    @classmethod
    def load(cls, path: Path) -> "Model":
        tables = orjson.loads(path.read_bytes())
        if set(tables) != set(cls.__dataclass_fields__):
            raise ValueError(
                f"{path.name} does not hold the tables of this version; run `yaadmap fit` again."
            )
        return cls(
            tables.pop("roles"),
            tables.pop("wording"),
            **{name: Weights(table) for name, table in tables.items()},
        )

    def save(self, path: Path = MODEL_PATH) -> None:
        path.write_text(self._json(), "utf-8")

    def _json(self) -> str:
        """One weight a line, so that a refit shows as a readable change."""
        tables = []
        for name in self.__dataclass_fields__:
            rows = [
                f"{json.dumps(sign)}: {json.dumps(points, separators=(',', ':'))}"
                for sign, points in sorted(getattr(self, name).items())
            ]
            tables.append(f'"{name}": {{\n' + ",\n".join(rows) + "\n}")
        return "{\n" + ",\n".join(tables) + "\n}\n"

    @cached_property
    def version(self) -> str:
        tables = [getattr(self, name) for name in self.__dataclass_fields__]
        return f"{crc32(orjson.dumps(tables, option=orjson.OPT_SORT_KEYS)):08x}"

    @cached_property
    def packed_roles(self) -> Packed:
        return Packed(self.roles, len(ROLES) + 1)

    @cached_property
    def packed_wording(self) -> Packed:
        return Packed(self.wording, 4 + len(TYPES) + 2 * TOLL_SIZES)


@cache
def default_model() -> Model:
    return Model.load(MODEL_PATH)
