"""What a visitor may see of an article that the server fetched for them."""

from dataclasses import replace
from typing import Literal

from geoparser import Incident, Result, Span
from geoparser.document import Document
from webapp.archive.atlas import parish_of
from webapp.archive.citing import LONGEST_QUOTE

Shown = Literal["all", "excerpt", "parish"]
MOST_SENTENCES = 3


def for_visitor(result: Result, usual: Result) -> tuple[Result, Shown]:
    """`usual`, the default profile's result, decides what shows, so moving weights uncovers nothing."""
    if usual.sensitive or result.sensitive:
        incidents = tuple(_by_parish(incident, usual) for incident in usual.incidents)
        blank = replace(
            usual, text="", document=Document.of(""), mentions=(), incidents=incidents, sensitive=True
        )
        return blank, "parish"
    spans = _quotable(usual)
    # The rest is blanked rather than cut, so that offsets still point into the article.
    text = ""
    for start, end in spans:
        text = text.ljust(start, "\n") + result.text[start:end]
    places = {mention[:2] for mention in usual.places}
    mentions = tuple(
        mention
        for mention in result.mentions
        if mention[:2] in places or any(start <= mention.start and mention.end <= end for start, end in spans)
    )
    incidents = tuple(
        incident._replace(
            evidence=tuple(span for own in incident.evidence for span in spans if span.start == own.start)
        )
        for incident in result.incidents
    )
    return replace(
        result,
        text=text,
        document=replace(result.document, text=text),
        mentions=mentions,
        incidents=incidents,
    ), "excerpt"


def _quotable(usual: Result) -> list[Span]:
    """The headline and the most telling sentences: a third of them at most."""
    document = usual.document
    body = sum(sentence.start >= document.headline_end for sentence in document.sentences)
    telling = [
        *(sentence for incident in usual.incidents for sentence in incident.evidence[:1]),
        *(document.sentence_at(incident.scene.start) for incident in usual.incidents if incident.scene),
        *(document.sentence_at(mention.start) for mention in usual.places),
    ]
    chosen = [span for span in dict.fromkeys(telling) if span.start >= document.headline_end]
    chosen = chosen[: min(MOST_SENTENCES, max(body // 3, 1))]
    headline = [Span(0, document.headline_end)] if document.headline_end else []
    return sorted(Span(start, min(end, start + LONGEST_QUOTE)) for start, end in (*headline, *chosen))


def _by_parish(incident: Incident, usual: Result) -> Incident:
    return incident._replace(
        key="",
        place=parish_of(incident.place, usual.gazetteer),
        place_text=None,
        road=None,
        scene=None,
        evidence=(),
        type_heuristics=(),
        scene_heuristics=(),
    )
