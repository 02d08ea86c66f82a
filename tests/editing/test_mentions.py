import pytest

from geoparser.errors import InputError
from tests.support.editing import MURDER, RAPE, UNLISTED, change_profile, lost, places, publish, shown, stored
from webapp.archive import ingest
from webapp.archive.corrections import log
from webapp.archive.corrections.article_edits import ArticleEdits
from webapp.archive.corrections.desk import open_desk
from webapp.archive.corrections.places import place_called
from webapp.gazetteer import edits

SHIFTED = MURDER.replace("\nA farmer", "\nWESTERN BUREAU:\nResidents are in shock.\nA 42-year-old farmer")


def test_a_rejection_survives_rescraping_and_reprocessing(archive):
    publish(archive, MURDER).reject(MURDER.index("Mandeville"))
    publish(archive, SHIFTED.replace("yesterday to plan", "on Tuesday to plan"))
    ingest.reprocess(archive, [1])
    assert [name for name, _ in places(archive)] == ["Hopewell", "Hanover", "Sandy Bay"]
    assert not lost(archive)


def test_another_namesake_moves_the_incident_and_undo_moves_it_back(archive):
    article = publish(archive, MURDER)
    change = article.confirm(
        MURDER.index("Hopewell"), place_called(archive.gazetteer(), "Hopewell, Trelawny")
    )
    assert shown(archive)[0].parish == "Trelawny"
    log.undo(archive, "Bob", change.id)
    assert shown(archive)[0].parish == "Hanover"
    [logged] = log.history(archive).items
    assert (logged.author, logged.undone_by) == ("Ann", "Bob")
    with pytest.raises(InputError, match="Bob has undone that already"):
        log.undo(archive, "Ann", change.id)


def test_a_correction_that_loses_its_words_is_kept_and_returns_with_them(archive):
    publish(archive, MURDER).reject(MURDER.index("Mandeville"))
    publish(archive, MURDER.rpartition("\n")[0] + "\nThe post-mortem will be done in Mandeville next week.")
    assert ("Mandeville", "Manchester") in places(archive)
    [why] = lost(archive)
    assert "Relatives from Mandeville gathered" in why
    publish(archive, MURDER)
    assert ("Mandeville", "Manchester") not in places(archive)
    assert not lost(archive)


def test_a_confirmed_name_outlives_a_profile_that_finds_nothing(sqlite_archive, monkeypatch):
    publish(sqlite_archive, MURDER).confirm(MURDER.index("Hopewell"))
    change_profile(monkeypatch, pass_mark=999)
    ingest.reprocess(sqlite_archive, [1])
    assert places(sqlite_archive) == [("Hopewell", "Hanover")]


def test_an_editors_line_keeps_the_explanation_adding_up(sqlite_archive):
    text = f"{MURDER}\nHe once played for Portmore United."
    article = publish(sqlite_archive, text)
    article.reject(text.index("Hopewell"))
    article.confirm(text.index("Portmore"))
    findings = stored(sqlite_archive)
    assert sum(it.heuristics[-1].code == "EDITOR" for it in findings.mentions) == 2
    for mention in findings.mentions:
        assert sum(line.points for line in mention.heuristics) == mention.score
        assert mention.accepted == (mention.score >= findings.pass_mark)


def test_a_missed_place_becomes_the_scene_and_gets_a_pin_once_it_is_listed(archive):
    text = "Shop robbed\nGunmen robbed a shop in zorbel on Monday night."
    publish(archive, text).mark("zorbel", place_called(archive.gazetteer(), "zorbel", "St James"))
    [incident] = shown(archive)
    assert (incident.place.name, incident.parish, incident.lat) == ("Zorbel", "St James", None)
    added = edits.add_place(archive, "Zorbel", lat=18.4123, lon=-77.8567)
    assert shown(archive)[0].lat == 18.4123
    edits.remove(archive, added.addition.id)
    assert (shown(archive)[0].place.name, shown(archive)[0].lat) == ("Zorbel", None)


def test_a_rejection_outlives_the_name_being_listed(sqlite_archive):
    publish(sqlite_archive, UNLISTED).reject(UNLISTED.index("Zorbel"))
    edits.add_place(sqlite_archive, "Zorbel Heights", "St James")
    assert places(sqlite_archive) == [("St James", "St James")]


