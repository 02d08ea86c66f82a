"""The surnames in a clause. They only tell incidents apart, and leave the parser as hashes."""

import re

from geoparser.incidents.cues import lexicon
from geoparser.incidents.reading import Clause

_FULL_NAME = re.compile(
    r"([A-Z][a-z'’]+(?:-[A-Z][a-z]+)?) (?:['‘\"“][^'’\"”]{1,25}['’\"”] )?((?:Ma?c|O['’])?[A-Z][a-z]+)\b(?! [A-Z])"
)
_NOT_GIVEN = frozenset(
    "the a an in on at of and but when while after st mount new old port spanish national acting deputy senior assistant"
    " justice his her their that this it as by for from with last both".split()
)
_RANKS = (
    "Superintendent ",
    "Inspector ",
    "Commissioner ",
    "Police ",
    "Minister ",
    "Justice ",
    "Judge ",
    "Mayor ",
    "Councillor ",
    "DSP ",
    "SSP ",
    "ACP ",
    "Dr ",
    "attorney ",
    "Attorney ",
    "law ",
    "Parliament ",
    "MP ",
)


def full_names(clause: Clause) -> list[tuple[str, str]]:
    """Given names and surnames in lower case, less those of officials, who appear in many stories."""
    if clause.number == 0:
        return []
    known = lexicon().words
    names = []
    for name in _FULL_NAME.finditer(clause.text):
        given, surname = name[1].lower(), name[2].lower()
        if surname in known or given in known or given in _NOT_GIVEN or surname not in clause.words:
            continue
        if not clause.text.endswith(_RANKS, 0, name.start()):
            names.append((given, surname))
    return names
