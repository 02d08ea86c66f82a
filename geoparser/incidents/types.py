"""Choosing a thread's type, and saying why."""

from collections import Counter

from geoparser.incidents.cues import cue_set
from geoparser.incidents.kinds import DEATH, HARM, TYPE_CUES, by_police, cues_of, is_background
from geoparser.incidents.model import Signs, Weights
from geoparser.incidents.roles import quote
from geoparser.incidents.threads import Story, Thread
from geoparser.records import Heuristic, IncidentType

_CONTEXT = cue_set(
    "MURDER SHOTDEAD FIREDON SHOOTOUT INDECOM GUNMAN HURT TREATED SEIZE GUN SEARCH VEHICLE WATER UNKILLED UNHURT BRIGADE LOOT"
)
_VIOLENT: tuple[IncidentType, ...] = ("murder", "shooting", "assault")
# When a report tells of several crimes, the gravest gives the type.
_GRAVEST_FIRST: tuple[IncidentType, ...] = (
    "police_shooting",
    "murder",
    "sexual_offence",
    "shooting",
    "abduction",
    "robbery",
    "assault",
    "fraud",
    "drug_seizure",
    "gun_seizure",
)
_VIOLENCE = frozenset(_VIOLENT)
_OFTEN_ASIDE = ("robbery", "drug_seizure")  # these count only if the report dwells on nothing more
_ACCIDENTS: tuple[IncidentType, ...] = ("crash", "fire", "drowning")
_ALSO_QUOTED = {"murder": cue_set("KILL"), "drug_seizure": cue_set("DRUG"), "gun_seizure": cue_set("SEIZE")}
_IMPLIED_BY: dict[IncidentType, frozenset[str]] = {
    "crash": cue_set("PEDESTRIAN MOTORCYCLIST CYCLIST IMPACT"),
    "shooting": cue_set("GUNMAN"),
    "assault": cue_set("ATTACK HURT WEAPON"),
    "robbery": cue_set("TAKE LOOT LIVESTOCK"),
    "gun_seizure": cue_set("GUN AMMO"),
    "drug_seizure": cue_set("DRUG"),
    "fire": cue_set("BRIGADE"),
}


def type_options(story: Story, thread: Thread) -> dict[IncidentType, Signs]:
    clauses = [clause for clause in thread.clauses if not is_background(clause)] or thread.clauses
    options: dict[IncidentType, Signs] = {}
    weight: Counter[IncidentType] = Counter()
    for order, clause in enumerate(clauses):
        where = (
            "headline"
            if clause.number == 0
            else "quoted"
            if clause.quoted
            else "early"
            if order < 3
            else "late"
        )
        for rank, kind in enumerate(story.facts[clause].kinds):
            signs = options.setdefault(kind, [])
            if len(signs) < 4:
                signs.append(f"W{where} {min(rank, 1)}")
            weight[kind] += 2 if where in ("headline", "early") else 1
    cues = cues_of(clauses)
    shared = [clause for clause in story.opening if clause not in thread.clauses]
    for kind in {kind: None for clause in shared for kind in story.facts[clause].kinds}:
        options.setdefault(kind, []).append(f"Aopening {bool(weight):d}")
    if thread is not story.threads[0]:
        for kind in story.threads[0].facts.kinds[:1]:
            options.setdefault(kind, []).append(f"Afirst thread {bool(weight):d}")
    deaths = [
        order
        for order, clause in enumerate(clauses)
        if not DEATH.isdisjoint(clause.cues) and not clause.quoted and "NATURAL" not in clause.cues
    ]
    fatal = "early" if deaths and deaths[0] < 3 else "twice" if deaths[1:] else "once" if deaths else "no"
    if fatal == "no" and not DEATH.isdisjoint(cues_of(shared)):
        fatal = "opening" if HARM.isdisjoint(cues) else "others"
    if fatal == "once" and not _VIOLENCE.isdisjoint(weight):
        fatal = "once violently"
    if fatal != "no":
        options.setdefault("murder", [])
    for kind, implying in _IMPLIED_BY.items():
        if kind not in options and not implying.isdisjoint(cues):
            options[kind] = ["Wimplied"]
    if len(story.threads) > 1:
        if not weight:
            weight.update(
                [kind for clause in shared for kind in story.facts[clause].kinds[:1]]
                or story.threads[0].facts.kinds[:1]
            )
            if weight["police_shooting"] and not story.plural:
                del weight["police_shooting"]
    if ruled := _gravest(weight, bool(deaths) or (fatal == "opening" and story.plural)):
        options.setdefault(ruled, []).append("Ggravest")
    context = cues & _CONTEXT
    for kind, signs in options.items():
        signs += (
            f"S{kind}",
            f"W{kind} {min(weight[kind], 4) // 2}",
            f"D{kind} {fatal}",
            *[f"C{kind} {cue}" for cue in context],
        )
    if "police_shooting" in options:
        fired = next(
            (
                order
                for order, clause in enumerate(clauses)
                if "POLICEKILL" in clause.cues or by_police(clause)
            ),
            None,
        )
        if fired is not None:
            options["police_shooting"] += ["Pby police", "Pearly"] if fired < 3 else ["Pby police"]
    return options


def _gravest(weight: Counter[IncidentType], fatal: bool) -> IncidentType | None:
    if not weight:
        return "murder" if fatal else None
    accident = max(_ACCIDENTS, key=weight.__getitem__)
    if weight[accident] > max(weight[kind] for kind in _GRAVEST_FIRST):
        return accident
    most = max(weight.values())
    gravest = next(
        kind for kind in _GRAVEST_FIRST if weight[kind] * (1 if kind in _OFTEN_ASIDE else 3) >= most
    )
    return "murder" if fatal and (gravest in _VIOLENT or gravest in ("robbery", "abduction")) else gravest


def explain_type(kind: IncidentType, signs: Signs, thread: Thread, weights: Weights) -> tuple[Heuristic, ...]:
    own = TYPE_CUES[kind] | _ALSO_QUOTED.get(kind, frozenset())
    words = next((clause.words[at] for clause in thread.clauses for at in clause.positions(own)), None)
    fatal = f"D{kind} no" not in signs
    return weights.explain(
        signs,
        {
            "S": ("START", "starting weight of this type"),
            "W": ("WORDS", f"the report says {quote([words])}" if words else "the wording implies this type"),
            "G": ("GRAVEST", "it is the gravest of the things that the report dwells on"),
            "P": ("POLICE", "the police are said to have fired"),
            "D": ("DEATH", "a death is reported" if fatal else "no death is reported"),
            "C": ("CONTEXT", "the weapons, injuries and other details reported"),
            "A": ("OPENING", "the article opens with incidents of this type"),
        },
    )
