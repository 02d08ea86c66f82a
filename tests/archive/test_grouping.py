import random
from itertools import combinations

import orjson
import pytest

from benchmarks import generate
from geoparser import parse
from geoparser.incidents import linking
from geoparser.resources import DATA
from tests.support.archives import article
from webapp.archive import corrections, counts, incidents, ingest
from webapp.archive.database import Archive
from webapp.archive.ingest import reprocess, store
from webapp.archive.reading import Ruling
from webapp.archive.selection import select
from webapp.filters import Filter

SCENE = "on Sevens Road in May Pen, Clarendon"
FIRST = article(
    f"Cabbie shot\nDelroy Quarrie, 41, a taxi driver, was shot and killed {SCENE}, on Tuesday night.",
    url="https://example.org/first",
    source="gleaner",
)
FOLLOW_UP = article(
    f"Slain cabbie named\nThe taxi driver shot and killed {SCENE}, on Tuesday night was Delroy Quarrie, 41.",
    "2026-03-05",
    url="https://example.org/follow-up",
    source="observer",
)
OTHER = article(
    "Vendor slain\nA vendor was shot and killed in Negril, Westmoreland, yesterday.",
    url="https://example.org/other",
)
NO_NEWS = "The council met to discuss its budget."


def events(archive):
    """What is known of each incident, less the ids that depend on the order of arrival."""
    return {
        frozenset((source.article.url, source.position) for source in each.sources): each._replace(
            id=0, sources=()
        )
        for each in incidents.stream(select(archive, audience="editor"))
    }


def sizes(archive):
    return {each.id: len(each.sources) for each in incidents.stream(select(archive))}


@pytest.fixture
def rule(archive, monkeypatch):
    """Sets editors' rulings by article id, and reprocesses the articles whose ruling changed."""
    rulings = {}
    monkeypatch.setattr(corrections, "corrected_articles", lambda _, ids: rulings.keys() & set(ids))
    monkeypatch.setattr(corrections, "apply", lambda _, key, result: (result, [rulings[key]]))

    def set_rulings(new):
        changed = {key for key in {*rulings, *new} if rulings.get(key) != new.get(key)}
        rulings.clear()
        rulings.update(new)
        reprocess(archive, changed)

    return set_rulings


def test_a_follow_up_joins_its_incident_and_the_address_stays(archive):
    store(archive, [FOLLOW_UP, OTHER])
    store(archive, [FIRST])
    assert sizes(archive) == {1: 2, 2: 1}
    assert [source.article.source for source in incidents.find(archive, 1).sources] == ["gleaner", "observer"]
    assert counts.totals(select(archive, Filter(sources=("observer", "gleaner")))).incidents == 1


def test_an_address_outlives_the_report_that_founded_it(archive):
    store(archive, [FIRST, FOLLOW_UP])
    store(archive, [FIRST._replace(text=NO_NEWS)])
    assert sizes(archive) == {2: 1}
    assert incidents.find(archive, 1).id == 2
    store(archive, [FOLLOW_UP._replace(text=NO_NEWS)])
    assert [incidents.find(archive, address) for address in (0, 1, 2, 3, 10**30)] == [None] * 5
    store(archive, [FIRST])
    assert sizes(archive) == {1: 1}


def test_a_merged_address_redirects_and_comes_back_when_the_merge_is_undone(archive, rule):
    store(archive, [FIRST, OTHER])
    rule({1: Ruling(tie="a"), 2: Ruling(tie="a")})
    assert incidents.find(archive, 2).id == 1
    store(archive, [FOLLOW_UP])
    assert sizes(archive) == {1: 3}
    rule({})
    assert sizes(archive) == {1: 2, 2: 1}


def test_reports_that_an_editor_split_stay_apart(archive, rule):
    store(archive, [FIRST, FOLLOW_UP])
    rule({1: Ruling(tie="a"), 2: Ruling(tie="b")})
    store(archive, [FOLLOW_UP._replace(author="Staff")])
    assert sizes(archive) == {1: 1, 2: 1}


def test_a_fixed_scene_outvotes_the_other_reports(archive, rule):
    store(archive, [FIRST, OTHER])
    for article_id, name in ((1, "May Pen"), (2, "Negril")):
        rule({1: Ruling(tie="a"), 2: Ruling(tie="a"), article_id: Ruling(tie="a", fixed=("place",))})
        assert incidents.find(archive, 1).place.name == name


def test_a_hidden_incident_is_in_no_count_and_only_editors_can_open_it(archive, rule):
    store(archive, [FIRST])
    rule({1: Ruling(hidden=True)})
    store(archive, [FOLLOW_UP])
    assert sizes(archive) == {}
    assert incidents.find(archive, 1) is None
    assert incidents.find(archive, 1, "editor").hidden


def test_any_order_of_arrival_and_change_gives_the_grouping_of_the_whole(archive, tmp_path, monkeypatch):
    monkeypatch.setattr(generate, "YEARS", 0.05)
    news = list(generate.articles(200, seed=3))
    with Archive.open(tmp_path / "at-once.db") as at_once:
        store(at_once, news)
        expected = events(at_once)
    assert any(len(reports) > 1 for reports in expected)

    dice = random.Random(1)
    drafts = [each._replace(text=dice.choice(news).text) for each in dice.sample(news, 60)]
    monkeypatch.setattr(ingest, "BATCH_ARTICLES", 7)
    store(archive, drafts)
    events(archive)
    store(archive, dice.sample(news, len(news)))
    assert events(archive) == expected


def test_the_archive_links_the_training_reports_as_parse_does(sqlite_archive):
    def pairs(groups):
        return {frozenset(pair) for group in groups for pair in combinations(group, 2)}

    rows = map(orjson.loads, (DATA / "corpus" / "retold_train.jsonl").read_bytes().splitlines())
    news = [article(row["text"], row["published"], url=f"https://example.org/{row['id']}") for row in rows]
    store(sqlite_archive, news)
    whole = linking.group(
        linking.Report.of(each.url, each.published, incident, position)
        for each in news
        for position, incident in enumerate(parse(each.text, published=each.published).incidents)
    )
    expected, found = (
        pairs([report[:2] for report in group] for group in whole),
        pairs(events(sqlite_archive)),
    )
    assert len(expected & found) >= 0.9 * len(expected | found) > 0


def test_a_report_that_is_like_many_events_regroups_only_one(sqlite_archive, monkeypatch):
    killing = "Delroy Quarrie, 30, was shot dead in May Pen, Clarendon"
    store(
        sqlite_archive, [article(f"{killing}, yesterday.", f"2025-{month:02}-10") for month in range(1, 13)]
    )
    regrouped, group = [], linking.group
    monkeypatch.setattr(linking, "group", lambda reports: regrouped.extend(reports) or group(reports))
    store(sqlite_archive, [article(f"{killing}.", "2025-12-30")])
    assert len(regrouped) == 2
    assert sizes(sqlite_archive) == {1: 2} | dict.fromkeys(range(2, 13), 1)


@pytest.mark.parametrize("order", [1, -1])
def test_a_later_report_joins_two_that_stood_apart(archive, order):
    reports = [
        article("A man was shot dead by the police in Flanker, St James, on Tuesday.", "2024-02-21"),
        article("Residents protested Tuesday's killing of Romario Heslop in Flanker.", "2024-02-22"),
        article("Romario Heslop was shot dead by the police in Flanker on Tuesday.", "2024-02-23"),
    ]
    for report in reports[::order]:
        store(archive, [report])
    assert [(it.type, len(it.sources)) for it in incidents.stream(select(archive))] == [
        ("police_shooting", 3)
    ]
