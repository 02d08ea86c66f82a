"""Every example in Wright and Mansingh (2014), under Table 3's weights and NLTK's real tagger."""

import pytest

from geoparser import MissingDataError, Place, load_profile, nltk_data, parse
from geoparser.gazetteer import embedded

# Two communities of the paper's examples that its gazetteer had and ours lacks.
GAZETTEER = embedded().with_places(
    [
        Place("university", "University", "community", "St Andrew", "st-andrew"),
        Place("industry", "Industry", "community", "Portland", "portland"),
    ]
)


@pytest.fixture(autouse=True)
def tagger():
    try:
        nltk_data.require(*nltk_data.TAGGER)
    except MissingDataError as error:
        pytest.skip(str(error))


def candidates(text):
    return {it.text: it for it in parse(text, profile="paper", gazetteer=GAZETTEER).mentions}


def points(mention):
    return {line.code: line.points for line in mention.heuristics}


def accepted(text):
    return [it.text for it in parse(text, profile="paper", gazetteer=GAZETTEER).places]


def test_the_weights_are_table_three():
    profile = load_profile("paper")
    assert profile.pass_mark == 35
    assert profile.weights == {
        "IPW": 20,
        "ICW": 10,
        "PP": 15,
        "CW": -10,
        "NLC": 5,
        "NNP": 20,
        "WOS": 10,
        "NNE": 10,
        "MO": 0,
        "PBCW": 0,
        "FBCW": 0,
    }


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The Kingston Police Division", "Kingston"),
        ("The shooting could be heard for miles outside the May Pen Cemetery", "May Pen"),
        ("The Kingston Parish Council need the support of the police", "Kingston"),
        ("The University of Technology is now accepting submissions", "University"),
    ],
)
def test_part_of_a_longer_name_is_rejected(text, name):
    mention = candidates(text)[name]
    assert points(mention)["NNP"] == 0
    assert accepted(text) == []


def test_a_lower_case_neighbour_leaves_the_reference_valid():
    assert accepted("The Kingston police are on the attack!") == ["Kingston"]


def test_neighbouring_references_are_both_valid():
    assert accepted("The police have been turning up the heat in Kingston and St. Andrew.") == [
        "Kingston",
        "St. Andrew",
    ]


def test_a_possessive_does_not_cut_a_name_short():
    (mention,) = parse("many events are now happening in St. Ann's Bay", profile="paper").places
    assert (mention.text, mention.place.kind) == ("St. Ann's Bay", "community")


def test_a_common_word_loses_ten():
    assert points(candidates("Residents of Industry met on Monday.")["Industry"])["CW"] == -10


def test_the_search_is_blind_to_case_but_the_tests_are_not():
    mention = candidates("The gunman ran down an alley.")["alley"]
    assert (mention.accepted, points(mention)["NLC"]) == (False, 0)


def test_a_parish_needs_only_nnp_and_a_community_nnp_and_nlc():
    bare = load_profile("paper").adjusted({"NNE": 0, "WOS": 0})
    assert [it.score for it in parse("He went to Porus.", profile=bare).places] == [35]
    assert [it.score for it in parse("He went to Hanover.", profile=bare.adjusted({"NLC": 0})).places] == [40]


def test_parish_present_and_the_far_place():
    found = candidates("They drove from May Pen to Hayes, in Clarendon, and then to Negril.")
    assert (points(found["May Pen"])["PP"], points(found["Negril"])["PP"]) == (15, 0)
    assert (points(found["May Pen"])["WOS"], points(found["Negril"])["WOS"]) == (10, 0)


def test_the_real_tagger_gives_nne():
    assert points(candidates("A shop was robbed in Mandeville on Monday.")["Mandeville"])["NNE"] == 10


def test_unweighted_tests_are_computed_and_shown():
    text = "A shop in Porus was robbed, and the Porus police came."
    assert [points(candidates(text)["Porus"])[code] for code in ("MO", "PBCW", "FBCW")] == [0, 0, 0]
    weighted = load_profile("paper").adjusted({"MO": 1, "PBCW": 2, "FBCW": 3})
    last = parse(text, profile=weighted).mentions[-1]
    assert [points(last)[code] for code in ("MO", "PBCW", "FBCW")] == [1, 2, 3]
