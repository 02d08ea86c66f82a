"""`yaadmap gazetteer discover`, on imitation articles."""

import bz2
import gzip
import io

import pytest

from geoparser import parse
from geoparser.errors import InputError
from geoparser.gazetteer import embedded
from geoparser.gazetteer.wikipedia import Page, read_page
from geoparser.gazetteer.wikipedia.page import Point
from tests.support.archives import article
from tests.support.wikipedia import ARTICLES, COMMUNITIES, OTHERS, dump_xml, imitation, page_xml
from webapp.archive import additions, ingest, mentions, proposals, transfer
from webapp.archive.database import Archive
from webapp.archive.location import Location
from webapp.discovery import dumps
from webapp.discovery.accepting import accept
from webapp.discovery.proposing import PassedOver, Proposer

RIDGE = "Quashie Ridge, Jamaica"
SHOOTING = "A man was shot and killed in Quashie Ridge, Trelawny, on Monday."


def waiting(archive):
    with archive.read() as connection:
        return {proposal.title: proposal for proposal in proposals.waiting(connection)}


@pytest.fixture
def proposer(sqlite_archive):
    with sqlite_archive.read() as connection:
        return Proposer(connection)


@pytest.fixture
def dump(tmp_path):
    def dump(content):
        (tmp_path / "dump").write_bytes(content)
        return tmp_path / "dump"

    return dump


def test_the_categories_give_communities_with_point_parish_aliases_and_evidence(run, archive, wikipedia):
    output = run("discover", "--explain")
    found = waiting(archive)
    assert [it[1:7] for it in found.values()] == [
        ("Tamarind Reach", "St Elizabeth", 18.08333, -77.71667, True, ()),
        ("Cudjoe River", "St Mary", 18.2712, -76.9034, False, ()),
        ("Quashie Ridge", "Trelawny", 18.39472, -77.60333, False, ("Quashie's Rest",)),
    ]
    assert found[RIDGE].url == "https://en.wikipedia.org/wiki/Quashie_Ridge,_Jamaica"
    assert found[RIDGE].sentence in output and found[RIDGE].heuristics[1].reason in output
    assert all(f"  {title}: " in output for title in OTHERS)
    assert not archive.gazetteer().named("Quashie Ridge")
    assert "Category:Tamarind Reach" not in [asked.get("cmtitle") for asked in wikipedia.requests]
    assert not any("Queens" in asked["titles"] for asked in wikipedia.requests if "rvprop" in asked)


@pytest.mark.parametrize(
    ("title", "reason"),
    [
        ("Quashie River", "defined by 'river'"),
        ("Quashie Ridge Primary School", "not about a place"),
        ("Alric Quashie", "not about a place"),
        ("Quashie Great House", "defined by 'house'"),
        ("Tamarind Reach, Queens", "not in Jamaica"),
        ("Tamarind Reach, Maharashtra", "not in Jamaica"),
        ("Old Quashie", "no longer lived in"),
        ("Pointless Pen", "no coordinates"),
        ("Vague Vale", "too rough"),
        ("Astray", "said to be in Portland, but its point is in Trelawny"),
        ("List of villages in Trelawny", "a list"),
        ("Quashie", "disambiguation"),
    ],
)
def test_what_is_no_jamaican_community_is_passed_over_with_the_reason(proposer, title, reason):
    assert reason in proposer.consider(read_page(title, ARTICLES[title])).reason


def test_no_real_foreign_namesake_is_proposed(proposer, rows):
    pages = [
        Page(row["title"], row["text"], point=Point(row["lat"], row["lon"]) if "lat" in row else None)
        for row in rows("namesakes")
    ]
    passed_over = sum(isinstance(proposer.consider(page), PassedOver) for page in pages)
    assert passed_over == 77


def test_a_listed_place_is_proposed_only_for_what_it_lacks(proposer):
    (town,) = embedded().named("May Pen")
    point = Point(town.lat, town.lon)
    page = Page("May Pen", "May Pen is a town in Jamaica.", point=point)
    assert proposer.consider(page).reason == "It is listed already."
    page = Page(page.title, page.text, point=point, names=("May Pen", "Maypole Town", "Clarendon", "the Pen"))
    proposal = proposer.consider(page)
    assert (proposal.effect, proposal.aliases) == ("Another name for May Pen", ("Maypole Town",))
    page = Page("Tawes Pen", "Tawes Pen is a community in Jamaica.", point=Point(17.9912, -76.9643))
    assert proposer.consider(page).effect.startswith("A point for Tawes")


