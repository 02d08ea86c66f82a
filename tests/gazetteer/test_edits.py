"""An editor's changes, their removal, and the articles that they touch."""

import subprocess
import sys

import pytest

from geoparser.errors import InputError
from geoparser.gazetteer import embedded
from tests.support.archives import article
from webapp.archive import additions, incidents, ingest
from webapp.archive.location import ArchiveError, locate
from webapp.archive.selection import select
from webapp.filters import Filter
from webapp.gazetteer import edits
from webapp.gazetteer.stored import current_gazetteer

MAY_PEN = {"lat": 17.96451, "lon": -77.24512}
ZORBEL = "zorbel-heights-clarendon"


@pytest.fixture
def news(archive):
    ingest.store(
        archive,
        [
            article("A man was shot dead in Zorbel Heights, Clarendon, on Monday."),
            article("A shop was robbed in Linstead, St Catherine, on Monday.", "2026-01-07"),
        ],
    )
    return archive


def scene(archive):
    return incidents.page(select(archive, Filter(), "editor")).items[0].place


def test_a_new_place_updates_only_its_articles_and_removal_undoes_it(news):
    before = scene(news)
    assert (before.id, before.precision) == (None, "parish")
    outcome = edits.add_place(news, "Zorbel Heights", **MAY_PEN, author="ann")
    assert (outcome.articles, outcome.addition.author, outcome.place.id) == (1, "ann", ZORBEL)
    assert (scene(news).id, scene(news).precision) == (ZORBEL, "community")
    assert edits.remove(news, outcome.addition.id).articles == 1
    assert scene(news) == before
    assert news.gazetteer().version == embedded().version


@pytest.mark.parametrize("spelling", ["Zorbelheights", "Zorbell Heights"])
def test_an_article_that_spells_the_name_otherwise_is_updated_too(news, spelling):
    edits.add_place(news, spelling, **MAY_PEN)
    assert scene(news).name == spelling


def test_an_alias_moves_the_articles_to_the_listed_place(news):
    edits.add_alias(news, "hayes-clarendon", "Zorbel Heights")
    assert scene(news)._replace(aliases=()) == embedded().places["hayes-clarendon"]


def test_a_name_is_accepted_without_a_point_and_pinned_later(news):
    edits.add_place(news, "Zorbel Heights", within="may-pen-clarendon")
    assert (scene(news).lat, scene(news).drawn_at) == (None, "may-pen-clarendon")
    edits.drop_pin(news, ZORBEL, **MAY_PEN)
    assert (scene(news).lat, scene(news).drawn_at, scene(news).source) == (17.96451, ZORBEL, "editor")


def test_a_pin_outlives_later_imports(sqlite_archive, import_csv):
    edits.drop_pin(sqlite_archive, "hayes-clarendon", 17.8812, -77.2412)
    import_csv("name,lat,lon\nHayes,17.8712,-77.2312\n")
    assert sqlite_archive.gazetteer().places["hayes-clarendon"].lat == 17.8812


def test_a_proposal_keeps_its_source_and_licence(archive):
    outcome = edits.add_place(
        archive, "Zorbel Heights", **MAY_PEN, source="Wikipedia", licence="CC BY-SA 4.0"
    )
    assert outcome.place.source == "Wikipedia"
    with archive.read() as connection:
        assert additions.credits(connection) == [("Wikipedia", "CC BY-SA 4.0")]


def test_removing_one_import_keeps_what_another_says(sqlite_archive, import_csv, run):
    import_csv("name,lat,lon\nZorbel Heights,17.96451,-77.24512\nQuixley,18.1512,-77.3012\n")
    import_csv("name,lat,lon\nZorbel Heights,17.96667,-77.25\n", name="second.csv")
    edits.add_place(sqlite_archive, "Little Quixley", within="quixley-clarendon")
    run("remove", 1)
    places = sqlite_archive.gazetteer().places
    assert (places[ZORBEL].lat, places[ZORBEL].source, places[ZORBEL].coarse) == (
        17.96667,
        "second.csv",
        True,
    )
    assert "quixley-clarendon" not in places
    assert places["little-quixley-clarendon"].parent == "clarendon"


def test_a_removed_id_is_never_given_again(archive):
    first = edits.add_place(archive, "Zorbel Heights", "Clarendon").addition.id
    edits.remove(archive, first)
    edits.add_place(archive, "Quixley", "Clarendon")
    with pytest.raises(InputError, match="no addition"):
        edits.remove(archive, first)


@pytest.mark.parametrize(
    ("edit", "arguments", "words"),
    [
        (edits.add_place, ["Hayes", "Clarendon"], "listed already"),
        (edits.add_place, ["St. Ann", "St Ann"], "name of a parish"),
        (edits.add_place, ["x" * 500, "St Ann"], "at most 80"),
        (edits.add_place, ["Quixley", "St Ann", "may-pen-clarendon"], "no place called"),
        (edits.add_alias, ["hayes-clarendon", "HAYES"], "already goes by"),
        (edits.add_alias, ["nowhere", "Quixley"], "no place with the id"),
        (edits.drop_pin, ["clarendon", 17.9, -77.2], "is a parish"),
        (edits.drop_pin, ["hayes-clarendon", 17.5, -77.2], "at sea"),
        (edits.drop_pin, ["hayes-clarendon", 18.4, -77.9], "point is in St James"),
        (edits.drop_pin, ["hayes-clarendon", float("nan"), -77.2], "not a latitude"),
    ],
)
def test_a_bad_edit_says_why_and_stores_nothing(sqlite_archive, edit, arguments, words):
    with pytest.raises(InputError, match=words):
        edit(sqlite_archive, *arguments)
    assert sqlite_archive.gazetteer() is embedded()


def test_the_quick_way_gives_the_archives_gazetteer(archive, run):
    edits.add_place(archive, "Zorbel Heights", **MAY_PEN, aliases=["Zorbel"])
    assert current_gazetteer().places == archive.gazetteer().places
    assert run("search", "zorbal", "heights").startswith("Zorbel Heights, ")


def test_looking_creates_no_archive(location, run):
    assert current_gazetteer() is embedded()
    assert "drawn at Spanish Town" in run("search", "Tawes Pen")
    assert "no place like" in run("search", "zzqqxx", code=1)
    if location.path:
        assert "Nothing has been added" in run("list")
        assert not location.path.exists()


def test_the_quick_way_loads_no_slow_library(sqlite_archive):
    edits.add_place(sqlite_archive, "Zorbel Heights", **MAY_PEN)
    code = (
        "import sys; from webapp.gazetteer.stored import current_gazetteer;"
        "print(current_gazetteer().named('zorbel heights')[0].id, {'sqlalchemy', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == [ZORBEL, "set()"]


def test_a_damaged_archive_is_reported():
    locate().path.write_text("not a database " * 100)
    with pytest.raises(ArchiveError, match="not a database"):
        current_gazetteer()
