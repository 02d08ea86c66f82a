"""Which of the places in a report is where it happened."""

import pytest

from tests.support.incidents import summary, the_incident


def test_a_parish_alone_gives_no_pin():
    incident = the_incident("A farmer was killed in Manchester.")
    assert (incident.place.name, incident.precision, incident.place.drawn_at) == (
        "Manchester",
        "parish",
        None,
    )


def test_the_scene_is_not_the_victims_home():
    incident = the_incident("Two died in a crash at Llandovery, St Ann.\nBoth lived in Portmore.")
    assert (incident.type, incident.place_text, incident.killed) == ("crash", "Llandovery", 2)


@pytest.mark.parametrize(
    "scene",
    [
        "in Gregory Park, Portmore, St Catherine",
        "in Portmore yesterday. The attack happened in Gregory Park",
        "in a section of Portmore known as Gregory Park",
    ],
)
def test_of_nested_places_the_innermost_is_the_scene(scene):
    assert summary(f"A man was shot dead {scene} at about 9 p.m.") == [("murder", "Gregory Park")]


def test_here_means_the_dateline():
    text = "Shop robbed\nLUCEA, Hanover — Gunmen robbed a wholesale here on Monday and escaped with cash."
    assert summary(text) == [("robbery", "Lucea")]


def test_a_dateline_is_not_otherwise_the_scene():
    text = "Farmer slain\nLUCEA, Hanover — A farmer was shot dead in the parish on Monday, the police say."
    assert summary(text) == [("murder", "Hanover")]


def test_a_home_is_the_scene_only_if_it_happened_at_home():
    victim = "Omar Reid, 31, of Linstead, St Catherine, was shot dead"
    assert summary(f"{victim} at his home on Monday.") == [("murder", "Linstead")]
    assert summary(f"{victim} on Monday.") == [("murder", "St Catherine")]


@pytest.mark.parametrize(
    ("text", "parish"),
    [
        ("A man was shot dead on Hart Street on Monday, the St James Police Division said.", "St James"),
        ("A man was shot dead on Hart Street on Monday. The May Pen police are investigating.", "Clarendon"),
        ("A man was shot dead on Red Hills Road on Monday.", "St Andrew"),
    ],
)
def test_a_street_alone_gives_only_the_parish_that_the_article_points_to(text, parish):
    incident = the_incident(text)
    assert (incident.place.name, incident.precision) == (parish, "parish")


def test_an_incident_with_no_place_is_given_none():
    incident = the_incident("A 30-year-old man was shot dead yesterday, the police say.")
    assert (incident.place, incident.precision) == (None, "none")


def test_a_section_of_the_community_is_the_scene_and_lies_inside_it():
    place = the_incident(
        "Gunmen struck in Bounty Hall, Trelawny, on Monday. "
        "A man was shot dead at 2 a.m. in a section of the community called Zorbel."
    ).place
    assert (place.name, place.within, place.parish) == ("Zorbel", ("Bounty Hall",), "Trelawny")


def test_a_lone_address_is_not_said_to_lack_company_in_its_parish():
    incident = the_incident("Two men were shot dead in Tawes Pen, Spanish Town.")
    reasons = {line.code: line.reason for line in incident.scene_heuristics}
    assert reasons["PARISH"] == "The article's places point to no other parish"


@pytest.mark.parametrize(
    ("spot", "parish"), [("Hellshire Beach", "St Catherine"), ("Sam Sharpe Square", "St James")]
)
def test_a_well_known_spot_gives_its_parish_and_no_pin(spot, parish):
    incident = the_incident(f"A vendor was shot dead at {spot} on Monday.")
    assert (incident.place.name, incident.precision) == (parish, "parish")


@pytest.mark.parametrize(
    "pointer", ["the resort town", "this town", "this north-coast town", "this busy fishing village"]
)
def test_words_that_point_back_make_the_dateline_the_scene(pointer):
    text = f"OCHO RIOS, St Ann — A man was shot dead in {pointer} on Tuesday."
    assert summary(text) == [("murder", "Ocho Rios")]


def test_a_man_killed_at_his_gate_is_put_at_the_address_given_earlier():
    text = (
        "Two killed in Trelawny\nTwo men were murdered in separate attacks on Monday.\n"
        "They are Ian Duncan, 39, of Spicy Hill, and Omar Reid, 22, of Wakefield.\n"
        "About 5 a.m., Duncan was shot dead at his gate.\n"
        "In the other incident, about 7 p.m., Reid was stabbed at a bar in Falmouth."
    )
    assert summary(text) == [("murder", "Spicy Hill"), ("murder", "Falmouth")]


def test_a_place_that_describes_the_subject_is_not_the_scene():
    text = "A man wanted for murder in Norwood was shot dead by police in Mandeville on Monday."
    assert summary(text) == [("police_shooting", "Mandeville")]


@pytest.mark.parametrize(
    ("text", "scene"),
    [
        ("Police are probing the murder of Omar Reid, 37, of Wakefield, in Falmouth on Monday.", "Falmouth"),
        (
            "A Clarendon man was shot dead on Monday. The body was taken to the morgue in May Pen.",
            "Clarendon",
        ),
        ("A man who was shot dead in Ewarton on February 3 was buried in Linstead on Sunday.", "Ewarton"),
    ],
)
def test_an_address_a_morgue_and_a_grave_are_not_the_scene(text, scene):
    assert summary(text) == [("murder", scene)]


def test_the_police_tell_the_parish_better_than_the_hospital():
    text = (
        "A man was shot on Main Street on Monday. He was taken to hospital in St James. "
        "The Trelawny police are investigating."
    )
    assert summary(text) == [("shooting", "Trelawny")]


@pytest.mark.parametrize("recase", [str.upper, str.lower, str.title])
def test_a_well_known_road_is_known_in_any_case(recase):
    incident = the_incident(recase("Three men were gunned down on Spanish Town Road on Saturday."))
    assert (incident.place.name, incident.road) == ("St Andrew", "Spanish Town Road")


def test_an_unlisted_district_of_a_town_with_a_foreign_namesake_is_found():
    text = "A house was destroyed by fire in the Tank Hill area of Hopewell on Sunday."
    assert summary(text) == [("fire", "Tank Hill")]


def test_the_district_given_with_the_hour_beats_the_town_of_the_lead():
    text = (
        "Two shot dead in Christiana\nTwo people were shot dead in Christiana, Manchester, on Saturday. "
        "Police called to a bar along the Big Woods main road at about 11:15 p.m. found them on the floor."
    )
    assert summary(text) == [("murder", "Big Woods")]


def test_an_earlier_crime_in_a_victim_s_description_is_not_the_scene():
    text = "A man wanted for a murder in Yallahs last December was shot dead by police in Bull Bay on Monday."
    assert ("police_shooting", "Bull Bay") in summary(text)


def test_a_funeral_s_town_is_not_the_scene():
    text = "Mourners packed a church in Mandeville for the funeral of Andrea Sealy, who was shot dead in May."
    assert ("murder", "Mandeville") not in summary(text)
