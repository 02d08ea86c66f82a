import pytest

from geoparser import parse


def roles(text):
    return [(mention.text, mention.role) for mention in parse(text, published="2024-03-06").places]


def test_one_report_names_a_dateline_a_home_a_scene_and_two_agencies():
    text = (
        "Farmer shot dead\n"
        "MANDEVILLE, Manchester — Errol Grant, 44, of Christiana, was shot dead in Porus on Monday.\n"
        "He was pronounced dead at the hospital in May Pen. The Williamsfield police are investigating."
    )
    assert roles(text) == [
        ("MANDEVILLE", "dateline"),
        ("Manchester", "dateline"),
        ("Christiana", "home"),
        ("Porus", "scene"),
        ("May Pen", "agency"),
        ("Williamsfield", "agency"),
    ]


def test_the_ends_of_a_journey_are_not_the_scene():
    text = (
        "A car travelling from Falmouth towards Ocho Rios crashed in Duncans yesterday, killing the driver."
    )
    assert roles(text) == [("Falmouth", "other"), ("Ocho Rios", "other"), ("Duncans", "scene")]


def test_a_second_paragraph_gives_a_home_not_another_scene():
    text = "Two died in a crash at Llandovery, St Ann.\nBoth lived in Portmore."
    assert roles(text) == [("Llandovery", "scene"), ("St Ann", "scene"), ("Portmore", "home")]


@pytest.mark.parametrize(
    "address",
    ["of Linstead", "of Hibiscus Avenue, Linstead", "of a Linstead address", "who lived in Linstead"],
)
def test_an_address_is_a_home_however_it_is_put(address):
    text = f"Omar Reid, 31, {address}, was stabbed to death in Ewarton on Sunday."
    assert roles(text)[-2:] == [("Linstead", "home"), ("Ewarton", "scene")]


def test_where_a_suspect_is_caught_is_not_the_scene():
    text = "A man wanted for a murder in Lucea last week was arrested in Port Antonio yesterday."
    assert roles(text) == [("Lucea", "scene"), ("Port Antonio", "other")]


def test_nothing_is_a_scene_in_an_article_without_an_incident():
    assert roles("A new library was opened in May Pen yesterday.") == [("May Pen", "other")]


def test_a_role_is_explained_by_the_words_around_it_without_anyones_name():
    home, scene = parse("Omar Reid of Linstead was shot dead in Ewarton yesterday.").places
    assert scene.role_heuristics[0].reason == "It follows ‘shot dead in’"
    assert "reid" not in repr(home.role_heuristics).lower()
