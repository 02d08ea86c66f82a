"""A profile on labelled articles: its figures, each heuristic's part in them, and the paper's Table 1."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import NamedTuple

from geoparser.document import Document
from geoparser.errors import MissingDataError
from geoparser.evaluation.figures import Figure, Scorecard, is_ignored
from geoparser.gazetteer import Gazetteer, embedded
from geoparser.incidents.linking import link
from geoparser.mentions import paper
from geoparser.pipeline import parse
from geoparser.profile import Profile, load_profile
from geoparser.records import Json
from geoparser.result import Result

_USUAL_WORDS = 30


class Contribution(NamedTuple):
    code: str
    heading: str
    on_places: float  # mean points given to candidates that are places
    on_others: float
    f_without: float | None  # `mentions` without this heuristic


def parse_labelled(article: Json, profile: str | Profile, gazetteer: Gazetteer) -> Result:
    text, title = article["text"], article.get("title")
    return parse(text, published=article["published"], title=title, profile=profile, gazetteer=gazetteer)


def score(articles: list[Json], results: list[Result], gazetteer: Gazetteer) -> dict[str, Figure]:
    card = Scorecard(gazetteer)
    linked = link((result.document.published, result.incidents) for result in results)
    for article, result, incidents in zip(articles, results, linked, strict=True):
        card.add_mentions(article, result.mentions)
        card.add_incidents(article, incidents)
    return card.finished()


def evaluate(
    articles: list[Json], profile: str | Profile = "news", gazetteer: Gazetteer | None = None
) -> dict[str, Figure]:
    gazetteer = gazetteer or embedded()
    return score(articles, [parse_labelled(article, profile, gazetteer) for article in articles], gazetteer)


def contributions(
    articles: list[Json], profile: str | Profile = "news", gazetteer: Gazetteer | None = None
) -> list[Contribution]:
    profile, gazetteer = load_profile(profile), gazetteer or embedded()
    documents = [Document.of(article["text"], None, article.get("title")) for article in articles]
    totals: dict[bool, Counter[str]] = defaultdict(Counter)
    counts: Counter[bool] = Counter()
    for article, document in zip(articles, documents, strict=True):
        labelled = {(label["start"], label["end"]) for label in article["mentions"]}
        for mention in profile.method.find(document, gazetteer, profile):
            is_place = (mention.start, mention.end) in labelled
            if is_place or not is_ignored(article, mention.start, mention.end):
                counts[is_place] += 1
                totals[is_place].update({line.code: line.points for line in mention.heuristics})

    def f_without(code: str) -> float | None:
        reduced, card = profile.without(code), Scorecard(gazetteer)
        for article, document in zip(articles, documents, strict=True):
            card.add_mentions(article, reduced.method.find(document, gazetteer, reduced))
        return card.figures["mentions"].value

    def mean(code: str, is_place: bool) -> float:
        return totals[is_place][code] / max(counts[is_place], 1)

    return [
        Contribution(code, heading, mean(code, True), mean(code, False), f_without(code))
        for code, heading in profile.headings.items()
        if code in profile.weights
    ]


def table_one(articles: list[Json], gazetteer: Gazetteer | None = None) -> dict[str, str]:
    """The paper's statistics. Its references are the labelled mentions that the gazetteer lists."""
    references, per_article, deviations = [], [], []
    for article in articles:
        labelled = {(label["start"], label["end"]) for label in article["mentions"]}
        searched = paper.references(Document.of(article["text"]), gazetteer or embedded())
        valid = [it for it in searched if (it.start, it.end) in labelled]
        per_article.append(len(valid))
        if valid:
            valid[0].article.references[:] = valid  # the statistics describe valid references alone
            deviations.append(valid[0].article.spread[1])
        references += valid

    def passing(test: paper.Test) -> str:
        try:
            count = sum(test(reference)[0] for reference in references)
        except MissingDataError as error:
            return f"not counted. {error}"
        return f"{count} ({count / max(len(references), 1):.1%})"

    def usual(words: list[str]) -> str:
        return ", ".join(word for word, _ in Counter(words).most_common(_USUAL_WORDS))

    return {
        "References": str(len(references)),
        "Average references per article": f"{fmean(per_article):.2f}",
        "Maximum references in an article": str(max(per_article)),
        "Tagged by NLTK as named entities": passing(paper.named_entity),
        "With their parish named in the article": passing(paper.parish_present),
        "Average standard deviation": f"{fmean(deviations or [0]):.2f} km",
        "Not next to another proper noun": passing(paper.no_near_proper_nouns),
        "Clashing with a common English word": passing(paper.common_word),
        "Commonest words before": usual([word[1].lower() for it in references if (word := it.before())]),
        "Commonest words after": usual([word[1].lower() for it in references if (word := it.after())]),
    }
