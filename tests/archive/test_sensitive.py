"""Visitors get a sensitive article at parish level, without text, however they ask."""

import pytest

from geoparser.gazetteer.index import embedded
from tests.support.archives import article
from webapp.archive import corrections, counts, incidents, mentions
from webapp.archive.citing import LONGEST_QUOTE
from webapp.archive.ingest import reprocess, store
from webapp.archive.reading import Ruling
from webapp.archive.selection import select
from webapp.filters import Filter

MAY_PEN = "may-pen-clarendon"
SENSITIVE = article(
    "Zorbel teacher charged\nA teacher has been charged with the rape of a girl on Sevens Road"
    " in Zorbel Heights, May Pen, Clarendon, yesterday.",
    url="https://example.org/zorbel-teacher-charged",
    author="Zorbel Desk",
)
LOCATING = [
    {"place": MAY_PEN},
    {"at": MAY_PEN},
    {"bbox": "-77.4,17.8,-77.1,18.1"},
    {"road": "Sevens Road"},
    {"precision": "community,town"},
    {"q": "zorbel"},
    {"q": "May Pen"},
]


def choose(archive, audience="visitor", **args):
    return select(archive, Filter.from_args(args, embedded()), audience)


def all_answers(archive, audience):
    chosen = choose(archive, audience)
    queries = (counts.by_place, counts.by_community, counts.roads, incidents.page)
    queries += (mentions.by_place, mentions.by_community, mentions.page)
    answers = [query(chosen) for query in queries] + [
        *incidents.stream(chosen),
        mentions.unlisted(archive, audience),
    ]
    for number in (1, 2):
        answers += [incidents.find(archive, number, audience), mentions.of_article(archive, number, audience)]
    return repr(answers).lower()


def assert_only_editors_can_locate(archive):
    for args in LOCATING:
        for audience, found in (("visitor", False), ("editor", True)):
            chosen = choose(archive, audience, **args)
            assert (counts.totals(chosen).value > 0, mentions.totals(chosen).articles > 0) == (
                found,
                found,
            ), args
    for word in ("zorbel", "may pen", "may-pen", "sevens", "teacher", "example.org"):
        assert word in all_answers(archive, "editor")
        assert word not in all_answers(archive, "visitor")


def test_it_counts_in_its_parish_and_nowhere_finer(archive):
    store(archive, [SENSITIVE])
    chosen = choose(archive, parish="Clarendon", precision="parish")
    (incident,) = incidents.page(chosen).items
    assert (incident.type, incident.place.name, incident.lat) == ("sexual_offence", "Clarendon", None)
    assert mentions.page(chosen).items[0].place.name == "Clarendon"
    assert counts.by_area(chosen, {"area": {MAY_PEN}}) == {"area": 0}
    assert_only_editors_can_locate(archive)


def test_a_milder_report_of_the_same_incident_does_not_give_it_away(archive, monkeypatch):
    mild = "A teacher was robbed on Sevens Road in Zorbel Heights, May Pen, Clarendon, yesterday."
    store(archive, [article(mild, url="https://example.org/mild"), SENSITIVE])
    monkeypatch.setattr(corrections, "corrected_articles", lambda _, ids: set(ids))
    monkeypatch.setattr(corrections, "apply", lambda _, key, result: (result, [Ruling(tie="one")]))
    reprocess(archive, [1, 2])
    assert incidents.find(archive, 2).id == 1
    assert_only_editors_can_locate(archive)


def test_an_article_that_turns_sensitive_is_veiled_at_once(archive):
    store(archive, [SENSITIVE._replace(text="A shop was robbed in May Pen, Clarendon, yesterday.")])
    assert "may pen" in all_answers(archive, "visitor")
    store(archive, [SENSITIVE])
    assert_only_editors_can_locate(archive)


def test_a_text_without_full_stops_is_not_shown_whole(sqlite_archive):
    text = "and so on " * 200 + "a man was shot and killed in May Pen, Clarendon " + "and so forth " * 200
    store(sqlite_archive, [article(text)])
    (sighting,) = mentions.page(choose(sqlite_archive)).items
    assert len(sighting.quote.text) <= LONGEST_QUOTE + 2 and len(sighting.article.headline) < 100
    assert sighting.quote.text[sighting.quote.start : sighting.quote.end] == "May Pen"


@pytest.mark.parametrize("url", ["javascript:alert(1)", "file:///etc/hosts"])
def test_only_web_addresses_become_links(sqlite_archive, url):
    store(sqlite_archive, [article("A shop was robbed in May Pen, Clarendon.", url=url)])
    assert mentions.page(choose(sqlite_archive)).items[0].article.url is None
