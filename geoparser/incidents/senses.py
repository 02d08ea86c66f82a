"""Cues whose meaning depends on their neighbours. Each function rewrites a clause's symbols in place."""

import re
from collections.abc import Callable
from itertools import takewhile

from geoparser.incidents.cues import cue_set
from geoparser.incidents.kinds import EVENT, HARM

Words = list[str]
Cues = frozenset[str]
_LONGEST_SUBJECT = 12
_LONGEST_OBJECT = 8
_ARMED = cue_set("POLICE GUNMAN GUN GUNFIRE SHOT SHOTDEAD KILL HURT VEHICLE they")
_MAY_BE_POLICE = cue_set("DETECTIVE them")
_MADE_FATAL = {"SHOT": "SHOTDEAD", "STAB": "MURDER", "BEAT": "MURDER"}
# By themselves these are as often said of sport.
_FATAL_BLOWS = _MADE_FATAL | dict.fromkeys(
    cue_set("beat kicked kicking stoned stoning clubbed stomped"), "MURDER"
)
_VICTIM = cue_set(
    "a an the his her their him them 's , PLACE NAME NUMBER AGE PERSON PEOPLE KIN CHILD OTHER DRIVER"
)
_TAKES_LIVES = cue_set("claim claims claimed claiming take takes took taken taking cost costs costing")
_SHOOTERS = cue_set("POLICE GUNMAN ATTACKER")
_PEOPLE = cue_set("PERSON PEOPLE GUNMAN ATTACKER NAME KIN CHILD")
_AFTER_A_VICTIM = cue_set("in at on of for from by with to , |")
_IN_TRAFFIC = cue_set("VEHICLE DRIVER PASSENGER PEDESTRIAN MOTORCYCLIST CYCLIST STREET MAINROAD DEAD KILL")
_CRASH_TOO = cue_set("price prices economy currency stocks shares computer system website server network app")
_SUPPOSING = cue_set("could might prevent")
_WITHIN_A_SUPPOSITION = cue_set(
    "be being get gets getting is easily soon or and a an their someone somebody more further future"
    " OTHER PERSON PEOPLE CHILD LIVESTOCK"
)
_FORMER_HOME = re.compile(
    r"(?:(?:deportee|deported|returned|returning resident|tourist|visitor) from"
    r"|who (?:spent|lived|worked) .*\bin)(?: the)?$"
)
_ANIMALS = cue_set("dog dogs cat horse donkey bull crocodile")
_ANYONE = _PEOPLE | cue_set(
    "DRIVER PASSENGER MOTORCYCLIST RESIDENT AGE BODY DEAD MISSING he she him her they them"
)
_PROPERTY = cue_set("VEHICLE HOUSE VENUE STREET MAINROAD LIVESTOCK")
_RECORDS = ("charged with murder", "wanted for murder", "convicted of murder", "accused of murder")
_IN_EARNEST = cue_set("POLICE GUNMAN GUN WEAPON DEAD")
_BESTED = cue_set("murdered murders killed kills slew slays")
_FIREFIGHTERS = {"firefighter": "PERSON", "fireman": "PERSON", "firefighters": "PEOPLE", "firemen": "PEOPLE"}
_SUFFERED = cue_set("HURT TREATED")
_HUMAN = cue_set("PERSON PEOPLE KIN CHILD NAME STEAL ARREST MOTORCYCLIST DRIVER")
_NO_POINTER = cue_set("PLACE , the a in of is was")
_FEARED = cue_set("DEAD KILL MURDER SHOTDEAD DROWN")
_DENIABLE = cue_set(
    "DEAD KILL MURDER SHOT ROB STEAL SEX HURT DROWN GUN CRASH FIRE SEIZE ARREST DRUG TAKE ABDUCT"
)
_SHOTS = cue_set("GUNFIRE SHOT a single any was were been")
_BESIDE_A_MONTH = cue_set("NUMBER NTH YEAR")
_BEFORE_A_MONTH = cue_set("in since last of during early late mid")


def read_in_context(words: Words, symbols: Words, cues: Cues) -> None:
    for cue, reread in _READERS.items():
        if cue in cues and cue in symbols:  # an earlier reader may have rewritten it
            reread(words, symbols, cues)


