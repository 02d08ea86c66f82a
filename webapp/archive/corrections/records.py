"""What an editor's decisions are stored as. They hold words and their context, and never an offset."""

import datetime as dt

import msgspec
from msgspec import UNSET, Struct, UnsetType

from geoparser.gazetteer.index import Gazetteer, nest
from geoparser.gazetteer.names import fold
from geoparser.geography import area
from geoparser.records import Incident, IncidentType, Place, Role
from webapp.archive.atlas import place_of
from webapp.archive.corrections.anchors import Anchor
from webapp.archive.reading import PlaceName

EDITOR = "EDITOR"  # the code of a line that a correction adds to an explanation

Signature = tuple[IncidentType, str]  # an incident's type, and its scene's folded name


class Other(Struct, frozen=True):
    """Another incident that the article had."""

    signature: Signature
    sentences: frozenset[int]  # fingerprints of its evidence, less the subject's


class Subject(Struct, frozen=True):
    """Which of an article's incidents is meant, and enough to put it back if the parser stops finding it."""

    key: str
    sentences: tuple[Anchor, ...]  # those that it shared with no other incident, if it had any
    found: Incident  # as the parser gave it, less its place, offsets and reasons
    place: PlaceName | None
    others: tuple[Other, ...]
    position: int  # how many of the others came before it
    added: bool = False  # by an editor


class Scene(Struct, frozen=True):
    place: PlaceName
    words: Anchor | None  # the mention that names it, whose later corrections it follows


class _Correction(Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    pass


class MentionCorrection(_Correction, frozen=True, tag="mention"):
    words: Anchor
    place: PlaceName | None  # None rejects it
    role: Role | None = None
    sentence: str = ""  # to show if the words are lost


class IncidentCorrection(_Correction, frozen=True, tag="incident"):
    subject: Subject
    type: IncidentType | UnsetType = UNSET
    scene: Scene | UnsetType | None = UNSET
    date: dt.date | UnsetType | None = UNSET
    killed: int | UnsetType | None = UNSET
    injured: int | UnsetType | None = UNSET
    tie: str | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    adds: bool = False  # an added incident exists only while this correction stands


class Sensitivity(_Correction, frozen=True, tag="sensitivity"):
    sensitive: bool
    seen: frozenset[int]  # fingerprints of the sentences that the editor read


class Review(_Correction, frozen=True, tag="review"):
    """These are all the places and incidents that the sentences hold."""

    seen: frozenset[int]
    mentions: tuple[MentionCorrection, ...]
    incidents: tuple[IncidentCorrection, ...]
    published: dt.date | UnsetType | None = UNSET  # the day from which its dates were reckoned


Correction = MentionCorrection | IncidentCorrection | Sensitivity | Review
FACTS = ("type", "scene", "date", "killed", "injured")

decode = msgspec.json.Decoder(Correction).decode


def encode(correction: Correction) -> str:
    return msgspec.json.encode(correction).decode()


def kind_of(correction: Correction) -> str:
    return str(correction.__struct_config__.tag)


def same_place(one: Place | None, other: Place | None) -> bool:
    """An unlisted place has no id, and is known by its name and parish."""
    if not (one and other):
        return one is other
    if one.id or other.id:
        return one.id == other.id
    return (fold(one.name), area(one.parish)) == (fold(other.name), area(other.parish))


def current_place(name: PlaceName, gazetteer: Gazetteer) -> Place:
    """The place as the gazetteer has it now, which may have come to list it."""
    if name.place_id not in gazetteer.places and name.parish:
        for place in gazetteer.named(name.name):
            if place.kind == "community" and area(place.parish) == area(name.parish):
                return place
    place, around = place_of(name, gazetteer), gazetteer.places.get(name.parent or "")
    # The article may say what a place lies in, where the gazetteer does not.
    return nest(place, around) if around and not place.within else place
