import datetime as dt
from dataclasses import replace

import pytest

from geoparser.errors import InputError
from tests.support.editing import CRASH, FIRE, MURDER, lost, publish, shown, stored
from webapp.archive import incidents, ingest
from webapp.archive.corrections import applying, log
from webapp.archive.corrections.incident_edits import IncidentEdits
from webapp.archive.corrections.places import place_called

TWO = (
    "Two shops robbed\n"
    "Gunmen robbed a grocery in Linstead, St Catherine, on Monday night.\n"
    "In a separate incident, a pharmacy was robbed in Negril, Westmoreland, on Sunday."
)


@pytest.fixture
def edits(archive):
    return IncidentEdits(archive, "Ann")


def change_incident_finder(monkeypatch, change):
    interpret = applying.interpret

    def changed(*args, **options):
        result = interpret(*args, **options)
        return replace(result, incidents=tuple(change(result.incidents)))

    monkeypatch.setattr(applying, "interpret", changed)


def test_type_scene_and_date_survive_an_edited_text(archive, edits):
    publish(archive, MURDER)
    sandy_bay = place_called(archive.gazetteer(), "Sandy Bay, Hanover")
    edits.amend(1, {"type": "shooting", "place": sandy_bay, "date": dt.date(2026, 2, 1)})
    publish(archive, MURDER.replace("A farmer was", "WESTERN BUREAU:\nA 42-year-old farmer was"))
    [incident] = shown(archive)
    assert (incident.type, incident.place, incident.date) == ("shooting", sandy_bay, dt.date(2026, 2, 1))
    assert incident.killed == 0
    quote = incident.sources[0].evidence[0]
    assert quote.text[quote.start : quote.end] == "Sandy Bay"


@pytest.mark.parametrize("mistake", ["shooting", "fraud"])
def test_changing_the_type_back_restores_the_toll(archive, edits, mistake):
    publish(archive, "Two men were shot dead and three others wounded in Linstead on Monday.")
    for kind in (mistake, "murder"):
        edits.amend(1, {"type": kind})
    assert [(it.type, it.killed, it.injured) for it in shown(archive)] == [("murder", 2, 3)]


def test_two_merged_reports_of_one_article_are_one_source(archive, edits):
    publish(archive, "Three people died in separate crashes in Falmouth, Negril and May Pen yesterday.")
    edits.merge(1, 2)
    assert [(len(it.sources), it.article_count) for it in shown(archive)] == [(2, 1), (1, 1)]


def test_a_scene_follows_its_mention_to_another_namesake(archive, edits):
    article = publish(archive, MURDER)
    edits.amend(1, {"place": place_called(archive.gazetteer(), "Sandy Bay, Hanover")})
    article.confirm(MURDER.index("Sandy Bay"), place_called(archive.gazetteer(), "Sandy Bay, Clarendon"))
    assert shown(archive)[0].parish == "Clarendon"


def test_a_correction_outvotes_other_reports_and_keeps_them_together(archive, edits):
    for number in (1, 2, 3):
        publish(archive, CRASH, number)
    edits.amend_report(3, {"type": "fire", "date": dt.date(2026, 1, 5)})
    edits.amend_report(1, {"date": dt.date(2026, 1, 6)})
    [incident] = shown(archive)
    assert (incident.type, incident.date, len(incident.sources)) == ("fire", dt.date(2026, 1, 6), 3)
    edits.amend(1, {"date": None})
    assert (shown(archive)[0].date, shown(archive)[0].date_stated) == (dt.date(2026, 3, 4), False)


def test_a_merge_redirects_until_it_is_undone(archive, edits, app):
    publish(archive, CRASH, 1)
    publish(archive, FIRE, 2)
    merge = edits.merge(2, 1)
    edits.amend(1, {"date": dt.date(2026, 2, 1)})
    publish(archive, f"{FIRE} No one was hurt.", 2)
    ingest.reprocess(archive, [1, 2])
    assert app.test_client().get("/incident/2").location == "/incident/1"
    log.undo(archive, "Ann", merge.id)
    assert [incident.id for incident in shown(archive)] == [1, 2]