def _criticism(words: Words, symbols: Words, cues: Cues) -> None:
    """A mayor "came under fire"."""
    if _ARMED.isdisjoint(cues):
        symbols[symbols.index("FIREDON")] = "FIGURE"


def _gunfight_of_others(words: Words, symbols: Words, cues: Cues) -> None:
    """A shoot-out "between rival gangs"."""
    at = symbols.index("SHOOTOUT")
    by_others = "POLICE" not in cues and _MAY_BE_POLICE.isdisjoint(symbols[at:])
    if by_others and symbols[at + 1] in ("between", "with", "among"):
        symbols[at] = "GUNFIRE"


def _split_verbs(words: Words, symbols: Words, cues: Cues) -> None:
    """ "Shot his cousin dead" and "chopped the farmer to death" are one deed each."""
    for verb, symbol in enumerate(symbols if "dead" in words else ()):
        if symbol in _MADE_FATAL and words[verb + 1] != ",":
            end = next(at for at in range(verb + 1, len(symbols)) if symbols[at] not in _VICTIM)
            if end > verb + 1 and words[end] == "dead":
                symbols[verb], symbols[end] = _MADE_FATAL[symbol], "dead"
    if "to death" in words:
        end = words.index("to death")
        for verb in reversed(range(max(end - _LONGEST_OBJECT, 0), end)):
            if symbols[verb] in _FATAL_BLOWS:
                symbols[verb], symbols[end] = _FATAL_BLOWS[symbols[verb]], "to death"
                return


def _lives_taken(words: Words, symbols: Words, cues: Cues) -> None:
    """A crash "claimed a third life", or "took two lives"."""
    for at, word in enumerate(words):
        if word in ("life", "lives") and symbols[at - 1] in ("NUMBER", "ORDINAL", "OTHER"):
            symbols[at] = "PERSON" if word == "life" else "PEOPLE"
            if verb := next((n for n in range(at - 2, at - 5, -1) if words[n] in _TAKES_LIVES), 0):
                symbols[verb] = "KILL"


def _felled(words: Words, symbols: Words, cues: Cues) -> None:
    """Lawmen "cut down four men", and not a tree."""
    at = symbols.index("CUTDOWN")
    victim = takewhile(lambda it: it not in _AFTER_A_VICTIM, symbols[at + 1 : at + 7])
    if not _SHOOTERS.isdisjoint(symbols[:at]) and not _PEOPLE.isdisjoint(victim):
        symbols[at] = "SHOTDEAD"


def _collapse_of_the_wounded(words: Words, symbols: Words, cues: Cues) -> None:
    """One who was shot, and then "collapsed and died", died no natural death."""
    at = symbols.index("NATURAL")
    if "collaps" in words[at] and not _MADE_FATAL.keys().isdisjoint(symbols[:at]):
        symbols[at] = "DEAD" if "died" in words[at] else "collapsed"


def _false_reports(words: Words, symbols: Words, cues: Cues) -> None:
    """The police "dismissed reports that a man was shot"."""
    at = symbols.index("HOAX")
    if symbols[at + 1] in ("that", "of"):
        end = symbols.index("but", at) if "but" in symbols[at:] else len(symbols)
        symbols[at:end] = ["denied" if it in EVENT else it for it in symbols[at:end]]


def _recovery(words: Words, symbols: Words, cues: Cues) -> None:
    """Where "the stolen car was recovered" is not where it was stolen."""
    for at, word in enumerate(words):
        if word == "the" and words[at + 1] == "stolen" and not cues.isdisjoint(("SEIZE", "FOUND")):
            symbols[at + 1] = "stolen"


def _suppositions(words: Words, symbols: Words, cues: Cues) -> None:
    """What "could drown", or what people are "afraid of", has not happened."""
    for at in (at for at, symbol in enumerate(symbols) if symbol in ("IF", "FEAR")):
        if symbols[at] == "FEAR" or words[at] in _SUPPOSING:
            _suppose_the_deeds(symbols, at + 1)


