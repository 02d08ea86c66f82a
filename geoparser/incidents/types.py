"""Choosing a thread's type, and saying why."""

import re

from geoparser.incidents.clauses import Clause, cues_of
from geoparser.incidents.counts import Count, counts_in
from geoparser.incidents.cues import cue_set
from geoparser.incidents.kinds import DEATH, HARM
from geoparser.incidents.model import TYPES, Signs, steps
from geoparser.incidents.story import Story, Thread
from geoparser.records import IncidentType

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
_MURDER_IF_FATAL = frozenset({"murder", "shooting", "assault", "robbery", "abduction"})
_DYING = DEATH | {"DROWN"}
_OFTEN_ASIDE = ("robbery", "drug_seizure")  # these count only if the report dwells on nothing more
IMPLIED_BY: dict[IncidentType, frozenset[str]] = {
    "murder": cue_set("KILL"),
    "crash": cue_set("PEDESTRIAN MOTORCYCLIST CYCLIST IMPACT"),
    "shooting": cue_set("GUNMAN"),
    "assault": cue_set("ATTACK HURT WEAPON"),
    "robbery": cue_set("TAKE LOOT LIVESTOCK"),
    "gun_seizure": cue_set("GUN AMMO"),
    "drug_seizure": cue_set("DRUG"),
    "fire": cue_set("BRIGADE"),
}
_NEEDS: dict[IncidentType, frozenset[str]] = {
    "crash": cue_set("CRASH CRASHES IMPACT VEHICLE DRIVER PASSENGER PEDESTRIAN MOTORCYCLIST CYCLIST PILLION"),
    "drowning": cue_set("DROWN WATER"),
    "abduction": cue_set("ABDUCT MISSING TAKE VEHICLE CHILD"),
    "shooting": cue_set("SHOT SHOTDEAD GUNFIRE FIREDON SHOOTOUT GUNMAN GUN AMMO"),
    "murder": DEATH | cue_set("MURDERS DEATHS MOURN GUNMAN SHOT GUNFIRE STAB"),
    "assault": HARM | cue_set("STAB BEAT ASSAULT ATTACK ATTACKER WEAPON DISPUTE ABUSE IMPACT CHARGE"),
    "sexual_offence": cue_set("SEX INTIMATE ABUSE CHILD"),
    "fire": cue_set("FIRE BRIGADE"),
    "fraud": cue_set("FRAUD LOOT STEAL TAKE CHARGE ARREST PROBE"),
    "gun_seizure": cue_set("GUN AMMO GUNCHARGE"),
    "drug_seizure": cue_set("DRUG"),
    "robbery": cue_set("ROB STEAL TOOK TAKE LOOT LIVESTOCK ATTACKER EVENTS"),
}
# What it takes to show another's hand, the more so when the report gives some other cause.
_KILLING = cue_set("MURDER MURDERS SHOTDEAD GUNMAN ATTACKER POLICEKILL CHARGE")
_VIOLENCE = _KILLING | cue_set("SHOT GUNFIRE STAB BEAT ASSAULT WEAPON")
_FOUL_PLAY = _VIOLENCE | cue_set("KILL ATTACK COURT TRIAL HURT INJURY")
_SUSPICIOUS = cue_set("BODY FOUND MOURN ARREST")  # with the police at hand
_BY_BLADE_OR_BLOW = cue_set("STAB BEAT")
_OPENS_A_VICTIM = cue_set("his her their a an the NAME NUMBER by")
_ACCIDENTS = frozenset({"crash", "fire", "drowning"})
_ARSON = frozenset({"arson", "arsonist", "arsonists", "set fire", "firebombed", "firebombing", "torched"})
_BY_A_HAND = ("murder", "police_shooting", "shooting", "assault")
WORDING_STEPS = (-100, -80, -60, -45, -30, -20, -10, -1)
_WITHIN_REACH = 40  # points behind the likeliest by wording
_TAKEN_IN = cue_set("SEIZE FOUND SEARCH ARREST CHARGE GUNCHARGE COURT VERDICT TAKE TOOK POLICE DETECTIVE")
_ASSAULTING = HARM | cue_set("STAB BEAT ASSAULT ATTACK ATTACKER DISPUTE")
_POLICE_FIRE = cue_set("INDECOM POLICEKILL")
_GUNFIGHT = cue_set("SHOOTOUT FIREDON")
_LAWMEN = cue_set("POLICE DETECTIVE")
_POLICE_DEEDS = cue_set("SHOT SHOTDEAD KILL DEAD")
_FIRING_BACK = _POLICE_FIRE | _POLICE_DEEDS | cue_set("SHOOTOUT GUNFIRE MURDER")
_REPORTING = cue_set("SAY PROBE NAMED CHARGE SUMMONED")
_ROBBED_WITH_BLOWS = re.compile(r"(?:STAB|BEAT) (?:and|by|during a|in a) ROB|ROB and (?:STAB|BEAT)")
_CLAUSES_READ = 40
_EARLY = 3  # clauses


