"""Which of several places of one name is meant."""

from dataclasses import replace

import pytest

from geoparser import load_profile, parse
from geoparser.mentions.news.namesakes import NAMESAKE


def community(text, **options):
    return next(it for it in parse(text, **options).places if it.place.kind == "community")


@pytest.mark.parametrize(
    ("text", "parish"),
    [
        ("In Trelawny, a man was shot in Granville. In St James, a shop was robbed in Flanker.", "Trelawny"),
        ("MANCHESTER\nA man was shot in Richmond.\n\nST MARY\nA shop was robbed in Highgate.", "Manchester"),
        ("A man was shot dead in the St Mary community of Hopewell on Monday.", "St Mary"),
        ("The St Ann police are probing a murder in Retreat in the parish on Monday.", "St Ann"),
        ("Farmer killed in St Mary\nA farmer was shot dead at his home in Belmont on Tuesday.", "St Mary"),
        ("A man was shot dead in Albion on Monday. The Mandeville police are investigating.", "Manchester"),
        ("A man was shot dead in Granville on Monday. He was taken to the Falmouth Hospital.", "Trelawny"),
        ("A man was shot in Albion on Monday. He was taken to the Cornwall Regional Hospital.", "St James"),
        ("A man was shot dead in Rose Hall, Linstead, on Monday.", "St Catherine"),
        ("A man was shot dead in Hopewell, near Highgate, on Monday.", "St Mary"),
        ("Curfews were imposed in August Town, Clarendon and Westmoreland.", "St Andrew"),
        ("The police raided homes in Maverley, Flanker, Gregory Park, St Catherine.", "St Andrew"),
        ("It was tried in Flanker, in Tredegar Park and in Canaan Heights.", "St James"),
    ],
)
def test_the_text_s_evidence_outweighs_fame(text, parish):
    assert community(text).place.parish == parish


def test_the_reason_names_the_evidence():
    found = community("A man was shot dead in Granville on Monday. He was taken to the Falmouth Hospital.")
    assert found.place_reason == "The article points to Trelawny by naming Falmouth Hospital"
    assert [it.parish for it in found.runners_up] == ["St James"]


def test_a_home_in_one_parish_and_police_in_another_leave_no_false_certainty():
    found = community("A St Andrew man was shot dead in Whitehall. The St Thomas police are investigating.")
    assert found.place.parish == "St Thomas" or found.toss_up


def test_a_table_with_its_parishes_first_keeps_every_row():
    rows = [
        ("St Mary", "Richmond"),
        ("St Thomas", "Albion"),
        ("Hanover", "Hopewell"),
        ("Trelawny", "Granville"),
    ]
    result = parse("Parish\tCommunity\n" + "\n".join(map("\t".join, rows)))
    assert [(it.place.parish, it.text) for it in result.places if it.place.kind == "community"] == rows


def test_a_section_of_a_named_town_is_drawn_there():
    section = parse("A man was shot dead in a section of Spanish Town known as Zorbel on Monday.").places[-1]
    assert (section.text, section.place.drawn_at) == ("Zorbel", "spanish-town-st-catherine")


@pytest.mark.parametrize(("zone", "parish"), [("10", "St Andrew"), ("20", "St Andrew"), ("2", "Kingston")])
def test_a_postal_zone_gives_its_own_parish(zone, parish):
    assert parse(f"A man was shot dead in Kingston {zone} on Monday.").places[0].place.name == parish


def test_a_fitted_profile_without_the_table_still_tells_namesakes_apart():
    usual = load_profile("news")
    profile = replace(usual, cues={code: its for code, its in usual.cues.items() if code != NAMESAKE})
    text = "A man was shot dead in Albion on Monday. The Mandeville police are investigating."
    assert community(text, profile=profile).place.parish == "Manchester"