def test_the_town_around_a_community_is_not_its_alias(proposer):
    infobox = "{{Infobox settlement|name=Zed Pen, Falmouth|official_name=Village of Zed Pen"
    infobox += "|other_name=Zeddy, Top Zed}}"
    page = read_page("Zed Pen", imitation("'''Zed Pen''' is a village in Jamaica.", infobox=infobox))
    assert proposer.consider(page).aliases == ("Zeddy", "Top Zed")


def test_the_news_gives_the_names_to_look_up(run, archive, wikipedia):
    wikipedia.redirects = {"Tamarind Reech": "Tamarind Reach", "Bramble Gut, Jamaica": RIDGE}
    texts = [
        SHOOTING,
        "A man was robbed in Tamarind Reech, St Elizabeth, on Monday.",
        "A shop was destroyed by fire in Bramble Gut, Trelawny, on Friday.",
        "A girl was raped in Cudjoe River, St Mary, on Sunday.",
    ]
    ingest.store(archive, [article(text) for text in texts])
    run("discover", "--news")
    aliases = {title: proposal.aliases for title, proposal in waiting(archive).items()}
    assert aliases == {RIDGE: ("Quashie's Rest",), "Tamarind Reach": ("Tamarind Reech",)}
    assert "Cudjoe" not in str(wikipedia.requests)
    with archive.read() as connection:
        beside = proposals.for_names(connection, ["tamarind reech", "Bramble Gut"])
    assert [[it.name for it in found] for found in beside.values()] == [["Tamarind Reach"], []]


def test_a_point_that_only_the_api_knows_is_used(run, sqlite_archive, wikipedia):
    wikipedia.points["Pointless Pen"] = (18.3512, -77.5534)
    run("discover")
    assert waiting(sqlite_archive)["Pointless Pen"].parish == "Trelawny"


def test_yes_makes_one_credited_addition_that_can_be_removed(run, archive):
    ingest.store(archive, [article(SHOOTING)])
    assert "(3 places), and read 1 article again" in run("discover", "--yes")
    assert parse(SHOOTING, gazetteer=archive.gazetteer()).places[0].place.lat == 18.39472
    assert mentions.unlisted(archive).total == 0 and not waiting(archive)
    with archive.read() as connection:
        assert additions.credits(connection) == [("Wikipedia contributors", "CC BY-SA 4.0")]
    assert "nothing to propose" in run("discover", "--yes")
    run("remove", 1)
    assert mentions.unlisted(archive).total == 1 and waiting(archive).keys() == COMMUNITIES.keys()


def test_an_editors_decisions_outlast_the_next_run(run, archive):
    run("discover")
    found = waiting(archive)
    outcome = accept(archive, found[RIDGE].id, "ann")
    assert (outcome.place.aliases, outcome.addition.author) == (("Quashie's Rest",), "ann")
    for gone in (found[RIDGE].id, 10**30):
        with pytest.raises(InputError, match="no open proposal"):
            accept(archive, gone)
    with archive.write() as connection:
        proposals.dismiss(connection, found["Tamarind Reach"].id)
    run("discover")
    assert "(1 place)" in run("discover", "--waiting", "--yes")
    assert not archive.gazetteer().named("Tamarind Reach")
    with archive.write() as connection:
        proposals.dismiss(connection, proposals.dismissed(connection)[0].id, undo=True)
    assert list(waiting(archive)) == ["Tamarind Reach"]


def test_a_proposal_follows_its_article(run, sqlite_archive, wikipedia):
    run("discover")
    before = waiting(sqlite_archive)
    wikipedia.articles[RIDGE] = ARTICLES[RIDGE].replace("Quashie's Rest", "Quashie Top")
    wikipedia.articles["Tamarind Reach"] = imitation("'''Tamarind Reach''' is a river in Jamaica.")
    run("discover")
    after = waiting(sqlite_archive)
    assert "Tamarind Reach" not in after
    assert (after[RIDGE].id, after[RIDGE].aliases) == (before[RIDGE].id, ("Quashie Top",))


