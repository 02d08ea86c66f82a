"""A reason is true of the text, and quotes it as it stands."""

import re

import pytest

from geoparser import parse
from geoparser.evaluation.corpus import read_labelled
from geoparser.resources import DATA
from tests.support.incidents import WEDNESDAY, the_incident


def reasons(lines):
    return {line.code: line.reason for line in lines}


def test_every_quotation_is_in_the_article():
    checked = 0
    for article in read_labelled([DATA / "corpus" / "retold_train.jsonl"])[:80]:
        result = parse(article["text"], published=article["published"])
        text = " ".join(article["text"].split())
        lines = [line for it in result.places for line in (*it.heuristics, *it.role_heuristics)]
        lines += [line for it in result.incidents for line in (*it.type_heuristics, *it.scene_heuristics)]
        for line in lines:
            quoted = re.search("‘(.+)’", line.reason)
            if quoted and line.code in ("BEFORE", "AFTER", "WORDS") and "then" not in line.reason:
                assert quoted[1] in text, line.reason
                checked += 1
    assert checked > 1000


def test_the_names_of_one_address_share_the_words_around_it():
    for mention in parse("A man was shot dead in Hopewell, Hanover on Monday.").places:
        given = reasons(mention.role_heuristics)
        assert given["BEFORE"] == "The address follows ‘shot dead in’"
        assert given["AFTER"] == "The address is followed by ‘on Monday’"


def test_a_quotation_stops_at_the_full_stop():
    first, second = parse(
        "A man was killed in Linstead yesterday. The Ewarton police are on the case."
    ).places
    assert reasons(first.heuristics)["AFTER"] == "Followed by ‘yesterday’"
    assert reasons(second.heuristics)["BEFORE"] == "Follows ‘The’"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The police seized an AK-47 in Linstead on Monday.", "AK-47"),
        ("A man has been charged with last month's killing of a barber in Linstead.", "killing"),
    ],
)
def test_a_telling_word_is_quoted_as_written(text, words):
    assert reasons(the_incident(text).type_heuristics)["WORDS"].startswith(f"The report says ‘{words}’")


def test_a_death_that_is_counted_is_not_denied():
    incident = the_incident("Residents of Steer Town protested the police killing of a mechanic there.")
    assert incident.killed == 1
    assert "No death is reported" not in reasons(incident.type_heuristics).values()


def test_an_unplaced_incident_says_why():
    (incident,) = parse("The police say that a man was shot dead last night.", published=WEDNESDAY).incidents
    assert incident.place is None
    assert "which parish" in incident.scene_heuristics[0].reason
