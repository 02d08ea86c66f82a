"""A headline given apart, as a scraped article's is, counts as the text's first line would."""

import json

import pytest

from geoparser import InputError, parse
from geoparser.evaluation.corpus import read_labelled
from geoparser.evaluation.report import evaluate
from geoparser.resources import DATA
from tests.support.incidents import the_incident

TITLE = "Barber shot dead in Linstead"
BODY = "A barber was shot dead outside his shop on Monday night. Residents of the community heard shots."


def facts(result):
    return [(it.type, it.place, it.date, it.killed, it.injured) for it in result.incidents]


def test_a_scene_that_only_the_title_names_is_found():
    incident = the_incident(BODY, title=TITLE)
    assert (incident.place.name, incident.place_text, incident.scene) == ("Linstead", None, None)
    assert BODY[slice(*incident.evidence[0])] == "A barber was shot dead outside his shop on Monday night."


def test_a_namesake_in_the_title_alone_is_not_guessed():
    assert the_incident(BODY, title="Barber shot dead in Friendship").place is None


def test_a_title_past_the_limit_is_refused():
    with pytest.raises(InputError, match="The title has 1,000,001 characters"):
        parse(BODY, title="a" * 1_000_001)


def test_a_title_s_namesake_does_not_overrule_the_parish_in_the_text():
    incident = the_incident("A man was shot dead in St Mary on Monday.", title="Man killed in Hopewell")
    assert incident.place.parish == "St Mary"


def test_a_title_s_capitals_do_not_hide_a_text_typed_in_lower_case():
    assert (
        the_incident("a man was shot dead in spanish town.", title="Man killed").place.name == "Spanish Town"
    )


@pytest.mark.parametrize("headline", ["Read more: Girl raped by neighbour", "Girl raped by neighbour - File"])
def test_a_headline_that_looks_like_a_link_or_a_caption_still_makes_it_sensitive(headline):
    text = "The victim was attacked on Monday at her home in Bog Walk, St Catherine. A man is in custody."
    assert parse(text, title=headline).sensitive
    assert parse(f"{headline}\n{text}").sensitive


def test_the_title_gives_the_parish_of_a_name_in_the_text():
    text = "A man was shot dead in Hopewell on Monday."
    assert the_incident(text, title="Another killing in Trelawny").place.parish == "Trelawny"


def test_articles_read_the_same_either_way_and_offsets_are_into_the_text():
    articles = read_labelled([DATA / "corpus" / "retold_train.jsonl"])[:100]
    differing = 0
    for article in articles:
        title, _, text = article["text"].partition("\n")
        apart = parse(text, title=title, published=article["published"])
        differing += facts(apart) != facts(parse(article["text"], published=article["published"]))
        assert all(text[it.start : it.end] == it.text for it in apart.mentions)
        for incident in apart.incidents:
            assert set(incident.evidence) <= set(apart.document.sentences)
            assert not incident.scene or text[slice(*incident.scene)] == incident.place_text
    assert differing <= 2  # a title's name follows the text's reading of it


def test_the_names_in_a_labelled_article_s_title_count_neither_way(tmp_path):
    text = "A barber was shot dead in Ewarton on Monday."
    row = {"title": TITLE, "text": text, "mentions": [{"start": 26, "end": 33, "text": "Ewarton"}]}
    (tmp_path / "one.jsonl").write_text(json.dumps(row))
    assert evaluate(read_labelled([tmp_path / "one.jsonl"]))["mentions"].value == 1
