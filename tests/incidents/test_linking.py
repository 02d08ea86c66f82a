import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from geoparser import parse
from geoparser.incidents.linking import Report, blocks, group, link, merged

KILLING = ("2024-03-05", "Omar Reid, 31, was shot dead in Linstead at about 9 p.m. on Monday.")
FOLLOW_UPS = {
    "another outlet": ("2024-03-05", "Gunmen killed a man in Linstead, St Catherine, last night."),
    "only the parish": ("2024-03-06", "Omar Reid, a barber, was murdered in St Catherine on Monday."),
    "an arrest": ("2024-04-20", "A man has been charged with the murder of Omar Reid in Linstead."),
    "a trial years on": ("2029-06-01", "A labourer was sentenced today for murdering Omar Reid in Linstead."),
}
OTHER_EVENTS = {
    "later that week": ("2024-03-08", "A man was shot dead in Linstead on Thursday."),
    "the next day": ("2024-03-06", "A man was shot dead in Linstead at about 9 p.m. on Tuesday."),
    "another victim that day": ("2024-03-05", "Kevin Shaw, 58, was shot dead in Linstead on Monday."),
    "another hour that day": ("2024-03-05", "A man was shot dead in Linstead at about 6 a.m. on Monday."),
    "undated": ("2024-03-09", "A farmer has been shot dead in Linstead."),
    "another parish": ("2024-03-05", "A man was shot dead in Lucea at about 9 p.m. on Monday."),
    "another type": ("2024-03-05", "A man died in a crash in Linstead at about 9 p.m. on Monday."),
    "a reprisal": (
        "2024-03-08",
        "Kevin Shaw, 58, a cousin of Omar Reid, was shot dead in Linstead on Thursday.",
    ),
}


def reports_of(*articles):
    return [
        Report.of(f"article {position}", dt.date.fromisoformat(published), incident, number)
        for position, (published, text) in enumerate(articles)
        for number, incident in enumerate(parse(text, published=published).incidents)
    ]


def sizes(*articles):
    return [len(members) for members in group(reports_of(*articles))]


@pytest.mark.parametrize("follow_up", FOLLOW_UPS.values(), ids=FOLLOW_UPS)
def test_a_follow_up_joins_its_event(follow_up):
    assert sizes(KILLING, follow_up) == [2]


@pytest.mark.parametrize("other", OTHER_EVENTS.values(), ids=OTHER_EVENTS)
def test_a_like_event_nearby_stays_apart(other):
    assert sizes(KILLING, other) == [1, 1]


def test_two_incidents_of_one_article_never_merge_but_each_joins_its_copy():
    text = (
        "Omar Reid, 31, was shot dead in Linstead at 9 a.m. on Monday.\n"
        "In a separate incident, Kevin Shaw, 58, was shot dead in Linstead at 10 a.m. on Monday."
    )
    groups = group(reports_of(("2024-03-05", text), ("2024-03-05", text)))
    assert [[report.number for report in members] for members in groups] == [[0, 0], [1, 1]]


def test_a_vague_report_does_not_bridge_two_events():
    second = ("2024-03-05", "A man was shot dead in Linstead at about 6 a.m. on Monday.")
    vague = ("2024-03-05", "A man was shot dead in Linstead on Monday.")
    assert sorted(sizes(KILLING, second, vague)) == [1, 2]


def test_a_much_reported_event_is_one_group():
    outlets = [(KILLING[0], f"{KILLING[1]} Detectives found {n} spent shells.") for n in range(40)]
    assert sizes(*outlets) == [40]


def test_like_crashes_on_one_day_in_two_communities_stay_two():
    crashes = [
        ("2024-03-05", f"Two people died in a crash in {it} on Monday.") for it in ("Porus", "Christiana")
    ]
    assert sizes(*crashes) == [1, 1]


def test_a_wounding_that_ends_in_death_is_one_murder():
    wounding = ("2024-03-05", "Omar Reid, 31, was shot and wounded in Linstead on Monday.")
    death = ("2024-03-12", "Omar Reid, who was shot in Linstead on March 4, has died.")
    (members,) = group(reports_of(wounding, death))
    event = merged(members)
    assert (event.type, event.date, event.killed, event.injured) == ("murder", dt.date(2024, 3, 4), 1, 0)


def test_an_event_takes_the_updated_toll_and_the_finest_scene():
    first = ("2024-03-04", "Two people died and five were injured in a crash in Portmore today.")
    update = ("2024-03-06", "Three are dead and four injured after Monday's crash in Gregory Park, Portmore.")
    (members,) = group(reports_of(first, update))
    event = merged(members)
    assert (event.killed, event.injured, event.scene.places[0]) == (3, 4, "Gregory Park")


def test_news_of_a_later_death_does_not_erase_the_injured():
    first = ("2024-03-04", "Two people were killed and 12 injured in a bus crash in Falmouth today.")
    update = ("2024-03-06", "Three people are now dead after Monday's bus crash in Falmouth.")
    event = merged(reports_of(first, update))
    assert (event.killed, event.injured) == (3, 11)


def test_an_undated_event_is_filed_under_its_first_report_unless_it_is_an_old_case():
    fresh, old = (merged(reports_of(it)) for it in (OTHER_EVENTS["undated"], FOLLOW_UPS["a trial years on"]))
    assert (fresh.date, fresh.date_stated, old.date) == (dt.date(2024, 3, 9), False, None)


@given(st.randoms())
def test_the_order_of_reports_makes_no_difference(random):
    reports = reports_of(KILLING, KILLING, *FOLLOW_UPS.values(), *OTHER_EVENTS.values())
    assert group(random.sample(reports, len(reports))) == group(reports)


