import datetime as dt
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from geoparser import parse, version
from geoparser.document import MAX_TEXT_LENGTH
from geoparser.incidents import analysis
from geoparser.incidents.linking import Report
from geoparser.records import Heuristic, Incident, Mention, Place
from tests.support.archives import article
from webapp.archive import counts, incidents, ingest, mentions, reading, workers
from webapp.archive.database import Archive
from webapp.archive.ingest import Counts, known_urls, reprocess, stale, store
from webapp.archive.selection import select
from webapp.archive.tables.core import articles, texts
from webapp.article import Article
from webapp.cli import main
from webapp.filters import Filter
from webapp.sample import open_sample, sample_articles

MURDER = "Man shot dead\nA man was shot and killed in May Pen, Clarendon, yesterday."
CRASH = "Driver dies\nA driver was killed in a crash in Linstead, St Catherine, yesterday."
URL = "https://jamaica-gleaner.com/article/news/20260304/one"


def listed(archive, **filter):
    return incidents.page(select(archive, Filter(**filter))).items


def test_an_article_is_stored_once_by_address_or_else_by_content(archive):
    batch = [article(MURDER, url=URL), article(CRASH), article(CRASH, id="again")]
    assert store(archive, batch) == Counts(added=2, unchanged=1)
    assert store(archive, batch) == Counts(unchanged=3)
    assert known_urls(archive, [URL, URL + "-other"]) == {URL}


def test_the_same_words_on_another_day_are_another_article(archive):
    assert store(archive, [article(CRASH), article(CRASH, "2025-03-04")]).added == 2


@pytest.mark.parametrize("url", [None, URL])
@pytest.mark.parametrize("days", [(None, "2026-03-04"), ("2026-03-04", None)])
@pytest.mark.parametrize("together", [False, True])
def test_an_article_with_and_without_its_date_is_one_dated_article(archive, url, days, together):
    copies = [article(CRASH, day, url=url) for day in days]
    for batch in [copies] if together else [copies[:1], copies[1:]]:
        store(archive, batch)
    assert [(each.date, len(each.sources)) for each in listed(archive)] == [(dt.date(2026, 3, 3), 1)]
    assert store(archive, copies) == Counts(unchanged=2)


def test_the_same_words_on_several_days_are_each_found_again(archive):
    copies = [article(CRASH, day) for day in (None, "2026-03-04", "2025-03-04", "2024-03-04")]
    assert store(archive, copies) == Counts(added=3, unchanged=1)
    assert store(archive, copies[::-1]) == Counts(unchanged=4)


@pytest.mark.parametrize(
    ("day", "dates"), [("2025-03-04", ["2026-03-03", "2025-03-03"]), (None, ["2026-03-03"])]
)
def test_a_racing_import_of_the_same_words_loses_no_day(archive, monkeypatch, day, dates):
    sift = ingest._sift

    def overtaken(*arguments):
        monkeypatch.setattr(ingest, "_sift", sift)
        batch = sift(*arguments)
        store(archive, [article(CRASH)])
        return batch

    monkeypatch.setattr(ingest, "_sift", overtaken)
    store(archive, [article(CRASH, day)])
    assert [str(each.date) for each in listed(archive)] == dates


def test_a_changed_text_replaces_the_old_in_counts_and_search(archive):
    store(archive, [article(MURDER, url=URL)])
    assert len(listed(archive, q="shot")) == 1
    assert store(archive, [article(CRASH, url=URL)]) == Counts(updated=1)
    assert [(each.type, each.place.name) for each in listed(archive)] == [("crash", "Linstead")]
    assert (len(listed(archive, q="shot")), len(listed(archive, q="crash"))) == (0, 1)
    assert mentions.by_community(select(archive)) == {"linstead-st-catherine": 1}


def test_a_later_paywall_or_missing_date_takes_nothing_away(archive):
    store(archive, [article(MURDER, url=URL)])
    assert store(archive, [article("A teaser.", url=URL, premium=True)]) == Counts(unchanged=1)
    assert store(archive, [article(MURDER, None, url=URL)]) == Counts(unchanged=1)


def test_an_undated_article_shows_only_when_no_period_is_chosen(archive):
    store(archive, [article(MURDER, None), article(CRASH)])
    assert [each.date for each in listed(archive)] == [dt.date(2026, 3, 3), None]
    assert counts.totals(select(archive)).undated == 1
    assert [each.type for each in listed(archive, end=dt.date(2100, 1, 1))] == ["crash"]


