"""A place as a file or an editor gives it, and the checks on its name and point."""

import re
import string
import unicodedata
from typing import NamedTuple

from geoparser.errors import InputError
from geoparser.gazetteer.names import fold
from geoparser.gazetteer.shapes import COAST_KM, Outlines

MAX_NAME_LENGTH = 80
COARSE_KM = 1.3  # the furthest that rounding to whole arc-minutes moves a point
_SHORE_KM = 0.1
_JAMAICAN_WATERS_KM = 120
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_SAINT = re.compile(r"\b(?:Saint\s|St\.\s?)")


class Entry(NamedTuple):
    label: str  # where it stands in its file, such as "row 7"
    name: str
    lat: float | None = None
    lon: float | None = None
    parish: str | None = None
    within: str | None = None  # the id or name of a listed place
    aliases: tuple[str, ...] = ()
    coarse: bool = False


class Note(NamedTuple):
    """Something about an entry that its owner should know."""

    label: str
    name: str
    text: str
    left_out: bool = True

    def __str__(self) -> str:
        name = self.name if self.name.isprintable() else repr(self.name)
        subject = f"{self.label} ({name[:MAX_NAME_LENGTH]})" if self.name else self.label
        return f"{subject}: {self.text}"


def tidy(text: str) -> str:
    plain = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text).replace("´", "'")).replace("’", "'")
    return " ".join(_UNPRINTABLE.sub(" ", plain).split())


def clean_name(given: str) -> str:
    """A name as the gazetteer spells them."""
    name = tidy(given)
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"A name has at most {MAX_NAME_LENGTH} characters.")
    if sum(map(str.isalpha, fold(name))) < 2:
        raise InputError("A name needs at least two letters.")
    if name.islower() or (name.isupper() and len(name) > 3):
        name = "-".join(map(string.capwords, name.split("-")))
    return _SAINT.sub("St ", name)


def is_rounded(lat: float, lon: float) -> bool:
    """Whether a point lies on whole arc-minutes or hundredths of a degree, and so is good to a kilometre."""
    return any(
        all(abs(value - round(value * steps) / steps) < slack for value in (lat, lon))
        for steps, slack in ((60, 6e-5), (100, 1e-9))
    )


def on_land(entry: Entry, lat: float, lon: float, parishes: Outlines) -> tuple[Entry, str]:
    """The entry with a point in Jamaica, and a warning if it is doubtful or had to be put right."""
    if not (abs(lat) <= 180 and abs(lon) <= 180):
        raise InputError(f"{lat:g}, {lon:g} is not a latitude and a longitude.")
    coarse = entry.coarse or is_rounded(lat, lon)
    for north, east, slip in (  # only one reading of two numbers can be in Jamaica
        (lat, lon, ""),
        (lon, lat, "Latitude and longitude are swapped."),
        (lat, -lon, "The longitude lacks its minus sign."),
        (lon, -lat, "Latitude and longitude are swapped, and the minus sign is missing."),
    ):
        km = parishes.nearest(east, north)[1]
        if km <= (COARSE_KM if coarse else COAST_KM):
            entry = entry._replace(lat=round(north, 5), lon=round(east, 5), coarse=coarse)
            if slip:
                return entry, f"{slip} Read as {entry.lat}, {entry.lon}."
            return entry, f"Its point is just at sea, {km:.1f} km off the coast." if km > _SHORE_KM else ""
        if km <= _JAMAICAN_WATERS_KM:
            raise InputError(f"{slip} The point {north:.4f}, {east:.4f} is at sea, {km:.1f} km off.".lstrip())
    raise InputError(f"The point {lat:g}, {lon:g} is not in Jamaica.")
