import json
import subprocess
import sys

import pytest

from geoparser import InputError, load_profile
from tests.support.archives import article
from webapp.app import create_app
from webapp.archive import mentions
from webapp.archive.ingest import reprocess, store
from webapp.archive.selection import select

TEXT = "A shop was robbed in May Pen, Clarendon."


def test_a_users_profile_replaces_news_everywhere(sqlite_archive, tmp_path, monkeypatch):
    store(sqlite_archive, [article(TEXT)])
    path = tmp_path / "strict.json"
    path.write_text(json.dumps(load_profile().adjusted(pass_mark=999).to_json()))
    monkeypatch.setenv("YAADMAP_PROFILE", str(path))
    assert mentions.totals(select(sqlite_archive)).articles == 1
    assert reprocess(sqlite_archive).updated == 1
    assert mentions.totals(select(sqlite_archive)).articles == 0
    assert (
        create_app(sqlite_archive).test_client().post("/api/parse", json={"text": TEXT}).json["pass_mark"]
        == 999
    )
    command = [sys.executable, "-m", "webapp", "parse", "--format", "jsonl"]
    assert json.loads(subprocess.check_output(command, input=TEXT, text=True))["pass_mark"] == 999


def test_a_missing_profile_stops_an_import(sqlite_archive, tmp_path, monkeypatch):
    monkeypatch.setenv("YAADMAP_PROFILE", str(tmp_path / "missing"))
    with pytest.raises(InputError, match="YAADMAP_PROFILE"):
        store(sqlite_archive, [article(TEXT)])
