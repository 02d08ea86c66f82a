"""A headline given apart is read as the text's first line, and then taken off again."""

from collections.abc import Sequence
from dataclasses import replace

from geoparser.document import Document
from geoparser.gazetteer import fold
from geoparser.geography import area
from geoparser.incidents import Analysis
from geoparser.records import Incident, Mention, Span


def title_line(document: Document) -> str:
    """Nothing, if there is no title or the text begins with it."""
    title = " ".join(document.title.split())
    return f"{title}\n" if title and not document.headline_end else ""


def under_its_title(document: Document) -> Document:
    if not (line := title_line(document)):
        return document
    return replace(document, title=line.rstrip()).with_text(line + document.text)


def moved(mention: Mention, by: int) -> Mention:
    return Mention._make((mention.start + by, mention.end + by, *mention[2:]))


def with_title_agreeing(mentions: Sequence[Mention], length: int) -> list[Mention]:
    """An editor cannot correct a title's names, so each is read as the text has it, and none is guessed."""
    body = [it for it in mentions if it.start >= length]
    ranked = sorted(body, key=lambda it: it.accepted)
    by_words, by_place = {fold(it.text): it for it in ranked}, {it.place: it for it in ranked if it.place}
    parishes = {
        area(it.place.parish) for it in body if it.accepted and it.place and it.place.kind == "parish"
    }
    headlined = []
    for it in mentions[: len(mentions) - len(body)]:
        if same := by_words.get(fold(it.text)) or (it.place and by_place.get(it.place)):
            it = it._replace(accepted=it.accepted and same.accepted, place=same.place)
        elif it.toss_up or (
            it.runners_up and it.place and parishes and area(it.place.parish) not in parishes
        ):
            it = it._replace(accepted=False)
        headlined.append(it)
    return headlined + body


def without_title(analysis: Analysis, document: Document, length: int) -> Analysis:
    """With offsets into the text alone. `length` is that of the title's line."""
    mentions = tuple([moved(it, -length) for it in analysis.mentions if it.start >= length])
    incidents = tuple([_in_the_text(it, mentions, document, length) for it in analysis.incidents])
    return Analysis(mentions, incidents, analysis.sensitive)


def _in_the_text(
    incident: Incident, mentions: Sequence[Mention], document: Document, length: int
) -> Incident:
    evidence = [Span(start - length, end - length) for start, end in incident.evidence if start >= length]
    scene = incident.scene and Span(incident.scene.start - length, incident.scene.end - length)
    if scene and scene.start < 0:
        same = next((it for it in mentions if it.accepted and it.place == incident.place), None)
        scene = same and Span(same.start, same.end)
        incident = incident._replace(place_text=same and same.text)
        if same and len(evidence) < len(incident.evidence):
            evidence.append(document.sentence_at(same.start))
    if not evidence and document.text.strip():
        evidence = [document.sentences[0]]
    return incident._replace(scene=scene, evidence=tuple(dict.fromkeys(evidence)))