def test_like_reports_years_apart_share_no_block_so_they_are_never_compared():
    now, later = reports_of(KILLING, ("2026-03-03", KILLING[1]))
    assert blocks(now).isdisjoint(blocks(later))


def test_within_a_run_one_event_has_one_key():
    articles = [KILLING, OTHER_EVENTS["another parish"], FOLLOW_UPS["an arrest"]]
    results = [parse(text, published=published) for published, text in articles]
    (first,), (other,), (arrest,) = link((it.document.published, it.incidents) for it in results)
    assert first.key == arrest.key != other.key


def test_a_report_keeps_no_name_in_clear():
    assert "reid" not in repr(reports_of(KILLING)).lower()


def test_a_massacre_is_one_event_though_outlets_name_different_districts():
    first = ("2024-03-05", "Five people were shot dead in Salt Spring, St James, on Monday.")
    second = ("2024-03-06", "Gunmen killed five people in Glendevon, St James, on Monday.")
    assert len(group(reports_of(first, second))) == 1


def test_other_victims_in_another_district_are_another_event_even_at_the_same_hour():
    first = ("2024-03-05", "Omar Reid was stabbed and injured in Gayle, St Mary, at 9 p.m. on Monday.")
    second = ("2024-03-05", "Kevin Shaw was stabbed and injured in Highgate, St Mary, at 9 p.m. on Monday.")
    assert len(group(reports_of(first, second))) == 2


@pytest.mark.parametrize(
    "later",
    [
        ("2024-04-20", "A man has been charged with the murder of Omari Reid, 31, in Linstead."),
        ("2024-04-20", "A man has been charged with the murder of Omar Anthony Reid, 31, in Linstead."),
    ],
)
def test_a_surname_and_an_age_join_two_spellings_of_a_name(later):
    assert sizes(KILLING, later) == [2]


def test_follow_ups_on_two_victims_of_one_event_both_join_it():
    first = "Andre Maragh, 30, Paul Sterling, 41, and Rico Nembhard, 26, were shot dead in Hayes on Monday."
    each = [f"{who}, was shot dead in Hayes on Monday." for who in ("Paul Sterling, 41", "Rico Nembhard, 26")]
    assert sizes(("2024-03-05", first), *[("2024-03-06", text) for text in each]) == [3]


def test_the_day_of_a_later_death_does_not_make_a_second_event():
    wounding = ("2024-03-05", "Glen Pusey, 40, was stabbed and wounded in Albert Town on Monday.")
    death = ("2024-03-20", "Glen Pusey, who was stabbed in Albert Town, died on Tuesday.")
    (members,) = group(reports_of(wounding, death))
    assert (merged(members).type, merged(members).date) == ("murder", dt.date(2024, 3, 4))


def test_reports_from_either_side_of_midnight_are_one_event():
    times = ("11:45 p.m. on Saturday", "12:05 a.m. on Sunday")
    assert sizes(*[("2024-03-04", f"A man was shot dead in August Town about {it}.") for it in times]) == [2]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            KILLING,
            ("2024-03-08", "A man was shot dead in Linstead on Thursday in reprisal for Omar Reid's death."),
        ),
        (
            ("2024-03-05", "A 19-year-old man was shot dead in Montego Bay on Monday."),
            ("2024-03-05", "A 72-year-old woman was stabbed to death in Montego Bay on Monday."),
        ),
        (
            ("2024-03-05", "A motorcyclist died in a crash in Montego Bay on Monday."),
            ("2024-03-05", "A pedestrian was killed by a truck in Montego Bay on Monday."),
        ),
        (
            ("2024-03-05", "A man accused of a murder in Lucea was remanded, said his lawyer, Keith Marr."),
            ("2024-06-05", "A woman accused of a murder in Lucea was remanded, said her lawyer, Keith Marr."),
        ),
    ],
)
def test_a_shared_name_or_day_does_not_join_events_that_plainly_differ(one, other):
    assert sizes(one, other) == [1, 1]


@pytest.mark.parametrize(
    ("published", "when", "groups"),
    [
        ("2024-03-07", "earlier this week", [2]),
        ("2024-03-14", "last week", [2]),
        ("2024-03-19", "two weeks ago", [2]),
        ("2024-03-07", "last week", [1, 1]),
        ("2024-03-07", "on the weekend", [1, 1]),
        ("2024-03-21", "last week", [1, 1]),
        ("2024-03-21", "last March", [1, 1]),
    ],
)
def test_a_vague_day_joins_a_follow_up_only_to_an_event_that_it_covers(published, when, groups):
    follow_up = f"A suspect is in custody after a man was shot dead in Gayle {when}."
    assert sizes(("2024-03-05", "A man was shot dead in Gayle on Monday."), (published, follow_up)) == groups


def test_a_vague_follow_up_does_not_join_two_killings_of_one_week():
    first = ("2024-03-05", "A man was shot dead in Gayle on Monday.")
    second = ("2024-03-08", "A man was shot dead in Gayle on Thursday.")
    follow_up = ("2024-03-14", "A man has been charged with last week's murder in Gayle.")
    assert sorted(sizes(first, second, follow_up)) == [1, 2]


def test_a_vague_day_and_a_town_are_not_enough():
    first = ("2024-03-05", "A man was shot dead in Spanish Town on Monday.")
    follow_up = ("2024-03-14", "A man has been charged with last week's murder in Spanish Town.")
    assert sizes(first, follow_up) == [1, 1]
