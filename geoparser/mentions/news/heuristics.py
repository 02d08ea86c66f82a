"""The heuristics that weigh a name by itself. Each names the cues it sees; the profile gives their worth."""

import re
from collections.abc import Sequence

from geoparser.gazetteer import fold
from geoparser.mentions.engine import Rule
from geoparser.mentions.news.candidates import FOREIGN_LIST, Candidate
from geoparser.mentions.news.name_cues import listing_cues, wording_cues
from geoparser.mentions.news.phrases import Name
from geoparser.mentions.news.spans import LEADING
from geoparser.mentions.news.words import lexicon

PASS_MARK = 50
_A_PLACE = re.compile(r"\b(?:section|area|part|community|district|place|settlement|scheme|enclave)s?\b[^.]*$")
_FOREIGN_PLACE_OF = re.compile(
    r"\b(?:English|British|UK|Canadian|American|US|Australian|German|Barbadian|Grenadian|Vincentian)"
    r" (?:city|town|parish|island|village|port) of \Z"
)
_DESCRIPTION = re.compile(
    r", an? (?:[\w-]+ ){0,3}?"
    r"(?:(?P<place>community|district|village|settlement|scheme|neighbourhood|subdivision)"
    r"|hotel|bar|restaurant|(?:nursing|children's|guest) (?:home|house)|villa|club|nightclub|company|firm"
    r"|business|charity|attraction|spa|bakery|boat|band|horse)"
    r"(?= (?:in|on|near|off|at|that|which|outside) |\.)"
)
_ALIAS = re.compile(
    r"(?:, |\( )?(?:(?:also|otherwise|better|\w+ly) )?(?:called|known as|alias|nicknamed)(?: ['\"])?"
)
_OWNERS, _HOMES = ("his", "her", "their"), ("home", "house", "farm", "residence", "yard")
_OFFICES = ("mayor", "custos")
_NO_PERSON = ("institution", "parish institution", "road")
_PRODUCTS = {("portland", "cement"), ("portland", "stone"), ("manchester", "terrier")}
_WATERS = ("river", "brae")
_AFTER_A_RIVER = frozenset({"locative", "verb", "function", "break", "-ed", "and"})
_BODY_READ = 3000  # characters
_PUNCTUATION = ", '‘’\"“”"
_CALLED_REACH = 70  # characters
_ABROAD = {
    "country": "a country",
    "state": "a region abroad",
    "city": "a city abroad",
    "town": "a town abroad",
}
_LANDMARKS = {"team": "a school or team", "venue": "a landmark", "firm": "a business"}
_LOOKS = {
    "parish": "a parish",
    "listed": "a listed community",
    "foreign country": "a foreign country",
    "foreign state": "a place abroad",
    "foreign city": "a foreign city",
    "foreign town": "a foreign town",
    "parish institution": "an institution",
    "road": "a road",
    "person": "a person's name",
    "institution": "an institution",
}


def listing(candidate: Candidate) -> Sequence[str]:
    name = candidate.name
    name.listing_cues = name.listing_cues or listing_cues(name)
    return name.listing_cues


def why_listing(candidate: Candidate, points: int) -> str:
    name = candidate.name
    name.listing_reason = name.listing_reason or _listing_reason(name)
    return name.listing_reason


def _listing_reason(name: Name) -> str:
    abroad = f"; {_ABROAD[name.foreign]} has this name" if name.foreign else ""
    if name.landmark:
        abroad += f"; it is also the name of {_LANDMARKS[name.landmark]}"
    if not name.places:
        return f"Not in the gazetteer{abroad}"
    place = name.places[0]
    if fold(place.name) != name.key:
        spelling = "An alias" if name.key in map(fold, place.aliases) else "A misspelling"
        return f"{spelling} of {place.name}, which the gazetteer lists{abroad}"
    if name.status == "parish":
        return f"The gazetteer lists it as a parish{abroad}"
    *others, last = {str(place.parish): None for place in name.places}
    parishes = f"{', '.join(others)} and {last}" if others else last
    return f"The gazetteer lists it in {parishes}{abroad}"


def wording(candidate: Candidate) -> Sequence[str]:
    name = candidate.name
    name.wording_cues = name.wording_cues or wording_cues(name)
    return name.wording_cues


def why_wording(candidate: Candidate, points: int) -> str | None:
    if not points:
        return None
    words = candidate.text.split()
    first, last = lexicon().sort_of(words[0].lower()), lexicon().sort_of(words[-1].lower())
    if points > 0:
        if last == "ending" and len(words) > 1:
            return f"Ends in ‘{words[-1]}’, as many place names do"
        return "Is worded like a place name"
    if last in ("road", "facility", "sport", "event"):
        return f"‘{words[-1]}’ suggests a {'team or contest' if last == 'sport' else last}"
    if first == "given" or last == "surname":
        return "Looks like a person's name"
    if len(words) == 1 and words[0].lower() in lexicon().common:
        return "Is also an ordinary word"
    return "Is not worded like most place names"


