"""Candidates: each possible name in an article, with the words and phrases around it."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from geoparser.document import DATELINE_MARK, Document
from geoparser.gazetteer import Gazetteer
from geoparser.mentions.news.phrases import Name, Phrase, analyse, completed
from geoparser.mentions.news.setting import Setting
from geoparser.mentions.news.spans import PHRASE, POST_OFFICE, Style, capitalised, idle_words, listed_end
from geoparser.mentions.news.words import lexicon
from geoparser.records import Span

_TOKEN = re.compile(rf"['’]s\b|{POST_OFFICE}|\w+|[^\w\s]|\n")
_LOWER_CASE_WORD = re.compile(r" (?!with\b|from\b|near\b|into\b)[a-z]{4}")
_DATELINE = re.compile(rf"(?:, ?[A-Z][\w. ]{{2,20}}?)?{DATELINE_MARK}")
_SAME_MARK = {"’s": "'s", "’": "'", "‘": "'", "“": '"', "”": '"', "–": "—", "&": "and"} | dict.fromkeys(
    ("P.O.", "P.O", "PO", "P.A.", "P.A"), "district"
)
_REACH = 36  # characters of context each side
_LONGEST_LINK = 26
_LIST_LINKS = frozenset({",", "and", ", and", "or", "/", ";", "; and", "&"})
_LISTING_LINKS = _LIST_LINKS | {"district ,", "district and", ", parts of", ", district of", "to", ", the"}
_QUOTES = frozenset("'‘’\"“”")
FOREIGN_SORTS = frozenset({"foreign country", "foreign state", "foreign city", "foreign town"})
FOREIGN_LIST = "foreign list"
_PLACE_SORTS = FOREIGN_SORTS | {"parish", "listed", FOREIGN_LIST}
_LAST_LINKS = ("and", ", and", "or", "and the", ", and the")
_INSTITUTIONS = re.compile(
    r" (?:[a-z-]+ ){0,2}?(?:schools|centres|divisions|hospitals|stations|churches|colleges|plazas)\b"
)
_STREETS = (" Streets", " Avenues", " Lanes")
_SELDOM_PLACES = frozenset({"person", "institution", "road"})
_LIST_PLACES = frozenset({"listed", "placelike"})
_AFTER_A_PLACE = frozenset({"locale", "main", "police", "dweller", ",", ":", "—", "-", "'", '"'})
_ADDRESS_OPENERS = (" in ", " of ", " from ", " at ", " known as ", " called ")
_ADDRESS_CLOSERS = (" district", " community", " area", " main road")
NOTHING = ("\n", "break")
Token = tuple[str, str]  # a word, or its sort if it is a name or number; and its sort
Anchor = tuple[str, int]  # where the nearest other place is, and how many sentences away
NO_ANCHOR: Anchor = ("nowhere", 0)


@dataclass(slots=True, eq=False)
class Listing:
    """Three or more phrases joined by commas and "and"."""

    opener: str  # the two words before it
    length: int = 0
    listed: int = 0
    passed: int = 0  # those that score as places before their company is weighed


@dataclass(slots=True, eq=False)
class Run:
    """One occurrence of a phrase."""

    start: int
    end: int
    phrase: Phrase
    style: Style
    sentence: int
    previous: "Run | None" = None
    next: "Run | None" = None
    link: str | None = None  # the few words between this and the next run
    next_sort: str = ""  # what the next run is, seen from this one
    leads_to: str = ""  # the sort of place that ends the address or list that this one is in
    list_ends: str = ""  # the sort of word after its list: "Norbrook and Trafalgar divisions"
    listing: "Listing | None" = None
    candidates: list["Candidate"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Candidate:
    start: int
    end: int
    name: Name
    run: Run
    document: Document
    setting: Setting
    before: list[Token]  # nearest first, two at least
    after: list[Token]
    dateline: bool
    quoted: bool
    previous: Run | None  # the runs on either side, if only a few words lie between
    next: Run | None
    points: list[int] = field(default_factory=list)
    score: int = 0
    echo: int | None = None  # the best score of this name elsewhere in the article
    shortens: bool = False  # the article has a place of this name with an ending: Seaview Gardens
    at_home: int = 0  # other names in its sentence that are Jamaican places, and that are foreign ones
    abroad: int = 0
    failed: int = 0  # those that are place names used otherwise, and that are teams or schools
    teams: int = 0
    anchor_before: Anchor = NO_ANCHOR
    anchor_after: Anchor = NO_ANCHOR
    neighbours: tuple[tuple[str, "Candidate"], ...] = ()  # those linked to it, with the linking words

    @property
    def text(self) -> str:
        return self.document.text[self.start : self.end]

    @property
    def is_the_desk(self) -> bool:
        """A Kingston dateline is the newsroom's, whatever the story."""
        return self.dateline and self.name.key == "kingston"

    @property
    def sentence(self) -> Span:
        return self.document.sentences[self.run.sentence]

    @property
    def run_text(self) -> str:
        return self.document.text[self.run.start : self.run.end]


