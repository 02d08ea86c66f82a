"""Choosing a thread's type, and saying why."""

from geoparser.incidents.cues import cue_set
from geoparser.incidents.kinds import DEATH, EVENT, HARM, TYPE_CUES, by_police, cues_of
from geoparser.incidents.model import Signs, Weights
from geoparser.incidents.roles import quote
from geoparser.incidents.threads import Story, Thread
from geoparser.records import Heuristic, IncidentType

_TELLING = (
    EVENT
    | HARM
    | cue_set(
        "GUN FOUND SEARCH VEHICLE DRIVER WATER WEAPON ATTACKER DISPUTE UNKILLED UNHURT PEDESTRIAN MOTORCYCLIST"
    )
)
_FATAL_WITHOUT_CUE: tuple[IncidentType, ...] = ("murder", "crash")


def type_options(story: Story, thread: Thread) -> dict[IncidentType, Signs]:
    options: dict[IncidentType, Signs] = {}
    counts: dict[IncidentType, int] = {}
    for order, clause in enumerate(thread.clauses):
        for rank, kind in enumerate(story.facts[clause].kinds):
            counts[kind] = counts.get(kind, 0) + 1
            signs = options.setdefault(kind, [])
            if counts[kind] <= 3:
                where = "headline" if clause.number == 0 else "early" if order < 3 else "late"
                signs += f"W{where} {min(rank, 1)}", f"W{kind} {counts[kind]}"
    cues = cues_of(thread.clauses)
    shared = [clause for clause in story.opening if clause not in thread.clauses]
    for kind in {kind: None for clause in shared for kind in story.facts[clause].kinds}:
        options.setdefault(kind, []).append(f"Aopening {bool(counts):d}")
    if len(story.threads) > 1 and not counts:
        for kind in story.threads[0].facts.kinds[:1]:
            options.setdefault(kind, []).append("Afirst thread")
    fatal = not DEATH.isdisjoint(cues)
    fatal_opening = not DEATH.isdisjoint(cues_of(shared))
    if fatal or fatal_opening:
        options.setdefault("murder", [])
        if "VEHICLE" in cues or "PEDESTRIAN" in cues or "MOTORCYCLIST" in cues:
            options.setdefault("crash", [])
    if "HURT" in cues or "ATTACK" in cues:
        options.setdefault("shooting" if "GUNMAN" in cues or "GUN" in cues else "assault", [])
    if "GUN" in cues:
        options.setdefault("gun_seizure", [])
    telling = cues & _TELLING
    fatal_early = not DEATH.isdisjoint(cues_of(thread.clauses[:2]))
    for kind, signs in options.items():
        signs += (
            f"S{kind}",
            f"D{kind} {fatal:d}{fatal_early:d}{fatal_opening:d}",
            *[f"C{kind} {cue}" for cue in telling],
        )
    if "police_shooting" in options and any(
        "POLICE" in clause.cues and by_police(clause) for clause in thread.clauses
    ):
        options["police_shooting"].append("Pby police")
    return options


def explain_type(kind: IncidentType, signs: Signs, thread: Thread, weights: Weights) -> tuple[Heuristic, ...]:
    own = TYPE_CUES[kind] | (cue_set("KILL") if kind == "murder" else cue_set(""))
    words = next((clause.words[at] for clause in thread.clauses for at in clause.positions(own)), None)
    fatal = any(not DEATH.isdisjoint(clause.cues) for clause in thread.clauses)
    return weights.explain(
        signs,
        {
            "S": ("START", "starting weight of this type"),
            "W": ("WORDS", f"the report says {quote([words])}" if words else "the wording implies this type"),
            "P": ("POLICE", "the police are said to have fired"),
            "D": ("DEATH", "a death is reported" if fatal else "no death is reported"),
            "C": ("CONTEXT", "the other things that are said to have happened"),
            "A": ("OPENING", "the article opens with incidents of this type"),
        },
    )
