"""What an editor can decide about an article and the names in it. Each is one logged change."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from geoparser.errors import InputError, TooLargeError
from geoparser.gazetteer.entries import MAX_NAME_LENGTH, tidy
from geoparser.records import Mention, Place, Role, Span
from webapp.archive.citing import quote
from webapp.archive.corrections import log
from webapp.archive.corrections.desk import Desk, open_desk
from webapp.archive.corrections.log import Change
from webapp.archive.corrections.places import describe
from webapp.archive.corrections.records import Correction, MentionCorrection, Review, Sensitivity, same_place
from webapp.archive.database import Archive
from webapp.archive.reading import PlaceName

MOST_AT_ONCE = 1_000  # names in one change
T = TypeVar("T")


class ArticleEdits(NamedTuple):
    """`revision` is the article's as the editor saw it. A name is given by the offset where it starts."""

    archive: Archive
    author: str
    article_id: int
    revision: int | None = None

    def confirm(
        self, start: int, place: Place | None = None, role: Role | None = None, everywhere: bool = False
    ) -> Change:
        """Accept a name, as the place it was taken for or as another. A role is for this mention alone."""
        with self.archive.write():
            desk = self._desk()
            mention = desk.mention_at(start)
            meant = place or mention.place or Place(None, tidy(mention.text), "community", None)
            others = desk.alike(mention) if everywhere else []
            made = [verdict(desk, _span(mention), meant, role)]
            made += [verdict(desk, _span(other), meant) for other in _within_limit(others)]
            words = _quoted(mention.text, made)
            if mention.accepted and not same_place(meant, mention.place):
                summary = f"Changed {words} from {describe(mention.place)} to {describe(meant)}"
            else:
                summary = f"Confirmed {words} as {describe(meant)}"
            return self._record(summary + (f", with the role {role}" if role else ""), made)

    def reject(self, start: int, everywhere: bool = False) -> Change:
        with self.archive.write():
            desk = self._desk()
            mention = desk.mention_at(start)
            mentions = _within_limit([mention, *(desk.alike(mention) if everywhere else ())])
            made = [verdict(desk, _span(each), None) for each in mentions]
            return self._record(f"Rejected {_quoted(mention.text, made)} as a place", made)

    def mark(self, words: str, place: Place) -> Change:
        """Make a place of these words wherever they stand, except inside a longer place name."""
        words = tidy(words)
        if len(words) > MAX_NAME_LENGTH:
            raise InputError(f"A name has at most {MAX_NAME_LENGTH} characters.")
        with self.archive.write():
            desk = self._desk()
            spans = desk.page.occurrences(words)
            if not spans:
                raise InputError(f"The article does not have the words “{words}”. Spell them as it does.")
            # "Alley" is not "an alley".
            spans = [span for span in spans if not desk.result.text[span.start].islower()] or spans
            free = [span for span in _within_limit(spans) if not _inside_a_place(span, desk)]
            if not free:
                raise InputError(f"“{words}” is marked already, alone or in a longer name.")
            made = [verdict(desk, span, place) for span in free]
            return self._record(f"Marked {_quoted(words, made)} as {describe(place)}", made)

    def flag(self, sensitive: bool) -> Change:
        with self.archive.write():
            desk = self._desk()
            if not sensitive and any(it.type == "sexual_offence" for it in desk.result.incidents):
                raise InputError(
                    "A sexual offence is always sensitive. If that type is wrong, change it first."
                )
            summary = (
                "Flagged the article as sensitive" if sensitive else "Cleared the article’s sensitive flag"
            )
            return self._record(summary, [Sensitivity(sensitive, desk.seen)])

    def review(self) -> Change:
        """Vouch for every place and incident as it stands, so that no later parser changes them."""
        with self.archive.write():
            desk = self._desk()
            if desk.reviewed:
                raise InputError("The article has been reviewed already.")
            mentions = tuple(
                MentionCorrection(desk.page.anchor_name(_span(it)), PlaceName.of(it.place), it.role)
                for it in _within_limit(desk.result.places)
                if it.place and not it.abroad
            )
            incidents = tuple(
                replace(
                    desk.about(draft),
                    type=draft.incident.type,
                    scene=desk.scene(draft.incident.place, draft.incident.scene),
                    date=draft.incident.date,
                    killed=draft.incident.killed,
                    injured=draft.incident.injured,
                )
                for draft in desk.drafts
            )
            review = Review(desk.seen, mentions, incidents, desk.result.document.published)
            return self._record("Reviewed the article", [review])

    def _desk(self) -> Desk:
        return open_desk(self.archive, self.article_id, self.revision)

    def _record(self, summary: str, made: Iterable[Correction]) -> Change:
        return log.record(self.archive, self.author, summary, [(self.article_id, each) for each in made])


def verdict(desk: Desk, span: Span, place: Place | None, role: Role | None = None) -> MentionCorrection:
    sentence = quote(desk.result.text, desk.result.document.sentence_at(span.start), span)
    return MentionCorrection(desk.page.anchor_name(span), place and PlaceName.of(place), role, sentence.text)


def _span(mention: Mention) -> Span:
    return Span(mention.start, mention.end)


def _inside_a_place(span: Span, desk: Desk) -> bool:
    return any(mention.start <= span.start and span.end <= mention.end for mention in desk.result.places)


def _within_limit(names: Sequence[T]) -> Sequence[T]:
    if len(names) > MOST_AT_ONCE:
        raise TooLargeError(f"That is {len(names):,} names; one change takes up to {MOST_AT_ONCE:,}.")
    return names


def _quoted(words: str, made: list[MentionCorrection]) -> str:
    return f"“{tidy(words)}”" + (f" ({len(made)} times)" if len(made) > 1 else "")
