"""Whether an article as a whole is set in Jamaica or abroad, and who is in it."""

import math
import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping
from itertools import repeat
from typing import TYPE_CHECKING

from geoparser.document import Document
from geoparser.geography import area
from geoparser.mentions.news.phrases import Name
from geoparser.mentions.news.words import lexicon

if TYPE_CHECKING:
    from geoparser.mentions.news.candidates import Run

COUNTRY = "COUNTRY"  # the profile's table of cues for the article as a whole

_ABROAD = ("foreign country", "foreign state", "foreign city")
_HOME = (
    "Jamaican term",
    "parish",
    "main town",
    "well-known place",
    "distinctive place",
    "place with its parish",
)
_FIRM = ("Jamaican term", "well-known place", "place with its parish")
_POSTAL_ZONE = re.compile(r"Kingston [12]?\d\b")
_STATE = re.compile(
    r", (?:[A-Z]\.[A-Z]\.|(?:Ala|Ariz|Ark|Calif|Colo|Conn|Fla|Ga|Ill|Ind|Kan|Ky|La|Md|Mass|Mich|Minn|Miss"
    r"|Mo|Mont|Neb|Nev|Okla|Ore|Pa|Tenn|Tex|Va|Vt|Wash|Wis|Wyo|Ont|Que)\.)"
)
_IN_JAMAICA = re.compile(r"(?:,| in) (?:Jamaica|JAMAICA)\b(?![’' ]s? ?[A-Z][a-z]|, (?:Queens|N))")
_AGE = re.compile(
    r",? \(?\d\d(?:[,;.)]| years)|, (?:an? \d\d-year|otherwise|also (?:called|known)|alias|o/c)"
)
_BEFORE_A_PERSON = ("-old ", " only as ", " name as ", " identified as ")
_AFTER_NICKNAME = re.compile(r"(?<=[a-rt-z])['’] ")
_LETTERS_ONLY = bytes(byte if chr(byte).isalpha() and byte < 128 else 32 for byte in range(256)).lower()
_SHORT_TEXT = 250  # characters; a text this short may have had no room to say where it is set
_LENGTHS = (_SHORT_TEXT, 600, 1200)
_OPENING = 1500  # characters whose words are weighed; a long article must not outvote its own names
_IN_DOUBT, _AT_HOME = -6, 6
_ROOM_TO_SAY = 12  # more points asked of a long article, which has had room to show where it is set
_VERDICTS, _VERDICT_EDGES = ("abroad", "in doubt", "at home"), (_IN_DOUBT, _AT_HOME)
_COUNTS = (1, 2, 3, 5)


