"""An incident's time of day."""

import re
from collections.abc import Sequence

from geoparser.incidents.clauses import Clause
from geoparser.incidents.cues import NUMBERS, cue_set
from geoparser.records import TimeOfDay

_HOUR = r"[0-9]{1,2}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_CLOCK = re.compile(
    rf"(?<![\w:.])(?P<hour>{_HOUR})(?:[:.] ?[0-5][0-9])? ?(?:(?P<half>[ap])[.-]? ?m\b|o['’] ?clock)"
    r"|\b(?:about|around|at|after|before) (?:(?P<bare>[0-9]{1,2}):[0-5][0-9]\b(?! ?[ap][.-]? ?m\b)"
    r"|(?P<full>[01][0-9]|2[0-3])[0-5][0-9] ?(?:hours|hrs)\b)"
    r"|\b(?:about|around|at|(?:just|shortly|minutes) (?:after|past|(?P<before>before|to))) (?:12 )?"
    r"(?:(?P<noon>noon|midday)|midnight)\b"
)
_TIMING_WORDS = cue_set(": hours hrs noon midday midnight")
_PARTS: dict[str, TimeOfDay] = {
    "MORNING": "morning",
    "AFTERNOON": "afternoon",
    "EVENING": "evening",
    "NIGHT": "night",
}
_PART_OF_HOUR = [
    _PARTS[part]
    for part, hours in (("NIGHT", 5), ("MORNING", 7), ("AFTERNOON", 5), ("EVENING", 3), ("NIGHT", 4))
    for _ in range(hours)
]
_PART_CUES = cue_set("MORNING AFTERNOON EVENING NIGHT TODAY YESTERDAY SAMEDAY DAYAFTER DAYBEFORE")
_OTHER_STEPS = cue_set("CURFEW COURT FUTURE VISIT CHARGE MOURN MISSING")
_RETOLD = re.compile(
    r"^About \d|\b(?:heard|told the court|said|are|is|was|were) that (?:at|about|around|on) "
)
_RESPONSE = cue_set("PRONOUNCED HOSPITAL BRIGADE ARREST SUMMONED DEAD BODY MEANWHILE")


def time_of(clauses: Sequence[Clause]) -> tuple[TimeOfDay | None, int | None]:
    """The part of the day and the hour. The deed's own hour outranks that of what led up to it."""
    part = first = None
    for clause in clauses:
        if not clause.eventful and _is_of_another_step(clause):
            continue
        own = _part_of_day(clause)
        part = part or own
        if (hour := _hour_in(clause, own or part)) is None:
            continue
        if clause.eventful and (first is None or (clause.kinds and _RESPONSE.isdisjoint(clause.cues))):
            return _PART_OF_HOUR[hour], hour
        first = hour if first is None else first
    return (part, None) if first is None else (_PART_OF_HOUR[first], first)


def _is_of_another_step(clause: Clause) -> bool:
    """What "the court heard" is the story of the event itself."""
    steps = _OTHER_STEPS & clause.cues
    return bool(steps) and not (steps <= {"COURT", "VISIT"} and _RETOLD.search(clause.text))


def _part_of_day(clause: Clause) -> TimeOfDay | None:
    for at in clause.positions(_PART_CUES):
        word = clause.words[at]
        if part := _PARTS.get(clause.symbols[at]) or next(
            (part for part in _PARTS.values() if word.endswith(part)), None
        ):
            return part
    return None


def _hour_in(clause: Clause, part: TimeOfDay | None) -> int | None:
    if "CLOCK" not in clause.cues and _TIMING_WORDS.isdisjoint(clause.words):
        return None
    if not (clock := _CLOCK.search(clause.text.lower())):
        return None
    if shown := clock["hour"] or clock["bare"]:
        return _hour(NUMBERS[shown], clock["half"], part)
    if clock["full"]:
        return int(clock["full"])
    return (12 * bool(clock["noon"]) - bool(clock["before"])) % 24


def _hour(shown: int, half: str | None, part: TimeOfDay | None) -> int | None:
    if shown > 12:
        return shown if shown < 24 else None
    if half:
        return shown % 12 + 12 * (half == "p")
    if part == "night":
        return shown % 12 + 12 * (6 <= shown < 12)
    return shown % 12 + 12 * (part != "morning") if part else None
