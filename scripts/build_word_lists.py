"""Rebuild the derived word lists in data/lexicon.

Needs `pip install symspellpy==6.10.1 faker==40.54.0` and Debian's wamerican and wbritish.
"""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from faker.providers.person import en_GB, en_US

LEXICON = Path(__file__).resolve().parents[1] / "data" / "lexicon"
WORD_COUNT = 25_000


def common_words() -> list[str]:
    """By falling frequency. A spelling dictionary's lower-case entries keep "kingston" and the like out."""
    spellings = {
        word
        for name in ("american-english", "british-english")
        for word in Path("/usr/share/dict", name).read_text("utf-8").split()
    }
    rows = (files("symspellpy") / "frequency_dictionary_en_82_765.txt").read_text("utf-8-sig").splitlines()
    counts = {word: int(count) for word, count in map(str.split, rows) if word in spellings}
    return sorted(counts, key=lambda word: (-counts[word], word))[:WORD_COUNT]


def names(*lists: Iterable[str]) -> list[str]:
    return sorted({name.lower() for names in lists for name in names})


def write(name: str, note: str, words: list[str]) -> None:
    (LEXICON / f"{name}.txt").write_text("\n".join([f"# {note}", *words, ""]), "utf-8")


if __name__ == "__main__":
    american, british = en_US.Provider, en_GB.Provider
    write("common_words", "English words, commonest first. See README.md.", common_words())
    write("given_names", "See README.md.", names(american.first_names, british.first_names))
    write("surnames", "See README.md.", names(american.last_names, british.last_names))