def test_an_accepted_article_is_proposed_again_when_it_gains_a_name(run, sqlite_archive, wikipedia):
    run("discover", "--yes")
    wikipedia.articles[RIDGE] = ARTICLES[RIDGE].replace("Quashie's Rest", "Quashie Top")
    run("discover")
    assert [it.effect for it in waiting(sqlite_archive).values()] == ["Another name for Quashie Ridge"]


def test_proposals_move_with_the_archive(run, archive, tmp_path):
    run("discover")
    accept(archive, waiting(archive)[RIDGE].id)
    transfer.move(archive, Location(tmp_path / "moved.db"))
    with Archive.open(tmp_path / "moved.db") as moved:
        assert len(waiting(moved)) == 2 and waiting(moved) == waiting(archive)


@pytest.mark.parametrize(
    "pack",
    [bytes, gzip.compress, bz2.compress, lambda xml: bz2.compress(xml[:900]) + bz2.compress(xml[900:])],
)
def test_a_dump_gives_the_same_communities_offline(run, sqlite_archive, wikipedia, dump, pack):
    village = imitation("'''Zed''' is a village in Jamaica.")
    more = page_xml("Draft:Zed", village, ns=118) + page_xml("Zed", village, "Blanked.")
    more += page_xml("Zedd", village, redirect='<redirect title="Zed" />')
    assert f"Looked at {len(ARTICLES) + 1} articles" in run(
        "discover", "--dump", dump(pack(dump_xml(more=more)))
    )
    assert waiting(sqlite_archive).keys() == COMMUNITIES.keys() and not wikipedia.requests


def test_the_real_dump_is_read_and_proposes_nothing(run, shared):
    (path,) = (shared / "wikipedia").glob("enwiki-*.bz2")
    assert run("discover", "--dump", path) == "Looked at 106 articles.\nThere is nothing to propose.\n"


def test_a_dump_is_read_no_further_than_needed():
    file = io.BytesIO(dump_xml({f"Zed {number}": "x" * 10_000 for number in range(1_000)}))
    assert next(dumps.articles_in(file, "dump")).title == "Zed 0"
    assert file.tell() < 2_000_000


def test_a_dump_that_is_cut_short_keeps_what_it_gave(run, sqlite_archive, dump):
    whole = dump_xml(more=page_xml("Zed", "x" * 200_000))
    assert "is kept" in run("discover", "--yes", "--dump", dump(whole[:-100]), code=1)
    assert waiting(sqlite_archive).keys() == COMMUNITIES.keys()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a whole MediaWiki XML dump"),
        (b"name,lat,lon\n", "not a whole MediaWiki XML dump"),
        (b"<rss><channel/></rss>", "not a MediaWiki dump of pages"),
        (b"<feed><doc><title>Zed</title></doc></feed>", "not a MediaWiki dump of pages"),
        (b'<mediawiki><page><revision><text id="7" bytes="9"/></revision></page></mediawiki>', "stub dump"),
        (bz2.compress(dump_xml())[:-40], "cut short or damaged"),
    ],
    ids=["empty", "csv", "feed", "abstracts", "stub", "cut"],
)
def test_what_is_no_dump_is_refused_with_the_cause(run, dump, content, message):
    assert message in run("discover", "--dump", dump(content), code=1)


def test_a_dump_cannot_read_local_files(tmp_path):
    (tmp_path / "private").write_text("private words")
    doctype = f'<!DOCTYPE mediawiki [<!ENTITY x SYSTEM "{(tmp_path / "private").as_uri()}">]>'.encode()
    xml = doctype + dump_xml({"Zed": "Before HERE"}).replace(b"HERE", b"&x;")
    assert list(dumps.articles_in(io.BytesIO(xml), "dump")) == [("Zed", "Before ")]


def test_an_empty_category_is_named(run):
    assert "no articles in 'Category:Villages of Zed'" in run(
        "discover", "--category", "Villages of Zed", code=1
    )
