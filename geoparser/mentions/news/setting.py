"""Whether an article as a whole is set in Jamaica or abroad, and who is in it."""

import re
from bisect import bisect
from typing import TYPE_CHECKING

from geoparser.document import Document
from geoparser.gazetteer import Gazetteer
from geoparser.mentions.geography import area
from geoparser.mentions.news.phrases import PHRASE, Name, analyse

if TYPE_CHECKING:
    from geoparser.mentions.news.candidates import Run

_ABROAD_WORDS = (
    "county", "township", "sheriff", "trooper", "state police", "borough", "city council", "interstate",
    "school district", "province", "provincial", "federal", "town council", "selectmen", "precinct", "rcmp",
    "suburb of", "state highway", "prefecture", "governor", "city hall", "fire department", "police department",
)  # fmt: skip
_HOME_WORDS = (
    " parish",
    "main road",
    "otherwise called",
    "lottery scam",
    "lawmen",
    " district,",
    " district in",
)
_STATE = re.compile(
    r", (?:[A-Z]\.[A-Z]\.|(?:Ala|Ariz|Ark|Calif|Colo|Conn|Del|Fla|Ga|Ill|Ind|Kan|Ky|La|Md|Mass|Mich|Minn|Miss|Mo|Mont"
    r"|Neb|Nev|Okla|Ore|Pa|Tenn|Tex|Va|Vt|Wash|Wis|Wyo|Ont|Que)\.(?! [A-Z][a-z]+ [a-z]))"
)
_SHORT_TEXT = 300  # characters; a text this short may have had no room to say where it is set
_LENGTHS = (_SHORT_TEXT, 700, 1500)
_LEVELS = (1, 2, 3, 5, 8)


class Setting:
    def __init__(self, document: Document, runs: list["Run"], gazetteer: Gazetteer) -> None:
        self.home: dict[str, int] = {}  # each sign of Jamaica and its strength
        self.abroad: dict[str, int] = {}
        self.people: set[str] = set()  # the words of people's names
        self.institutions: set[str] = set()  # names that are elsewhere part of a longer one
        self.placed_abroad: set[str] = set()  # names followed somewhere by a foreign country or state
        for run in runs:
            self._read_run(document.text, run)
        for match in PHRASE.finditer(document.title):
            phrase = analyse(match[0], "title", gazetteer)
            self.home.update(dict.fromkeys(phrase.signs, 3))
            self.home.update({name.key: 1 for name in phrase.names if name.places})
        lower = document.text.lower()
        self.home.update({words.strip(" ,"): 1 for words in _HOME_WORDS if words in lower})
        self.abroad.update({words: 1 for words in _ABROAD_WORDS if words in lower})
        self.abroad.update({state[2:]: 2 for state in _STATE.findall(document.text)})
        for key in self.placed_abroad:
            self.home.pop(key, None)
        self.home_total, self.abroad_total = sum(self.home.values()), sum(self.abroad.values())
        self.length = bisect(_LENGTHS, len(document.text))
        self.anchored = bool(self.home) or (not self.abroad and self.length == 0)

    def _read_run(self, text: str, run: "Run") -> None:
        phrase, following = run.phrase, run.next if run.link in (",", "in", "(") else None
        qualifier = following.phrase.head if following else ""
        goes_abroad = qualifier in ("foreign country", "foreign state")
        if phrase.signs and not (goes_abroad and run.link == "," and not _in_list(following)):
            self.home.update(dict.fromkeys(phrase.signs, 3))
        self.people.update(phrase.person)
        for name in phrase.names:
            if name.joined and run.style != "title":
                self.institutions.add(name.key)
            if name.places:
                if (
                    goes_abroad
                    and name.foreign
                    and run.link == ","
                    and not name.joined
                    and not _in_list(following)
                ):
                    self.placed_abroad.add(name.key)
                self._read_listed(name, following if name.end == run.end - run.start else None)
            elif name.sort.startswith("foreign") and not name.joined:
                opens = run.style == "opening" and text[run.start : run.end].isupper() and len(name.key) > 3
                self.abroad.setdefault(name.key, 3 if opens else 1)
            elif goes_abroad and run.link == "," and name.sort in ("name", "placelike"):
                self.placed_abroad.add(name.key)

    def _read_listed(self, name: Name, following: "Run | None") -> None:
        if name.status == "parish" or not (name.doubtful or name.joined):
            strength = 1 if name.foreign or max(place.prominence for place in name.places) < 2 else 2
            self.home.setdefault(name.key, strength)
        if following and name.status == "listed" and following.phrase.head == "parish":
            parishes = {
                area(other.places[0].parish) for other in following.phrase.names if other.status == "parish"
            }
            if any(area(place.parish) in parishes for place in name.places):
                self.home[f"{name.key} with its parish"] = 3

    def others(self, name: Name) -> int:
        """The strength of the signs of Jamaica, leaving out this name's own."""
        return self.home_total - self.home.get(name.key, 0)

    def cues(self, name: Name) -> tuple[str, ...]:
        home = bisect(_LEVELS, self.others(name))
        abroad = bisect(_LEVELS, self.abroad_total - self.abroad.get(name.key, 0))
        sort = "distinctive" if not name.doubtful else name.status
        cues = (f"home {home}", f"{sort} home {home}", f"{sort} abroad {abroad}", f"balance {home - abroad}")
        if home <= 1:
            cues += (
                f"{sort} little of home, length {self.length}",
                f"little of home, abroad {min(abroad, 2)}",
            )
        return cues


def _in_list(run: "Run | None") -> bool:
    return bool(run and run.link in ("and", ", and", "or", "and the", ", and the"))
