"""One sentence that tells of several incidents."""

import pytest

from tests.support.incidents import incidents, summary


def test_separate_crashes_are_one_incident_each():
    found = incidents(
        "Three people were killed in separate crashes in Falmouth, Negril and May Pen on Sunday."
    )
    assert [(it.type, it.place.name, it.killed, str(it.date)) for it in found] == [
        ("crash", place, 1, "2024-03-03") for place in ("Falmouth", "Negril", "May Pen")
    ]
    assert len({it.key for it in found}) == 3


def test_a_total_that_cannot_be_shared_out_stays_unknown():
    found = incidents(
        "Five people were killed in separate crashes in Falmouth, Negril and May Pen on Sunday."
    )
    assert [it.killed for it in found] == [None] * 3


def test_parishes_can_be_listed():
    text = "Two motorcyclists died in separate crashes in Westmoreland and Hanover on Monday."
    assert summary(text) == [("crash", "Westmoreland"), ("crash", "Hanover")]


def test_a_verb_is_shared_across_a_gap():
    text = "A farmer was killed in Hayes and a vendor in Frankfield on Monday."
    assert summary(text) == [("murder", "Hayes"), ("murder", "Frankfield")]


@pytest.mark.parametrize(
    ("text", "killed"),
    [
        ("Three men were killed in shootings in Falmouth, Negril and May Pen on Monday.", [1, 1, 1]),
        ("Four people died on Monday, two each in separate crashes in Falmouth and Negril.", [2, 2]),
    ],
)
def test_a_list_is_shared_out_where_the_text_allows(text, killed):
    assert [it.killed for it in incidents(text)] == killed


def test_events_joined_by_commas_are_several():
    text = "A man was shot dead in Falmouth, a boy drowned in Negril, and a shop was robbed in May Pen."
    assert summary(text) == [("murder", "Falmouth"), ("drowning", "Negril"), ("robbery", "May Pen")]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            "Fire destroyed a house in Lucea on Monday and another in Sandy Bay on Tuesday.",
            [("fire", "Lucea"), ("fire", "Sandy Bay")],
        ),
        (
            "The police on Monday seized a rifle in Bull Savannah and 90 pounds of ganja in Alligator Pond.",
            [("gun_seizure", "Bull Savannah"), ("drug_seizure", "Alligator Pond")],
        ),
        (
            "A rifle was found in Norwood, a pistol in Flanker and a revolver in Granville on Tuesday.",
            [("gun_seizure", "Norwood"), ("gun_seizure", "Flanker"), ("gun_seizure", "Granville")],
        ),
    ],
)
def test_incidents_that_share_one_verb_are_each_found(text, found):
    assert summary(text) == found


def test_a_list_of_the_weekend_s_crashes_needs_no_day():
    found = summary("Three people died in separate crashes in Falmouth, Negril and May Pen over the weekend.")
    assert found == [("crash", "Falmouth"), ("crash", "Negril"), ("crash", "May Pen")]


def test_a_lead_that_announces_two_events_is_no_third():
    text = (
        "The police are probing a murder and a shooting in Waterhouse on Tuesday.\n"
        "About 12:30 p.m., Nicholas Dunn was shot dead in Waterhouse.\n"
        "Hours later, a woman was shot and injured in Drewsland."
    )
    assert summary(text) == [("murder", "Waterhouse"), ("shooting", "Drewsland")]
