"""A quick run of benchmarks/hotspots.py."""

import numpy as np
import pytest
from scipy.stats import binom

from benchmarks.hotspots import (
    SHAPES,
    island,
    more_news_shows_rise,
    noise_shows_hotspot,
    planted_is_found,
    share,
)
from webapp.analysis import scan


@pytest.mark.parametrize("trial", [noise_shows_hotspot, more_news_shows_rise])
@pytest.mark.parametrize("incidents", [20, 500, 50_000])
def test_noise_rarely_shows_a_hotspot(trial, incidents):
    assert share(trial, 300, incidents) <= 0.05


@pytest.mark.parametrize("shape", SHAPES)
def test_a_fivefold_cluster_of_fifteen_is_found(shape):
    assert share(planted_is_found, 300, SHAPES[shape], 15) >= 0.9


def test_a_fivefold_rise_is_found():
    assert share(planted_is_found, 200, SHAPES["one community"], 20, True) >= 0.9


def test_one_busy_community_is_one_finding_with_its_exact_corrected_p_value():
    counts = np.ones(len(island().communities), np.int64)
    counts[40] = 14
    (found,) = scan.concentrations(island(), counts)
    assert (found.group, found.seen) == ((40,), 14)
    assert found.expected == pytest.approx(counts.mean())
    assert found.p_value == pytest.approx(binom.sf(13, counts.sum(), 1 / len(counts)) * len(island().groups))


def test_a_difference_too_small_to_matter_is_no_hotspot():
    counts = np.full(len(island().communities), 10_000)
    counts[40] = 13_000
    assert scan.concentrations(island(), counts) == []


def test_a_new_source_full_of_crime_is_no_rise():
    before = np.full(len(island().communities), 120)
    assert scan.rises(island(), before // 3, before, news_ratio=1 / 12) == []
