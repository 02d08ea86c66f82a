"""The fourteen parishes, from east to west along the north coast and back along the south."""

from geoparser.gazetteer.names import fold

# 2022 census, Statistical Institute of Jamaica
POPULATION = {
    "Kingston": 89_186,
    "St Andrew": 583_718,
    "St Thomas": 94_485,
    "Portland": 84_972,
    "St Mary": 116_497,
    "St Ann": 175_310,
    "Trelawny": 77_427,
    "St James": 188_656,
    "Hanover": 69_780,
    "Westmoreland": 146_205,
    "St Elizabeth": 153_201,
    "Manchester": 193_694,
    "Clarendon": 258_643,
    "St Catherine": 542_763,
}

_BY_KEY = {fold(name): name for name in POPULATION}


def parish_named(text: str) -> str | None:
    """Our spelling of "Saint Ann Parish", "Parish of St. Ann" and the like."""
    return _BY_KEY.get(fold(text).removeprefix("parishof").removesuffix("parish"))