def type_options(story: Story, thread: Thread) -> dict[IncidentType, Signs]:
    options: dict[IncidentType, Signs] = {}
    stress: dict[IncidentType, int] = {}
    for order, clause in enumerate(thread.told):
        if clause.kinds:
            where = (
                "headline"
                if not clause.number
                else "quoted"
                if clause.quoted
                else "early"
                if order < _EARLY
                else "late"
            )
            for rank, kind in enumerate(clause.kinds):
                signs = options.setdefault(kind, [])
                if len(signs) < 4:
                    signs.append(f"W{where} {min(rank, 1)}")
                stress[kind] = stress.get(kind, 0) + 1 + (where in ("headline", "early"))
    shared = [clause for clause in story.opening if clause not in thread.clauses]
    borrowed = [kind for clause in shared for kind in clause.kinds[:1]]
    for kind in dict.fromkeys(borrowed):
        options.setdefault(kind, []).append(f"Aopening {bool(stress)}")
    if story.plural and story.threads[1:]:  # "two men were killed by the police in separate incidents"
        for kind in _types_of_all(story.opening):
            options.setdefault(kind, []).append(f"Aone of several {kind}")
    if thread is not story.threads[0] and not borrowed:
        borrowed += [kind for kind in story.threads[0].facts.kinds if kind != "police_shooting"][:1]
        for kind in borrowed:
            options.setdefault(kind, []).append(f"Afirst thread {bool(stress)}")
    fatal = _fatal(thread, shared)
    if fatal != "no":
        options.setdefault("murder", [])
    if not stress or sum(stress.values()) < 3:
        options |= {
            kind: ["Wimplied"]
            for kind, cues in IMPLIED_BY.items()
            if kind not in options and cues & thread.cues
        }
    died = fatal in ("early", "twice", "once") or (fatal == "opening" and story.plural)
    if died and not stress and not borrowed and "WATER" in thread.cues and "KILL" not in thread.cues:
        borrowed = ["drowning"]
    if gravest := _gravest(stress or dict.fromkeys(borrowed, 1), died):
        options.setdefault(gravest, []).append("Ggravest")
    wording = story.wording_of(thread)
    least = max(wording.types) - _WITHIN_REACH
    options |= {
        kind: []
        for kind, points in zip(TYPES, wording.types, strict=True)
        if points > least and kind not in options and _is_conceivable(kind, story)
    }
    alone = len(story.threads) == 1
    if "police_shooting" in options and not _police_may_have_fired(story):
        del options["police_shooting"]
    if "murder" in options and ("shooting" in options or "assault" in options) and _victim_died(thread):
        options = {kind: signs for kind, signs in options.items() if kind not in ("shooting", "assault")}
    if thread is not story.threads[0] and fatal == "no" and "assault" in stress and "murder" not in stress:
        options.pop("murder", None)
    if "robbery" in stress and any(map(_tells_of_a_violent_robbery, thread.told[:_EARLY])):
        options.pop("assault", None)
    if "murder" in options and any(map(_tells_of_a_fatal_arson, thread.told[:_EARLY])):
        options.pop("fire", None)
    if _TAKEN_IN.isdisjoint(story.reading.cues):  # a licence to grow ganja is no seizure
        options = {kind: signs for kind, signs in options.items() if not kind.endswith("seizure")}
    if "SEIZE" in thread.cues and _ASSAULTING.isdisjoint(story.reading.cues):  # knives taken in a search
        options.pop("assault", None)
    if len(options) > 2:
        options = {
            kind: signs
            for kind, signs in options.items()
            if kind == gravest or wording.behind(kind) > WORDING_STEPS[0]
        }
    if _nobody_is_to_blame(story, thread):
        options = {
            kind: signs
            for kind, signs in options.items()
            if kind not in _BY_A_HAND and (kind in stress or kind == wording.likeliest)
        }
    elif died and not options:
        options = {"murder": []}
    fired = [n for n, it in enumerate(thread.told) if it.by_police]
    nobody, *some = wording.killed
    arson = died and _tells_of_arson(thread)
    dead = _how_the_dead_are_told(thread) if fatal != "no" else None
    for kind, signs in options.items():
        if kind not in stress:
            signs.append(f"Wunnamed {kind} {bool(stress)}")
        if arson:
            signs.append(f"Darson {kind}")
        if kind == "murder":
            signs += (*steps("Dworded", max(some) - nobody, range(-30, 61, 15)), f"Dtold {dead}")
        signs += steps(f"W{alone}", wording.behind(kind), WORDING_STEPS)
        if not alone:
            signs += steps("Aworded", story.wording.article.behind(kind), (-60, -30, -1))
        signs += f"S{kind}", f"W{kind} {min(stress.get(kind, 0), 4) // 2}", f"D{kind} {fatal}"
        if fired and kind in _BY_A_HAND:
            apart = any(kind in it.kinds and not it.by_police for it in thread.told[: fired[0]])
            signs.append(f"P{kind} told first {apart}")
    if "police_shooting" in options and fired:
        options["police_shooting"] += ["Pby police", "Pearly"] if fired[0] < _EARLY else ["Pby police"]
    return options


