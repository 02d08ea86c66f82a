"""The floor under accuracy. It is measured on a file that nothing is fitted on."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from geoparser.evaluation.corpus import read_labelled
from geoparser.evaluation.report import evaluate
from geoparser.resources import DATA
from webapp.cli import main

CHECK = Path(__file__).resolve().parents[2] / "data" / "corpus" / "retold_check.jsonl"
PUBLISHED = json.loads((DATA / "profiles" / "accuracy.json").read_text())["rows"]
SLACK = 0.005


@pytest.fixture(scope="module")
def figures():
    return evaluate(read_labelled([CHECK]))


# The corpus's scorer takes `listed` from its own list of names, and `located` from bounding boxes.
@pytest.mark.parametrize(
    "row",
    [row for row in PUBLISHED if row["figure"] not in ("listed", "located")],
    ids=lambda row: row["figure"],
)
def test_no_figure_falls_below_the_published_one(figures, row):
    assert figures[row["figure"]].value >= row["retold"] - SLACK


def test_our_figures_agree_with_the_corpus_scorer(figures, shared, tmp_path):
    predicted = tmp_path / "predicted.jsonl"
    predicted.write_bytes(CliRunner().invoke(main, ["parse", "--format", "jsonl", str(CHECK)]).stdout_bytes)
    scorer = [sys.executable, "-B", shared / "corpus" / "score.py", CHECK, predicted, "--json"]
    theirs = json.loads(subprocess.check_output(scorer))
    for name in theirs.keys() - {"listed", "located"}:
        assert figures[name].value == pytest.approx(theirs[name]["value"], abs=SLACK), name
