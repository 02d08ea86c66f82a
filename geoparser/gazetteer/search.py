"""Looking a place up by a name that may be half typed or misspelt."""

from rapidfuzz import fuzz, process

from geoparser.gazetteer.index import Gazetteer
from geoparser.gazetteer.names import slug
from geoparser.records import Place

MAX_QUERY_LENGTH = 100
_LEAST_LIKENESS = 76
_EXACT, _BEGINS, _HOLDS, _ALIKE = range(4)


def search(gazetteer: Gazetteer, query: str, limit: int = 10) -> list[Place]:
    """The best matches first. The name may be followed by its parish or town: "Hopewell, Hanover"."""
    words = slug(query[:MAX_QUERY_LENGTH]).split("-")
    ranks = _ranks(gazetteer, "".join(words))
    if not gazetteer.named(query[:MAX_QUERY_LENGTH]):
        for cut in range(1, len(words)):
            if around := gazetteer.named(" ".join(words[cut:])):
                for place, rank in _ranks(gazetteer, "".join(words[:cut])).items():
                    if any(outer in around for outer in gazetteer.enclosing(place)):
                        ranks[place] = min(rank, ranks.get(place, rank))
    return sorted(ranks, key=lambda p: (ranks[p], -p.prominence, p.lat is None, p.name, p.id))[:limit]


def _ranks(gazetteer: Gazetteer, key: str) -> dict[Place, tuple[int, float]]:
    if not key:
        return {}
    names = list(gazetteer.names)
    alike = process.extract(key, names, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS, limit=None)
    found = {name: (_ALIKE, -likeness) for name, likeness, _ in alike}
    for name in names:
        if name.startswith(key):
            found[name] = (_EXACT if name == key else _BEGINS, 0)
        elif len(key) > 2 and key in name:
            found[name] = (_HOLDS, 0)
    worst_first = sorted(found, key=found.__getitem__, reverse=True)
    return {place: found[name] for name in worst_first for place in gazetteer.names[name]}
