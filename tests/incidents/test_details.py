import datetime as dt

import pytest

from tests.support.incidents import incidents, the_incident


@pytest.mark.parametrize(
    ("phrase", "day"),
    [
        ("yesterday", "2024-03-05"),
        ("last night", "2024-03-05"),
        ("this morning", "2024-03-06"),
        ("on Wednesday", "2024-03-06"),
        ("on Saturday", "2024-03-02"),
        ("last Tuesday night", "2024-03-05"),
        ("last Wednesday", "2024-02-28"),
        ("on Monday of last week", "2024-02-26"),
        ("on March 3", "2024-03-03"),
        ("on Friday, February 16", "2024-02-16"),
        ("on the 29th of February", "2024-02-29"),
        ("on Dec. 30", "2023-12-30"),
        ("on May 7, 2007", "2007-05-07"),
        ("on 7 May 2007", "2007-05-07"),
        ("on January 9 last year", "2023-01-09"),
        ("on Christmas Day", "2023-12-25"),
        ("on Ash Wednesday", "2024-02-14"),
        ("three days ago", "2024-03-03"),
        ("last month", None),
        ("over the weekend", None),
        ("in 2019", None),
        ("on February 30", None),
        ("recently", None),
    ],
)
def test_a_date_is_read_against_the_day_of_publication(phrase, day):
    incident = the_incident(f"A man was shot dead in Linstead {phrase}.")
    assert incident.date == (day and dt.date.fromisoformat(day))


def test_the_day_is_jamaicas_not_that_of_the_time_stamp():
    incident = the_incident("A man was shot in Grange Hill this evening.", "2024-01-01T03:30:00Z")
    assert (incident.date, incident.time_of_day) == (dt.date(2023, 12, 31), "evening")


def test_without_a_day_of_publication_only_a_full_date_is_known():
    assert the_incident("A man was shot dead in Linstead yesterday.", None).date is None
    assert the_incident("A man was shot dead in Linstead on May 7, 2007.", None).date == dt.date(2007, 5, 7)


@pytest.mark.parametrize(
    "text",
    [
        "A man was charged yesterday with the February 11 murder of a vendor in Linstead.",
        "The police said on Tuesday that a vendor was shot dead in Linstead on February 11.",
        "A vendor shot in Linstead on February 11 died on Tuesday. The accused is due in court on March 12.",
    ],
)
def test_a_follow_up_keeps_the_events_own_date(text):
    assert the_incident(text).date == dt.date(2024, 2, 11)


def test_an_undated_trial_is_an_old_case_but_an_undated_brief_is_not():
    trial = the_incident("A labourer was sentenced yesterday for the murder of a vendor in Linstead in 2016.")
    brief = the_incident("A vendor has been shot dead in Linstead.")
    assert [(it.date, it.old_case) for it in (trial, brief)] == [(None, True), (None, False)]


@pytest.mark.parametrize(
    ("phrase", "part", "hour"),
    [
        ("at about 9:30 p.m. on Monday", "night", 21),
        ("about 2am on Monday", "night", 2),
        ("at 12.15 pm on Monday", "afternoon", 12),
        ("at 7 o'clock this morning", "morning", 7),
        ("on Monday afternoon", "afternoon", None),
        ("on Monday", None, None),
    ],
)
def test_time_of_day(phrase, part, hour):
    incident = the_incident(f"A man was shot dead in Linstead {phrase}.")
    assert (incident.time_of_day, incident.hour) == (part, hour)


@pytest.mark.parametrize(
    ("road", "spellings"),
    [
        ("Mandela Highway", ["on Mandela Highway", "along the Nelson Mandela Highway", "on the Mandela Hwy"]),
        ("North Coast Highway", ["on the Northern Coastal Highway", "on the north coast highway"]),
        ("Washington Boulevard", ["on Washington Blvd", "along Washington Boulevard"]),
        ("Salt Marsh Main Road", ["on the Salt Marsh main road", "along the Salt Marsh Main Road"]),
        ("Mount Rosser Main Road", ["on the Mt. Rosser main road", "on the Mount Rosser roadway"]),
        ("St John's Road", ["on St. John’s Road", "at 12 St Johns Rd"]),
    ],
)
def test_a_road_has_one_name_for_its_spellings(road, spellings):
    report = "A man died in a crash {} on Monday, the police say."
    assert {the_incident(report.format(it)).road for it in spellings} == {road}


def test_a_street_address_is_not_the_road_of_the_event():
    assert the_incident("Omar Reid, who lived on King Street, died in a crash in Linstead.").road is None


