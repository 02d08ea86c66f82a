"""Turning examples of right choices into whole-number weights, by conditional logistic regression."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from geoparser.incidents.model import POINTS_PER_LOG_ODDS, Signs, Weights

T = TypeVar("T", bound=Hashable)
_NOISE = 0.03
Vector = NDArray[np.float64]


class Choice(NamedTuple):
    """Some options, of which any of several may be right. scikit-learn has no model for this."""

    options: list[Signs]
    right: list[bool]

    @classmethod
    def among(cls, options: Mapping[T, Signs], right: Sequence[T]) -> "Choice":
        return cls(list(options.values()), [option in right for option in options])

    @classmethod
    def yes_or_no(cls, signs: Signs, answer: bool) -> "Choice":
        return cls([signs, []], [answer, not answer])


def learn(choices: Sequence[Choice], stiffness: float, priors: Mapping[str, int] | None = None) -> Weights:
    """`stiffness` holds each weight near its prior, or near 0."""
    choices = [choice for choice in choices if any(choice.right) and not all(choice.right)]
    if not choices:
        return Weights(priors or {})
    rows = [signs for choice in choices for signs in choice.options]
    names = sorted({*(priors or ()), *(sign for signs in rows for sign in signs)})
    matrix = _matrix(rows, names)
    sizes = np.array([len(choice.options) for choice in choices])
    starts = np.cumsum(sizes) - sizes
    right = np.array([flag for choice in choices for flag in choice.right])
    prior = np.array([(priors or {}).get(name, 0) / POINTS_PER_LOG_ODDS for name in names])

    def loss(weights: Vector) -> tuple[float, Vector]:
        scores = matrix @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-300
        every, good = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        # A label may be wrong or tied to the wrong clause, so an example far out of line is partly excused.
        likelihood = good / every
        trust = likelihood / (likelihood + _NOISE)
        slope = (odds / np.repeat(every, sizes) - odds * right / np.repeat(good, sizes)) * np.repeat(
            trust, sizes
        )
        drift = weights - prior
        return -np.log(likelihood + _NOISE).sum() + stiffness * (
            drift * drift
        ).sum() / 2, matrix.T @ slope + stiffness * drift

    points = _whole(minimize(loss, prior, jac=True, method="L-BFGS-B").x)
    return Weights({name: value for name, value in zip(names, points, strict=True) if value})


def learn_classes(
    rows: Sequence[Signs],
    answers: Sequence[int],
    count: int,
    stiffness: float,
    given: Sequence[list[int]] = (),
) -> dict[str, list[int]]:
    """Each sign's points for every class, on top of any points `given` to each row. Signs seen only once are left out."""
    if not rows:
        return {}
    seen = Counter(sign for signs in rows for sign in signs)
    names = sorted(sign for sign in seen if seen[sign] > 1)
    matrix = _matrix(rows, names)
    offset = np.array(given or 0) / POINTS_PER_LOG_ODDS
    wanted = np.eye(count)[list(answers)]

    def loss(flat: Vector) -> tuple[float, Vector]:
        scores = matrix @ flat.reshape(-1, count) + offset
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        shares = odds / odds.sum(axis=1, keepdims=True)
        cost = -np.log((shares * wanted).sum(axis=1)).sum() + stiffness * (flat * flat).sum() / 2
        return cost, (matrix.T @ (shares - wanted)).ravel() + stiffness * flat

    points = _whole(minimize(loss, np.zeros(len(names) * count), jac=True, method="L-BFGS-B").x)
    table = {name: points[n * count : (n + 1) * count] for n, name in enumerate(names)}
    return {name: row for name, row in table.items() if max(map(abs, row)) > 1}


def _matrix(rows: Sequence[Signs], names: list[str]) -> csr_matrix:
    column = {name: n for n, name in enumerate(names)}
    known = [[column[sign] for sign in signs if sign in column] for signs in rows]
    columns = [n for row in known for n in row]
    ends = np.cumsum([0, *map(len, known)])
    matrix = csr_matrix((np.ones(len(columns)), columns, ends), shape=(len(rows), len(names)))
    matrix.sum_duplicates()  # also sorts, so that sums do not depend on the order of a set
    return matrix


def _whole(weights: Vector) -> list[int]:
    return [round(weight * POINTS_PER_LOG_ODDS) for weight in weights.tolist()]