def _suppose_the_deeds(symbols: Words, start: int) -> None:
    for at in range(start, min(start + _LONGEST_OBJECT, len(symbols))):
        if symbols[at] in EVENT or symbols[at] == "CRASHES":
            symbols[at] = "supposed"
        elif symbols[at] not in _WITHIN_A_SUPPOSITION:
            return


def _slump(words: Words, symbols: Words, cues: Cues) -> None:
    """Prices and computers crash too."""
    if _IN_TRAFFIC.isdisjoint(cues):
        at = symbols.index("CRASH")
        if words[at].startswith("crash") and not _CRASH_TOO.isdisjoint(words[max(at - 9, 0) : at + 4]):
            symbols[at] = "FIGURE"


def _put_down(words: Words, symbols: Words, cues: Cues) -> None:
    """A dog "was shot dead"."""
    at = next((at for at, symbol in enumerate(symbols) if symbol in ("SHOTDEAD", "KILL")), 0)
    is_animal = words[at - 2] in _ANIMALS or symbols[at - 2] == "LIVESTOCK"
    # Not so in "a farmer tending his goats was killed", or "a man and his dog".
    alone = "and" not in symbols[:at] and (_HUMAN.isdisjoint(symbols[:at]) or "'s" in symbols[at - 4 : at])
    if is_animal and alone and symbols[at - 1] in ("was", "were"):
        symbols[at] = "denied"


def _flood_damage(words: Words, symbols: Words, cues: Cues) -> None:
    """Rain "washed away a car"."""
    at = symbols.index("DROWN")
    if (
        words[at].endswith((" away", " off"))
        and _ANYONE.isdisjoint(symbols)
        and not _PROPERTY.isdisjoint(cues)
    ):
        symbols[at] = "denied"


def _origin(words: Words, symbols: Words, cues: Cues) -> None:
    """Where "a deportee from the United States" came from is not where he died."""
    for at, symbol in enumerate(symbols):
        if symbol == "FOREIGN" and _FORMER_HOME.search(" ".join(words[max(at - 6, 0) : at])):
            symbols[at] = words[at] = "formerly"


def _record(words: Words, symbols: Words, cues: Cues) -> None:
    """In "a prisoner charged with murder escaped", the murder only says who he is."""
    at = symbols.index("MURDER")
    described = " ".join(words[at - 2 : at + 1]) in _RECORDS and symbols[at - 3] in _PEOPLE
    if described and (symbols[at + 1] in ("was", "were", "has", "have") or words[at + 1].endswith("ed")):
        symbols[at - 2 : at + 1] = words[at - 2 : at + 1]


def _victory(words: Words, symbols: Words, cues: Cues) -> None:
    """A deejay "murdered his rival in a lyrical clash"."""
    for at, word in enumerate(words if _IN_EARNEST.isdisjoint(cues) else ()):
        if word in _BESTED and words[at + 1].partition(" ")[0] in ("his", "her", "their", "the", "all"):
            symbols[at] = "FIGURE"


def _injured_firefighters(words: Words, symbols: Words, cues: Cues) -> None:
    """They are counted like anyone else."""
    for at, word in enumerate(words):
        if word in _FIREFIGHTERS and not _SUFFERED.isdisjoint(after := symbols[at : at + 6]):
            symbols[at] = "BRIGADE" if "FIRE" in after else _FIREFIGHTERS[word]


def _fall_into_water(words: Words, symbols: Words, cues: Cues) -> None:
    """A child "died after falling into a pond"."""
    at = symbols.index("FELLIN")
    if "DEAD" in cues and "VEHICLE" not in cues and "WATER" in symbols[at : at + 5]:
        symbols[at] = "DROWN"


def _theft(words: Words, symbols: Words, cues: Cues) -> None:
    """Taking is theft only beside loot."""
    if "LOOT" in cues or "LIVESTOCK" in cues:
        symbols[symbols.index("TAKE")] = "TOOK"


def _dead_animals(words: Words, symbols: Words, cues: Cues) -> None:
    """ "300 chickens perished" is no death."""
    if _HUMAN.isdisjoint(cues):
        at = symbols.index("LIVESTOCK")
        symbols[at : at + 4] = ["denied" if it in ("DEAD", "KILL") else it for it in symbols[at : at + 4]]