def test_an_incident_with_no_stated_date_is_filed_under_its_report_in_jamaican_time(archive):
    published = dt.datetime(2024, 1, 1, 3, 30, tzinfo=dt.UTC)
    store(archive, [Article("A man was shot and killed in Grange Hill, Westmoreland.", published=published)])
    (incident,) = listed(archive)
    assert (incident.date, incident.date_stated) == (dt.date(2023, 12, 31), False)
    assert listed(archive, weekdays=(6,)) == []


def test_characters_that_a_database_cannot_hold_do_not_shift_the_highlight(archive):
    store(archive, [article("🚨\0 \ud83d A man was shot and killed in May Pen, Clarendon.", author="\0")])
    quote = listed(archive)[0].sources[0].evidence[0]
    assert quote.text[quote.start : quote.end] == "May Pen"


def test_an_overlong_text_is_refused_and_the_rest_go_in(archive):
    result = store(archive, [article("x" * (MAX_TEXT_LENGTH + 1), id="long"), article(CRASH)])
    assert result.added == 1
    assert "'long'" in result.refused[0] and "limit" in result.refused[0]


@pytest.mark.parametrize("url", [None, URL])
def test_an_impossible_year_costs_one_article(archive, url):
    result = store(archive, [article(MURDER, "1026-03-04", url=url), article(CRASH)])
    assert result.added == 1 and "1026" in result.refused[0]


def test_a_fault_in_the_parser_costs_one_article(sqlite_archive, monkeypatch):
    read = analysis.read
    monkeypatch.setattr(analysis, "read", lambda it, found: read(it, found) if it.text == CRASH else 1 / 0)
    result = store(sqlite_archive, [article(MURDER, url=URL), article(CRASH)])
    assert result.added == 1
    assert URL in result.refused[0] and "ZeroDivisionError" in result.refused[0]


def test_stored_explanations_are_the_parsers_own(archive):
    store(archive, [article(MURDER)])
    with archive.read() as connection:
        findings = reading.unpack(connection.execute(texts.select()).one().findings)
    result = parse(MURDER, published="2026-03-04")
    assert (findings.mentions, findings.incidents) == (result.mentions, result.incidents)


@pytest.mark.parametrize(
    ("record", "layout"),
    [
        (Heuristic, "code points reason"),
        (
            Place,
            "id name level parish parent within lat lon drawn_at precision aliases source coarse prominence",
        ),
        (
            Mention,
            "start end text accepted score heuristics place place_reason runners_up toss_up near abroad "
            "role role_heuristics",
        ),
        (
            Incident,
            "key type place place_text date killed injured evidence type_heuristics scene_heuristics "
            "confidence scene time_of_day hour road road_user old_case clues",
        ),
        (
            Report,
            "article number published type parish places precision date killed injured time_of_day hour "
            "road road_user old_case clues",
        ),
        (reading.Claim, "report place place_text sensitive confidence ruling"),
        (reading.Ruling, "tie fixed hidden reviewed"),
    ],
)
def test_stored_records_only_gain_optional_fields_at_the_end(record, layout):
    """Archives hold these by position. Any other change needs a migration."""
    stored = tuple(layout.split())
    assert record._fields[: len(stored)] == stored
    assert set(record._fields[len(stored) :]) <= record._field_defaults.keys()


def test_reprocess_reads_only_stale_articles_and_keeps_addresses(archive):
    store(archive, [article(MURDER), article(CRASH)])
    before = listed(archive)
    with archive.write() as connection:
        connection.execute(articles.update().where(articles.c.id == 2).values(version="earlier"))
    assert stale(archive) == [2]
    assert CliRunner().invoke(main, ["reprocess"]).output == "Reprocessed 1 article.\n"
    assert stale(archive) == []
    assert reprocess(archive, [1, 2, 99]) == Counts(updated=2)
    assert listed(archive) == before
    assert {each.sources[0].version for each in before} == {version()}


