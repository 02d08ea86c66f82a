"""The article's own words, for a reason."""

from geoparser.document import Document
from geoparser.incidents.clauses import Clause, Site

_WORDS = 3
_EDGES = ",.;:!?—–-()'‘’\"“” "


def what_precedes(site: Site, document: Document) -> str:
    """As in "follows ‘shot dead in’"."""
    symbols = site.clause.symbols[site.first - _WORDS : site.first]
    if "NAME" in symbols:
        last = symbols[-1] if symbols[-1].islower() else ""
        return f"follows a person's name{last and f', then ‘{last}’'}"
    words = document.words_before(site.mentions[0].start, _WORDS, site.clause.sentence).strip(_EDGES)
    return f"follows ‘{words}’" if words else "opens its sentence"


def what_follows(site: Site, document: Document) -> str:
    if "NAME" in site.clause.symbols[site.last + 1 : site.last + _WORDS + 1]:
        return "is followed by a person's name"
    words = document.words_after(site.mentions[-1].end, _WORDS - 1, site.clause.sentence).strip(_EDGES)
    return f"is followed by ‘{words}’" if words else "ends its sentence"


def as_written(phrase: str, clause: Clause) -> str:
    """A cue's words with their capitals and hyphens: "AK-47" for "an ak"."""
    for opening in ("'s ", "an ", "the "):
        phrase = phrase.removeprefix(opening)
    plain = f" {clause.text.lower()} ".replace("-", " ")
    start = plain.find(f" {phrase}")
    if start < 0 or len(plain) != len(clause.text) + 2:
        return phrase
    end = clause.text.find(" ", start + len(phrase))
    return clause.text[start : end if end > 0 else None].rstrip(_EDGES)
