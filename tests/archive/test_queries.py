import datetime as dt

import pytest

from benchmarks import generate
from geoparser import parse
from geoparser.gazetteer.index import embedded
from tests.support.archives import article
from webapp.archive import counts, incidents, mentions, search
from webapp.archive.database import Archive
from webapp.archive.ingest import store
from webapp.archive.records import Bucket, RoadCount
from webapp.archive.selection import select
from webapp.filters import Filter, FilterError

PORTMORE, GREGORY_PARK, MAY_PEN = "portmore-st-catherine", "gregory-park-st-catherine", "may-pen-clarendon"
NEWS = [
    article(
        "Two men were shot and killed in Gregory Park, St Catherine, last night.",
        "2026-01-06",
        source="gleaner",
    ),
    article("A shop was robbed by gunmen in Portmore, St Catherine, yesterday.", "2026-01-21"),
    article("A farmer was shot and killed in Manchester yesterday.", "2026-03-04"),
    article(
        "A man was killed in a crash on Sevens Road in May Pen, Clarendon, at 3 p.m. yesterday.", "2026-03-09"
    ),
    article("A woman was robbed at gunpoint in Zorbel Heights, May Pen, Clarendon, yesterday.", "2026-03-20"),
    article(
        "Flooding closed a café in Brown’s Town, St Ann, and brought a water lock-off to May Pen.",
        "2026-03-21",
    ),
]


@pytest.fixture
def choose(archive):
    store(archive, NEWS)
    return lambda **args: select(archive, Filter.from_args(args, embedded()))


def test_totals_say_how_exactly_incidents_are_placed(choose):
    totals = counts.totals(choose())
    assert (totals.incidents, totals.killed) == (5, 4)
    by_precision = counts.totals(choose(parish="St Catherine,Manchester")).by_precision
    assert by_precision == {"community": 1, "town": 1, "parish": 1, "none": 0}
    assert counts.by_parish(choose(), "parish")["Manchester"] == 1
    (farmer,) = incidents.page(choose(parish="Manchester")).items
    assert (farmer.precision, farmer.lat) == ("parish", None)


def test_counts_roll_up_and_never_down(choose):
    assert counts.by_community(choose()) == {PORTMORE: 2, MAY_PEN: 2, GREGORY_PARK: 1}
    assert counts.totals(choose(place=PORTMORE)).value == 2
    assert counts.by_type(choose(place=GREGORY_PARK)) == {"murder": 1}
    assert counts.by_type(choose(at=PORTMORE)) == {"robbery": 1}
    assert counts.by_area(choose(), {"a": {GREGORY_PARK, MAY_PEN}, "b": {"gone"}}) == {"a": 3, "b": 0}


def test_an_unlisted_scene_keeps_its_name_and_is_drawn_at_the_place_around_it(choose):
    (robbery,) = incidents.page(choose(place=MAY_PEN, type="robbery")).items
    assert (robbery.place.name, robbery.place.lat) == ("Zorbel Heights", None)
    assert robbery.lat == embedded().places[MAY_PEN].lat
    (name,) = mentions.unlisted(choose().archive).items
    assert (name.name, name.articles, name.parishes, name.parent.id) == (
        "Zorbel Heights",
        1,
        {"Clarendon": 1},
        MAY_PEN,
    )
    assert "Zorbel Heights" in name.examples[0].quote.text


def test_each_filter_agrees_across_map_list_chart_and_export(choose):
    cases = [
        ({}, 5),
        ({"parish": "Clarendon,Manchester"}, 3),
        ({"type": "crime"}, 4),
        ({"from": "2026-01-20", "to": "2026-03-03"}, 2),
        ({"source": "gleaner"}, 1),
        ({"source": "jis"}, 0),
        ({"weekday": "tue"}, 2),
        ({"time": "afternoon"}, 1),
        ({"road": "sevens road"}, 1),
        ({"precision": "parish"}, 1),
        ({"bbox": "-77.0,17.0,-76.0,19.0"}, 2),
        ({"q": "robbed"}, 2),
        ({"measure": "killed"}, 4),
    ]
    for args, expected in cases:
        chosen = choose(**args)
        rows, totals = list(incidents.stream(chosen)), counts.totals(chosen)
        assert rows == incidents.page(chosen).items
        assert {
            totals.value,
            sum(row.killed if "measure" in args else 1 for row in rows),
            sum(each.value for each in counts.by_place(chosen)) + totals.by_precision["parish"],
            sum(counts.by_parish(chosen).values()),
            sum(counts.by_type(chosen).values()),
            sum(counts.rhythm(chosen).weekdays),
            *(
                sum(bucket.value for bucket in counts.timeline(chosen, step))
                for step in ("day", "week", "year")
            ),
        } == {expected}, args