def _types_of_all(opening: list[Clause]) -> list[IncidentType]:
    """The type that a round-up's opening gives to all its incidents, if it gives just one."""
    kinds = {clause.kinds[0] for clause in opening if clause.kinds}
    if not kinds and not DEATH.isdisjoint(cues := cues_of(opening)) and HARM.isdisjoint(cues):
        return ["murder"]
    return [*kinds] if len(kinds) == 1 else []


def _how_the_dead_are_told(thread: Thread) -> str | None:
    forms = {
        count.form
        for clause in thread.told
        if _tells_of_a_death(clause)
        for count in counts_in(clause)
        if count.outcome == "dead"
    }
    return next(
        (form for form in ("pronoun", "named", "list", "one", "share", "number") if form in forms), None
    )


def _is_conceivable(kind: IncidentType, story: Story) -> bool:
    """Wording alone makes no crash without a vehicle, and no drowning without water."""
    return kind not in _NEEDS or not _NEEDS[kind].isdisjoint(story.reading.cues)


def _nobody_is_to_blame(story: Story, thread: Thread) -> bool:
    if "SUICIDE" in thread.cues:
        slain = any(map(_tells_of_an_attack, thread.told))
        return _KILLING.isdisjoint(story.reading.cues) and "KILL" not in thread.cues and not slain
    if "NATURAL" in thread.cues:
        return _VIOLENCE.isdisjoint(story.reading.cues)
    if thread.facts.kinds and _ACCIDENTS.issuperset(thread.facts.kinds):
        return (
            _VIOLENCE.isdisjoint(story.reading.cues)
            and not _tells_of_arson(thread)
            and not _POLICE_FIRE & thread.cues
        )
    cues = story.reading.cues
    held_after_a_quarrel = "DISPUTE" in thread.cues and "ARREST" in thread.cues
    suspicious = not (_LAWMEN.isdisjoint(cues) or _SUSPICIOUS.isdisjoint(cues))
    return not (thread.facts.kinds or held_after_a_quarrel or suspicious) and _FOUL_PLAY.isdisjoint(cues)


def _tells_of_arson(thread: Thread) -> bool:
    return "FIRE" in thread.cues and any(not _ARSON.isdisjoint(it.words) for it in thread.told)


