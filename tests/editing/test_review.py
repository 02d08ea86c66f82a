import datetime as dt
import json

import pytest
from click.testing import CliRunner

from geoparser.evaluation.corpus import read_labelled
from tests.support.editing import (
    CRASH,
    FIRE,
    MURDER,
    change_profile,
    is_reviewed,
    lost,
    places,
    publish,
    shown,
)
from webapp.archive import editors, ingest, transfer
from webapp.archive.corrections import labels, log, queue
from webapp.archive.corrections.incident_edits import IncidentEdits
from webapp.archive.database import Archive
from webapp.archive.location import locate
from webapp.cli import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_a_new_date_of_publication_moves_the_incident_and_reopens_the_review(archive):
    text = "Gunmen robbed a bar in Linstead yesterday."
    publish(archive, text, published="2025-03-04").review()
    publish(archive, text, published="2026-03-04")
    assert [(it.date, it.reviewed) for it in shown(archive)] == [(dt.date(2026, 3, 3), False)]
    assert not is_reviewed(archive)


def test_the_queue_offers_the_least_certain_first_and_drops_the_reviewed(archive):
    for number, text in enumerate([CRASH, "Fair held\nA fair was held in Aberdeen on Monday.", FIRE], 1):
        article = publish(archive, text, number)
    first, second, third = queue.waiting(archive).items
    assert (first.article.article_id, first.doubt.text) == (2, "Aberdeen")
    assert first.confidence < second.confidence <= third.confidence
    assert queue.following(archive, first.confidence, 2) == second.article.article_id
    article.review()
    assert [it.article.article_id for it in queue.waiting(archive).items] == [2, 1]
    assert queue.progress(archive) == (2, 1)


@pytest.mark.parametrize("pass_mark", [-999, 999])
def test_a_review_outlives_any_profile(sqlite_archive, monkeypatch, pass_mark):
    publish(sqlite_archive, f"{MURDER}\nHe once played for Portmore United.").review()
    before = list(labels.labelled_lines(sqlite_archive))
    change_profile(monkeypatch, pass_mark)
    ingest.reprocess(sqlite_archive, [1])
    assert list(labels.labelled_lines(sqlite_archive)) == before != []
    assert shown(sqlite_archive)[0].reviewed


def test_a_review_survives_a_light_edit_but_not_a_new_place(archive):
    publish(archive, MURDER).review()
    edited = MURDER.replace("A farmer was", "A young farmer was") + "\nNo arrest has been made."
    publish(archive, edited)
    assert is_reviewed(archive)
    article = publish(archive, f"{edited}\nThe funeral will be held in Negril.")
    assert ("Negril", "Westmoreland") in places(archive)
    assert queue.progress(archive) == (1, 0)
    assert "back in the queue" in lost(archive)[0]
    article.review()
    assert (queue.progress(archive), lost(archive)) == ((0, 1), [])


def test_undoing_what_a_review_vouched_for_withdraws_the_review(archive):
    article = publish(archive, MURDER)
    change = article.reject(MURDER.index("Mandeville"))
    article.review()
    assert len(log.undo(archive, "Ann", change.id)) == 2
    assert ("Mandeville", "Manchester") in places(archive)
    assert not is_reviewed(archive)


def test_a_reviewed_article_can_still_be_corrected(archive):
    article = publish(archive, MURDER)
    article.review()
    article.reject(MURDER.index("Hopewell"))
    assert is_reviewed(archive)
    assert shown(archive)[0].place.name != "Hopewell"


def test_the_loop_from_corrections_to_evaluate(archive, editor, tmp_path):
    texts = ["🚨 " + MURDER.replace("\n", "\r\n"), CRASH, CRASH, FIRE, FIRE.replace("Linstead", "Bog Walk")]
    murder, crash, copy, fire, _unreviewed = [publish(archive, text, n) for n, text in enumerate(texts, 1)]
    murder.reject(texts[0].index("Mandeville"))
    IncidentEdits(archive, "Ann").dismiss(4)
    for article in (murder, crash, copy, fire):
        article.review()

    path = tmp_path / "labels.jsonl"
    assert "Wrote 4 labelled articles" in run("editor", "export", "-o", path).output
    assert editor.get("/review/labels.jsonl").data == path.read_bytes()
    labelled = read_labelled([path])
    assert [article["text"] for article in labelled] == texts[:4]
    assert labelled[0]["incidents"][0] | {"key": ""} == {
        "key": "",
        "type": "murder",
        "places": ["Hopewell"],
        "parish": "Hanover",
        "date": "2026-03-02",
        "killed": 1,
        "injured": labelled[0]["incidents"][0]["injured"],
        "minor": False,
    }
    assert labelled[1]["incidents"][0]["key"] == labelled[2]["incidents"][0]["key"]

    # The parser is marked down for just what the editor corrected.
    figures = json.loads(run("evaluate", path, "--json").stdout)
    assert (figures["mentions"]["recall"], figures["mentions"]["precision"]) == (1, pytest.approx(11 / 12))
    assert (figures["incidents"]["recall"], figures["incidents"]["precision"]) == (1, 3 / 4)
    assert figures["links"]["value"] == 1


def test_export_says_so_when_there_is_nothing_to_export(sqlite_archive, tmp_path):
    result = run("editor", "export", "-o", tmp_path / "labels.jsonl")
    assert (result.exit_code, "No article has been reviewed" in result.output) == (1, True)


def assert_carried(copy):
    with copy:
        ingest.reprocess(copy, [1])
        assert ("Mandeville", "Manchester") not in places(copy)
        assert editors.authenticate(copy, "Ann", "a long password")
        assert log.undo(copy, "Ann", 1)
        assert publish(copy, MURDER).flag(True).id == 2


def test_backup_restore_and_move_carry_accounts_and_corrections(archive, tmp_path):
    publish(archive, MURDER).reject(MURDER.index("Mandeville"))
    editors.add(archive, "Ann", "a long password")
    transfer.backup(archive, tmp_path / "backup.db")
    transfer.move(archive, locate(tmp_path / "moved.db"))
    assert_carried(Archive.open(tmp_path / "moved.db"))
    log.undo(archive, "Ann", 1)
    editors.remove(archive, "Ann")
    transfer.restore(tmp_path / "backup.db", archive.location, replace=True)
    assert_carried(Archive.open(archive.location))
