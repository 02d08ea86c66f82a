"""Whole-number weights for every choice that the incident reader makes."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import repeat
from pathlib import Path
from typing import TypeVar
from zlib import crc32

from geoparser.records import Heuristic
from geoparser.resources import DATA

T = TypeVar("T")
MODEL_PATH = DATA / "profiles" / "incidents.json"
POINTS_PER_LOG_ODDS = 20
Signs = list[str]  # what speaks for or against one option; the first letter of a sign is its heading


class Weights(dict[str, int]):
    def score(self, signs: Iterable[str]) -> int:
        return sum(map(self.get, signs, repeat(0)))

    def best(self, options: Mapping[T, Signs]) -> T:
        """The option with the most points; of equals, the first."""
        if len(options) == 1:
            return next(iter(options))
        return max(options, key=lambda option: self.score(options[option]))

    def explain(self, signs: Signs, headings: Mapping[str, tuple[str, str]]) -> tuple[Heuristic, ...]:
        """The signs' points under their headings, each a code and a reason. They add up to the score."""
        points: dict[str, int] = {}
        for sign in signs:
            points[sign[0]] = points.get(sign[0], 0) + self.get(sign, 0)
        return tuple(
            [
                Heuristic(code, points[letter], reason)
                for letter, (code, reason) in headings.items()
                if letter in points
            ]
        )


@dataclass(frozen=True)
class Model:
    roles: dict[str, list[int]] = field(default_factory=dict)  # points for each role, in the order of ROLES
    reports: Weights = field(default_factory=Weights)  # whether an article reports any incident
    opens: Weights = field(default_factory=Weights)  # whether a clause turns to another incident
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
        tables = (
            f'"{name}": {{\n'
            + ",\n".join(
                f"{json.dumps(sign)}: {points}" for sign, points in sorted(getattr(self, name).items())
            )
            + "\n}"
            for name in self.__dataclass_fields__
        )
        path.write_text("{\n" + ",\n".join(tables) + "\n}\n", "utf-8")

    @cached_property
    def version(self) -> str:
        tables = [getattr(self, name) for name in self.__dataclass_fields__]
        return f"{crc32(json.dumps(tables, sort_keys=True).encode()):08x}"


@cache
def default_model() -> Model:
    return Model.load(MODEL_PATH)
