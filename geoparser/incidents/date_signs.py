"""What speaks for each of an article's days being the event's own."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from geoparser.incidents.attachment import (
    attachment,
    dates_a_charge,
    dates_a_milestone,
    firmest,
    follows_another_verb,
    introduction,
    main_verb_signs,
)
from geoparser.incidents.clauses import MARGIN, Clause
from geoparser.incidents.cues import cue_set
from geoparser.incidents.dates import ACT_NAMES, ACTS, AFTERMATH, TIMES, When
from geoparser.incidents.kinds import NO_TOLL, topic_of
from geoparser.incidents.model import Signs
from geoparser.incidents.story import Thread
from geoparser.records import IncidentType

_LATER_STEPS = AFTERMATH - {"SAY", "NAMED"}
_PROCEEDINGS = cue_set("CHARGE ARREST COURT TRIAL VERDICT MOURN")
_RELATIVES = cue_set("who which that where")
_CALLS = cue_set("speaking visited toured")
_FRESH = (None, "when", "SAY")  # how news brings in an event, as against a follow-up
_MOST_DATES = 12
_MOST_SIFTED = 40  # keeps a very long sentence linear


def date_options(
    own: Sequence[When],
    others: Sequence[tuple[When, str]],
    published: dt.date | None,
    kind: IncidentType,
    thread: Thread,
) -> dict[dt.date | None, Signs]:
    """The days in an incident's own clauses, and others with where they stand. None is "not stated".

    That is no option for a report that begins by saying when it happened.
    """
    lead = next((it for it in thread.told if it.number and it.eventful), thread.told[0])
    link = introduction(lead)
    own = [when for when in own[:_MOST_SIFTED] if not (_dates_a_statement(when) or _dates_no_event(when))]
    if lead_is_dated := any(when.day and when.clause is lead for when in own):
        recalling = {clause.number + 1 for clause in thread.clauses if _counts_cases(clause)}
        own = [when for when in own if when.clause is lead or when.clause.number not in recalling]
    dated = any(when.day for when in own)
    own = [when for when, after in zip_longest(own, own[1:]) if not (after and _is_spelt_out(when, after))]
    own = own[:_MOST_DATES]
    stated = link in _FRESH and _opens_with_its_day(lead, own, kind, "MISSING" in thread.cues)
    offered = {when.day for when in own}.union([when.day for when, _ in others]) - {None}
    if stated and len(offered) == 1:
        return {offered.pop(): []}
    unstated = {
        "unstated",
        f"unstated {kind}",
        f"told by {link}",
        *map("unstated with ".__add__, thread.cues),
    }
    options: dict[dt.date | None, set[str]] = {None: unstated}
    attached: dict[dt.date | None, list[str]] = defaultdict(list)
    for order, when in enumerate(own):
        signs = options.setdefault(when.day, set())
        signs.add("again" if when.day and signs else "once")
        signs.add(f"order {min(order, 2)}")
        signs.update(_date_signs(when, published, kind))
        if when.day:
            attached[when.day].append(how := attachment(when))
            signs.update(_day_signs(when, how, published))
            if when.clause is lead:
                signs.add(f"the lead's {how} {when.act_before} {link in _FRESH} {topic_of(kind)}")
            elif lead_is_dated:
                signs.add(f"after a dated lead {link in _FRESH} {when.form}")
        if order and _dates_the_sequel(own[order - 1], when):
            signs.add("the sequel's day")
    for when, where in others:
        signs = options.setdefault(when.day, set())
        signs.add(f"{where} {bool(when.day)} {dated}")
        signs.add(f"elsewhere {bool(when.day)} {when.act_before}")
    days = sorted({when.day for when in own if when.day})
    if len(days) > 1:
        options[days[0]].add("earliest")
        options[days[-1]].add("latest")
    for day in filter(None, options):
        how = firmest(attached[day])
        options[day].update((f"firmest {how}", f"firmest {how} {link in _FRESH}"))
    return {day: list(signs) for day, signs in options.items() if day or not stated}


def _opens_with_its_day(lead: Clause, whens: Sequence[When], kind: IncidentType, missing: bool) -> bool:
    """The day on which a body was found will do, unless the person had been missing."""
    firm = ("event",) if missing else ("event", "finding")
    finds = ("FOUND", "SEIZE") if kind.endswith("seizure") else ()
    return any(
        when.act_before in finds or attachment(when) in firm
        for when in whens
        if when.day and when.clause is lead
    )


def _counts_cases(clause: Clause) -> bool:
    """As "it is the second this year" does, before the first is recalled."""
    return "ORDINAL" in clause.cues and clause.words[MARGIN] in ("it", "this") and not clause.sites


def _is_spelt_out(when: When, after: When) -> bool:
    """As the first phrase is in "hours later, at 3 a.m. on Sunday"."""
    near = after.clause is when.clause and after.first - when.last < 9
    return near and bool(after.day) and when.form in ("sameday", "daybefore", "dayafter")


def _dates_a_statement(when: When) -> bool:
    """As in "a man was shot, the police said on Tuesday"."""
    symbols = when.clause.symbols
    return "SAY" in symbols[when.first - 2 : when.first] and symbols[when.last + 1] in ("|", "that")


def _dates_no_event(when: When) -> bool:
    """It dates figures, a curfew, a capture, a charge, a milestone, a speech, a visit or a coming hearing."""
    clause = when.clause
    if clause.background:
        return not when.day or ("CURFEW" in clause.cues and "ARREST" not in clause.cues)
    captured = when.act_before == "ARREST" and when.act_after != "EVENT"  # not "wanted for Monday's murder"
    if when.day and captured and clause.follows_wanted_for(when.first):
        return True
    if when.day and "anniversary of" in clause.words and when.act_before != "EVENT":
        return True
    if not when.day and when.act_before == "EVENT" and clause.blow_follows(when.last):
        return True  # "a man who survived a shooting last year was shot dead"
    if dates_a_charge(when) or dates_a_milestone(when):
        return True
    if clause.eventful:
        return False
    start = next((at for at in reversed(range(when.first)) if clause.symbols[at] in _RELATIVES), 0)
    return "FUTURE" in clause.symbols[start : when.first] or not _CALLS.isdisjoint(
        clause.words[start : when.first]
    )


def _dates_the_sequel(vague: When, exact: When) -> bool:
    """As in "a man who was shot last month left hospital yesterday"."""
    if vague.day or not exact.day or vague.clause is not exact.clause:
        return False
    between = vague.clause.symbols[vague.last + 1 : exact.first]
    if vague.old and vague.act_before == "EVENT" and between[:1] in (["was"], ["were"]):
        return True  # "the man who killed three in 2019 was stabbed on Monday"
    leads = bool(between) and between[0] in ACT_NAMES  # "a 2019 murder"
    return (
        (leads or vague.act_before == "EVENT")
        and len(between) > 1
        and ACT_NAMES.keys().isdisjoint(between[1:])
    )


def _date_signs(when: When, published: dt.date | None, kind: str) -> Iterator[str]:
    clause = when.clause
    symbols = clause.symbols
    before, after = when.act_before, when.act_after
    exact = "day" if when.day else "vague"
    yield f"form {when.form}"
    yield f"{exact} before {before}"
    yield f"{exact} after {after}"
    yield f"word {symbols[when.first - 1]}"
    yield f"next {symbols[when.last + 1]}"
    yield f"{exact} in {'a quotation' if clause.quoted else 'clause ' + str(min(clause.number, 3))}"
    yield from [f"{exact} beside {cue}" for cue in clause.cues & ACTS]
    if len(symbols) - 2 * MARGIN <= 2 * (when.last - when.first) + 5 and when.day == published:
        yield "the report's own date"
    yield f"{exact} clause {clause.eventful} {not _LATER_STEPS.isdisjoint(clause.cues)}"
    if before in ("ARREST", "CHARGE", "SEARCH") and kind.endswith(("seizure", "fraud")):
        yield "the arrest is the event"
    if not TIMES.isdisjoint(symbols[max(when.first - 4, 0) : when.last + 8]):
        yield "timed"
    if any(site.role == "scene" for site in clause.sites):
        yield f"{exact} with scene"
    proceedings = _PROCEEDINGS - {"ARREST"} if kind in NO_TOLL else _PROCEEDINGS
    beside = (*symbols[when.first - 2 : when.first], *symbols[when.last + 1 : when.last + 3])
    if (
        when.day
        and not proceedings.isdisjoint(beside)
        and symbols[when.first - 1] not in ("the", "BECAUSE")
        and "'s" not in beside
    ):
        yield "beside the aftermath"
    if clause.follows_wanted_for(when.first):
        yield f"wanted for {kind in clause.kinds}"
    if before == "MISSING" and kind == "murder":
        yield "the day of going missing"
    if kind == "fraud":
        yield f"{exact} fraud"


def _day_signs(when: When, attached: str, published: dt.date | None) -> Iterator[str]:
    """Those of a phrase that gives an exact day."""
    clause = when.clause
    age = (published - when.day).days if published and when.day else None
    yield f"attached {attached}"
    yield f"{attached} {when.form} {clause.eventful}"
    yield f"{attached} {not TIMES.isdisjoint(clause.cues)} {clause.eventful} {bool(clause.sites)}"
    yield f"{attached} {bool(age and age > 6)} {min(clause.number, 2)}"
    yield from map("in ".__add__, clause.words[max(when.first - 10, MARGIN) : when.last + 6])
    yield from main_verb_signs(when)
    if follows_another_verb(when):
        yield "another verb's day"
    if age is not None:
        yield f"age {0 if age == 0 else 1 if age < 3 else 3 if age < 30 else 30 if age < 300 else 300}"
