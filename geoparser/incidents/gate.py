"""Whether an article reports any incident, rather than statistics, opinion, sport or news from abroad."""

from geoparser.incidents.cues import cue_set
from geoparser.incidents.kinds import DAY, DEATH, EVENT, HARM, cues_of, kinds_of
from geoparser.incidents.model import Signs
from geoparser.incidents.reading import Clause, Reading

_TOPICS = cue_set(
    "LETTER STATS OPINION SPORT SHOW BUSINESS POLITICS HISTORY CURFEW IF FOREIGN ABROAD NATURAL FIGURE MISSING VIOLENCE"
)
OFFICIALS = cue_set("POLICE DETECTIVE BRIGADE INDECOM PROBE")
_PROCEEDINGS = cue_set("COURT CHARGE ARREST VERDICT")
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
_SINGULAR = EVENT - cue_set("MURDERS CRASHES")
_CLAUSES_READ = 40


def report_signs(reading: Reading) -> tuple[Signs, list[Signs]]:
    """The article's signs, and those of each clause that may tell of an event. The best such clause counts."""
    if EVENT.isdisjoint(reading.cues):
        return [], []
    clauses = reading.clauses[:_CLAUSES_READ]
    telling = [clause for clause in clauses if not _HARMFUL.isdisjoint(clause.cues) or kinds_of(clause)]
    return _article_signs(reading, clauses, telling), [_clause_signs(clause) for clause in telling[:8]]


def _is_aged(clause: Clause) -> bool:
    return "NAME , NUMBER" in " ".join(clause.symbols)


def _clause_signs(clause: Clause) -> Signs:
    return [
        *{_CLAUSE_GISTS[cue] for cue in clause.cues if cue in _CLAUSE_GISTS},
        f"clause {min(clause.number, 3)}",
        f"typed {bool(kinds_of(clause)):d} placed {bool(clause.sites):d}",
        f"quoted {clause.quoted:d}",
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
        f"top event {not EVENT.isdisjoint(top):d}",
        f"officials {officials:d} {not _PROCEEDINGS.isdisjoint(cues):d}",
        f"casualty {not (DEATH.isdisjoint(cues) and HARM.isdisjoint(cues)):d} {officials:d}",
    ]
    for topic in _TOPICS & cues:
        count = sum([clause.symbols.count(topic) for clause in clauses if topic in clause.cues])
        signs += [f"{topic} {least}" for least in (1, 2, 4) if count >= least]
        if 2 * count >= len(clauses) > 2:
            signs.append(f"mostly {topic}")
    if "NAME" in cues and (
        "AGE" in cues
        or any(_is_aged(clause) for clause in clauses if "NUMBER" in clause.cues and "NAME" in clause.cues)
    ):
        signs.append("someone's name and age")
    abroad = sum([mention.abroad for clause in clauses for mention in clause.rejected])
    signs += [f"abroad {least}" for least in (1, 2, 4) if abroad >= least]
    if not reading.sites:
        signs.append(
            f"no place {'JAMAICA' in cues:d} {bool(abroad) or 'ABROAD' in cues or 'FOREIGN' in cues:d} {len(clauses) > 2:d}"
        )
    return signs