class Setting:
    def __init__(self, document: Document, runs: list["Run"]) -> None:
        text = document.text
        self.signs: dict[str, set[str]] = defaultdict(set)  # the names that point home or abroad, by kind
        self.people: set[str] = set()  # the words of people's names
        self.surnames: set[str] = set()  # the last words of phrases that only look like people's names
        self.institutions: set[str] = set()  # names that are somewhere part of a longer one
        self.placed_abroad: set[str] = set()  # names followed somewhere by a foreign country or state
        self.placed_at_home: set[str] = set()  # and listed ones that the text puts in Jamaica
        self.twinned: dict[str, str] = {}  # names that a land in the article has too, and its phrase
        self.keys: set[str] = set()  # its phrases and places, as cues to the country
        self.teams: set[str] = set()  # the names in its teams and schools, once scored
        self.in_area: dict[str | None, set[str]] = defaultdict(set)  # its listed names, by where each may be
        self.hospitals: list[Run] = []
        self.names_places = False  # whether any name reads as a place, in whatever country
        self.jamaican = 0.0  # points for being set in Jamaica, once judged
        for run in runs:
            self._read_run(text, run)
        opening = text[:_OPENING].encode("ascii", "replace")
        self.words = set(opening.translate(_LETTERS_ONLY).decode().split())
        topics = lexicon().topics
        self.signs["local word"] = self.words & topics["home"]
        self.signs["local phrase"] = set(lexicon().local_phrases.found_in(text.lower()))
        self.signs["foreign term"] = {
            *_STATE.findall(text),
            *(self.words & topics["abroad"]),
            *[mark for mark in "£€" if mark in text],
        }
        self.signs["Jamaican term"].update(_POSTAL_ZONE.findall(text))
        self.signs["name placed abroad"] = self.placed_abroad
        twins = {key for names in self.in_area.values() for key in names if key in self.twinned}
        self.signs["twinned name"] = twins - self.placed_at_home
        for kind in _HOME:
            self.signs[kind] -= self.placed_abroad
        crime, sport = (len(self.words & topics[topic]) for topic in ("crime", "sport"))
        self.subject = "sport" if sport >= max(crime, 2) else "incident" if crime >= 2 else "other"
        self.local_names = bisect(_COUNTS, sum(len(self.signs[kind]) for kind in _HOME[1:]))
        self.length = bisect(_LENGTHS, len(text))
        self.names_abroad = any(self.signs[kind] for kind in _ABROAD)
        self.named_abroad = min(sum([len(self.signs[kind]) for kind in (*_ABROAD, "foreign town")]), 4)
        # Without a tie to Jamaica, a name that the gazetteer lacks is not even a candidate.
        hinted = self.signs["plain name"] or self.signs["local phrase"] or (self.in_area and not self.length)
        self.anchored = any(self.signs[kind] for kind in _HOME) or (bool(hinted) and not self.names_abroad)

    def _read_run(self, text: str, run: "Run") -> None:
        phrase, following = run.phrase, run.next if run.link in (",", "in", "(") else None
        goes_abroad = run.link == "," and run.next_sort in ("foreign country", "foreign state")
        if run.end - run.start < 40 and " " in (words := text[run.start : run.end]):
            self.keys.add(f"says {words}")
        for land in phrase.lands:
            self.twinned |= dict.fromkeys(lexicon().homelands[land], text[run.start : run.end])
        if phrase.head == "institution" and text.endswith("Hospital", 0, run.end):
            self.hospitals.append(run)
        if phrase.landmark:
            self.signs["Jamaican landmark"].add(text[run.start : run.end])
        if phrase.signs and not goes_abroad:
            self.signs["Jamaican term"].update(phrase.signs)
        if phrase.personal and (
            phrase.tail == "person"
            or _AGE.match(text, run.end)
            or text.endswith(_BEFORE_A_PERSON, 0, run.start)
        ):
            self.people.update(phrase.personal)
        elif len(phrase.personal) == 2 and not run.leads_to and phrase.personal[0] not in lexicon().classes:
            self.surnames.add(phrase.personal[1])
        elif len(phrase.names) == 1 and _follows_a_name(text, run.start):
            self.people.add(phrase.names[0].key)
        for name in phrase.names:
            if name.joined:
                self.institutions.add(name.key)
            elif goes_abroad and name.foreign not in ("country", "city") and (name.doubtful or name.foreign):
                self.placed_abroad.add(name.key)
            elif name.places and (_IN_JAMAICA.match(text, run.start + name.end) or _holds_a_landmark(run)):
                self.placed_at_home.add(name.key)
            if name.places and not name.foreign:
                self.signs["our name in a longer one" if name.joined else "our name alone"].add(name.key)
            if name.places:
                self._read_listed(name, following if name.end == run.end - run.start else None)
            elif name.sort.startswith("foreign") and not name.joined:
                if name.key in lexicon().familiar_abroad:
                    self.signs["familiar place abroad"].add(name.key)
                self.signs[name.sort].add(name.key)
                if _is_dateline(text, run):
                    self.signs["foreign dateline"].add(name.key)

    def _read_listed(self, name: Name, following: "Run | None") -> None:
        for place in name.places:
            self.in_area[area(place.parish)].add(name.key)
        if name.status == "parish":
            self.signs["parish"].add(name.key)
        elif any(place.prominence == 3 for place in name.places) and name.doubtful:
            self.signs["main town"].add(name.key)
        elif name.places and not (name.doubtful or (name.joined and name.generic)):
            known = max(place.prominence for place in name.places) >= 2
            self.signs[
                "well-known place" if known else "plain name" if name.generic else "distinctive place"
            ].add(name.key)
        if following and name.status == "listed" and following.phrase.head == "parish":
            parishes = {
                area(other.places[0].parish) for other in following.phrase.names if other.status == "parish"
            }
            if any(area(place.parish) in parishes for place in name.places):
                self.signs["place with its parish"].add(name.key)

    def note_place(self, name: Name, leads_to: str) -> None:
        """A name that its own surroundings show to be a place, in whatever country."""
        prominence = max([place.prominence for place in name.places], default=None)
        shared = "foreign" if name.foreign else "plain" if name.generic else "distinctive"
        self.signs[f"{name.status} {shared} place, prominence {prominence}"].add(name.key)
        if name.places:
            self.signs["listed place" if name.status == "listed" else "parish place"].add(name.key)
            self.keys.add(f"at {name.key}")
        if leads_to and name.status != "parish":
            self.signs[f"place before a {leads_to}"].add(name.key)
        self.names_places = True

    def neighbours_of(self, name: Name) -> tuple[bool, int]:
        """Whether a parish that has this name is named, and how many other names that parish has."""
        parishes = self.signs["parish"]
        return max(
            [
                (not parishes.isdisjoint(names), len(names - parishes - {name.key}))
                for names in [self.in_area[area(place.parish)] for place in name.places]
            ]
        )

    def country_cues(self) -> list[str]:
        """The article's words, and steps in the count of each kind of sign. Only a word has no space."""
        cues = ["any article", *self.words, *self.keys]
        cues += [
            f"{kind} {step}" for kind, names in self.signs.items() for step in _COUNTS if len(names) >= step
        ]
        cues += [f"named {key}" for key in self.signs["parish"] | self.signs["main town"]]
        together = max(map(len, self.in_area.values()), default=0)
        cues += [f"{step} names of one parish" for step in _COUNTS[1:] if together >= step]
        home = sum(len(self.signs[kind]) for kind in _HOME)
        firm = [kind for kind in _FIRM if self.signs[kind]]
        away = sum(len(self.signs[kind]) for kind in (*_ABROAD, "foreign town", "foreign term"))
        style = len(self.signs["local word"]) + len(self.signs["local phrase"])
        cues += (
            f"away {min(away, 3)}, length {self.length}",
            f"away {min(away, 2)}, style {min(style, 3)}",
            f"away {min(away, 2)}, parishes {min(len(self.signs['parish place']), 2)}",
        )
        if twins := self.signs["twinned name"]:
            places, others = self.signs["listed place"] | self.signs["parish place"], self._untwinned()
            cues += (
                f"twinned, {min(len(places - twins), 2)} other places",
                f"twinned, {min(others, 2)} other names, {bool(self.signs['Jamaican term'])}",
                f"twinned parish {not twins.isdisjoint(self.signs['parish'])}, {min(others, 1)}",
            )
        elif self.names_abroad:
            cues += [f"untwinned {key}" for key in self.signs["parish place"] | self.signs["main town"]]
        cues += (f"firm {len(firm)}", f"firm {min(len(firm), 1)}, length {self.length}")
        cues += (f"home {min(home, 4)}", f"home {min(home, 2)}, length {self.length}")
        return cues

    def _untwinned(self) -> int:
        """How many names point home that no land in the article has too."""
        names = set().union(*[self.signs[kind] for kind in _HOME[1:-1]])
        return len(names - self.signs["twinned name"])

    def judge(self, values: Mapping[str, float]) -> None:
        """Vocabulary decides, unless the names are too plainly Jamaican for it to outweigh them."""
        signs = self.signs
        only_twins = signs["twinned name"] and not self._untwinned()
        unopposed = not (signs["foreign dateline"] or only_twins) and len(signs["foreign term"]) <= 1
        known = len(signs["well-known place"])
        if unopposed and signs["Jamaican term"] and (known or signs["parish"] or signs["main town"]):
            self.jamaican = _AT_HOME
            return
        # The cues come from sets, and a plain sum's last digit would depend on their order.
        self.jamaican = round(math.fsum(map(values.get, self.country_cues(), repeat(0.0))))
        if self.length == len(_LENGTHS):
            self.jamaican -= _ROOM_TO_SAY
        in_our_style = len(signs["local phrase"]) > 1 and not self.names_abroad
        if unopposed and (signs["place with its parish"] or known > 1 or in_our_style):
            self.jamaican = max(self.jamaican, _IN_DOUBT)

    @property
    def named_at_home(self) -> int:
        return min(len(self.signs["listed place"]) + len(self.signs["parish place"]), 4)

    @property
    def is_abroad(self) -> bool:
        return self.jamaican < _IN_DOUBT

    def cues(self, name: Name) -> list[str]:
        cues = [_VERDICTS[bisect(_VERDICT_EDGES, self.jamaican)]]
        if cues[0] != "at home" and name.key in self.placed_at_home and name.key not in self.placed_abroad:
            cues[0] = "placed in Jamaica"
        if name.status == "unlisted":
            cues += (
                f"unlisted, {self.subject}",
                f"unlisted, other places {self.local_names}",
            )
        if name.key in self.placed_abroad:
            cues.append("placed abroad")
        elif name.key in self.signs["twinned name"]:
            cues.append(f"twinned, {name.status}, {min(self._untwinned(), 2)} other names")
        return cues


def _follows_a_name(text: str, start: int) -> bool:
    """As in "Omar 'Tuffy' Hayes" and "gave his name only as Troy"."""
    return start > 1 and bool(
        _AFTER_NICKNAME.match(text, start - 2)
        or text.endswith(_BEFORE_A_PERSON, 0, start - (text[start - 1] != " "))
    )


def _holds_a_landmark(run: "Run") -> bool:
    """As in "Sabina Park in Kingston"."""
    return run.previous is not None and run.previous.phrase.landmark and run.previous.link == "in"


def _is_dateline(text: str, run: "Run") -> bool:
    first = run.previous if run.previous and run.previous.link == "," else run
    return first.style != "plain" and first.end - first.start > 3 and text[first.start : first.end].isupper()
