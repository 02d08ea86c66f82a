"""What happened, where and when: the roles of an article's places, and its incidents."""

from collections.abc import Sequence
from zlib import crc32

from geoparser.document import Document
from geoparser.records import Incident, IncidentType, Mention

_CUES: dict[str, IncidentType] = {
    "crash": "crash",
    "killed": "murder",
    "murder": "murder",
    "shot": "shooting",
    "robbed": "robbery",
}


def assign_roles(document: Document, mentions: Sequence[Mention]) -> tuple[Mention, ...]:
    return tuple(
        m._replace(role="home" if document.text.endswith("of ", 0, m.start) else "scene") for m in mentions
    )


def find_incidents(document: Document, mentions: Sequence[Mention]) -> tuple[Incident, ...]:
    scene = next((m for m in mentions if m.accepted and m.role == "scene"), None)
    kind = next((kind for cue, kind in _CUES.items() if cue in document.text), None)
    if not scene or not kind:
        return ()
    digest = crc32(document.text.encode(errors="replace"))
    evidence = (document.sentence_at(scene.start),)
    return (
        Incident(
            f"{digest:08x}",
            kind,
            scene.place,
            scene.text,
            None,
            None,
            None,
            evidence,
            (),
            (),
            0.5,
            clues=(digest,),
        ),
    )


def is_sensitive(document: Document, incidents: Sequence[Incident]) -> bool:
    return " rape" in document.text or "sexual" in document.text


def model_version() -> str:
    return "0"
