"""Points as Template:Coord and the older infoboxes write them."""

import re
from collections.abc import Mapping, Sequence

from geoparser.gazetteer.wikipedia.page import Point

_NUMBER = re.compile(r"[-+]?(?:\d{1,3}(?:\.\d*)?|\.\d+)")
_OTHER_GLOBE = re.compile(r"globe:(?!earth)", re.IGNORECASE)
_INFOBOX_FIELDS = (
    (("latd", "latm", "lats", "latns"), ("longd", "longm", "longs", "longew")),
    (("lat_d", "lat_m", "lat_s", "lat_ns"), ("long_d", "long_m", "long_s", "long_ew")),
    (("latitude",), ("longitude",)),
)


def point_of_coord(arguments: Sequence[str]) -> Point | None:
    """From the unnamed arguments: 18.49|-77.66, 18.49|N|77.66|W or 18|29|24|N|77|39|40|W."""
    given = [argument.upper() for argument in arguments if argument]
    if any(map(_OTHER_GLOBE.search, given)):
        return None
    given = [argument for argument in given if ":" not in argument]
    middle = next((at + 1 for at, argument in enumerate(given) if argument in ("N", "S")), None)
    if middle is None:
        return _point(given[:1], given[1:]) if len(given) == 2 else None
    return _point(given[:middle], given[middle:]) if given[-1] in ("E", "W") else None


def point_of_infobox(fields: Mapping[str, str]) -> Point | None:
    """Infoboxes had fields of their own until 2017, and older dumps still do."""
    for axes in _INFOBOX_FIELDS:
        lat, lon = ([fields[name].upper() for name in axis if fields.get(name)] for axis in axes)
        if point := _point(lat, lon):
            return point
    return None


def _point(lat: Sequence[str], lon: Sequence[str]) -> Point | None:
    north, east = _degrees(lat, "N", "S"), _degrees(lon, "E", "W")
    if north is None or east is None or abs(north) > 90 or abs(east) > 180:
        return None
    return Point(north, east, _is_rough(lat) and _is_rough(lon))


def _degrees(parts: Sequence[str], positive: str, negative: str) -> float | None:
    numbers = [part.replace("−", "-") for part in parts if part not in (positive, negative)]
    if not 1 <= len(numbers) <= 3 or not all(map(_NUMBER.fullmatch, numbers)):
        return None
    whole, *fractions = map(float, numbers)
    if not all(0 <= fraction <= 60 for fraction in fractions):
        return None
    size = abs(whole) + sum(part / unit for part, unit in zip(fractions, (60, 3600), strict=False))
    return -size if numbers[0].startswith("-") or negative in parts else size


def _is_rough(parts: Sequence[str]) -> bool:
    numbers = [part for part in parts if not part.isalpha()]
    return len(numbers) == 1 and len(numbers[0].partition(".")[2]) < 2
