"""Whether an article reports any incident, rather than statistics, opinion, sport or news from abroad."""

from geoparser.incidents.cues import cue_set
from geoparser.incidents.kinds import DEATH, EVENT, HARM, cues_of, kinds_of
from geoparser.incidents.model import Signs
from geoparser.incidents.reading import Reading

_DAY = cue_set("WEEKDAY YESTERDAY TODAY MONTH CLOCK")
_SOMEONE = cue_set("AGE NAMED PERSON CHILD KIN ALIAS GUNMAN DRIVER MOTORCYCLIST")
_GENERAL = cue_set("STATS OPINION IF HISTORY FIGURE")
_TOPICS = cue_set(
    "STATS OPINION SPORT SHOW BUSINESS POLITICS HISTORY CURFEW IF FOREIGN ABROAD NATURAL MURDERS EVENTS"
)
_OFFICIALS = cue_set("POLICE DETECTIVE BRIGADE INDECOM COURT CHARGE ARREST PROBE")
_CLAUSES_READ = 40


def report_signs(reading: Reading) -> Signs:
    """Empty for an article with no word of any incident."""
    if EVENT.isdisjoint(reading.cues):
        return []
    clauses = reading.clauses[:_CLAUSES_READ]
    top = cues_of(clauses[:2])
    signs = {"", *[f"top {cue}" for cue in top], *[f"any {cue}" for cue in reading.cues]}
    events = specific = 0
    for clause in clauses:
        cues = clause.cues
        if EVENT.isdisjoint(cues):
            continue
        strong = bool(kinds_of(clause)) or "KILL" in cues
        dated, someone, general = (
            not _DAY.isdisjoint(cues),
            not _SOMEONE.isdisjoint(cues),
            not _GENERAL.isdisjoint(cues),
        )
        abroad = "FOREIGN" in cues or any(mention.abroad for mention in clause.rejected)
        where = "abroad" if abroad and not clause.sites else "here" if clause.sites else "nowhere"
        signs.add(f"event {strong:d}{dated:d}{someone:d}{general:d}")
        signs.add(f"event {strong:d} {where} {clause.number <= 2:d}")
        events += strong
        specific += strong and not general and (dated or someone)
    signs.add(f"share {min(5 * events // len(clauses), 3)}")
    signs |= {f"specific {count}" for count in range(min(specific, 3) + 1)}
    signs.add(f"top event {not EVENT.isdisjoint(top):d} {not _OFFICIALS.isdisjoint(top):d}")
    signs.add(
        f"casualty {not (DEATH | HARM).isdisjoint(reading.cues):d} {not _OFFICIALS.isdisjoint(reading.cues):d}"
    )
    abroad_count = sum(mention.abroad for clause in clauses for mention in clause.rejected)
    signs.add(
        f"places {min(len(reading.sites), 2)} abroad {min(abroad_count, 2)} {'JAMAICA' in reading.cues:d}"
    )
    for topic in _TOPICS & reading.cues:
        count = sum(clause.symbols.count(topic) for clause in clauses if topic in clause.cues)
        signs |= {f"{topic} {least}" for least in (2, 4) if count >= least}
    return list(signs)