@lru_cache(maxsize=50_000)
def _token(word: str) -> Token:
    lower = _SAME_MARK.get(word, word).lower()
    if not lower[0].isalnum():
        return lower, "break" if word in "\n.!?" else lower
    sort = lexicon().sort_of(lower)
    if word.isdigit():
        return sort, sort
    if word[0].isupper() and lower not in lexicon().classes:
        return ("Word", "Word") if sort in ("everyday", "common") else ("Name", "Name")
    if sort in ("everyday", "common", "rare", "given", "surname"):
        sort = (
            "-ed"
            if lower.endswith("ed")
            else "-ing"
            if lower.endswith("ing")
            else "-s"
            if lower[-1] == "s"
            else "word"
        )
    return lower, sort


@lru_cache(maxsize=10_000)
def _link(gap: str) -> str | None:
    """The words between two runs, with "district", "area" and the like made one."""
    words = _TOKEN.findall(gap)
    if "\n" in words or "." in words:
        return None
    tokens = map(_token, words)
    return " ".join(["district" if sort == "locale" else word for word, sort in tokens])


def _style(document: Document, number: int, start: int, end: int, titles: dict[int, bool]) -> Style:
    text = document.text
    first, last = document.sentences[number]
    if end - start > 12 and text.count(" ", start, end) >= 2:
        if number not in titles:
            titles[number] = not _LOWER_CASE_WORD.search(text, first, last)
        if titles[number]:
            return "title"
    return "opening" if start - first <= 1 or text[start - 1] in '"“' or text[start - 2] in ":—–" else "plain"


def _runs(document: Document, gazetteer: Gazetteer) -> list[Run]:
    text, idle = document.text, idle_words()
    titles: dict[int, bool] = {}
    runs: list[Run] = []
    previous = None
    for match in PHRASE.finditer(text):
        words = match[0]
        start, end = match.span()
        if words in idle or (previous and start < previous.end):
            continue
        sentence = document.sentence_number(start)
        style = _style(document, sentence, start, end, titles)
        if (further := listed_end(text, start, end, gazetteer)) > end:
            words, end = words + capitalised(text[end:further]), further
        run = Run(start, end, analyse(words, style, gazetteer), style, sentence, previous)
        if previous:
            previous.next = run
            if start - previous.end <= _LONGEST_LINK:
                previous.link = _link(text[previous.end : start])
                # Before other countries, "in the" is no address: "a man from Portland in the United States".
                if previous.link == "in the" and words.endswith("Virgin Islands"):
                    previous.link = ","
        runs.append(previous := run)
    for run in reversed(runs):
        if run.next and run.link in ("and", "or", "/") and run.style == "plain":
            run.phrase = completed(run.phrase, text[run.next.start : run.next.end], gazetteer)
        if run.next and run.link is not None:
            run.next_sort = FOREIGN_LIST if _opens_a_foreign_list(run.next) else run.next.phrase.head
        if run.next and run.link is not None and is_address_link(run.link):
            head = run.next_sort
            beyond = "" if head == FOREIGN_LIST else run.next.leads_to
            run.leads_to = beyond or (head if head in _PLACE_SORTS else "")
            run.list_ends = run.next.list_ends if is_list_link(run.link) else ""
        elif run.previous and run.previous.link in _LIST_LINKS:
            run.list_ends = _sort_after(text, run)
    _find_listings(text, runs)
    return runs


