"""Text in; places, roles and incidents out."""

from collections.abc import Iterable, Iterator

from geoparser import incidents, titles
from geoparser.collector import collector_paused
from geoparser.document import Document, Published
from geoparser.errors import InputError
from geoparser.gazetteer import Gazetteer, embedded
from geoparser.profile import Profile, load_profile
from geoparser.records import Mention
from geoparser.resources import word_lists_version
from geoparser.result import Result
from geoparser.stages import Staged, batches, finished, in_step
from geoparser.wrapping import start_as_typed

# Raise this when a change to the code changes results, so that `reprocess` knows which are stale.
_REVISION = 7
_BATCH_ARTICLES, _BATCH_CHARACTERS = 256, 250_000
Source = str | tuple[str] | tuple[str, Published] | tuple[str, Published, str | None]


def parse(
    text: str,
    *,
    published: Published = None,
    title: str | None = None,
    profile: str | Profile = "news",
    gazetteer: Gazetteer | None = None,
) -> Result:
    """Find the Jamaican places and incidents in an article.

    `published` anchors words such as "yesterday". Without `title`, the first line of a longer text
    is its headline.
    """
    profile, gazetteer = load_profile(profile), gazetteer or embedded()
    with collector_paused():
        return finished(_parsing(profile, gazetteer, text, published, title))


def parse_many(
    articles: Iterable[Source], *, profile: str | Profile = "news", gazetteer: Gazetteer | None = None
) -> Iterator[Result]:
    """What `parse` gives for each article, in order and sooner.

    An article is its text, `(text, published)` or `(text, published, title)`.
    """
    if isinstance(articles, str):
        raise InputError("`parse_many` takes several articles. For one text, call `parse`.")
    for outcome in outcomes(articles, profile=profile, gazetteer=gazetteer):
        if isinstance(outcome, Exception):
            raise outcome
        yield outcome


def outcomes(
    articles: Iterable[Source], *, profile: str | Profile = "news", gazetteer: Gazetteer | None = None
) -> Iterator[Result | Exception]:
    """As `parse_many`, but an article that fails gives its error, and the rest go on."""
    profile, gazetteer = load_profile(profile), gazetteer or embedded()
    sources = ((it,) if isinstance(it, str) else it for it in articles)
    for batch in batches(sources, lambda source: source[0], _BATCH_ARTICLES, _BATCH_CHARACTERS):
        with collector_paused():
            parsed = in_step([_parsing(profile, gazetteer, *source) for source in batch])
        yield from parsed


def _parsing(
    profile: Profile, gazetteer: Gazetteer, text: str, published: Published = None, title: str | None = None
) -> Staged[Result]:
    document = Document.of(text, published, title)
    whole = titles.under_its_title(document)
    yield
    mentions = yield from profile.method.finding(whole, gazetteer, profile)
    if document.text != text:
        typed = titles.title_line(document) + text
        mentions = [_as_typed(mention, typed, whole) for mention in mentions]
    yield
    return (yield from _interpreting(document, whole, mentions, text, profile, gazetteer))


def _as_typed(mention: Mention, text: str, document: Document) -> Mention:
    start = start_as_typed(mention.start, text, document.text)
    return mention._replace(start=start, text=text[start : mention.end])


def interpret(
    document: Document,
    mentions: Iterable[Mention],
    *,
    text: str,
    profile: str | Profile = "news",
    gazetteer: Gazetteer | None = None,
) -> Result:
    """The steps that follow finding mentions, for running again once a person has corrected those."""
    profile, gazetteer = load_profile(profile), gazetteer or embedded()
    whole, length = titles.under_its_title(document), len(titles.title_line(document))
    found = profile.method.find(whole, gazetteer, profile) if length else []
    every = [it for it in found if it.start < length] + [titles.moved(it, length) for it in mentions]
    return finished(_interpreting(document, whole, every, text, profile, gazetteer))


def _interpreting(
    document: Document,
    whole: Document,
    mentions: list[Mention],
    text: str,
    profile: Profile,
    gazetteer: Gazetteer,
) -> Staged[Result]:
    """The mentions' offsets are into `whole`, the document under its title."""
    length = len(whole.text) - len(document.text)
    if length:
        mentions = titles.with_title_agreeing(mentions, length)
    analysis = yield from incidents.analysing(whole, mentions, profile.incident_model)
    if length:
        analysis = titles.without_title(analysis, document, length)
    return Result(text, document, *analysis, profile.pass_mark, version(profile, gazetteer), gazetteer)


def version(profile: str | Profile = "news", gazetteer: Gazetteer | None = None) -> str:
    """Names everything that a result depends on."""
    profile = load_profile(profile)
    model = incidents.model_version(profile.incident_model)
    return f"{_REVISION}/{profile.version}/{(gazetteer or embedded()).version}/{model}/{word_lists_version()}"
