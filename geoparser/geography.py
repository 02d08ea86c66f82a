"""Distances, and the one parish line that newspapers ignore."""

import math

from geoparser.records import Place

Point = tuple[float, float]
CORPORATE_AREA = ("Kingston", "St Andrew")
KM_PER_DEGREE_EAST, KM_PER_DEGREE_NORTH = 105.8, 110.7  # at 18.1° N; the island is small enough to be flat


def point(place: Place) -> Point | None:
    """A place's position in kilometres."""
    if place.lat is None or place.lon is None:
        return None
    return place.lon * KM_PER_DEGREE_EAST, place.lat * KM_PER_DEGREE_NORTH


def centroid(points: list[Point]) -> Point:
    return math.fsum(x for x, _ in points) / len(points), math.fsum(y for _, y in points) / len(points)


def area(parish: str | None) -> str | None:
    """Newspapers say "Kingston" for much of St Andrew, so evidence for one is evidence for both."""
    return "Kingston" if parish == "St Andrew" else parish
