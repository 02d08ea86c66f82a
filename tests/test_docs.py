"""The manual must not drift from the product."""

import re
from pathlib import Path

import pytest

from geoparser import MissingDataError
from webapp.cli import COMMANDS

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("data/*/README.md"))]
MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)
EXAMPLES = [
    pytest.param(code, id=page.name)
    for page in PAGES
    for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_documented(command):
    assert f"yaadmap {command}" in MANUAL


def test_every_setting_is_documented():
    source = "\n".join(file.read_text("utf-8") for file in ROOT.glob("webapp/**/*.py"))
    assert {name for name in re.findall(r"YAADMAP_[A-Z_]+", source) if name not in MANUAL} == set()


def test_every_link_leads_to_a_file():
    links = (
        (page, link)
        for page in PAGES
        for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    )
    assert [f"{page.name}: {link}" for page, link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("code", EXAMPLES)
def test_every_python_example_runs_and_prints(code, capsys, tmp_path, monkeypatch):
    (tmp_path / "news.csv").write_text("title,text\nBus overturns,A bus overturned in May Pen.\n")
    monkeypatch.chdir(tmp_path)
    try:
        exec(code, {})
    except MissingDataError as error:
        pytest.skip(str(error))
    assert capsys.readouterr().out
