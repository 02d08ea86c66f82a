"""Whether an article reports any incident, rather than statistics, opinion, sport or news from abroad."""

import re

from geoparser.incidents.clauses import Clause, cues_of, is_doubted
from geoparser.incidents.cues import cue_set
from geoparser.incidents.kinds import CASUALTY, DAY, DEATH, EVENT, PLURAL
from geoparser.incidents.listing import list_opener
from geoparser.incidents.model import Signs, steps
from geoparser.incidents.reading import Reading
from geoparser.incidents.streets import parish_of_spot

_TOPICS = cue_set(
    "HOAX LETTER STATS OPINION SPORT SHOW BUSINESS POLITICS HISTORY CURFEW IF FOREIGN ABROAD NATURAL FIGURE"
    " MISSING VIOLENCE ALIVE CONTEST DISPOSAL FEAR"
)
OFFICIALS = cue_set("POLICE DETECTIVE BRIGADE INDECOM PROBE")
_PROCEEDINGS = cue_set("COURT TRIAL CHARGE ARREST VERDICT")
_PARTICULARS = cue_set("AGE NAMED ALIAS CLOCK PRONOUNCED HOSPITAL TREATED HAPPENED INCIDENT ADDRESS MOURN")
_CLAUSE_GISTS = (
    {
        cue: f"has {cue}"
        for cue in EVENT | _TOPICS | cue_set("AGE CLOCK NAME YEAR LONGAGO FUTURE BECAUSE HAPPENED")
    }
    | dict.fromkeys(cue_set("MURDERS EVENTS CRASHES DEATHS"), "has many")
    | dict.fromkeys(cue_set("PERSON CHILD KIN DRIVER MOTORCYCLIST PEDESTRIAN"), "has someone")
    | dict.fromkeys(_PROCEEDINGS, "has proceedings")
    | dict.fromkeys(OFFICIALS, "has officials")
    | dict.fromkeys(DAY, "has day")
    | dict.fromkeys(cue_set("VENUE HOUSE ATHOME STREET MAINROAD"), "has spot")
)
_HARMFUL = DEATH | cue_set("HURT ATTACK GUNMAN")
_NOT_PLAIN = _TOPICS | PLURAL
_SINGULAR = EVENT - cue_set("MURDERS CRASHES") | {"GUN"}
_SCORE = re.compile(r"(?<=[A-Za-z] )\d{1,2}[-–]\d(?= (?:at|in|on|to|win|victory|defeat)\b|[.,]|$)")
WORDED_STEPS = range(-80, 81, 10)
_CLAUSES_READ = 40
_CLAUSES_SCORED = 6


def report_signs(reading: Reading, worded: int) -> tuple[Signs, list[Signs]]:
    """The article's signs, and those of each clause that may tell of an event. Only the best one counts."""
    clauses = reading.clauses[:_CLAUSES_READ]
    telling = [clause for clause in clauses if not _HARMFUL.isdisjoint(clause.cues) or clause.kinds]
    if not telling and worded < 0:
        return [], []
    telling = telling or clauses
    return [*_article_signs(reading, clauses, telling), *steps("worded", worded, WORDED_STEPS)], [
        _clause_signs(clause) for clause in telling[:_CLAUSES_SCORED]
    ]


def _voice(clause: Clause) -> str:
    """ "Was killed" reports an event; "is killing" and "to kill" seldom do."""
    symbols = clause.symbols
    before = {symbols[at - 1] for at in clause.positions(_SINGULAR)}
    if not before.isdisjoint(
        ("was", "were", "been", "has", "have", "NUMBER", "PERSON", "GUNMAN", "HAPPENED")
    ):
        return "voice done"
    return "voice ongoing" if before <= {"is", "are", "to", "be", "of", "about", "against"} else "voice other"


def _ends_abroad(headline: Clause) -> bool:
    """As in "Jamaican nurse slain in London"."""
    named = "in FOREIGN" in " ".join(headline.symbols)
    return headline.eventful and (
        named or any(it.abroad and f"in {it.text}" in headline.text for it in headline.rejected)
    )


