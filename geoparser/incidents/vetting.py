"""Whether a described thread is really an incident in Jamaica, and not one already told."""

from collections.abc import Sequence

from geoparser.geography import area
from geoparser.incidents.cues import cue_set, split_words
from geoparser.incidents.gate import OFFICIALS
from geoparser.incidents.kinds import CASUALTY, DEATH, EVENT, NO_TOLL, PLURAL
from geoparser.incidents.model import Signs, steps
from geoparser.incidents.story import Story, Thread
from geoparser.incidents.streets import parish_of_spot
from geoparser.records import Incident, Place

ARTICLE_STEPS = (-20, -10, 0, 10, 20, 30, 50, 70, 90)
_DEEDS = EVENT | {"ARREST"}
_DEED_REACH = 9  # words
_LATEST = 10  # incidents
_FURTHER = cue_set("MEANWHILE ORDINAL OTHER LATER EARLIER SAMEDAY")
_COMPARED = 40  # sites; keeps a very long article linear
_AFTERMATH = cue_set("ARREST CHARGE COURT HOSPITAL SAY PRONOUNCED")
_CERTIFIED = cue_set("PRONOUNCED BODY SHOTDEAD NAMED")
_TELLING = cue_set("CLOCK MEANWHILE IF NATURAL SUICIDE UNKILLED MISSING NAME AGE")


def vetting_signs(
    story: Story, thread: Thread, incident: Incident, kept: Sequence[Incident], article_points: int
) -> Signs:
    first, alone, cues = thread is story.threads[0], len(story.threads) == 1, thread.cues
    rank = "only" if alone else "first" if first else "later"
    leads = [site.scene_lead for clause in thread.clauses for site in clause.sites]
    scene = "none" if not leads else "sure" if max(leads) > 30 else "likely" if max(leads) > 0 else "doubtful"
    if not leads and "FOREIGN" in cues and parish_of_spot(thread.clauses):
        scene = "landmark"
    wordings = sum([incident.type in clause.kinds for clause in {*thread.told, *story.opening}])
    signs = [
        rank,
        f"scene {scene == 'none'}",
        f"{first} dated {incident.date is not None}",
        f"{first} worded {incident.type in thread.facts.kinds}",
        f"{first} casualty {not CASUALTY.isdisjoint(cues)}",
        f"{first} officials {not OFFICIALS.isdisjoint(cues)}",
        *steps("worded", wordings, range(3)),
        *[f"{alone} has {cue}" for cue in cues & _TELLING],
        *steps("article", article_points, ARTICLE_STEPS),
        *_foreign_signs(thread, scene),
    ]
    signs += steps("sure", incident.confidence, (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9))
    signs += steps(f"reads {alone}", story.wording_of(thread).reported, range(-40, 81, 20))
    if incident.place and incident.place.kind == "community":
        signs += _place_signs(story, incident.place)
    if incident.type not in NO_TOLL and _is_placed_by_its_sequel(thread, incident):
        signs.append(f"scene of the sequel {not alone}")
    if incident.type == "murder":
        nobody, *some = story.wording_of(thread).killed
        signs += steps("deadly", max(some) - nobody, range(-20, 61, 20))
    if incident.killed and "ALIVE" in cues and _CERTIFIED.isdisjoint(cues):
        signs.append("the dead are alive")
    told = any(incident.type in clause.kinds and not clause.quoted for clause in thread.told)
    signs.append(f"{incident.type} told {told}")
    if not leads:
        signs.append(f"no site {bool(story.reading.sites)} {'JAMAICA' in story.reading.cues}")
    if not alone:
        signs += steps(f"{rank} several", story.wording.article.several, range(-40, 41, 20))
        signs += f"{rank} {scene}", f"{rank} clauses {min(len(thread.clauses), 3)}"
        signs.append(f"{rank} plural {not PLURAL.isdisjoint(thread.clauses[0].cues)}")
    if not first:
        placed = incident.place.kind if incident.place and incident.scene else None
        signs.append(f"later at {placed} {bool(thread.facts.scenes)}")
        signs += [f"later {cue}" for cue in thread.clauses[0].cues & _AFTERMATH]
        signs += steps("turns", thread.points, (0, 15, 30))
        relation = min([_relation(incident, earlier) for earlier in kept[-_LATEST:]], default="nothing kept")
        # A lead often gives only the town, and the next paragraph the district and the hour.
        lead = story.threads[0].facts
        signs += relation, f"{relation} after {bool(lead.people or lead.clocks)} {story.plural}"
    return signs