def _tells_of_a_fatal_arson(clause: Clause) -> bool:
    """Not where "arson" is only suspected."""
    if "FIRE" not in clause.cues or (_ARSON - {"arson"}).isdisjoint(clause.words):
        return False
    return "when" in clause.symbols and any(count.outcome == "dead" for count in counts_in(clause))


def _tells_of_a_violent_robbery(clause: Clause) -> bool:
    return "ROB" in clause.cues and bool(_ROBBED_WITH_BLOWS.search(" ".join(clause.symbols)))


def _tells_of_an_attack(clause: Clause) -> bool:
    """ "Shot his wife" has a victim; "had a gunshot wound" may have none but the shooter."""
    if "murder" in clause.kinds and not _BY_BLADE_OR_BLOW.isdisjoint(clause.cues):
        return True
    return any(
        clause.words[at] in ("shot", "stabbed", "chopped") and clause.symbols[at + 1] in _OPENS_A_VICTIM
        for at in clause.positions(_BY_BLADE_OR_BLOW | {"SHOT"})
    )


def _police_may_have_fired(story: Story) -> bool:
    """Wording alone must not lay a death on police who only report or investigate it."""
    if _FIRING_BACK.isdisjoint(story.reading.cues):  # they only "came under fire"
        return False
    present = False  # a gunfight is not theirs if it is over before they are first named
    for clause in story.reading.clauses[:_CLAUSES_READ]:
        cues = clause.cues
        present |= not _LAWMEN.isdisjoint(cues)
        if clause.by_police or ((present or not clause.number) and not _GUNFIGHT.isdisjoint(cues)):
            return True
        if "POLICE" in cues and _REPORTING.isdisjoint(cues) and not _POLICE_DEEDS.isdisjoint(cues):
            return True
    return not _POLICE_FIRE.isdisjoint(story.reading.cues)


def _victim_died(thread: Thread) -> bool:
    """As in "He was pronounced dead". A shooting or an assault is one that nobody died of."""
    told = [*filter(_tells_of_a_death, thread.told)]
    return any("PRONOUNCED" in clause.cues or _kills_and_wounds(clause) for clause in told) or any(
        count.outcome == "dead" and count.cue == "DEAD" and _is_plain(count, thread)
        for clause in told
        if "DEAD" in clause.cues
        for count in counts_in(clause)
    )


def _kills_and_wounds(clause: Clause) -> bool:
    """As in "a man was wounded and his girlfriend killed" at the top of a report."""
    if clause.number > 1 or "RECALLS" in clause.cues or "HURT" not in clause.cues:
        return False
    return {"dead", "hurt"} <= {count.outcome for count in counts_in(clause) if count.number}


def _is_plain(count: Count, thread: Thread) -> bool:
    """ "He died", or "one man is dead" near the top. Further down, other deaths are often recalled."""
    return count.form in ("pronoun", "share") or (
        count.clause in thread.told[:_EARLY] and "RECALLS" not in count.clause.cues
    )


def _tells_of_a_death(clause: Clause) -> bool:
    return not (_DYING.isdisjoint(clause.cues) or clause.quoted or "NATURAL" in clause.cues)


def _fatal(thread: Thread, shared: list[Clause]) -> str:
    deaths = [order for order, clause in enumerate(thread.told) if _tells_of_a_death(clause)]
    if deaths:
        return "early" if deaths[0] < _EARLY else "twice" if deaths[1:] else "once"
    if shared and not DEATH.isdisjoint(cues_of(shared)):
        return "opening" if HARM.isdisjoint(thread.cues) else "others"
    return "no"


def _gravest(stress: dict[IncidentType, int], died: bool) -> IncidentType | None:
    """The accident that a report dwells on most, or else the gravest crime that it gives weight to."""
    if not stress:
        return "murder" if died else None
    most = max(stress.values())
    if all(stress.get(crime, 0) < most for crime in _GRAVEST_FIRST):
        return max(stress, key=stress.__getitem__)
    crime = next(it for it in _GRAVEST_FIRST if stress.get(it, 0) * (1 if it in _OFTEN_ASIDE else 3) >= most)
    return "murder" if died and crime in _MURDER_IF_FATAL else crime
