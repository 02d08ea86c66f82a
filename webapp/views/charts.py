"""The geometry of charts, in percentages. Templates draw it as SVG, so charts need no script."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from geoparser.records import Heuristic


class Bar(NamedTuple):
    left: float
    width: float


class Waterfall(NamedTuple):
    steps: list[Bar]
    total: Bar
    score: int
    zero: float
    mark: float


def waterfall(heuristics: Sequence[Heuristic], pass_mark: int | None) -> Waterfall:
    running = list(accumulate((heuristic.points for heuristic in heuristics), initial=0))
    low, high = min(*running, pass_mark or 0), max(*running, pass_mark or 0)

    def at(points: int) -> float:
        return round(100 * (points - low) / (high - low or 1), 1)

    def bar(start: int, end: int) -> Bar:
        return Bar(at(min(start, end)), round(abs(at(end) - at(start)), 1))

    steps = [bar(start, end) for start, end in pairwise(running)]
    return Waterfall(steps, bar(0, running[-1]), running[-1], at(0), at(pass_mark or 0))