def test_a_split_holds_against_the_linker(archive, edits):
    for number in (1, 2, 3):
        publish(archive, CRASH, number)
    with pytest.raises(InputError, match="at least one, but not all"):
        edits.split(1, [1, 2, 3])
    edits.split(1, [3])
    ingest.reprocess(archive, [1, 2, 3])
    assert [[source.report_id for source in it.sources] for it in shown(archive)] == [[1, 2], [3]]


def test_a_hidden_incident_is_for_editors_alone(archive, edits):
    publish(archive, CRASH, 1)
    edits.hide(1)
    publish(archive, CRASH, 2)
    assert not shown(archive)
    assert incidents.find(archive, 1) is None
    assert incidents.find(archive, 1, "editor").hidden
    edits.hide(1, hidden=False)
    assert len(shown(archive)) == 1


def test_dismissing_one_report_leaves_the_others(archive, edits):
    publish(archive, CRASH, 1)
    publish(archive, CRASH, 2)
    edits.dismiss(2)
    assert [[source.report_id for source in it.sources] for it in shown(archive)] == [[1]]


def test_a_correction_stays_with_its_incident_when_paragraphs_swap(archive, edits):
    publish(archive, TWO)
    edits.hide(2)
    headline, first, second = TWO.split("\n")
    first = first.replace("Gunmen", "In a separate incident, gunmen")
    publish(archive, "\n".join([headline, second.replace("In a separate incident, a", "A"), first]))
    assert [incident.place.name for incident in shown(archive)] == ["Linstead"]


def test_a_correction_does_not_pass_to_another_incident(archive, edits):
    publish(archive, TWO)
    edits.hide(2)
    publish(archive, TWO.replace("Negril, Westmoreland", "Lucea, Hanover"))
    assert [incident.place.name for incident in shown(archive)] == ["Linstead", "Lucea"]
    assert "pharmacy was robbed in Negril" in lost(archive)[0]


def test_hiding_a_double_does_not_hide_the_incident_once_the_parser_stops_doubling_it(
    archive, edits, monkeypatch
):
    publish(archive, TWO.replace("Negril, Westmoreland", "Linstead, St Catherine"))
    edits.hide(2)
    change_incident_finder(monkeypatch, lambda it: [it[0]._replace(evidence=it[0].evidence + it[1].evidence)])
    ingest.reprocess(archive, [1])
    assert len(shown(archive)) == 1


def test_a_corrected_incident_outlives_a_parser_that_misses_it(archive, edits, monkeypatch):
    publish(archive, MURDER)
    edits.amend(1, {"type": "police_shooting"})
    change_incident_finder(monkeypatch, lambda found: [])
    ingest.reprocess(archive, [1])
    assert [(it.id, it.type, it.place.name) for it in shown(archive)] == [(1, "police_shooting", "Hopewell")]


def test_a_missed_incident_can_be_added_beside_another(archive, edits):
    publish(archive, MURDER)
    facts = {"type": "robbery", "place": place_called(archive.gazetteer(), "Mandeville")}
    change = edits.add(1, MURDER.index("Relatives"), facts)
    edits.amend_report(2, {"injured": 2})
    assert [(it.type, it.place.name) for it in shown(archive)] == [
        ("murder", "Hopewell"),
        ("robbery", "Mandeville"),
    ]
    assert stored(archive).incidents[1].injured == 2
    log.undo(archive, "Ann", change.id)
    assert [it.type for it in shown(archive)] == ["murder"]


def test_changing_the_type_to_a_sexual_offence_veils_it(archive, edits):
    publish(archive, MURDER)
    edits.amend(1, {"type": "sexual_offence"})
    assert (shown(archive)[0].place.name, shown(archive)[0].headline) == ("Hanover", None)


def test_a_refused_change_leaves_no_trace(archive, edits):
    publish(archive, CRASH, 1)
    for refused, message in [
        (lambda: edits.amend(1, {"date": dt.date(2199, 1, 1)}), "has not come yet"),
        (lambda: edits.amend(1, {}), "nothing to save"),
        (lambda: edits.merge(1, 1), "one incident already"),
        (lambda: edits.merge(1, 99), "no incident 99"),
    ]:
        with pytest.raises(InputError, match=message):
            refused()
    assert log.history(archive).total == 0
