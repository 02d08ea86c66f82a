"""Undo what a page's width did to its text, leaving every later character at its offset."""

import re
from functools import cache
from itertools import pairwise

from geoparser.gazetteer.parishes import POPULATION
from geoparser.resources import read_list

_NARROWEST_WRAP, _WIDEST_WRAP = 30, 140
_RAGGED = 0.85  # a wrapped line and the next word fill at least this much of the width
_OVERHANG = 1.3
_NAME_ENDING = re.compile(
    r" *(?:Town|Bay|Pen|Hall|Hill|Park|Gardens|Heights)(?:[,.]| (?:in|on|at|and|to|last|yesterday) )"
)
_UNFINISHED = (",", " in", " of", " at", " the", " a", " and", " to", " from", " St", " St.", " Mt")
_OPENERS = frozenset({"A", "An", "The", "Two", "Three", "Four", "Police", "Detectives", "Residents"})
_PARISHES = "|".join(name.replace("St ", r"(?:St\.?|Saint) ") for name in POPULATION)
_PARISH_HEADING = re.compile(rf"(?i:{_PARISHES})(?: ?:| [-–—] | *$)")
# "| 12:09 AMMAY PEN"
_GLUED_STAMP = re.compile(r"(?<=\| \d\d:\d\d )[AP]M(?=[A-Z])|(?<=\| \d:\d\d )[AP]M(?=[A-Z])")
_PARISH_CELL = re.compile(rf"^((?i:{_PARISHES}))\t(?=[A-Z])", re.MULTILINE)  # a table's first column
_LINK = re.compile(r" *(?:[\w.]+@|https?://|www\.)")
_ODD_BREAK = re.compile("[\r\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\t\xa0\u2002-\u200b\u202f\ufeff]")
# Not a sentence's first word: mending it would move the sentence's start.
_SPLIT_WORD = re.compile(r"(?:(?<=[^.!?”\"\s] )|(?<=St\. ))((?:[A-Za-z]++-)*[A-Za-z]{2,}+)- ?\n([A-Za-z-]+)")
_AFTER_A_NAME = frozenset({"based", "bound", "born", "area", "style"})


def unwrapped(text: str) -> str:
    """Make every kind of space and line break plain, join hard-wrapped lines, and mend split words."""
    text = text.replace("\r\n", " \n")
    if "\t" in text:
        text = _PARISH_CELL.sub(r"\1:", text)
    if not text.isascii() or "\r" in text or "\t" in text:
        text = _ODD_SPACE.sub(" ", _ODD_BREAK.sub("\n", text))
    if " | " in text:
        text = _GLUED_STAMP.sub(" \n", text)
    joined = _join_lines(text)
    return _mend_words(text, joined) if "-\n" in text or "- \n" in text else joined


def start_as_typed(start: int, typed: str, plain: str) -> int:
    """Where a word begins in the user's text. A mended word is shorter, and has spaces before it."""
    while start and plain[start - 1] == " " and (typed[start - 1].isalpha() or typed[start - 1] == "-"):
        start -= 1
    return start


def _mend_words(text: str, joined: str) -> str:
    pieces: list[str] = []
    done = 0
    for split in _SPLIT_WORD.finditer(text):
        left, right = split.groups()
        runs_on = right.islower() or "\n" not in joined[split.start() : split.end()]
        if runs_on and (word := _whole_word(left, right)):
            pieces += joined[done : split.start()], word.rjust(len(split[0]))
            done = split.end()
    return "".join([*pieces, joined[done:]])


def _whole_word(left: str, right: str) -> str | None:
    """None where the halves are words that read as well apart: "drive-by", "Negril-based"."""
    if right in _AFTER_A_NAME:
        return None
    if right[0].isupper() and not right.isupper():
        return f"{left}-{right}"
    words = _common_words()
    last, first = left.rpartition("-")[2], right.partition("-")[0]
    return None if last in words and first in words and last + first not in words else left + right


@cache
def _common_words() -> frozenset[str]:
    return frozenset(read_list("common_words"))


def _join_lines(text: str) -> str:
    lines = text.split("\n")
    width = max(map(len, lines))
    if len(lines) == 1 or not _NARROWEST_WRAP <= width <= _WIDEST_WRAP:
        return text
    # A by-line or a headline may be wider than the body that is wrapped beneath it.
    broken = [len(line) for line, following in pairwise(lines) if following[:1].islower()]
    if len(broken) > 1 and _NARROWEST_WRAP <= max(broken) < width / _OVERHANG:
        width = max(broken)
    full = [_is_full(line, following, width) for line, following in pairwise(lines)]
    if not any(is_full and _runs_on(lines[at], lines[at + 1], at) for at, is_full in enumerate(full)):
        return text
    # Where blank lines part the paragraphs, a single break parts nothing.
    spaced = "" in map(str.strip, lines[1:-1])
    full[0] = full[0] and (
        spaced or _runs_on(lines[0], lines[1], 0) or _cuts_a_name(lines[0], lines[1], width)
    )
    return (
        "".join(line + (" " if joined else "\n") for line, joined in zip(lines, full, strict=False))
        + lines[-1]
    )


def _is_full(line: str, following: str, width: int) -> bool:
    next_word = following.split(maxsplit=1)[:1]
    if not (next_word and line.strip()) or len(line) > width * _OVERHANG:
        return False
    if _PARISH_HEADING.match(following) and not line.rstrip().endswith(_UNFINISHED):
        return False
    return len(line) + len(next_word[0]) >= width * _RAGGED


def _runs_on(line: str, following: str, number: int) -> bool:
    """Whether a sentence evidently carries on over the break. A headline has no full stop either."""
    line = line.rstrip()
    if line.endswith("-") and line[-2:-1].islower():
        return True
    if _LINK.match(following):
        return False
    if following.lstrip()[0].islower() or line.endswith(_UNFINISHED) or _NAME_ENDING.match(following):
        return True
    next_word = following.split()[0]
    unstopped = line[-1].isalpha() and next_word[0].isalpha() and next_word not in _OPENERS
    return number > 0 and unstopped and not (line.istitle() and ", " in line)  # a list is no prose


def _cuts_a_name(line: str, following: str, width: int) -> bool:
    words, next_word = line.split(), following.split()[0]
    in_prose = any(word.islower() for word in words) and words[-1].istitle() and next_word.istitle()
    return in_prose and next_word not in _OPENERS and len(line) + len(next_word) >= width
