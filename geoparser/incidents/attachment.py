"""What a date phrase is said of: the event itself, or some other verb or noun."""

from collections.abc import Iterator
from itertools import takewhile

from geoparser.incidents.clauses import MARGIN, Clause
from geoparser.incidents.cues import cue_set
from geoparser.incidents.dates import ACT_NAMES, AFTERMATH, When
from geoparser.incidents.kinds import EVENT

_AUXILIARIES = cue_set("was were is are has have had been will would must")
_OTHER_VERBS = AFTERMATH | cue_set("LEAVE FOUND OPINION began held got lost went took gave met made paid won")
_SUBORDINATING = cue_set("who whose that which where when what BECAUSE over about for of to since")
_LINKS = _SUBORDINATING | cue_set("with SAY")
_OFFENCES = EVENT | cue_set("with and , of a GUN NUMBER CHARGE intent aggravation possession")
_MILESTONES = cue_set(
    "born enlisted graduated married promoted mentioned surgery vigil buried discharged unveiled launched"
)
_SITTINGS = cue_set("resumed continued continues opened adjourned")
_FORCES = (["FIRE"], ["GUNMAN"])
_REMAINS = cue_set("BODY DEAD")
_TO_THE_EVENT = ("event", "finding", "noun True", "split True", "opens True")
_REACH = 25  # words


def attachment(when: When) -> str:
    symbols = when.clause.symbols
    earlier, later = symbols[max(when.first - _REACH, 0) : when.first], symbols[when.last + 1 :]
    if later[0] == "'s" or earlier[-1] == "the":  # "Monday's crash", "the March 3 hearing"
        return f"noun {not EVENT.isdisjoint(later[:4])}"
    if earlier[-1 - (earlier[-1] == "on")] in _AUXILIARIES:  # "was on Monday jailed"
        return f"split {not EVENT.isdisjoint(later[:3])}"
    for at, symbol in reversed([*enumerate(earlier)]):
        if symbol in ACT_NAMES or symbol == "HAPPENED":
            return f"charge {min((len(earlier) - at) // 4, 2)}" if _is_a_charge(earlier[:at]) else "event"
        if symbol == "FOUND" and not _REMAINS.isdisjoint(symbols):
            return "finding"
        if symbol.endswith("ed") and earlier[at - 1 : at] in _FORCES and "|" in earlier[:at][-4:]:
            return "event"  # "fire damaged a classroom on Monday"
        if symbol in _AUXILIARIES or _is_a_verb(symbol):
            return f"other {_tells_of_a_deed(earlier[:at])} {_tells_of_a_deed(later)}"
    return f"opens {when.act_after == 'EVENT'}"


def firmest(attachments: list[str]) -> str:
    return min(attachments, key=lambda it: (it not in _TO_THE_EVENT, it), default="none")


def introduction(clause: Clause) -> str | None:
    """The word that brings in its event. News says "a man was shot"; a follow-up, "the man who was shot"."""
    event = clause.first_of(EVENT)
    return next(filter(_LINKS.__contains__, reversed(clause.symbols[:event])), None)


def follows_another_verb(when: When) -> bool:
    """As in "the man who was murdered in Linstead was buried on Sunday"."""
    for symbol in reversed(when.clause.symbols[max(when.first - _REACH, 0) : when.first]):
        if symbol in ACT_NAMES or symbol == "and":
            return False
        if symbol in ("was", "were"):
            return _tells_of_a_deed(when.clause.symbols[: when.first])
    return False


def main_verb_signs(when: When) -> Iterator[str]:
    """In "keys were handed on Thursday to a man who lost all in a fire", the day is the main verb's."""
    symbols = when.clause.symbols
    earlier, later = symbols[MARGIN : when.first], symbols[when.last + 1 :]
    verb = next((it for it in reversed(earlier) if it in EVENT or _is_a_verb(it)), None)
    yield f"verb {'event' if verb in EVENT else bool(verb)} {when.act_before == 'none'}"
    event = next((at for at, it in enumerate(later) if it in EVENT), None)
    if event is not None and EVENT.isdisjoint(earlier) and later[0] != "'s":
        link = next((it for it in reversed(later[:event]) if it in _SUBORDINATING), None)
        yield f"leads by {link} {len(earlier) > 2}"
        yield f"leads {bool(link) and link != 'when'} {len(earlier) > 2}"


def dates_a_charge(when: When) -> bool:
    """As in "was charged with murder and illegal possession of a firearm on Tuesday"."""
    start = max(when.first - _REACH, 0)
    listed = [*takewhile(_OFFENCES.__contains__, reversed(when.clause.symbols[start : when.first - 1]))]
    said = when.clause.words[max(when.first - len(listed) - 4, 0) : when.first]
    return said[-1] == "on" and "with" in listed and "charged" in said


def dates_a_milestone(when: When) -> bool:
    """As in "he was born on May 4, 2001" and "the case was mentioned on Tuesday"."""
    words = when.clause.words[when.first - 2 : when.first]
    sat = "TRIAL" in when.clause.cues and not _SITTINGS.isdisjoint(words)
    return when.clause.symbols[when.last + 1] != "'s" and (sat or not _MILESTONES.isdisjoint(words))


def _is_a_charge(before: list[str]) -> bool:
    """As the deeds are in "charged with murder and robbery on Tuesday"."""
    return before[-2:] == ["CHARGE", "with"] or (before[-1:] in (["and"], [","]) and "CHARGE" in before[-6:])


def _is_a_verb(symbol: str) -> bool:
    return symbol.endswith("ed") or symbol in _OTHER_VERBS


def _tells_of_a_deed(symbols: list[str]) -> bool:
    return not ACT_NAMES.keys().isdisjoint(symbols)
