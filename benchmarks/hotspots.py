"""How often hotspots are found in seeded noise, and how often a planted one is missed."""

import time
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from geoparser.gazetteer.index import embedded
from geoparser.resources import DATA
from webapp.analysis import scan
from webapp.analysis.neighbourhoods import Neighbourhoods
from webapp.analysis.scan import PAST_PERIODS

Random = np.random.Generator
Shape = Callable[[Random], list[int]]
SEED = 2014


@cache
def island() -> Neighbourhoods:
    return Neighbourhoods(embedded())


def evenly(random: Random, incidents: float) -> np.ndarray:
    communities = len(island().communities)
    return random.poisson(incidents / communities, communities)


def unevenly(random: Random, incidents: float) -> np.ndarray:
    """Rates as skewed as real news: a few communities get most of it."""
    rates = random.lognormal(0, 1.5, len(island().communities))
    return rates * incidents / rates.sum()


def noise_shows_hotspot(random: Random, incidents: int) -> bool:
    now, before = evenly(random, incidents), evenly(random, incidents * PAST_PERIODS)
    return bool(scan.concentrations(island(), now) or scan.rises(island(), now, before, 1 / PAST_PERIODS))


def more_news_shows_rise(random: Random, incidents: int) -> bool:
    """Nothing changes but that three times as much news is collected."""
    rates = unevenly(random, incidents)
    now, before = random.poisson(rates), random.poisson(rates * PAST_PERIODS / 3)
    return bool(scan.rises(island(), now, before, 3 / PAST_PERIODS))


def nearest(random: Random, size: int) -> list[int]:
    points = island().km
    return np.argsort(np.hypot(*(points - random.choice(points)).T))[:size].tolist()


def within(random: Random, km: float) -> list[int]:
    """Around a point that is no community's own, so that the cluster need not be one of the groups tested."""
    points = island().km
    centre = random.choice(points) + random.uniform(-km / 2, km / 2, 2)
    return np.flatnonzero(np.hypot(*(points - centre).T) <= km).tolist()


@cache
def _borders() -> list[list[int]]:
    import geopandas

    shapes = geopandas.read_file(DATA / "gazetteer" / "communities.geojson")
    shapes["number"] = shapes["id"].map(island().number_of)
    shapes = shapes.dropna(subset="number").astype({"number": int})
    pairs = shapes.sjoin(shapes, predicate="intersects")
    return [sorted(set(group)) for _, group in pairs.groupby("number_left")["number_right"]]


def bordering(random: Random) -> list[int]:
    return _borders()[random.integers(len(_borders()))]


SHAPES: dict[str, Shape] = {
    "one community": partial(nearest, size=1),
    "a community and its 4 nearest": partial(nearest, size=5),
    "a community and all that it borders": bordering,
    "all within 3 km of a point": partial(within, km=3),
}


def planted_is_found(random: Random, shape: Shape, incidents: int, rise: bool = False) -> bool:
    """The cluster gets exactly `incidents`, five times what the rest of the island's rate would give it."""
    cluster = shape(random)
    background = incidents / 5 / len(cluster) * len(island().communities)
    now = evenly(random, background)
    now[cluster] = random.multinomial(incidents, [1 / len(cluster)] * len(cluster))
    if rise:
        found = scan.rises(island(), now, evenly(random, background * PAST_PERIODS), 1 / PAST_PERIODS)
    else:
        found = scan.concentrations(island(), now)
    return any(not set(finding.group).isdisjoint(cluster) for finding in found)


def share(trial: Callable[..., bool], runs: int, *arguments: object) -> float:
    random = np.random.default_rng(SEED)
    return sum(trial(random, *arguments) for _ in range(runs)) / runs


def milliseconds(incidents: int, runs: int = 50) -> float:
    random = np.random.default_rng(SEED)
    rates = unevenly(random, incidents)
    now, before = random.poisson(rates), random.poisson(rates * PAST_PERIODS)
    started = time.process_time()
    for _ in range(runs):
        scan.concentrations(island(), now)
        scan.rises(island(), now, before, 1 / PAST_PERIODS)
    return (time.process_time() - started) / runs * 1000


def main(runs: int = 2_000) -> None:
    print(
        f"{len(island().communities):,} communities, {len(island().groups):,} groups, {runs:,} maps a cell\n"
    )
    print("| Incidents | Noise shows a hotspot | Tripled news shows a rise | Both tests, skewed data |")
    print("|--:|--:|--:|--:|")
    for incidents in (20, 200, 2_000, 20_000, 200_000):
        noise, news = (share(trial, runs, incidents) for trial in (noise_shows_hotspot, more_news_shows_rise))
        print(f"| {incidents:,} | {noise:.1%} | {news:.1%} | {milliseconds(incidents):.1f} ms |")
    sizes = (15, 20, 30)
    columns = [f"{kind}, {size}" for kind in ("Concentration", "Rise") for size in sizes]
    print(f"\n| Fivefold cluster in | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name, shape in SHAPES.items():
        found = [share(planted_is_found, runs, shape, size, rise) for rise in (False, True) for size in sizes]
        print(f"| {name} | {' | '.join(f'{cell:.1%}' for cell in found)} |")


if __name__ == "__main__":
    main()