def _opens_a_foreign_list(run: Run) -> bool:
    """As in "Kingston, New York and London", which is not Kingston's address."""
    if run.phrase.head not in FOREIGN_SORTS or not run.next:
        return False
    if run.link == ",":
        return run.next_sort == FOREIGN_LIST or run.phrase.head == run.next_sort == "foreign country"
    return run.link in _LAST_LINKS and run.next.phrase.head in FOREIGN_SORTS


def _sort_after(text: str, run: Run) -> str:
    if text.endswith(_STREETS, 0, run.end):  # "Charles and King Streets"
        return "road"
    if _INSTITUTIONS.match(text, run.end):
        return "institutions"
    following = _TOKEN.search(text, run.end, run.end + _REACH)
    return _token(following[0])[1] if following else ""


def _find_listings(text: str, runs: list[Run]) -> None:
    first = 0
    for at, run in enumerate(runs):
        if run.link in _LISTING_LINKS:
            continue
        if at - first >= 2:
            members, start = runs[first : at + 1], runs[first].start
            opener = _TOKEN.findall(text, max(start - _REACH, 0), start)[-2:]
            listing = Listing(
                " ".join([_token(word)[0] for word in opener]),
                len(members),
                sum([member.phrase.head in ("listed", "parish") for member in members]),
            )
            for member in members:
                member.listing = listing
        first = at + 1


def is_list_link(link: str) -> bool:
    return link in _LIST_LINKS


def is_address_link(link: str) -> bool:
    return link in _LIST_LINKS or link in NESTING_LINKS


NESTING_LINKS = frozenset(
    f"{kind} {joint}".strip()
    for kind in ("", "district", "district district", "main road", "road", "town", "village")
    for joint in (",", "in", ", in", "of", "near", ", near", "(", "in the parish of", "in the district of")
) - {"of"}


def _may_be_unlisted(name: Name, run: Run, text: str, start: int) -> bool:
    """People and institutions, most capitalised words, are weighed only where an address would stand."""
    if name.ordinary and run.style == "opening":  # as in "Gunmen struck"
        return bool(run.leads_to or run.listing or _sort_after(text, run) in _AFTER_A_PLACE)
    return (
        name.sort not in _SELDOM_PLACES
        or bool(run.leads_to or (run.listing and run.listing.listed > 1))
        or bool(
            run.previous and run.previous.link in _LIST_LINKS and run.previous.phrase.tail in _LIST_PLACES
        )
        or text.endswith(_ADDRESS_OPENERS, 0, start)
        or (text.startswith(_ADDRESS_CLOSERS, run.end))
    )


def candidates(document: Document, gazetteer: Gazetteer) -> list[Candidate]:
    """In order of their runs. Those of one run may overlap."""
    text = document.text
    runs = _runs(document, gazetteer)
    setting = Setting(document, runs)
    found = []
    for run in runs:
        for name in run.phrase.names:
            start, end = run.start + name.start, run.start + name.end
            if not (name.places or (setting.anchored and _may_be_unlisted(name, run, text, start))):
                continue
            quoted = text[start - 1 : start] in _QUOTES and text[end : end + 1] in _QUOTES
            before = _TOKEN.findall(text, max(start - _REACH, 0), start - quoted)[:-3:-1]
            after = _TOKEN.findall(text, end + quoted, end + _REACH)[:2]
            candidate = Candidate(
                start,
                end,
                name,
                run,
                document,
                setting,
                [*map(_token, before), NOTHING, NOTHING],
                [*map(_token, after), NOTHING, NOTHING],
                (not before or before[0] == "\n") and bool(_DATELINE.match(text, end)),
                quoted,
                run.previous
                if start == run.start and run.previous and run.previous.link is not None
                else None,
                run.next if end == run.end and run.link is not None else None,
            )
            run.candidates.append(candidate)
            found.append(candidate)
    return found


def release(found: list[Candidate]) -> None:
    """Break the cycles among an article's runs and candidates, which would busy the garbage collector."""
    for candidate in found:
        candidate.neighbours, candidate.previous, candidate.next = (), None, None
    run = found[0].run if found else None
    while run and run.previous:
        run = run.previous
    while run:
        run.previous, run.candidates = None, []
        run = run.next