def _here(words: Words, symbols: Words, cues: Cues) -> None:
    """ "This south-central town" is the dateline's."""
    at = symbols.index("THIS")
    if "AREA" in symbols[at : at + 5] and _NO_POINTER.isdisjoint(symbols[at : symbols.index("AREA", at)]):
        symbols[at] = "HERE"


def _false_fears(words: Words, symbols: Words, cues: Cues) -> None:
    """Relatives "had feared that he was dead"."""
    at = symbols.index("DOUBT")
    symbols[at:] = ["denied" if symbol in _FEARED else symbol for symbol in symbols[at:]]


def _denials(words: Words, symbols: Words, cues: Cues) -> None:
    """ "Not robbed" is no robbery, and "no shots were fired" no shooting."""
    for at, symbol in enumerate(symbols):
        if symbol == "NOT" and words[at] in ("none", "neither"):
            _deny_the_verb(symbols, at)
        elif symbol == "NOT" and (unhurt := _nobody_hurt(words, symbols, at)):
            symbols[unhurt] = "UNHURT"
        elif symbol == "NOT" and "GUNFIRE" in (
            shots := [*takewhile(_SHOTS.__contains__, symbols[at + 1 : at + 7])]
        ):
            symbols[at + 1 : at + 1 + len(shots)] = ["denied"] * len(shots)
        elif symbol == "NOT":
            following = at + 1 + (symbols[at + 1] in ("been", "was", "were", "be"))
            if symbols[following] in _DENIABLE:
                symbols[following] = "denied"


def _nobody_hurt(words: Words, symbols: Words, subject: int) -> int:
    """Where the verb is in "no officer was hurt" and "no one inside was injured"; or 0."""
    if words[subject] not in ("no", "no one", "nobody") or "else" in symbols[subject : subject + 3]:
        return 0
    short = takewhile(
        lambda at: symbols[at] not in (",", "and", "but", "OTHER", "|"), range(subject + 2, subject + 6)
    )
    return next((at for at in short if symbols[at] == "HURT" and symbols[at - 1] in ("was", "were")), 0)


def _deny_the_verb(symbols: Words, subject: int) -> None:
    """As in "none of the 30 passengers was hurt"."""
    for at in range(subject + 1, min(subject + _LONGEST_SUBJECT, len(symbols))):
        if symbols[at] in (",", ";", "and", "but"):
            return
        if symbols[at] in _DENIABLE or symbols[at] in ("INJURY", "IMPACT"):
            symbols[at] = (
                "UNHURT" if symbols[at] in HARM and "seriously" not in symbols[subject:at] else "denied"
            )
            return


def _months(words: Words, symbols: Words, cues: Cues) -> None:
    """ "May" and "march" are seldom the month."""
    for at, symbol in enumerate(symbols):
        if symbol == "MAYBE":
            beside = (symbols[at - 1], symbols[at + 1])
            if beside[0] in _BEFORE_A_MONTH or not _BESIDE_A_MONTH.isdisjoint(beside):
                symbols[at] = "MONTH"


_READERS: dict[str, Callable[[Words, Words, Cues], None]] = {
    "FIREDON": _criticism,
    "SHOOTOUT": _gunfight_of_others,
    "CUTDOWN": _felled,
    "NATURAL": _collapse_of_the_wounded,
    "HOAX": _false_reports,
    "IF": _suppositions,
    "FEAR": _suppositions,
    "CRASH": _slump,
    "SHOTDEAD": _put_down,
    "KILL": _put_down,
    "DROWN": _flood_damage,
    "MURDER": _record,
    "FOREIGN": _origin,
    "DEAD": _split_verbs,
    "LIFE": _lives_taken,
    "CONTEST": _victory,
    "BRIGADE": _injured_firefighters,
    "FELLIN": _fall_into_water,
    "TAKE": _theft,
    "STEAL": _recovery,
    "LIVESTOCK": _dead_animals,
    "THIS": _here,
    "DOUBT": _false_fears,
    "NOT": _denials,
    "MAYBE": _months,
}
DEPENDENT = frozenset(_READERS)
