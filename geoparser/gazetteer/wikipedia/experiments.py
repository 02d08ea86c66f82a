"""The paper's experiments. Whatever is fitted or chosen sees a set's training split alone."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from geoparser.gazetteer.wikipedia import rules
from geoparser.gazetteer.wikipedia.bayes import Bayes, nearest_share, within_band
from geoparser.gazetteer.wikipedia.page import Bag, Page, words
from geoparser.gazetteer.wikipedia.similarity import Keywords
from geoparser.gazetteer.wikipedia.splits import Split
from geoparser.gazetteer.wikipedia.trigrams import TrigramModel

Part = Literal["full text", "first sentence"]
PAPERS_THRESHOLDS = [step / 50 for step in range(1, 10)]
# A short text shares so few of some 4,500 keywords that its Dice score never reaches the paper's range.
LOWER_THRESHOLDS = [0.0005, 0.001, 0.0015, 0.002, 0.003, 0.004, 0.006, 0.008, 0.01, 0.015]
THRESHOLDS = LOWER_THRESHOLDS + PAPERS_THRESHOLDS


class Scores(NamedTuple):
    recall: float
    precision: float
    f: float


class Trial(NamedTuple):
    method: str
    setting: str
    scores: Scores | None  # None where the set lacks what the method reads
    sweep: Sequence[tuple[float, Scores, Scores]] = ()  # each threshold, on the training and the test split


PUBLISHED: dict[Part, list[Trial]] = {
    "full text": [
        Trial("Dice", "alpha 0.08", Scores(0.360, 0.297, 0.325)),
        Trial("Cosine", "alpha 0.06", Scores(0.500, 0.565, 0.530)),
        Trial("TP-NB", "2,903 words", Scores(0.629, 0.428, 0.509)),
        Trial("Rules", "Overell and Rüger's", Scores(0.802, 0.803, 0.803)),
    ],
    "first sentence": [
        Trial("Cosine", "alpha 0.04", Scores(0.696, 0.607, 0.648)),
        Trial("TP-NB", "", Scores(0.789, 0.336, 0.471)),
    ],
}
PUBLISHED_PERPLEXITY = {True: (346.91, 8.44), False: (353.15, 8.46)}  # with entropy; True is geographic


def score(verdicts: Iterable[bool], labels: Sequence[bool]) -> Scores:
    """Formulas 3 and 4, and F."""
    chosen = [label for verdict, label in zip(verdicts, labels, strict=True) if verdict]
    right, wanted = sum(chosen), sum(labels)
    return Scores(right / wanted, right and right / len(chosen), 2 * right / (wanted + len(chosen)))


def trials(train: Split, test: Split, keywords: Keywords, part: Part) -> Iterator[Trial]:
    """Table 1 for the full text, Table 2 for the first sentence."""

    def bag(page: Page) -> Bag:
        return page.text_bag if part == "full text" else page.sentence_bag

    yield _swept("Dice", lambda page: keywords.dice(bag(page)), train, test)
    yield _swept("Cosine", lambda page: keywords.cosine(bag(page)), train, test)
    for method, select in (("TP-NB", within_band), ("TP-NB, wider", nearest_share)):
        bayes = Bayes.fit([bag(page) for page in train.pages], train.labels, select)
        verdicts = (bayes.log_odds(bag(page)) > 0 for page in test.pages)
        yield Trial(method, f"{len(bayes.words):,} words", score(verdicts, test.labels))
    if part == "full text":
        if any(page.templates or page.categories for page in test.pages):
            setting = "" if any(page.templates for page in test.pages) else "categories only"
            yield Trial("Rules", setting, score(map(rules.is_place, test.pages), test.labels))
        else:
            yield Trial("Rules", "no templates or categories", None)


def _swept(method: str, similarity: Callable[[Page], float], train: Split, test: Split) -> Trial:
    def at_each_threshold(split: Split) -> list[Scores]:
        values = [similarity(page) for page in split.pages]
        return [score((value > alpha for value in values), split.labels) for alpha in THRESHOLDS]

    sweep = list(zip(THRESHOLDS, at_each_threshold(train), at_each_threshold(test), strict=True))
    alpha, _, on_test = max(sweep, key=lambda step: step[1].f)
    return Trial(method, f"alpha {alpha:g}", on_test, sweep)


def entropies(train: Split, test: Split) -> dict[bool, float]:
    """Table 3: the test split's places under models of the training split's places, and of the rest."""
    texts = {is_place: [words(page.text) for page in train.where(is_place)] for is_place in (True, False)}
    frequencies = Counter(word for group in texts.values() for text in group for word in text)
    vocabulary = {word for word, count in frequencies.items() if count > 1}
    places = [words(page.text) for page in test.where(True)]
    return {is_place: TrigramModel(group, vocabulary).entropy(places) for is_place, group in texts.items()}
