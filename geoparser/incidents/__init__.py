"""What happened, where and when: the roles of an article's places, and its incidents."""

from collections.abc import Sequence

from geoparser.document import Document
from geoparser.incidents.analysis import Analysis, analyse
from geoparser.incidents.model import Model, default_model
from geoparser.records import Incident, Mention

__all__ = ["Analysis", "Model", "analyse", "model_version"]


def model_version(model: Model | None = None) -> str:
    return (model or default_model()).version


def assign_roles(document: Document, mentions: Sequence[Mention]) -> tuple[Mention, ...]:
    return analyse(document, mentions).mentions


def find_incidents(document: Document, mentions: Sequence[Mention]) -> tuple[Incident, ...]:
    return analyse(document, mentions).incidents


def is_sensitive(document: Document, incidents: Sequence[Incident]) -> bool:
    return analyse(document, ()).sensitive