def _is_placed_by_its_sequel(thread: Thread, incident: Incident) -> bool:
    """Whether its scene is only where someone was arrested or buried."""
    sites = [site for clause in thread.clauses for site in clause.sites][:_COMPARED]
    deeds = {site.deed for site in sites if incident.place and site.places[0].name == incident.place.name}
    return bool(deeds - {"none"}) and deeds <= {"arrest", "funeral", "none"}


def _place_signs(story: Story, place: Place) -> Signs:
    """How sure it is that the scene's name is a place at all, and is in that parish."""
    sites = story.reading.sites[:_COMPARED]
    scores = [it.score for site in sites for it in site.mentions if it.place and it.place.name == place.name]
    parishes = {area(site.places[-1].parish) for site in sites if site.places[-1].kind == "parish"}
    return [
        *steps("name", max(scores, default=100), (55, 62, 70, 85)),
        f"parish named {area(place.parish) in parishes} {bool(parishes)}",
    ]


def is_a_recovery(thread: Thread, incident: Incident, kept: Sequence[Incident]) -> bool:
    """Whether it only tells where the goods of an earlier theft were found."""
    return (
        incident.type == "robbery"
        and "robbery" not in thread.facts.kinds
        and any("stolen" in clause.words for clause in thread.told)
        and any(it.type == "robbery" for it in kept[-_LATEST:])
    )


def are_alike(one: Incident, other: Incident) -> bool:
    return (one.type, one.place, one.date) == (other.type, other.place, other.date)


def is_announced_by(lead: Thread, announced: Incident, thread: Thread, incident: Incident) -> bool:
    """Whether a lead with no victim or hour gave this very type, community and day."""
    particular = lead.facts.people or lead.facts.clocks
    further = not _FURTHER.isdisjoint(thread.clauses[0].cues)
    return (
        are_alike(announced, incident)
        and bool(incident.date and incident.scene)
        and not (particular or further)
    )


def happened_abroad(thread: Thread) -> bool:
    """As in "a Linstead man was shot dead in Brooklyn", with no scene in Jamaica after it."""
    first = next((clause for clause in thread.told if clause.eventful), None)
    scenes = (site for clause in thread.clauses for site in clause.sites if site.role == "scene")
    if not first or any(site.clause.symbols[site.first - 1] != "from" for site in scenes):
        return False
    towns = {split_words(it.text)[0] for it in first.rejected if it.abroad}
    symbols = first.symbols
    return any(
        (symbol == "FOREIGN" or first.words[at] in towns)
        and "in" in symbols[at - 3 : at]
        and not _DEEDS.isdisjoint(symbols[max(at - _DEED_REACH, 0) : at])
        for at, symbol in enumerate(symbols)
    )


def _foreign_signs(thread: Thread, scene: str) -> Signs:
    signs = [f"foreign words {scene}"] if "ABROAD" in thread.cues else []
    abroad = [
        clause
        for clause in thread.clauses
        if "FOREIGN" in clause.cues or (clause.rejected and any(it.abroad for it in clause.rejected))
    ]
    if any(clause.kinds or not DEATH.isdisjoint(clause.cues) for clause in abroad):
        return [*signs, f"foreign {scene}", f"opens abroad {abroad[0].number <= 1}"]
    return [*signs, f"foreign aside {scene}"] if abroad else signs


def _relation(one: Incident, other: Incident) -> str:
    """How far two incidents differ in place, day and type. The more alike, the earlier it sorts."""
    ours, theirs = one.place, other.place
    place = 0
    if ours and theirs and area(ours.parish) != area(theirs.parish):
        place = 2
    elif ours and theirs and ours.kind == "community" and ours.name != theirs.name:
        nested = theirs.kind == "parish" or ours.name in theirs.within or theirs.name in ours.within
        place = 1 if nested else 2
    day = bool(one.date and other.date and one.date != other.date)
    return f"differs {place + day} {place} {one.type != other.type}"
