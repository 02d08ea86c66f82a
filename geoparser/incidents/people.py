"""People's names. They only tell incidents apart and count victims, and leave the parser as hashes."""

import re

from geoparser.incidents.cues import cue_set, lexicon, tokenise
from geoparser.incidents.kinds import EVENT

_FULL_NAME = re.compile(
    r"([A-Z][a-z]+) (?:['‘\"“][^'’\"”]{1,25}['’\"”] )?((?:Ma?c|O['’])?[A-Z][a-z]+)\b(?! [A-Z])"
    r"(, \d\d?[,;])?"
)
_NOT_NAMES = cue_set(
    "the a an in on at of and but when while after st mount new old port spanish national acting deputy"
    " senior assistant justice his her their that this it as by for from with last both mr mrs ms miss high"
    " primary college news online unit council ministry authority park town bay hill gardens pen heights"
    " force branch team association service services centre company limited academy valley hall office"
    " department agency commission task act media mirror"
)
_RANKS = cue_set(
    "superintendent inspector commissioner police minister justice judge mayor councillor dsp ssp acp dr"
    " attorney attorney-at-law attorney, lawyer lawyer, counsel counsel,"
    " parliament mp chief officer prosecutor"
)


_NICKNAME = re.compile(
    r" (?:['‘\"“]([A-Z][a-z]+(?: [A-Z][a-z]+)?),?['’\"”]|(?:artiste|deejay|alias) ([A-Z][a-z]+))"
)
_CALLED = cue_set("called as alias aka o/c nicknamed")


def without_nicknames(text: str) -> str:
    """Omar 'Blaze' Reid is no fire, and 'Killer' no killing."""

    def plain(match: re.Match[str]) -> str:
        before = text[max(match.start() - 20, 0) : match.start()].rpartition(" ")[2]
        is_a_name = match[2] or before in _CALLED or before[:1].isupper()
        nickname = match[1] or match[2]
        if is_a_name and not EVENT.isdisjoint(tokenise(nickname, frozenset())[1]):
            return match[0].replace(nickname, nickname.replace(" ", "") + "_")
        return match[0]

    return _NICKNAME.sub(plain, text)


def full_names(text: str) -> dict[str, set[str]]:
    """Each surname's given names, in lower case. Officials, who appear in many stories, are left out."""
    known = lexicon().words
    names: dict[str, set[str]] = {}
    for name in _FULL_NAME.finditer(text):
        given, surname = name[1].lower(), name[2].lower()
        if given in known or given in _NOT_NAMES:
            continue
        if (surname in known or surname in _NOT_NAMES) and not name[3]:  # "Ivan West, 69," is a man
            continue
        before = text[max(name.start() - 20, 0) : name.start()].lower().split()
        if not before or before[-1] not in _RANKS:
            names.setdefault(surname, set()).add(given)
    return names
