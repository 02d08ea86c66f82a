"""Coordinates as people type them, in whatever system they declare."""

import re
from functools import lru_cache

import shapely
from pyproj import CRS, Transformer
from pyproj.exceptions import ProjError

from geoparser.errors import InputError
from geoparser.gazetteer import fold

WGS84 = "EPSG:4326"
_NATIONAL_GRIDS = {"jad2001": "EPSG:3448", "jad69": "EPSG:24200"}  # alone, these name datums, not the grids
_NUMBER = r"(\d+(?:\.\d*)?|\.\d+)"
_ANGLE = re.compile(
    rf"([NSEW+-]?)\s*{_NUMBER}\s*(?:[°º˚:D\s]\s*(?:{_NUMBER}\s*(?:['′’:\s]\s*(?:{_NUMBER}\s*[\"″”'′’]*)?)?)?)?\s*([NSEW]?)"
)
_THOUSANDS = re.compile(r"\d{1,3}(?:([,. '])\d{3})(?:\1\d{3})*(?:(?!\1)[,.]\d+)?")
_SCIENTIFIC = re.compile(r"-?\d\.\d+E[+-]?\d\d?")
_LONGEST = 40


class UndeclaredSystemError(InputError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"The coordinates in {name} are not degrees, and it does not say what they are. "
            "Give their system with --crs: JAD2001, Jamaica's grid, or a code such as EPSG:32618."
        )


@lru_cache(maxsize=64)
def system_named(name: str) -> CRS:
    try:
        system = CRS.from_user_input(_NATIONAL_GRIDS.get(fold(name), name.strip()))
    except ProjError:
        system = None
    if system is None or not (system.is_geographic or system.is_projected):
        raise InputError(f"{name[:60]!r} is not a coordinate system such as JAD2001 or EPSG:3448.")
    return system


@lru_cache(maxsize=64)
def _transformer(system: str) -> Transformer:
    return Transformer.from_crs(system_named(system), WGS84, always_xy=True)


def in_degrees(geometry: shapely.Geometry, system: str) -> shapely.Geometry:
    if system == WGS84:
        return shapely.force_2d(geometry)
    return shapely.transform(geometry, _transformer(system).transform, interleaved=False)


def could_be_degrees(geometry: shapely.Geometry) -> bool:
    return all(abs(edge) <= 180 for edge in geometry.bounds)


def read_coordinate(value: object, in_metres: bool = False) -> float:
    """Reads 18.0125, "18,0125", "77.24 W", "18°00'45\\"N" and, on a grid, "772,345.6"."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    text = " ".join(str(value).upper().replace("−", "-").replace("–", "-").split()).lstrip("'")
    if len(text) <= _LONGEST:
        if _SCIENTIFIC.fullmatch(text):
            return float(text)
        if (grouped := _THOUSANDS.fullmatch(text)) and (in_metres or text.index(grouped[1]) == 3):
            text = text.replace(grouped[1], "")
        if angle := _ANGLE.fullmatch(text.replace(",", ".")):
            before, *numbers, after = angle.groups()
            degrees, minutes, seconds = (float(number or 0) for number in numbers)
            if minutes < 60 and seconds < 60:
                sign = -1 if {before, after} & {"-", "S", "W"} else 1
                return sign * (degrees + minutes / 60 + seconds / 3600)
    raise InputError(f"{str(value)[:_LONGEST]!r} is not a coordinate such as 18.0125 or 77°14'42\"W.")
