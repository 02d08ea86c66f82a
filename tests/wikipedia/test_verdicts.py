"""Reading wikitext, and the default method. The wikitext here is imitation."""

import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from geoparser.gazetteer.wikipedia import Page, fitting, judge, read_page
from geoparser.gazetteer.wikipedia.experiments import score
from geoparser.gazetteer.wikipedia.splits import read_split, split_files
from geoparser.gazetteer.wikipedia.verdict import default_model
from tests.support.wikipedia import COMMUNITIES


def test_the_lead_loses_captions_footnotes_and_templates():
    page = read_page("Quashie Ridge, Jamaica", COMMUNITIES["Quashie Ridge, Jamaica"])
    assert page.first_sentence == "Quashie Ridge is a farming village in Trelawny, Jamaica."
    assert page.names == ("Quashie Ridge", "Quashie's Rest")
    assert page.categories == ("Populated places in Trelawny Parish",)
    assert "infobox settlement" in page.templates


@pytest.mark.parametrize(
    ("wikitext", "point"),
    [
        ("{{coord|18.5|-77.25|display=title}}", (18.5, -77.25)),
        ("{{Coord | 18.5 | N | 77.25 | W | type:city | display = it }}", (18.5, -77.25)),
        ("{{coord|18|30||N|77|15||W|display=title|notes=<ref>{{cite web|url=x}}</ref>}}", (18.5, -77.25)),
        ("{{coord|0|30|36|S|0|15|0|E|display=t}}", (-0.51, 0.25)),
        ("{{coord|18.5|−77.25|display=title}}", (18.5, -77.25)),
        ("{{Infobox settlement|latitude=18.5|longitude=-77.25}}", (18.5, -77.25)),
        ("{{Infobox settlement|coordinates={{coord|18.5|-77.25}}}}", (18.5, -77.25)),
        ("{{coord|1|2}}\n==Site==\n{{coord|18.5|-77.25|display=title}}\n==Notes==", (18.5, -77.25)),
        ("It lies near a peak at {{coord|18.5|-77.25}}.", None),
        ("<!-- {{coord|18.5|-77.25|display=title}} -->", None),
        ("{{coord|18.5|-77.25|globe:moon|display=title}}", None),
        ("{{coord|18|75|N|77|15|W|display=title}}", None),
        ("{{coord|nan|inf|display=title}}", None),
        ("{{coord|98.5|-77.25|display=title}}", None),
    ],
)
def test_only_the_subjects_own_point_on_earth_is_read(wikitext, point):
    found = read_page("Zed", wikitext).point
    assert (found and found[:2]) == (point and pytest.approx(point))


def test_underscores_and_odd_spaces_in_titles_are_plain_spaces():
    page = read_page("List\xa0of_zeds", "{{Infobox_ settlement}}[[category: Living\xa0people_|Zed]]")
    assert (page.title, *page.templates, *page.categories) == (
        "List of zeds",
        "infobox settlement",
        "Living people",
    )


def test_wikitext_with_a_mass_of_unclosed_markup_is_not_parsed():
    assert read_page("Zed", "Zed is a town. " + "{{a|" * 10_000).text == ""


MARKUP = [
    "{{",
    "}}",
    "[[",
    "]]",
    "|",
    "=",
    "'''",
    "\n",
    "==",
    "<ref>",
    "</ref>",
    "coord",
    "Infobox ",
    "18",
    "N",
]


@given(
    st.lists(
        st.sampled_from([*MARKUP, "display=title", " is a ", "town", ". ", "&#xD800;", "("]), max_size=30
    )
)
def test_any_wikitext_gets_a_verdict_with_reasons(pieces):
    verdict = judge(read_page("Zed", "".join(pieces)))
    assert verdict.heuristics and all(line.reason.encode() for line in verdict.heuristics)
    assert verdict.is_place or not verdict.is_community


@pytest.mark.parametrize(
    ("definition", "kind"),
    [
        ("is a settlement in Jamaica", "community"),
        ("is the capital of St. Elizabeth Parish, in southwestern Jamaica", "community"),
        ("is a small, quiet seaside town on the north coast", "community"),
        ("is a former sugar estate and village in Hanover", "community"),
        ("is a beach and fishing village in Portland", "community"),
        ("is a housing scheme in Portmore", "community"),
        ("is an inner-city neighbourhood of Kingston", "community"),
        ("is one of the oldest towns in Jamaica", "community"),
        ("is a mainly residential community located in St Andrew", "community"),
        ("is a river in St Mary", "place"),
        ("is a waterfall near the town of Ocho Rios", "place"),
        ("is a parish in the county of Cornwall", "place"),
        ("is a former sugar estate in Trelawny", "place"),
        ("is a ghost town in Clarendon", "place"),
        ("was a village in St Ann", "place"),
        ("is a community college in Montego Bay", "other"),
        ("is a community radio station in Kingston", "other"),
        ("is a football club based in the town of May Pen", "other"),
        ("is a 1978 reggae album about a village", "other"),
    ],
)
def test_the_first_sentence_tells_a_community_from_other_things(definition, kind):
    verdict = judge(Page("Zed", f"Zed {definition}."))
    assert (verdict.is_community, verdict.is_place) == (kind == "community", kind != "other")


def test_a_verdict_names_what_it_found():
    verdict = judge(read_page("Quashie Ridge, Jamaica", COMMUNITIES["Quashie Ridge, Jamaica"]))
    lines = {line.code: line for line in verdict.heuristics}
    assert lines["DEFINITION"].reason == "It is defined by 'village', a kind of settlement"
    assert "Populated places in Trelawny Parish" in lines["CATEGORIES"].reason
    assert lines["DEFINITION"].points > 0 and lines["CATEGORIES"].points > 0


def test_the_default_needs_neither_nltk_nor_scikit_learn():
    script = (
        "import sys; from geoparser.gazetteer.wikipedia import Page, judge;"
        "assert judge(Page('Zed', 'Zed is a town.')).is_place;"
        "assert not {'nltk', 'sklearn'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], env=os.environ | {"NLTK_DATA": ""}).returncode == 0


def test_of_real_jamaican_articles_only_the_towns_are_communities(rows):
    pages = [Page(row["title"], row["text"], tuple(row["categories"] or ())) for row in rows("jamaica")]
    towns = {page.title for page in pages if judge(page).is_community}
    assert towns == {"Kingston, Jamaica", "Falmouth, Jamaica"}


def test_the_shipped_weights_come_from_the_training_splits(shared):
    splits = [read_split(path) for path in split_files(shared / "wikipedia", "train").values()]
    fitted, shipped = fitting.fit(*fitting.pooled(splits)), default_model()
    assert fitted.bayes.words.keys() == shipped.bayes.words.keys()
    for code in ("START", "BAYES", "CATEGORIES", "WORDNET"):
        assert fitted.weights[code] == pytest.approx(shipped.weights[code], abs=0.5)


@pytest.mark.parametrize("name", ["pages", "abstracts"])
def test_the_default_keeps_its_accuracy(shared, name):
    test = read_split(shared / "wikipedia" / f"{name}_test.jsonl.gz")
    f = score([judge(page).is_place for page in test.pages], test.labels).f
    assert f >= 0.92
