"""Laying corrections over what the parser found. Of two that disagree, the later prevails."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from msgspec import UNSET, structs

from geoparser import parse
from geoparser.document import MAX_TEXT_LENGTH
from geoparser.gazetteer.names import fold
from geoparser.pipeline import interpret
from geoparser.records import Heuristic, Incident, Mention, Role, Span
from geoparser.result import Result
from webapp.archive.corrections import subjects
from webapp.archive.corrections.anchors import Page, fingerprint
from webapp.archive.corrections.records import (
    EDITOR,
    Correction,
    IncidentCorrection,
    MentionCorrection,
    Review,
    Scene,
    Sensitivity,
    current_place,
)
from webapp.archive.corrections.subjects import Draft
from webapp.archive.reading import PlaceName
from webapp.profile import chosen_profile

_MOST_EVIDENCE = 3


class Corrected(NamedTuple):
    result: Result
    drafts: list[Draft]  # one for each incident
    page: Page
    lost: set[int]  # positions of the corrections that no longer find their words
    reviewed: bool


def correct(parsed: Result, corrections: Sequence[Correction]) -> Corrected:
    return _Corrector(parsed, corrections).run()


def decided(mention: Mention) -> bool:
    return any(line.code == EDITOR for line in mention.heuristics)


class _Corrector:
    def __init__(self, parsed: Result, corrections: Sequence[Correction]) -> None:
        self.parsed, self.page = parsed, Page(parsed.document)
        self.lost: set[int] = set()
        self.steps: list[tuple[int | None, Correction]] = []  # a review's parts have no position
        self.review: Review | None = None
        self.review_at = max((at for at, it in enumerate(corrections) if isinstance(it, Review)), default=-1)
        self.unreviewed_findings = False
        self.roles: dict[int, Role] = {}  # by a mention's start
        for at, correction in enumerate(corrections):
            if not isinstance(correction, Review):
                self.steps.append((at, correction))
            elif at == self.review_at:
                self.review = correction
                self.steps += [(None, part) for part in correction.mentions]
                redated = correction.published not in (UNSET, parsed.document.published)
                self.unreviewed_findings = redated
                self.steps += [
                    (None, structs.replace(part, date=UNSET) if redated else part)
                    for part in correction.incidents
                ]

    def run(self) -> Corrected:
        parsed = self.parsed
        corrected = self._mentions()
        result = interpret(
            parsed.document, corrected, text=parsed.text, profile=chosen_profile(), gazetteer=parsed.gazetteer
        )
        mentions = tuple(map(self._with_role, result.mentions))
        drafts = self._drafts(result.incidents, mentions)
        reviewed = self._review_holds(mentions)
        for draft in drafts:
            draft.ruling = draft.ruling._replace(reviewed=reviewed)
        result = replace(
            result,
            mentions=mentions,
            incidents=tuple(draft.incident for draft in drafts),
            sensitive=self._sensitive(parsed.sensitive or result.sensitive, drafts),
        )
        return Corrected(result, drafts, self.page, self.lost, reviewed)

    def _lose(self, at: int | None) -> None:
        if at is not None:
            self.lost.add(at)

    def _was_reviewed(self, offset: int) -> bool:
        sentence = self.parsed.document.sentence_at(offset)
        return self.review is not None and self.page.fingerprints[sentence] in self.review.seen

    def _review_holds(self, mentions: Sequence[Mention]) -> bool:
        """It lapses when the article gains a place or an unseen incident, is replaced or is redated."""
        if not self.review:
            return False
        kept = self.review.seen.intersection(self.page.fingerprints.values()) or any(map(decided, mentions))
        if self.unreviewed_findings or not kept:
            self.lost.add(self.review_at)
        return self.review_at not in self.lost

    def _mentions(self) -> list[Mention]:
        verdicts: dict[Span, PlaceName | None] = {}
        for at, correction in self.steps:
            if not isinstance(correction, MentionCorrection):
                continue
            if not (span := self.page.find_name(correction.words)):
                self._lose(at)
                continue
            if correction.place:
                for other in [other for other in verdicts if _overlap(other, span)]:
                    del verdicts[other]
            verdicts[span] = correction.place
            if correction.role:
                self.roles[span.start] = correction.role

        found = {Span(mention.start, mention.end): mention for mention in self.parsed.mentions}
        accepted = [span for span, place in verdicts.items() if place]
        rejected = [span for span, place in verdicts.items() if not place]
        mentions = [self._accepted(span, place, found.get(span)) for span, place in verdicts.items() if place]
        for span, mention in found.items():
            if any(_overlap(span, other) for other in accepted):
                continue
            if any(other.start <= span.start and span.end <= other.end for other in rejected):
                mention = self._ruled(mention, False, "An editor rejected it")
            elif mention.accepted and self._was_reviewed(span.start):
                mention = self._ruled(mention, False, "An editor reviewed this sentence and left it unmarked")
            elif mention.accepted:
                self.unreviewed_findings = True
            mentions.append(mention)
        return sorted(mentions, key=lambda mention: mention.start)

    def _accepted(self, span: Span, name: PlaceName, found: Mention | None) -> Mention:
        place = current_place(name, self.parsed.gazetteer)
        if not found:
            mention = Mention(*span, self.parsed.text[span.start : span.end], False, 0, (), place)
            return self._ruled(mention, True, "An editor marked it")
        if found.place and PlaceName.of(found.place) == name:
            place = found.place
        elif (
            found.accepted and found.place and not place.parish and fold(found.place.name) == fold(place.name)
        ):
            place = found.place  # the editor knew no more than its name
        if place != found.place:
            others = tuple(other for other in (found.place, *found.runners_up) if other and other != place)
            found = found._replace(place=place, place_reason="An editor chose it", runners_up=others)
        return self._ruled(found._replace(abroad=False), True, "An editor confirmed it")

    def _ruled(self, mention: Mention, accepted: bool, reason: str) -> Mention:
        """The editor's line carries the score over the pass mark, so that the explanation still adds up."""
        gap = self.parsed.pass_mark - mention.score
        points = max(gap, 0) if accepted else min(gap - 1, 0)
        return mention._replace(
            accepted=accepted,
            score=mention.score + points,
            heuristics=(*mention.heuristics, Heuristic(EDITOR, points, reason)),
            toss_up=False,
            role="other",
            role_heuristics=(),
        )

    def _with_role(self, mention: Mention) -> Mention:
        role = self.roles.get(mention.start, mention.role)
        if not mention.accepted or role == mention.role:
            return mention
        return mention._replace(
            role=role, role_heuristics=(Heuristic(EDITOR, 0, "An editor gave it this role"),)
        )

    def _drafts(self, incidents: Sequence[Incident], mentions: Sequence[Mention]) -> list[Draft]:
        steps = [(at, step) for at, step in self.steps if isinstance(step, IncidentCorrection)]
        added = {step.subject.key for _, step in steps if step.adds}
        steps = [(at, step) for at, step in steps if step.subject.key in added or not step.subject.added]
        drafts = subjects.assign(
            (step.subject for _, step in steps), incidents, self.page, self.parsed.gazetteer
        )
        by_key = {draft.key: draft for draft in drafts}
        by_span = {Span(mention.start, mention.end): mention for mention in mentions}
        for at, step in steps:
            if draft := by_key.get(step.subject.key):
                self._amend(draft, step, by_span, prevails=at is not None)
            else:
                self._lose(at)
        kept = [
            draft
            for draft in drafts
            if draft.key
            or not (self.review and all(self._was_reviewed(it.start) for it in draft.found.evidence))
        ]
        self.unreviewed_findings |= not all(draft.key for draft in kept)
        return kept

    def _amend(
        self, draft: Draft, step: IncidentCorrection, mentions: dict[Span, Mention], prevails: bool
    ) -> None:
        incident, fixed = draft.incident, set(draft.ruling.fixed)
        if step.type not in (UNSET, incident.type):
            reasons = (Heuristic(EDITOR, 0, "An editor chose this type"),)
            road_user = incident.road_user if step.type == "crash" else None
            incident = incident._replace(type=step.type, type_heuristics=reasons, road_user=road_user)
        if step.scene is not UNSET:
            incident = self._moved(incident, step.scene, mentions)
        if step.date is not UNSET:
            incident = incident._replace(date=step.date, old_case=incident.old_case and not step.date)
        incident = incident._replace(**_given(step, "killed", "injured"))
        if prevails:  # over the incident's other reports, unless it only says that this one is silent
            for name, value in {"type": step.type, "place": step.scene, "date": step.date}.items():
                if value is not UNSET:
                    fixed = fixed | {name} if value else fixed - {name}
        draft.incident = incident
        draft.ruling = draft.ruling._replace(fixed=tuple(sorted(fixed)), **_given(step, "tie", "hidden"))

    def _moved(self, incident: Incident, scene: Scene | None, mentions: dict[Span, Mention]) -> Incident:
        span = self.page.find_name(scene.words) if scene and scene.words else None
        mention = mentions.get(span) if span else None
        if mention and not mention.accepted:
            if decided(mention):
                return incident
            mention = None
        place = current_place(scene.place, self.parsed.gazetteer) if scene else None
        place = mention.place if mention else place
        if place == incident.place:
            return incident
        evidence = incident.evidence
        if mention:
            sentence = self.parsed.document.sentence_at(mention.start)
            evidence = tuple(dict.fromkeys((sentence, *evidence)))[:_MOST_EVIDENCE]
        return incident._replace(
            place=place,
            place_text=mention.text if mention else None,
            scene=span if mention else None,
            evidence=evidence,
            road=incident.road
            if place and incident.place and place.parish == incident.place.parish
            else None,
            scene_heuristics=(Heuristic(EDITOR, 0, "An editor chose this scene"),),
        )

    def _sensitive(self, found: bool, drafts: Sequence[Draft]) -> bool:
        offence = any(draft.incident.type == "sexual_offence" for draft in drafts)
        flags = [(at, step) for at, step in self.steps if isinstance(step, Sensitivity)]
        if not flags:
            return found or offence
        at, flag = flags[-1]
        if flag.sensitive:
            return True
        # Clearing the flag vouches only for the words that the editor read.
        if offence or (found and _adds_anything_sensitive(self.page, flag.seen)):
            self._lose(at)
            return True
        return False


def _adds_anything_sensitive(page: Page, seen: frozenset[int]) -> bool:
    document = page.document
    unseen = [
        document.text[start:end] for (start, end), number in page.fingerprints.items() if number not in seen
    ]
    if document.title and fingerprint(document.title) not in seen:
        unseen.insert(0, document.title)
    return bool(unseen) and parse("\n".join(unseen)[:MAX_TEXT_LENGTH], profile=chosen_profile()).sensitive


def _given(step: IncidentCorrection, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(step, name)) is not UNSET}


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end
