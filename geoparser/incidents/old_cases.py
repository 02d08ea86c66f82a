"""Whether an undated event is evidently long past, and so must not be filed under its report's day."""

import re
from collections.abc import Sequence

from geoparser.incidents.clauses import Clause, cues_of
from geoparser.incidents.dates import ACT_NAMES, When

_OPENING = 3  # clauses
_TIME_HAS_PASSED = re.compile(
    r"\b(?:years?|decades?|months) (?:ha(?:ve|s) passed|since|on remand|after|on\b(?! \w))|\banniversary of\b"
    r"|\b(?:(?:awarded|assessed|seek(?:s|ing)?|(?:su(?:e[sd]?|ing)|claim) for) damages|lawsuit"
    r"|negligence suit|no-case submission|dating back|Supreme Court .{0,200}awarded)\b"
    r"|\bover an? \w+-(?:year|month) period\b"
    r"|\bbetween (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w* (?:\d{4} )?and\b"
)


def is_old(clauses: Sequence[Clause], whens: Sequence[When]) -> bool:
    opening = clauses[:_OPENING]
    lead = next((it for it in opening if it.number and it.eventful), None)
    if lead and _breaks_the_news(lead):
        return False
    vague = [it for it in whens if it.clause.eventful and not it.clause.background and not _is_aside(it)]
    told = next((it for it in vague if not it.day), None)
    if told and told.old and (told is vague[0] or told.clause is vague[0].clause):
        return True
    cues = cues_of(opening)
    return "VERDICT" in cues or "TRIAL" in cues or any(_TIME_HAS_PASSED.search(it.text) for it in opening)


def _breaks_the_news(lead: Clause) -> bool:
    """As in "has been shot dead" and "fire has gutted", which are not said of an old case."""
    symbols = lead.symbols
    return any(
        symbol in ("has", "have") and symbols[at + 1 + (symbols[at + 1] == "been")] in ACT_NAMES
        for at, symbol in enumerate(symbols[:-2])
    )


def _is_aside(when: When) -> bool:
    """As the years are in "a 2018 Honda" and "a man deported in 2019 was shot dead"."""
    following = when.clause.symbols[when.last + 1]
    describes = following in ("was", "were") and when.act_before != "EVENT" and when.act_after == "EVENT"
    return describes or (when.form == "year" and following == "VEHICLE")
