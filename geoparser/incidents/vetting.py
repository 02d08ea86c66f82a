"""Whether a described thread is really an incident in Jamaica, and not one already told."""

from collections.abc import Sequence

from geoparser.incidents.cues import cue_set
from geoparser.incidents.gate import OFFICIALS
from geoparser.incidents.kinds import DEATH, HARM, cues_of
from geoparser.incidents.model import Signs
from geoparser.incidents.threads import PLURAL, Story, Thread
from geoparser.mentions.geography import area
from geoparser.records import Incident

_AFTERMATH = cue_set("ARREST CHARGE COURT HOSPITAL SAY PRONOUNCED")
_TELLING = cue_set("NAME AGE CLOCK MEANWHILE STATS IF")


def vetting_signs(
    story: Story, thread: Thread, incident: Incident, kept: Sequence[Incident], article_points: int
) -> Signs:
    first = thread is story.threads[0]
    rank = "only" if len(story.threads) == 1 else "first" if first else "later"
    cues = cues_of(thread.clauses)
    sites = [site for clause in thread.clauses for site in clause.sites]
    lead = max([site.scene_lead for site in sites], default=-100)
    scene = "sure" if lead > 30 else "likely" if lead > 0 else "doubtful" if sites else "none"
    signs = [
        rank,
        f"scene {scene}",
        f"{first:d} dated {incident.date is not None:d}",
        f"{first:d} worded {incident.type in thread.facts.kinds:d}",
        f"{first:d} casualty {not (DEATH.isdisjoint(cues) and HARM.isdisjoint(cues)):d}",
        *[f"{rank != 'only':d} has {cue}" for cue in cues & _TELLING],
        *[f"article {least}" for least in (-20, -10, 0, 10, 20, 40, 60) if article_points > least],
    ]
    abroad = [
        clause
        for clause in thread.clauses
        if "FOREIGN" in clause.cues or any(it.abroad for it in clause.rejected)
    ]
    if any(story.facts[clause].kinds or not DEATH.isdisjoint(clause.cues) for clause in abroad):
        signs.append(f"foreign {scene}")
        if abroad[0].number <= 1:
            signs.append("opens abroad")
    elif abroad:
        signs.append(f"foreign aside {scene}")
    wordings = sum(
        [incident.type in story.facts[clause].kinds for clause in {*thread.clauses, *story.opening}]
    )
    signs += [f"worded {least}" for least in (1, 2, 3) if wordings >= least]
    signs.append(f"{first:d} officials {not OFFICIALS.isdisjoint(cues):d}")
    if not first:
        signs += [f"later {cue}" for cue in thread.clauses[0].cues & _AFTERMATH]
    if not sites:
        signs.append(f"no site {bool(story.reading.sites):d} {'JAMAICA' in story.reading.cues:d}")
    if "ABROAD" in cues:
        signs.append(f"foreign words {scene}")
    if rank != "only":
        signs += f"{rank} {scene}", f"{rank} clauses {min(len(thread.clauses), 3)}"
        signs.append(f"{rank} plural {not PLURAL.isdisjoint(thread.clauses[0].cues):d}")
    if not first:
        signs += [f"opens {least}" for least in (-20, -10, 0, 15, 30) if thread.points > least]
        signs.append(min([_relation(incident, earlier) for earlier in kept[-10:]], default="nothing kept"))
    return signs


def _relation(one: Incident, other: Incident) -> str:
    """How far two incidents differ in place, day and type. The more alike, the earlier it sorts."""
    ours, theirs = one.place, other.place
    if ours and theirs and area(ours.parish) != area(theirs.parish):
        place = 2
    elif ours and theirs and ours.kind == "community" and ours.name != theirs.name:
        place = 1 + (
            theirs.kind == "community" and ours.name not in theirs.within and theirs.name not in ours.within
        )
    else:
        place = 0
    day = bool(one.date and other.date and one.date != other.date)
    return f"differs {place + day} {place} {one.type != other.type:d}"
