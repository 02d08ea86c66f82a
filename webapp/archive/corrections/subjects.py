"""Telling which of an article's incidents a correction is about, when the text or the parser has changed."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from geoparser.gazetteer.index import Gazetteer
from geoparser.gazetteer.names import fold
from geoparser.records import Heuristic, Incident, Span
from webapp.archive.corrections.anchors import Page
from webapp.archive.corrections.records import EDITOR, Other, Signature, Subject, current_place
from webapp.archive.reading import PlaceName, Ruling


@dataclass
class Draft:
    """An incident on its way through the corrections."""

    found: Incident  # before any of them
    incident: Incident
    key: str | None = None  # once a correction has claimed it
    added: bool = False
    ruling: Ruling = field(default_factory=Ruling)


def subject_of(draft: Draft, drafts: Sequence[Draft], page: Page) -> Subject:
    found = draft.found
    others = [other.found for other in drafts if other is not draft]
    taken = {sentence for other in others for sentence in _sentences(other, page)}
    evidence = _sentences(found, page) or [page.document.sentences[0]]
    draft.key = draft.key or secrets.token_hex(6)
    return Subject(
        draft.key,
        tuple(map(page.anchor_sentence, [each for each in evidence if each not in taken] or evidence)),
        found._replace(place=None, evidence=(), scene=None, type_heuristics=(), scene_heuristics=()),
        found.place and PlaceName.of(found.place),
        tuple(Other(_signature(other), _prints(other, page) - _prints(found, page)) for other in others),
        next((position for position, other in enumerate(drafts) if other is draft), len(drafts)),
        draft.added,
    )


def assign(
    subjects: Iterable[Subject], incidents: Sequence[Incident], page: Page, gazetteer: Gazetteer
) -> list[Draft]:
    """The incidents with their subjects' keys, then each subject of which only the words are left."""
    located: dict[str, tuple[Subject, list[Span]]] = {}
    for subject in subjects:  # the latest of one key that still finds its words
        if sentences := _locate(subject, page):
            located[subject.key] = subject, sentences
    drafts = [Draft(incident, incident) for incident in incidents]
    pairs = [
        (fit, key, position)
        for key, (subject, sentences) in located.items()
        for position, incident in enumerate(incidents)
        if (fit := _fit(subject, sentences, incident, position, len(incidents), page))
    ]
    for _, key, position in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if key in located and not drafts[position].key:
            drafts[position].key, drafts[position].added = key, located.pop(key)[0].added
    for key, (subject, sentences) in located.items():
        incident = _put_back(subject, sentences, gazetteer)
        drafts.append(Draft(incident, incident, key, subject.added))
    return drafts


def _locate(subject: Subject, page: Page) -> list[Span]:
    scene = subject.found.place_text
    if scene and not page.occurrences(scene):  # reports are so alike that the wording alone proves little
        return []
    return list(dict.fromkeys(filter(None, map(page.find_sentence, subject.sentences))))


def _fit(
    subject: Subject, sentences: list[Span], incident: Incident, position: int, count: int, page: Page
) -> tuple[int, ...] | None:
    then, now = _signature(subject.found), _signature(incident)
    if subject.added and now != then:
        return None
    if count <= len(subject.others) and _is_anothers(subject, incident, page):
        return None
    shared = len(set(sentences).intersection(_sentences(incident, page)))
    same_type, same_scene = now[0] == then[0], now[1] == then[1]
    only_one = count == 1 and not subject.others
    if shared or (only_one and (same_scene or (same_type and not (now[1] and then[1])))):
        return same_scene, shared, same_type, position == subject.position
    return None


def _is_anothers(subject: Subject, incident: Incident, page: Page) -> bool:
    """When two incidents have become one, it is the one whose type and scene it has, else the earlier."""
    then, now, prints = _signature(subject.found), _signature(incident), _prints(incident, page)
    return any(
        (now == other.signature, position < subject.position) > (now == then, False)
        for position, other in enumerate(subject.others)
        if prints & other.sentences or (now == other.signature and (now != then or not other.sentences))
    )


def _prints(incident: Incident, page: Page) -> frozenset[int]:
    return frozenset(page.fingerprints[sentence] for sentence in _sentences(incident, page))


def _put_back(subject: Subject, sentences: list[Span], gazetteer: Gazetteer) -> Incident:
    reason = "An editor added this incident" if subject.added else "An editor has ruled on this incident"
    return subject.found._replace(
        place=subject.place and current_place(subject.place, gazetteer),
        evidence=tuple(sentences),
        type_heuristics=(Heuristic(EDITOR, 0, reason),),
    )


def _sentences(incident: Incident, page: Page) -> list[Span]:
    return [page.document.sentence_at(span.start) for span in incident.evidence]


def _signature(incident: Incident) -> Signature:
    return incident.type, fold(incident.place_text or "")