@pytest.mark.parametrize(
    ("text", "user"),
    [
        ("A pedestrian was killed by a motorcyclist in a crash in Linstead.", "pedestrian"),
        ("A woman was hit by a car as she tried to cross the road in Linstead. She died.", "pedestrian"),
        ("A man died when he lost control of his motorcycle in Linstead.", "motorcyclist"),
        ("A pedal cyclist was killed in a collision with a truck in Linstead.", "cyclist"),
        ("A passenger died when a taxi overturned in Linstead.", "passenger"),
        ("A driver was killed when his car crashed in Linstead.", "driver"),
        ("Two cars collided in Linstead on Monday.", None),
    ],
)
def test_road_user(text, user):
    assert the_incident(text).road_user == user


def test_a_road_is_named_after_crossing():
    incident = the_incident("A woman was killed by a car while crossing Hope Road on Monday.")
    assert (incident.type, incident.road, incident.road_user) == ("crash", "Hope Road", "pedestrian")


@pytest.mark.parametrize(
    "text",
    [
        "A man who was shot in Buff Bay, Portland, last month left hospital yesterday.",
        "A family who lost their home to fire in Buff Bay last month received a new house yesterday.",
        "A man was shot dead in Ewarton, the police said on Tuesday.",
    ],
)
def test_the_day_of_a_statement_or_a_sequel_is_not_the_events(text):
    assert the_incident(text).date is None


def test_also_yesterday_is_a_date_and_before_noon_is_morning():
    incident = the_incident("A house was destroyed by fire in Bamboo, also yesterday, shortly before noon.")
    assert (incident.date.day, incident.time_of_day) == (5, "morning")


@pytest.mark.parametrize(
    "text",
    [
        "A man accused of a 2019 murder in Linstead walked free on Tuesday.",
        "A man accused of a 2019 murder in Linstead was given 20 years on Tuesday.",
        "A man who was murdered in Linstead was buried on Sunday.",
    ],
)
def test_the_day_of_a_verdict_or_a_burial_is_not_the_crimes(text):
    assert the_incident(text).date is None


def test_the_time_of_another_day_is_not_the_events():
    text = "Two men drowned in Castleton on Sunday. Their bodies were recovered on Monday morning."
    assert the_incident(text).time_of_day is None


@pytest.mark.parametrize(
    ("text", "user"),
    [
        ("A cyclist was knocked down by a truck and killed in Linstead on Monday.", "cyclist"),
        (
            "The driver was injured and a passenger died when a car crashed in Linstead on Monday.",
            "passenger",
        ),
        ("A driver escaped injury but his passengers were hurt in a crash in Linstead.", "passenger"),
        ("Ann Reid died in a crash in Linstead on Monday. She was a passenger in a taxi.", "passenger"),
    ],
)
def test_the_road_user_is_the_one_who_died(text, user):
    assert the_incident(text).road_user == user


def test_days_are_counted_from_the_day_last_given():
    text = (
        "Two killed in separate attacks\nA vendor was shot dead in Linstead on Friday.\n"
        "In a separate incident three days later, a farmer was stabbed to death in Ewarton."
    )
    assert [str(it.date) for it in incidents(text)] == ["2024-03-01", "2024-03-04"]


@pytest.mark.parametrize(
    ("text", "user"),
    [
        ("A man was struck and killed by a car in Lacovia on Tuesday.", "pedestrian"),
        ("A woman was struck and killed by a motorcycle in May Pen on Tuesday.", "pedestrian"),
        ("A man died when his motorcycle was hit by a truck in May Pen on Tuesday.", "motorcyclist"),
        (
            "A constable died after he lost control of his car and hit a wall in Claremont on Sunday.",
            "driver",
        ),
        ("Six were injured when the taxi they were travelling in ran off the road in Yallahs.", "passenger"),
    ],
)
def test_a_road_user_is_known_from_what_happened(text, user):
    assert the_incident(text).road_user == user


def test_the_hour_that_a_court_heard_is_the_events():
    text = (
        "A man was sentenced yesterday for murder.\nThe court heard that about 10 p.m. on June 14, 2019, "
        "he chartered a taxi. On reaching Bog Walk, he shot the driver dead."
    )
    assert (the_incident(text).hour, the_incident(text).time_of_day) == (22, "night")


def test_an_earlier_find_does_not_take_over_a_seizure_s_day():
    text = (
        "A gun was seized in Linstead on Monday. It is the second this year. "
        "On January 18, a pistol was seized."
    )
    assert incidents(text)[0].date == dt.date(2024, 3, 4)
