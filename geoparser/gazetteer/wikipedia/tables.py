"""The paper's three tables, repeated on labelled articles, and a fourth for the default method."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from geoparser.errors import InputError
from geoparser.gazetteer.wikipedia import experiments
from geoparser.gazetteer.wikipedia.experiments import PUBLISHED, PUBLISHED_PERPLEXITY, Part, Scores, Trial
from geoparser.gazetteer.wikipedia.similarity import Keywords
from geoparser.gazetteer.wikipedia.splits import Split, read_split, split_files
from geoparser.gazetteer.wikipedia.verdict import judge

CAVEAT = (
    "The data differ from the paper's, so compare the order of the methods, not the figures. The paper "
    "tested on 1,694 articles of 2006, trained on 40,380, and chose each threshold on its test set. Here "
    "thresholds and Naive Bayes see only a set's training split, and the figures are for its test split."
)
PAPER = "published"
_SCORES = ("recall", "precision", "F")
Sets = Mapping[str, tuple[Split, Split]]


class Table(NamedTuple):
    title: str
    header: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]


def read_sets(folder: Path) -> Sets:
    train, test = split_files(folder, "train"), split_files(folder, "test")
    if odd := sorted(train.keys() ^ test.keys()):
        raise InputError(f"{folder} has only one of {odd[0]}_train and {odd[0]}_test.")
    return {name: (read_split(train[name]), read_split(test[name])) for name in train}


def tables(sets: Sets, keywords: Keywords, sweep: bool = False) -> Iterator[Table]:
    yield Table(
        "The data",
        ("set", "training articles", "places", "test articles", "places", "labels"),
        [
            (name, *_sizes(train), *_sizes(test), ", ".join(sorted(train.label_sources | test.label_sources)))
            for name, (train, test) in sets.items()
        ],
    )
    parts: tuple[Part, ...] = ("full text", "first sentence")
    for number, part in enumerate(parts, 1):
        trials = {name: list(experiments.trials(*splits, keywords, part)) for name, splits in sets.items()}
        yield _methods(f"Table {number}: {part}", {PAPER: PUBLISHED[part], **trials})
        if sweep:
            yield from (_sweep(f"{name}, {part}", found) for name, found in trials.items())
    yield _perplexities(sets)
    yield Table(
        "The default, as shipped",
        ("set", *_SCORES),
        [
            (name, *_cells(experiments.score((judge(page).is_place for page in test.pages), test.labels)))
            for name, (_, test) in sets.items()
        ],
    )


def _sizes(split: Split) -> tuple[str, str]:
    return f"{len(split.labels):,}", f"{sum(split.labels):,}"


def _cells(scores: Scores | None) -> tuple[str, ...]:
    return tuple(f"{value:.3f}" for value in scores) if scores else ("-",) * len(_SCORES)


def _methods(title: str, trials: Mapping[str, list[Trial]]) -> Table:
    methods = dict.fromkeys(trial.method for found in reversed(list(trials.values())) for trial in found)
    rows = [
        (method, name, *_cells(trial.scores), trial.setting)
        for method in methods
        for name, found in trials.items()
        for trial in found
        if trial.method == method
    ]
    return Table(title, ("method", "set", *_SCORES, "setting"), rows)


def _sweep(title: str, trials: list[Trial]) -> Table:
    rows = [
        (trial.method, f"{alpha:g}", f"{on_train.f:.3f}", *_cells(on_test))
        for trial in trials
        for alpha, on_train, on_test in trial.sweep
    ]
    return Table(f"Thresholds: {title}", ("method", "alpha", "training F", *_SCORES), rows)


def _perplexities(sets: Sets) -> Table:
    figures = {PAPER: PUBLISHED_PERPLEXITY}
    for name, splits in sets.items():
        figures[name] = {kind: (2**bits, bits) for kind, bits in experiments.entropies(*splits).items()}
    rows = [
        (name, "places" if is_place else "other articles", f"{perplexity:.2f}", f"{entropy:.2f}")
        for name, found in figures.items()
        for is_place, (perplexity, entropy) in found.items()
    ]
    header = ("set", "trained on", "perplexity", "entropy")
    return Table("Table 3: trigram models, on the test places", header, rows)
