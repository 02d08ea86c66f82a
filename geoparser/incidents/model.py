"""Whole-number weights for every choice that the incident reader makes."""

import json
import math
import struct
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar, get_args
from zlib import crc32

from geoparser.records import Heuristic, Role
from geoparser.resources import DATA

T = TypeVar("T")
MODEL_PATH = DATA / "profiles" / "incidents.json"
POINTS_PER_LOG_ODDS = 20
ROLES: tuple[Role, ...] = get_args(Role)
Signs = list[str]  # what speaks for or against one option

# A sign's points for all five roles are packed into one number, 16 bits each, so one sum scores them all.
_FIELDS = struct.Struct(f"<{len(ROLES)}H")
_HALF = 1 << 15
_OFFSET = int.from_bytes(_FIELDS.pack(*[_HALF] * len(ROLES)), "little")


def unpack(packed: int) -> list[int]:
    """Each role's points, plus one large constant."""
    return [*_FIELDS.unpack((packed + _OFFSET).to_bytes(_FIELDS.size, "little"))]


def points_for(role: int, packed: Iterable[int]) -> list[int]:
    return [((points + _OFFSET) >> 16 * role & 0xFFFF) - _HALF for points in packed]


def chance_of(points: int) -> float:
    return (1 + math.tanh(points / POINTS_PER_LOG_ODDS / 2)) / 2


class Weights(dict[str, int]):
    def score(self, signs: Iterable[str]) -> int:
        return sum(filter(None, map(self.get, signs)))

    def best(self, options: Mapping[T, Signs]) -> T:
        """The option with the most points; of equals, the first."""
        scores = [*map(self.score, options.values())]
        return list(options)[scores.index(max(scores))]

    def choose(self, options: Mapping[T, Signs]) -> tuple[T, float]:
        """The best option, and the chance that it is right."""
        scores = [*map(self.score, options.values())]
        most = max(scores)
        odds = sum([math.exp((score - most) / POINTS_PER_LOG_ODDS) for score in scores])
        return list(options)[scores.index(most)], 1 / odds

    def explain(self, signs: Signs, headings: Mapping[str, tuple[str, str]]) -> tuple[Heuristic, ...]:
        """Points by heading, which is a sign's first letter and has a code and a reason."""
        points: dict[str, int] = {}
        for sign in signs:
            points[sign[0]] = points.get(sign[0], 0) + self.get(sign, 0)
        return tuple(
            [
                Heuristic(code, points[key], reason)
                for key, (code, reason) in headings.items()
                if key in points
            ]
        )


@dataclass(frozen=True)
class Model:
    roles: dict[str, list[int]] = field(default_factory=dict)  # points for each role, in the order of ROLES
    reports: Weights = field(default_factory=Weights)  # whether an article reports any incident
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
        tables = json.loads(path.read_bytes())
        return cls(tables.pop("roles"), **{name: Weights(table) for name, table in tables.items()})

    def save(self, path: Path = MODEL_PATH) -> None:
        path.write_text(self._json(), "utf-8")

    def _json(self) -> str:
        """One weight a line, so that a refit shows as a readable change."""
        tables = []
        for name in self.__dataclass_fields__:
            rows = [f"{json.dumps(sign)}: {points}" for sign, points in sorted(getattr(self, name).items())]
            tables.append(f'"{name}": {{\n' + ",\n".join(rows) + "\n}")
        return "{\n" + ",\n".join(tables) + "\n}\n"

    @cached_property
    def version(self) -> str:
        tables = [getattr(self, name) for name in self.__dataclass_fields__]
        return f"{crc32(json.dumps(tables, sort_keys=True).encode()):08x}"

    @cached_property
    def packed_roles(self) -> Weights:
        return Weights(
            {
                sign: a + (b << 16) + (c << 32) + (d << 48) + (e << 64)
                for sign, (a, b, c, d, e) in self.roles.items()
            }
        )


@cache
def default_model() -> Model:
    return Model.load(MODEL_PATH)
