"""The paper's methods, each against a figure worked out by other means."""

import json
import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from geoparser.gazetteer.wikipedia import Page, experiments, rules, wordnet
from geoparser.gazetteer.wikipedia.bayes import Bayes, nearest_share, transition_point, within_band
from geoparser.gazetteer.wikipedia.nouns import stored_keywords
from geoparser.gazetteer.wikipedia.similarity import Keywords
from geoparser.gazetteer.wikipedia.splits import Split
from geoparser.gazetteer.wikipedia.trigrams import END, START, UNKNOWN, TrigramModel

TEXTS = st.lists(st.lists(st.sampled_from("abcde"), max_size=6), min_size=1, max_size=5)


def test_the_keywords_hold_the_papers_example_and_match_the_stored_copy(shared):
    keywords = wordnet.geographic_keywords()
    lisbon = "capital largest city economic cultural center portugal major port western tagus river broadens"
    assert {*lisbon.split(), "empties", "atlantic", "lisboa"} <= keywords.keys()
    assert not {"the", "of", "where", "into"} & keywords.keys()
    assert 4_400 < len(keywords) < 4_600
    assert keywords == stored_keywords().counts


def test_dice_counts_words_once_and_cosine_counts_every_use():
    keywords = Keywords({"city": 3, "river": 4})
    assert keywords.dice(Counter(city=5, song=1, band=1)) == 2 * 1 / (3 + 2)
    assert keywords.cosine(Counter(city=4, song=3)) == pytest.approx(12 / 25)
    assert keywords.cosine(Counter(city=30, river=40)) == pytest.approx(1)
    assert keywords.dice(Counter()) == keywords.cosine(Counter()) == 0


def test_the_transition_point_keeps_words_of_middling_frequency():
    frequencies = Counter(
        {f"w{n}": 1 for n in range(36)} | {"six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10}
    )
    assert transition_point(frequencies) == 8
    assert within_band(frequencies) == ["eight", "nine", "seven"]
    assert nearest_share(frequencies + Counter(dict.fromkeys("abcde", 90))) == [
        "eight",
        "nine",
        "seven",
        "ten",
    ]


def test_naive_bayes_gives_the_textbook_odds():
    bags = [Counter(river=3, song=1, rare=9), Counter(song=2), Counter(song=2)]
    bayes = Bayes.fit(bags, [True, False, False], lambda _: ["river", "song"])
    odds = (1 / 2) * ((4 / 6) / (1 / 6)) ** 2 * ((2 / 6) / (5 / 6))
    assert bayes.log_odds(Counter(river=2, song=1, rare=1)) == pytest.approx(math.log(odds))


def test_a_trigrams_probability_is_witten_bells():
    model = TrigramModel([["a", "b"], ["a", "a"]], {"a", "b"})
    unigram = (1 + 3 * (1 / 4)) / (6 + 3)
    bigram = (1 + 3 * unigram) / (3 + 3)
    assert model.probability((START, "a", "b")) == pytest.approx((1 + 2 * bigram) / (2 + 2))
    chances = [model.probability((START, START, UNKNOWN)), model.probability((START, UNKNOWN, END))]
    assert model.entropy([["unheard"]]) == pytest.approx(-math.log2(math.prod(chances)) / 2)


@given(TEXTS, st.tuples(*[st.sampled_from([START, UNKNOWN, *"abc"])] * 2))
def test_the_chances_of_the_next_word_add_up_to_one(texts, context):
    model = TrigramModel(texts, set("abc"))
    assert sum(model.probability((*context, word)) for word in (*"abc", UNKNOWN, END)) == pytest.approx(1)


def test_recall_precision_and_f():
    labels = [True, True, True, True, False]
    assert experiments.score([True, False, False, False, True], labels) == pytest.approx(
        (1 / 4, 1 / 2, 1 / 3)
    )
    assert experiments.score([False] * 5, labels) == (0, 0, 0)


def test_the_threshold_is_chosen_without_the_test_split():
    keywords = Keywords({"city": 1} | {f"k{n}": 1 for n in range(99)})
    train = Split([Page(text="city"), Page(text="song")], [True, False], set())
    test = Split([Page(text="city"), Page(text="city and many other words")], [True, False], set())
    cosine = list(experiments.trials(train, test, keywords, "full text"))[1]
    assert cosine.scores.precision == 0.5
    assert max(on_test.f for _, _, on_test in cosine.sweep) == 1


@pytest.mark.parametrize(
    ("page", "is_place"),
    [
        (Page(templates=("infobox settlement",)), True),
        (Page(templates=("infobox uk place",)), True),
        (Page(templates=("jamaica-geo-stub",)), True),
        (Page(categories=("Rivers of Jamaica",)), True),
        (Page(categories=("Cities and towns in Kent",)), True),
        (Page(templates=("infobox radio station",)), False),
        (Page(templates=("speciesbox",), categories=("Rivers of Jamaica",)), False),
        (Page(categories=("Towns in Kent", "1950 births")), False),
        (Page(categories=("Kingston Harbour", "Schools in Jamaica")), False),
        (Page("List of rivers", categories=("Rivers of Jamaica",)), False),
        (Page(text="Zed is a town."), False),
    ],
)
def test_the_rules_read_templates_and_categories_alone(page, is_place):
    assert rules.is_place(page) == is_place


@pytest.fixture
def folder(tmp_path):
    rows = [{"text": f"Zed is a {noun}. It is old.", "is_place": noun != "song"} for noun in ("city", "song")]
    for part in ("train", "test"):
        (tmp_path / f"tiny_{part}.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return tmp_path


def test_one_command_prints_the_three_tables_beside_the_published_figures(run, folder, shared):
    lines = [" ".join(line.split()) for line in run("wikipedia", folder, "--sweep").splitlines()]
    assert lines[0].startswith("The data differ")
    assert [line[:7] for line in lines if line.startswith("Table")] == ["Table 1", "Table 2", "Table 3"]
    assert "Cosine published 0.696 0.607 0.648 alpha 0.04" in lines
    assert "published places 346.91 8.44" in lines
    assert any(line.startswith("Cosine tiny 1.000 1.000 1.000") for line in lines)
    assert "Rules tiny - - - no templates or categories" in lines
    assert any(line.startswith("Dice 0.18 ") for line in lines)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"text": "Zed."}', "line 1: Object missing required field `is_place`"),
        ('{"text": "Zed.", "is_place": "no"}', "line 1: Expected `bool`"),
        ('{"text": "Zed.", "is_place": true}', "needs both places and other articles"),
        (None, "has no file like NAME_test.jsonl"),
    ],
)
def test_unusable_labels_are_refused_with_the_cause(run, folder, content, message):
    path = folder / "tiny_test.jsonl"
    path.write_text(content) if content else path.unlink()
    assert message in run("wikipedia", folder, code=1)
