"""Exact binomial tests on every neighbourhood, corrected for how many were tried."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc

from webapp.analysis.neighbourhoods import Counts, Neighbourhoods

FALSE_ALARM_RATE = 0.025  # for each of the two kinds, so 5% a map
FEWEST_INCIDENTS = 5
PAST_PERIODS = 12  # a short past is itself so uncertain that few rises could be told from chance
SMALLEST_RATIO = 2  # in a large archive, differences too small to matter are significant too
WIDE = 12  # a group of more communities is reported only where no narrower one is

Floats = NDArray[np.float64]


class Finding(NamedTuple):
    group: tuple[int, ...]  # numbers of communities
    seen: int
    expected: float
    p_value: float  # already multiplied by the number of tests


def concentrations(neighbourhoods: Neighbourhoods, counts: Counts) -> list[Finding]:
    """Groups with more than their share, were every community equally likely to get each incident."""
    share = neighbourhoods.sizes / len(counts)
    trials = np.full(len(share), counts.sum())
    return _scan(neighbourhoods, neighbourhoods.by_group(counts), trials * share, trials, share)


def rises(neighbourhoods: Neighbourhoods, now: Counts, before: Counts, news_ratio: float) -> list[Finding]:
    """Groups with more than their own past predicts. `news_ratio` is articles now over articles before."""
    seen, past = neighbourhoods.by_group(now), neighbourhoods.by_group(before)
    # Articles alone mislead when the mix of sources changes, so a rise must outdo the rest of the island too.
    ratio = np.maximum(news_ratio, (now.sum() - seen) / (before.sum() - past + 1))
    return _scan(neighbourhoods, seen, past * ratio, seen + past, ratio / (1 + ratio))


def _scan(
    neighbourhoods: Neighbourhoods, seen: Counts, expected: Floats, trials: Counts, share: Floats
) -> list[Finding]:
    (tested,) = np.nonzero((seen >= FEWEST_INCIDENTS) & (seen >= SMALLEST_RATIO * expected))
    if not len(tested):
        return []
    hits, misses, chance = seen[tested], (trials - seen)[tested], share[tested]
    p_values = betainc(hits, misses + 1, chance) * _tests_that_count(trials, share)
    # The likelihood ratio still ranks groups whose p-values are too small for a float.
    total = hits + misses
    evidence = hits * np.log(hits / (total * chance))
    evidence += misses * np.log(np.maximum(misses, 1) / (total * (1 - chance)))
    sizes = neighbourhoods.sizes[tested]
    order = np.lexsort((sizes, -evidence, sizes > WIDE))
    findings = []
    taken: set[int] = set()
    for rank in order[p_values[order] <= FALSE_ALARM_RATE].tolist():
        index = tested[rank]
        group = neighbourhoods.groups[index]
        if taken.isdisjoint(group):
            taken.update(group)
            findings.append(Finding(group, int(seen[index]), float(expected[index]), float(p_values[rank])))
    return findings


def _tests_that_count(trials: Counts, share: Floats) -> int:
    """Tarone's correction: Bonferroni's, less the groups with too few incidents ever to be significant."""
    possible = trials >= FEWEST_INCIDENTS
    best_cases = np.sort(np.exp(np.maximum(trials[possible] * np.log(share[possible]), -100)))
    tests = np.arange(1, len(best_cases) + 1)
    able = np.searchsorted(best_cases, FALSE_ALARM_RATE / tests, side="right")
    return int(tests[able <= tests][0])
