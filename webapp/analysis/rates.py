"""Parishes side by side, for each 100,000 residents."""

from typing import NamedTuple

from geoparser.gazetteer.parishes import POPULATION
from geoparser.geography import CORPORATE_AREA
from webapp.analysis import trends
from webapp.archive import counts
from webapp.archive.selection import Selection

# Newspapers say "Kingston" for much of St Andrew, which would give little Kingston an absurd rate.


class Rate(NamedTuple):
    name: str
    parishes: tuple[str, ...]
    population: int
    value: int
    per_100k: float  # over the whole period, not a year
    now: int | None  # `now` and `before` are the periods of `trends.periods`
    before: int | None
    percent: int | None


def parish_rates(chosen: Selection, combine: bool = True) -> list[Rate]:
    """The highest rate first. Under a parish filter, only the areas that hold those parishes, each whole."""
    areas = [(name,) for name in POPULATION if not (combine and name in CORPORATE_AREA)]
    wanted = set(chosen.filter.parishes or POPULATION)
    chosen = chosen.narrowed(parishes=())
    values = counts.by_parish(chosen)
    both = trends.periods(chosen)
    compared = list(map(counts.by_parish, both)) if both and counts.articles_collected(both[1]) else []

    def rate(area: tuple[str, ...]) -> Rate:
        population, value, *pair = (sum(of[name] for name in area) for of in (POPULATION, values, *compared))
        change = (pair[0], pair[1], trends.percent_change(*pair)) if pair else (None, None, None)
        return Rate(" and ".join(area), area, population, value, round(value / population * 1e5, 1), *change)

    rates = [rate(area) for area in ([CORPORATE_AREA, *areas] if combine else areas) if wanted & set(area)]
    return sorted(rates, key=lambda rate: (-rate.value / rate.population, rate.name))
