"""Fit the points of every word and pair of words, by logistic regression."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, compress

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, diags
from sklearn.linear_model import LogisticRegression

from geoparser.evaluation.matrices import matrix_of, telling_scales
from geoparser.evaluation.parallel import side_by_side
from geoparser.incidents.alignment import passage_of
from geoparser.incidents.clauses import Clause, foreground
from geoparser.incidents.examples import FOLDS, Example
from geoparser.incidents.model import POINTS_PER_LOG_ODDS, TOLL_SIZES, TYPES, Model
from geoparser.incidents.wording import FINENESS, START, damping, size_of, terms_of

_FEWEST_USES = 5
_TOLERANCE = 1e-3  # a closer fit takes twice as long, and reads no better
_STEM = 5  # letters
_SMALLEST = 30 * FINENESS  # the many terms worth less change few decisions, and slow every one


@dataclass
class _Question:
    answers: int
    flexibility: float  # scikit-learn's C
    passages: list[Sequence[Clause]] = field(default_factory=list)
    labels: list[int] = field(default_factory=list)
    folds: list[int] = field(default_factory=list)

    def add(self, passage: Sequence[Clause], label: int, fold: int) -> None:
        self.passages.append(passage)
        self.labels.append(int(label))
        self.folds.append(fold)

    def logits(self, matrix: csr_matrix, held_out: int | None) -> NDArray[np.float64]:
        """A row for each answer, or one for yes: its starting log-odds, then each column's."""
        logits = np.zeros((self.answers, matrix.shape[1] + 1))
        kept = np.array(self.folds) != held_out
        labels = np.array(self.labels)[kept]
        rows = matrix[kept]
        used = rows.getnnz(axis=0) > 1
        if len(set(labels)) > 1 and used.any():
            scales = telling_scales(rows, labels)
            model = LogisticRegression(C=self.flexibility, solver="newton-cg", tol=_TOLERANCE)
            model.fit((rows @ diags(scales))[:, used].astype(np.float32), labels)
            # With two labels there is one row, for the second.
            answers = model.classes_[-len(model.coef_) :]
            logits[np.ix_(answers, [True, *used])] = np.column_stack(
                [model.intercept_, model.coef_ * scales[used]]
            )
        return logits[1:] if self.answers == 2 else logits

    def shares(self, sizes: dict[Clause, int]) -> csr_matrix:
        """How much each clause counts in each passage."""
        numbers = {clause: number for number, clause in enumerate(sizes)}
        lengths = [len(passage) for passage in self.passages]
        shares = [1 / damping(sum(map(sizes.__getitem__, passage))) for passage in self.passages]
        members = [numbers[clause] for passage in self.passages for clause in passage]
        return csr_matrix(
            (np.repeat(shares, lengths), members, np.cumsum([0, *lengths])), shape=(len(lengths), len(sizes))
        )


def fit_wording(examples: Sequence[Example]) -> list[Model]:
    """A model of all the examples, then one with each fold held out."""
    clauses = {clause: terms_of(clause) for example in examples for clause in example.reading.clauses}
    uses = Counter(chain.from_iterable(clauses.values()))
    terms, columns = _columns(uses)
    by_clause = matrix_of(list(clauses.values()), terms) @ columns
    questions, sizes = _questions(examples), {clause: len(its) for clause, its in clauses.items()}
    matrices = [question.shares(sizes) @ by_clause for question in questions]

    def without(fold: int | None) -> Model:
        logits = np.vstack([it.logits(matrix, fold) for it, matrix in zip(questions, matrices, strict=True)])
        by_term = np.vstack([logits[:, 0], columns @ logits[:, 1:].T])
        rows = np.rint(by_term * POINTS_PER_LOG_ODDS * FINENESS).astype(int)
        telling = np.abs(rows).max(axis=1) >= _SMALLEST
        return Model(
            wording=dict(zip(compress([START, *terms], telling), rows[telling].tolist(), strict=True))
        )

    return side_by_side(without, (None, *range(FOLDS)))


def _columns(uses: Counter[str]) -> tuple[list[str], csr_matrix]:
    """Terms, and the weights that add up to each: its own, and its stem's, so "burgle" teaches "burgled"."""
    parts = {
        term: [term, f"{term[:_STEM]}~"]
        if len(term) >= _STEM and term.isalpha() and term.islower()
        else [term]
        for term in sorted(uses)
    }
    totals: Counter[str] = Counter()
    for term, its in parts.items():
        for part in its:
            totals[part] += uses[term]
    names = {name for name, total in totals.items() if total >= _FEWEST_USES}
    terms = [term for term, its in parts.items() if not names.isdisjoint(its)]
    return terms, matrix_of([parts[term] for term in terms], sorted(names))


def _questions(examples: Iterable[Example]) -> list[_Question]:
    """In the order of the fields of wording.Impression."""
    reported, several, turning, general = (
        _Question(2, 30),
        _Question(2, 8),
        _Question(2, 12),
        _Question(2, 12),
    )
    typed, killed, injured = _Question(len(TYPES), 60), _Question(TOLL_SIZES, 18), _Question(TOLL_SIZES, 18)
    for example in examples:
        labels, clauses, fold = example.labels, example.reading.clauses, example.fold
        # Foreign news has no place of ours to give. Learning from it would make "British" a sign of peace.
        if example.is_settled and not example.article["abroad"]:
            reported.add(foreground(clauses), bool(labels), fold)
        if not labels:
            continue
        several.add(foreground(clauses), len(labels) > 1, fold)
        passages = [passage_of(label, clauses) for label in labels] if labels[1:] else [clauses]
        for label, own in zip(labels, passages, strict=True):
            if own := foreground(own):
                typed.add(own, TYPES.index(label["type"]), fold)
                killed.add(own, size_of(label["killed"]), fold)
                injured.add(own, size_of(label["injured"]), fold)
        if labels[1:] and len({label["type"] for label in labels}) == 1:
            typed.add(foreground(clauses), TYPES.index(labels[0]["type"]), fold)
        if all(passages):
            firsts = {next((it.number for it in own if it.number), 1) for own in passages}
            for clause in clauses:
                if clause.number > min(firsts):
                    turning.add([clause], clause.number in firsts, fold)
                if labels[1:]:
                    general.add([clause], not any(clause in own for own in passages), fold)
    return [reported, several, turning, general, typed, killed, injured]