def longer_name(candidate: Candidate) -> Sequence[str]:
    return candidate.name.joining_cues


def why_longer_name(candidate: Candidate, points: int) -> str | None:
    if not points:
        return None
    if candidate.text == candidate.run_text:
        return "Has a listed name inside it"
    if candidate.run.style == "title":
        return f"Is among capitalised words that {'fit' if points > 0 else 'may belong to'} a name"
    opening, _, rest = candidate.run_text.partition(" ")
    if rest == candidate.text and lexicon().sort_of(opening.lower()) in LEADING:
        return f"Stands after ‘{opening}’, which has a capital but is no part of the name"
    if points < 0:
        return f"Is only part of ‘{candidate.run_text}’"
    return f"Stands as a name of its own in ‘{candidate.run_text}’"


def words_before(candidate: Candidate) -> Sequence[str]:
    (word, sort), (second, second_sort) = candidate.before[:2]
    status = candidate.name.status
    cues = [word, f"{status} <{sort}>", f"{second} {word}", f"{word} {candidate.name.sort}"]
    if landmark := candidate.name.landmark:
        cues += f"{status} {landmark} <{sort}>", f"{status} {landmark}, {candidate.setting.subject}"
    if foreign := candidate.name.foreign:
        cues.append(f"{word} {status} foreign {foreign}")
    if run := candidate.previous:
        cues.append(f"[{run.phrase.tail}] {run.link}")
        if run.phrase.tail == "person" and run.link and _ALIAS.fullmatch(run.link):
            cues.append("a person's other name")
    if "called" in (sort, second_sort):  # a nickname, unless it is a place that is so called
        sentence = candidate.document.text[max(candidate.start - _CALLED_REACH, 0) : candidate.start]
        cues.append(f"called, a place {bool(_A_PLACE.search(sentence))}")
    if word == "of" and candidate.name.places:
        if second in _OFFICES and candidate.name.joined and candidate.run.phrase.tail not in _NO_PERSON:
            cues.append("an office, then its holder")
        elif _is_called_foreign(candidate):
            cues.append("a foreign place of")
    if candidate.quoted:
        cues += ("quoted", f"quoted {word}")
    if listing := candidate.run.listing:
        cues += (f"list after {listing.opener}", f"list after {listing.opener.rpartition(' ')[2]}")
    if status == "unlisted":
        cues.append(f"{candidate.setting.subject}: {word if sort in ('locative', 'of') else sort}")
    return cues


def _is_called_foreign(candidate: Candidate) -> bool:
    return bool(
        _FOREIGN_PLACE_OF.search(candidate.document.text, max(candidate.start - 30, 0), candidate.start)
    )


def why_words_before(candidate: Candidate, points: int) -> str | None:
    if not points:
        return None
    if (run := candidate.previous) and run.phrase.tail in _LOOKS:
        link = _quote(candidate, run.end, candidate.start).strip(_PUNCTUATION)
        if " " not in link:
            return f"Follows {_LOOKS[run.phrase.tail]}{link and f', then ‘{link}’'}"
    words = candidate.document.words_before(candidate.start, 2, candidate.sentence).strip(_PUNCTUATION)
    return f"Follows ‘{words}’" if words else "Opens a sentence"


def words_after(candidate: Candidate) -> Sequence[str]:
    (word, sort), (second, _) = candidate.after[:2]
    status, run = candidate.name.status, candidate.run
    cues = [word, f"{status} <{sort}>", f"{word} {second}", f"{candidate.before[0][0]} _ {word}"]
    if candidate.before[0][0] == "the" and candidate.name.lower[-1] in _WATERS:
        cues.append("a river itself" if sort in _AFTER_A_RIVER else f"the river <{sort}>")
    if (candidate.name.key, word) in _PRODUCTS:
        cues.append("a product")
    if word == "," and second in ("a", "an") and (said := _described_as(candidate)):
        cues.append("said to be a place" if said["place"] else "said to be no place")
    if status == "unlisted" and word in _HOMES and candidate.before[0][0] in _OWNERS:
        cues.append("someone's home")
    if candidate.next:
        cues += (f"{run.link} [{run.next_sort}]", f"{status} leads to [{run.leads_to}]")
        if run.leads_to:
            cues.append(f"{status}: {candidate.before[0][0]} _ [{run.leads_to}]")
            cues.append(f"{candidate.name.sort}: <{candidate.before[0][1]}> _ {run.link} [{run.next_sort}]")
        addressed = (candidate.before[0][0], run.link, run.next_sort) == ("in", ",", "parish")
        if addressed and candidate.name.sort == "name" and not candidate.name.joined:
            cues.append("a full address")
        if run.list_ends:
            cues += f"list ends <{run.list_ends}>", f"{status} list ends <{run.list_ends}>"
    if status == "unlisted":
        cues.append(f"{candidate.setting.subject}: {run.leads_to or sort}")
    if candidate.dateline:
        cues.append("dateline")
    if (listing := run.listing) and not candidate.name.joined:
        others = listing.listed - (status != "unlisted")
        cues += (
            f"{status} in a list, {min(others, 4)} listed",
            f"{status} in a list of {min(listing.length, 7)}",
            f"{status} in a list, share {3 * others // listing.length}",
        )
    return cues


