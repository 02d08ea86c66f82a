"""The road of an event, and the road user whom it harmed."""

import pytest

from tests.support.incidents import the_incident


@pytest.mark.parametrize(
    "sequel",
    [
        "A suspect was arrested on Molynes Road.",
        "The suspect was held at a house on Red Hills Road.",
        "Residents later blocked a section of Molynes Road.",
    ],
)
def test_the_road_of_an_arrest_or_a_protest_is_not_the_events(sequel):
    assert the_incident(f"A man was shot dead in Linstead on Monday. {sequel}").road is None


def test_a_gun_is_seized_on_the_road_where_its_owner_is_held():
    text = "A man was arrested on Molynes Road on Monday after the police found a pistol in his car."
    assert the_incident(text).road == "Molynes Road"


@pytest.mark.parametrize(
    ("road", "place"),
    [
        ("High Street", "Black River"),
        ("Prince of Wales Street", "Allman Town"),
        ("March Pen Road", "Spanish Town"),
        ("Mountain View Avenue", "Mountain View"),
    ],
)
def test_a_street_keeps_its_name(road, place):
    assert the_incident(f"A man was shot dead on {road} in {place} on Monday.").road == road


@pytest.mark.parametrize(
    ("text", "user"),
    [
        ("A woman died. She was a passenger in a taxi that collided with a motorcycle.", "passenger"),
        ("A man died when his car swerved to avoid a pedestrian and hit a wall.", "driver"),
        ("A man died after his car overturned.", "driver"),
        ("Five people were injured. The driver and his four passengers were pulled out.", "passenger"),
        ("A man was killed. He had stepped into the path of a van.", "pedestrian"),
        ("A child died. Her father was driving.", None),
    ],
)
def test_the_road_user_is_a_casualty(text, user):
    assert the_incident(f"The police are probing a crash in Ewarton on Monday. {text}").road_user == user
