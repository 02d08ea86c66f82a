"""One key for all the spellings of a name."""

import re
import unicodedata
from functools import lru_cache

_SHORT_FORMS = {"saint": "st", "mt": "mount", "ft": "fort"}
_WORD = re.compile(r"[^\W_]+")
_APOSTROPHES = re.compile("['’‘ʼ`´\u0300-\u036f]")


def _words(name: str) -> list[str]:
    plain = _APOSTROPHES.sub("", unicodedata.normalize("NFD", name.casefold()))
    return [_SHORT_FORMS.get(word, word) for word in _WORD.findall(plain)]


@lru_cache(maxsize=1 << 16)
def fold(name: str) -> str:
    """A key blind to St/St./Saint, Mt/Mount, spaces, hyphens, accents, case and apostrophes."""
    if name.isascii() and name.isalpha():  # most names are one plain word
        return _SHORT_FORMS.get(word := name.lower(), word)
    return "".join(_words(name))


def slug(name: str) -> str:
    return "-".join(_words(name))


def place_id(name: str, parish: str) -> str:
    return slug(f"{name} {parish}")