def test_marking_leaves_common_words_and_longer_names_alone(sqlite_archive):
    text = "Dance\nA dance in Old Harbour Bay drew all of the Old Harbour FC fans to the old harbour."
    article = publish(sqlite_archive, text)
    article.mark("old harbour", place_called(sqlite_archive.gazetteer(), "Old Harbour"))
    assert [name for name, _ in places(sqlite_archive)] == ["Old Harbour Bay", "Old Harbour"]
    with pytest.raises(InputError, match="does not have the words “Negril”"):
        article.mark("Negril", place_called(sqlite_archive.gazetteer(), "Negril"))


@pytest.mark.parametrize(("everywhere", "left"), [(True, 0), (False, 1)])
def test_a_name_can_be_rejected_once_or_everywhere(sqlite_archive, everywhere, left):
    text = "Two robberies\nA shop in Linstead was robbed. A bar in Linstead was robbed the next day."
    publish(sqlite_archive, text).reject(text.index("Linstead"), everywhere)
    assert len(places(sqlite_archive)) == left


def test_a_page_from_before_a_rescrape_changes_nothing(sqlite_archive):
    publish(sqlite_archive, MURDER)
    stale = ArticleEdits(sqlite_archive, "Ann", 1, open_desk(sqlite_archive, 1).revision)
    publish(sqlite_archive, MURDER.replace("Hopewell", "Lucea"))
    with pytest.raises(InputError, match="changed after you opened it"):
        stale.reject(MURDER.index("Hopewell"))
    assert log.history(sqlite_archive).total == 0


def test_a_name_in_several_parishes_needs_its_parish(sqlite_archive):
    with pytest.raises(InputError, match=r"Aberdeen in each of St Ann, St Elizabeth"):
        place_called(sqlite_archive.gazetteer(), "aberdeen")


def test_a_flagged_article_is_veiled_whatever_its_text_becomes(archive):
    article = publish(archive, MURDER)
    article.flag(True)
    publish(archive, SHIFTED)
    [incident] = shown(archive)
    assert (incident.place.name, incident.headline, incident.sources[0].evidence) == ("Hanover", None, ())
    article.flag(False)
    assert shown(archive)[0].place.name == "Hopewell"


def test_a_cleared_flag_vouches_only_for_the_words_that_were_read(sqlite_archive):
    text = "Seminar for teachers\nA seminar on child abuse will be held in Mandeville next week."
    article = publish(sqlite_archive, text)
    assert open_desk(sqlite_archive, 1).article.sensitive
    article.flag(False)
    publish(sqlite_archive, f"{text}\nEntry is free.")
    assert not open_desk(sqlite_archive, 1).article.sensitive
    publish(sqlite_archive, f"{text}\nOne speaker was molested as a child.")
    assert open_desk(sqlite_archive, 1).article.sensitive
    assert "sensitive again" in lost(sqlite_archive)[0]


def test_a_sexual_offence_cannot_be_unflagged(sqlite_archive):
    with pytest.raises(InputError, match="always sensitive"):
        publish(sqlite_archive, RAPE).flag(False)


def test_a_name_in_a_title_follows_the_editor_s_ruling_on_the_text(archive):
    text = MURDER.partition("\n")[2]
    article = publish(archive, text, title="Farmer shot dead in Hopewell")
    article.confirm(text.index("Hopewell"), place_called(archive.gazetteer(), "Hopewell, Trelawny"))
    assert shown(archive)[0].parish == "Trelawny"
    article.reject(text.index("Hopewell"))
    assert (shown(archive)[0].place.name, shown(archive)[0].parish) == ("Hanover", "Hanover")


def test_rejecting_a_name_rejects_its_nickname_in_the_title(archive):
    text = "A man was shot dead in Montego Bay on Monday night."
    publish(archive, text, title="Man shot dead in MoBay").reject(text.index("Montego"))
    assert [it.place and it.place.name for it in shown(archive)] != ["Montego Bay"]


def test_a_review_keeps_an_incident_whose_scene_only_the_title_names(archive):
    text = "A man was shot dead on Monday night. The police say gunmen attacked him at his gate."
    publish(archive, text, title="Man shot dead in Linstead").review()
    publish(archive, text, title="Barber shot dead in Linstead")
    assert [it.place.name for it in shown(archive)] == ["Linstead"]
    assert not lost(archive)
