"""The places abroad that Jamaican news is likely to name, and every foreign namesake of a Jamaican place."""

import re
import unicodedata
from collections.abc import Iterator

from geoparser.gazetteer import fold
from geoparser.records import Place
from scripts.build_gazetteer.sources import Sources, curated

CARIBBEAN = "AG AI AW BB BM BQ BS BZ CW DM GD GY KN KY LC MS SR SX TC TT VC VG VI".split()  # noqa: SIM905
WITH_STATES = {"US", "CA", "GB", "AU", "HT", *CARIBBEAN}
SMALLEST_CITY = {
    **dict.fromkeys(CARIBBEAN, 2_000),
    **dict.fromkeys(("US", "GB", "CA", "HT"), 30_000),
}
SMALLEST_ELSEWHERE = 100_000
PLAIN_NAME = re.compile(r"[A-Z][A-Za-z .'&-]+")
Row = tuple[str, str, str]


def build(sources: Sources, jamaican: list[Place]) -> list[Row]:
    """Rows of name, kind and country."""
    countries = sources.countries() | {"": "", "YU": "Yugoslavia"}
    keys = {fold(name) for place in jamaican for name in (place.name, *place.aliases)}
    rows: dict[Row, Row] = {}
    for name, kind, code in _candidates(sources, keys):
        plain = "".join(c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))
        plain = plain.replace("’", "'")
        if code != "JM" and code in countries and plain != "Jamaica" and PLAIN_NAME.fullmatch(plain):
            rows.setdefault((plain.casefold(), kind, code), (plain, kind, countries[code]))
    return sorted(rows.values())


def _candidates(sources: Sources, jamaican: set[str]) -> Iterator[Row]:
    for kind, by_country in curated("foreign").items():
        yield from ((name, kind, code) for code, names in by_country.items() for name in names)
    yield from ((name, "country", code) for code, name in sources.countries().items())
    for name, code, _, _, _, common_name, *_ in sources.localis("countries"):
        yield common_name or name, "country", code
    for name, iso_code, *_ in sources.localis("subdivisions"):
        if iso_code and (iso_code[:2] in WITH_STATES or fold(name) in jamaican):
            yield name, "state", iso_code[:2]
    for name in sources.us_counties():
        if fold(name.rpartition(" ")[0]) in jamaican:
            yield name, "state", "US"
    for city in sources.world_cities():
        name, code = city["name"], city["countrycode"]
        if city["population"] >= SMALLEST_CITY.get(code, SMALLEST_ELSEWHERE) or fold(name) in jamaican:
            yield name, "city", code