def _clause_signs(clause: Clause) -> Signs:
    return [
        *{*filter(None, map(_CLAUSE_GISTS.get, clause.cues))},
        f"clause {min(clause.number, 3)}",
        f"typed {bool(clause.kinds)} placed {bool(clause.sites)}",
        f"quoted {clause.quoted}",
        _voice(clause),
        f"event words {min(len(clause.cues & _SINGULAR), 3)}",
    ]


def _article_signs(reading: Reading, clauses: list[Clause], telling: list[Clause]) -> Signs:
    cues, top = reading.cues, cues_of(clauses[:2])
    officials = not OFFICIALS.isdisjoint(cues)
    signs = [
        "",
        *[f"top {cue}" for cue in top & _TOPICS],
        *[f"any {cue}" for cue in cues & _PARTICULARS],
        *[f"share {least}" for least in (15, 30, 50) if 100 * len(telling) >= least * len(clauses)],
        *[f"all event words {least}" for least in (2, 3, 5) if len(cues & EVENT) >= least],
        f"top event {not EVENT.isdisjoint(top)}",
        f"officials {officials} {not _PROCEEDINGS.isdisjoint(cues)}",
        f"casualty {not CASUALTY.isdisjoint(cues)} {officials}",
    ]
    topics = [
        cue for it in clauses if not _TOPICS.isdisjoint(it.cues) for cue in it.symbols if cue in _TOPICS
    ]
    for topic in set(topics):
        count = topics.count(topic)
        signs += [f"{topic} {least}" for least in (1, 2, 4) if count >= least]
        if 2 * count >= len(clauses) > 2:
            signs.append(f"mostly {topic}")
    if not (officials or any(clause.kinds for clause in telling)):
        signs.append("no type, no police")
    grave = (
        officials
        or "HOSPITAL" in cues
        or "TREATED" in cues
        or "ALIAS" in cues
        or any("SHOTDEAD" in it.cues and _voice(it) == "voice done" for it in telling)
    )
    if not grave and (leisure := topics.count("SPORT") + topics.count("SHOW")):
        signs.append(f"leisure without police {min(leisure, 3)}")
    if not officials and any(_SCORE.search(it.text) for it in telling[:2] if "NUMBER" in it.cues):
        signs.append("a score, no police")
    if "NAME" in cues and ("AGE" in cues or any(map(Clause.ages_after_names, clauses))):
        signs.append("someone's name and age")
    rejected = [mention for clause in clauses for mention in clause.rejected]
    abroad = sum([mention.abroad for mention in rejected])
    signs += [f"abroad {least}" for least in (1, 2, 4) if abroad >= least]
    first = clauses[0]
    told = [first, *[it for it in clauses[1:] if not (it.background or it.quoted)]]
    if (
        len(told) <= 2
        and first.kinds
        and first.sites
        and not first.background
        and cues_of(told).isdisjoint(_NOT_PLAIN)
        and _voice(first) != "voice ongoing"
    ):
        signs.append("plain brief")  # too short to show the usual signs, and with none against it
    if any(it.sites[1:] and it.eventful and list_opener(it) for it in clauses[:2]):
        signs += "listed places", f"listed places, lately {'RECENTLY' in top}"
    if first.number == 0 and not first.sites and _ends_abroad(first):
        signs.append("headline abroad")
    if not reading.sites:
        foreign = abroad or "ABROAD" in cues or "FOREIGN" in cues
        hinted = "JAMAICA" in cues or any(it.place and it.place.level == "parish" for it in rejected)
        if parish_of_spot(clauses):  # an airport's cases name other countries as a matter of course
            return [*signs, "no place, but a landmark"]
        long = len(clauses) > 2 and not hinted
        signs.append("no place, foreign" if foreign else "no place, long" if long else "no place")
        if not hinted and not top.isdisjoint(("ABROAD", "FOREIGN")):
            signs.append("no place, opens abroad")
        if "JAMAICA" not in cues and any(map(is_doubted, rejected)):
            signs.append("no place, setting in doubt")
    return signs