def test_charts(choose):
    months = [dt.date(2026, month, 1) for month in (1, 2, 3)]
    assert counts.timeline(choose()) == list(map(Bucket, months, (2, 0, 3)))
    assert counts.timeline(choose(), "week")[0] == Bucket(dt.date(2026, 1, 5), 1)
    assert counts.articles_timeline(choose(parish="Hanover")) == list(map(Bucket, months, (2, 0, 4)))
    assert counts.articles_collected(choose(source="gleaner", type="fire")) == 1
    assert counts.roads(choose()) == [RoadCount("Sevens Road", "Clarendon", 1)]
    rhythm = counts.rhythm(choose())
    assert (rhythm.hours[15], rhythm.grid[6]["afternoon"]) == (1, 1)
    assert counts.overview(choose().archive).sources == {"gleaner": 1, "import": 5}


def test_a_boundless_period_gives_a_bounded_timeline(choose):
    assert choose(**{"from": "0001", "to": "9999"}).incident_ids.size == 5
    years = counts.timeline(choose(**{"from": "0001", "to": "9999"}), "year")
    assert years[0].start.year >= 2025 and years[-1].start.year <= dt.date.today().year + 1
    assert counts.timeline(choose(**{"from": "9999", "to": "9999"})) == []


def test_paging_neither_skips_nor_repeats_while_news_arrives(choose):
    everything = incidents.page(choose()).items
    first = incidents.page(choose(), limit=3)
    store(choose().archive, [article("A man was shot and killed in Negril yesterday.", "2026-06-01")])
    second = incidents.page(choose(), first.next, limit=3)
    assert (first.items + second.items, second.next, second.total) == (everything, None, 6)
    with pytest.raises(FilterError, match="cursor"):
        incidents.page(choose(), "²")


def test_theme_search_stems_and_ignores_case_accents_and_operators(choose):
    found = [
        "flood",
        "FLOODS",
        "cafe",
        "water lock-off",
        '"lock off"',
        "Brown's Town",
        "St. Ann",
        "flood AND",
        "flood*",
    ]
    missing = [
        "dengue",
        "flood dengue",
        '"off lock"',
        "flood OR dengue",
        "words:flood",
        "(",
        '"',
        "'; --",
        "\0!",
    ]
    totals = {words: mentions.totals(choose(q=words)).articles for words in found + missing}
    assert totals == dict.fromkeys(found, 1) | dict.fromkeys(missing, 0)
    assert {each.place.name for each in mentions.by_place(choose(q="flood"))} == {"Brown's Town", "May Pen"}


def test_mentions_count_each_article_once_and_lead_to_the_sentence(choose):
    assert mentions.by_community(choose())[MAY_PEN] == mentions.by_parish(choose())["Clarendon"] == 3
    assert mentions.totals(choose(type="crash")).articles == 1
    assert [bucket.value for bucket in mentions.timeline(choose())] == [2, 0, 4]
    latest = mentions.page(choose(place=MAY_PEN)).items[0]
    assert latest.quote.text[latest.quote.start : latest.quote.end] == "May Pen"
    assert sum(line.points for line in latest.mention.heuristics) == latest.mention.score
    named = mentions.of_article(choose().archive, latest.article.article_id)
    assert [each.place.name for each in named] == ["Brown's Town", "St Ann", "May Pen"]


def test_articles_are_found_by_any_spelling_of_a_name(choose):
    with choose().archive.read() as connection:
        assert search.articles_naming(connection, ["Browns Town", "Saint Zorbel", "Mt"]) == {5, 6}


def test_a_reader_sees_what_another_process_writes(archive):
    assert counts.totals(select(archive)).incidents == 0
    with Archive.open(archive.location) as other:
        store(other, NEWS)
    assert counts.totals(select(archive)).incidents == 5


@pytest.mark.parametrize("scene", ["Top Lincoln", "Zorbel Heights, Top Lincoln"])
def test_a_listed_place_without_a_point_is_drawn_where_its_article_puts_it(sqlite_archive, scene):
    top_lincoln, grange_hill = (embedded().named(name)[0] for name in ("Top Lincoln", "Grange Hill"))
    assert not top_lincoln.drawn_at
    store(sqlite_archive, [article("A shop was robbed in Top Lincoln, Westmoreland.")])
    assert counts.by_place(select(sqlite_archive)) == []
    store(sqlite_archive, [article(f"A man was shot dead in {scene}, Grange Hill, Westmoreland.")])
    chosen = select(sqlite_archive, Filter(places=(grange_hill.id,)))
    (murder,) = incidents.page(chosen).items
    assert (murder.place.name, murder.lat) == (scene.split(",")[0], grange_hill.lat)
    assert counts.by_place(chosen) == [(grange_hill, 1, {"murder": 1})]
    assert counts.by_area(chosen, {"area": {grange_hill.id}}) == {"area": 1}
    assert mentions.page(chosen).items[0].place.drawn_at == grange_hill.id
    assert mentions.by_community(select(sqlite_archive)) == {top_lincoln.id: 2, grange_hill.id: 1}


def test_every_stored_place_is_drawn_where_the_parser_drew_it(sqlite_archive):
    news = list(generate.retold(300))
    store(sqlite_archive, news)
    for number, each in enumerate(news, 1):
        parsed = {
            (it.place.name, it.place.drawn_at) for it in parse(each.text).places if it.place and not it.abroad
        }
        stored = mentions.of_article(sqlite_archive, number, "editor")
        assert {(it.place.name, it.place.drawn_at) for it in stored} == parsed