def test_worker_processes_store_what_one_process_does(sqlite_archive, tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_SMALL_JOB", 0)
    monkeypatch.setattr(ingest, "BATCH_ARTICLES", 20)
    batch = [each._replace(source="import") for each in sample_articles()]
    # The last of two versions wins, though the first is still being read when the second is looked up.
    twice = [article(MURDER, url=URL), *batch[:30], article(CRASH, url=URL)]
    with Archive.open(tmp_path / "alone.db") as alone:
        for target, processes in ((sqlite_archive, 2), (alone, 0)):
            store(target, [article(CRASH, url=URL)])
            store(target, [*batch[30:], *twice], workers=processes)
        assert list(incidents.stream(select(sqlite_archive))) == list(incidents.stream(select(alone)))


def test_import_reports_a_bad_row_and_a_bad_file_and_stores_the_rest(archive, tmp_path):
    folder = tmp_path / "news"
    folder.mkdir()
    (folder / "a.jsonl").write_text('{"text": "A shop was robbed in Negril."}\n{"text": \n')
    (folder / "b.txt").write_text("")
    (folder / "c.txt").write_text(CRASH)
    result = CliRunner().invoke(main, ["import", str(folder), "-"], input=MURDER)
    assert result.exit_code == 1
    assert result.stdout == f"Added 3 articles to {archive.location}. Left out 2.\n"
    assert "a.jsonl" in result.stderr and "b.txt" in result.stderr


def test_import_dates_only_the_articles_that_carry_no_date(sqlite_archive):
    def run(day):
        rows = '{"text": "A shop was robbed in Negril yesterday."}\n'
        rows += '{"text": "A man drowned in Lucea yesterday.", "published": "2026-01-02"}'
        return CliRunner().invoke(main, ["import", "--published", day, "-"], input=rows)

    assert "--published" in run("2162-03-04").stderr
    assert run("4 March 2026").stdout.startswith("Added 2 articles")
    assert [str(it.date) for it in incidents.stream(select(sqlite_archive))] == ["2026-03-03", "2026-01-01"]
    again = run("2026-03-04").stdout
    assert again == f"Added no new articles to {sqlite_archive.location}. It already had 2 articles.\n"


@pytest.mark.parametrize("url", [None, URL])
def test_importing_again_dates_an_undated_article_and_changes_no_stored_date(archive, url):
    def run(*options):
        row = json.dumps({"text": CRASH, "url": url})
        return CliRunner().invoke(main, ["import", *options, "-"], input=row).stdout

    run()
    (undated,) = listed(archive)
    assert run("--published", "2026-03-04").endswith("Updated 1 article.\n")
    for options in ((), ("--published", "2026-04-01")):
        assert run(*options).endswith("It already had 1 article.\n")
    assert [(each.id, each.date) for each in listed(archive)] == [(undated.id, dt.date(2026, 3, 3))]


@pytest.mark.parametrize("url", [None, URL])
@pytest.mark.parametrize(("field", "options"), [("2026-03-04", ()), (None, ("--published", "2026-03-04"))])
def test_redating_mends_a_wrong_date_and_makes_no_second_article(archive, url, field, options):
    def run(published, *options):
        row = json.dumps({"text": CRASH, "url": url, "published": published})
        return CliRunner().invoke(main, ["import", *options, "-"], input=row)

    run(None, "--published", "2025-03-04")
    assert "--redate" in run(None, "--published", "2026-03-04").stderr
    assert run(field, "--redate", *options).stdout.endswith("Updated 1 article.\n")
    assert run(field, *options).stdout.endswith("It already had 1 article.\n")
    assert [each.date for each in listed(archive)] == [dt.date(2026, 3, 3)]


def test_a_small_import_loads_no_migration_tool_and_starts_no_process(sqlite_archive):
    script = f"""
import multiprocessing, sys
from webapp.archive.database import Archive
from webapp.archive.ingest import store
from webapp.article import Article
show = lambda counts: print(multiprocessing.active_children())
store(Archive.open(), [Article({MURDER!r})], workers=2, on_batch=show)
print("alembic" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["[]", "False"]


def test_the_sample_is_recent_covers_the_island_and_stays_out_of_the_archive(sqlite_archive):
    with open_sample() as sample:
        assert sample.is_sample
        assert all(counts.by_parish(select(sample)).values())
        assert -1 <= (dt.date.today() - counts.overview(sample).last).days <= 8
        assert store(sample, [article(MURDER)]).refused
    assert len(store(sqlite_archive, sample_articles()).refused) == len(sample_articles())
    assert sqlite_archive.is_empty()


def test_the_samples_weekdays_stay_true():
    then, now = sample_articles(dt.date(2030, 5, 1)), sample_articles(dt.date(2031, 2, 2))
    assert [each.published.weekday() for each in then] == [each.published.weekday() for each in now]