def _described_as(candidate: Candidate) -> re.Match[str] | None:
    """As in "Lime Grove, a bar in Portland". A well-known place needs no description."""
    known = any(place.prominence >= 2 for place in candidate.name.places)
    return (
        None if known or candidate.name.joined else _DESCRIPTION.match(candidate.document.text, candidate.end)
    )


def why_words_after(candidate: Candidate, points: int) -> str | None:
    if not points:
        return None
    if candidate.dateline:
        return "Is set as a dateline"
    if said := _described_as(candidate):
        return f"Is said to be ‘{said[0][2:]}’"
    if (run := candidate.next) and run.phrase.head in _LOOKS:
        link, name = (
            _quote(candidate, candidate.end, run.start).strip(_PUNCTUATION),
            _quote(candidate, run.start, run.end),
        )
        looks = (
            "a list of places abroad" if candidate.run.next_sort == FOREIGN_LIST else _LOOKS[run.phrase.head]
        )
        return f"Followed by {link and f'‘{link}’, then '}{looks}: ‘{name}’"
    comma = candidate.after[0][0] == ","
    words = candidate.document.words_after(candidate.end, 2 - comma, candidate.sentence).strip(
        f".!?{_PUNCTUATION}"
    )
    return f"Followed by {'a comma, then ' * comma}‘{words}’" if words else "Ends a sentence"


def other_uses(candidate: Candidate) -> Sequence[str]:
    name, cues = candidate.name, []
    if name.key in candidate.setting.people:
        cues.append(f"{name.status} is a person")
        if not name.joined:
            cues.append("a person, but addressed" if _is_addressed(candidate) else "a person, and bare")
    elif name.key in candidate.setting.surnames and not name.joined:
        cues.append(f"{name.status} may be a surname, addressed {_is_addressed(candidate)}")
    if not name.joined and name.key in candidate.setting.institutions:
        cues.append(f"{name.status} is in a longer name")
    if _is_also_in_lower_case(candidate):
        cues.append(f"{name.status} is also in lower case")
    return cues


def _is_also_in_lower_case(candidate: Candidate) -> bool:
    """As "New Market" in a headline is, above a story about the new market."""
    if candidate.run.style != "title" or candidate.name.status == "parish":
        return False
    return candidate.document.text.find(f" {candidate.text.lower()}", 0, _BODY_READ) >= 0


def _is_addressed(candidate: Candidate) -> bool:
    return (
        candidate.before[0][1] in ("locative", "of", "nearby")
        or candidate.after[0][1] in ("locale", "main", "police")
        or bool(candidate.run.leads_to)
    )


def why_other_uses(candidate: Candidate, points: int) -> str | None:
    if not points:
        return None
    if candidate.name.key in candidate.setting.people:
        return "A person in the article has this name"
    if candidate.name.key in candidate.setting.surnames:
        return "The article has it after another name, as it would a surname"
    if _is_also_in_lower_case(candidate):
        return "The article also writes these words without capitals"
    return "It is part of a longer name elsewhere in the article"


def sport(candidate: Candidate) -> Sequence[str]:
    if candidate.setting.subject != "sport" or candidate.name.joined:
        return ()
    before, after = candidate.before[0][1], candidate.after[0][1]
    if before in ("locative", "of") or after in ("locale", "dweller") or candidate.dateline:
        return ("as an address",)
    return ("bare", f"bare {candidate.name.status}")


def why_sport(candidate: Candidate, points: int) -> str | None:
    if not points:
        return None
    return "In a sports report such a name is often a team" if points < 0 else "Is not used as a team's name"


def _quote(candidate: Candidate, start: int, end: int) -> str:
    return " ".join(candidate.document.text[start:end].split())


LOCAL_RULES: tuple[Rule[Candidate], ...] = (
    Rule("START", "Starting weight, by the gazetteer", listing, why_listing),
    Rule("WORDING", "The name's own words", wording, why_wording),
    Rule("LONGER", "Part of a longer name", longer_name, why_longer_name),
    Rule("BEFORE", "The words before it", words_before, why_words_before),
    Rule("AFTER", "The words after it", words_after, why_words_after),
    Rule("SPORT", "May be a team", sport, why_sport),
    Rule("USES", "Also a person or institution", other_uses, why_other_uses),
)
