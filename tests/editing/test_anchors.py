import pytest
from hypothesis import given
from hypothesis import strategies as st

from geoparser.document import Document
from geoparser.records import Span
from webapp.archive.corrections.anchors import Page

SHOT = "A farmer was shot dead at a shop in [Hopewell] on Monday night."
HOME = "He had lived in Hopewell since he was a boy."
OTHER = "The police have made no arrest."


def split(marked):
    start = marked.find("[")
    text = marked.replace("[", "").replace("]", "")
    return Page(Document.of(text)), Span(start, marked.find("]") - 1) if start >= 0 else None


def follows(before, after):
    """Whether the bracketed words are found just where `after` has brackets, or nowhere if it has none."""
    (old, span), (new, wanted) = split(before), split(after)
    return new.find_name(old.anchor_name(span)) == wanted


@pytest.mark.parametrize(
    "edited",
    [
        f"🚨 UPDATED: Hopewell mourns\n{SHOT} {HOME}",
        f"{HOME}\n{OTHER}\n{SHOT}",
        f"{SHOT}\r\n\r\n{HOME}",
        f"A 42-year-old farmer was shot and killed at a shop in [Hopewell] on Monday. {HOME}",
        f"A farmer was shot dead at a shop in [Hopewell], Hanover, on Monday night. {HOME}",
        f"A farmer was shot dead at a shop in [Hopewell]. It happened on Monday night. {HOME}",
        "A farmer was shot dead at a shop in [Hopewell] on Monday night, and he had lived in Hopewell since he was a boy.",  # noqa: E501
        SHOT,
    ],
)
def test_words_are_found_after_a_light_edit(edited):
    assert follows(f"{SHOT} {HOME}", edited)


@pytest.mark.parametrize(
    "edited",
    [
        HOME,
        f"A new clinic will open in Hopewell next year. {HOME}",
        f"A farmer was shot dead at a shop in Lucea on Monday night. {HOME}",
        f"A farmer was shot dead at a shop in Hopewell Heights on Monday night. {HOME}",
        f"A farmer was shot dead at a shop in New Hopewell on Monday night. {HOME}",
        f"A farmer was shot dead at a shop in Lucea, and his killers fled towards Hopewell. {HOME}",
        "",
    ],
)
def test_other_words_are_never_taken_for_them(edited):
    assert follows(f"{SHOT} {HOME}", edited)


def test_spelling_of_the_name_may_change():
    assert follows("A bus crashed in [St. Ann’s Bay] today.", "A bus crashed in [SAINT ANN'S BAY] today.")


def test_a_headline_may_move_down_but_its_name_may_not_grow():
    assert follows(f"Curfew In [Old Harbour]\n{OTHER}", f"Updated\nCurfew In [Old Harbour]\n{OTHER}")
    assert follows(f"Curfew In [Old Harbour]\n{OTHER}", f"Curfew In Old Harbour Bay\n{OTHER}")


def test_a_look_alike_does_not_inherit_from_a_sentence_that_was_cut():
    twin = "A farmer was shot dead at a shop in Hopewell on Tuesday night."
    assert follows(f"{SHOT} {twin}", twin)
    assert follows(f"{SHOT} {twin}", f"{twin} {SHOT}")


def test_repeated_paragraphs_are_told_apart_only_while_they_are_all_there():
    plain = f"{SHOT} ".replace("[", "").replace("]", "")
    repeated = f"{plain * 4}{SHOT} {plain * 4}"
    assert follows(repeated, f"{OTHER} {repeated}")
    assert follows(repeated, plain * 8)


@given(
    st.lists(
        st.sampled_from(["Hopewell", "in", "a", "É", "Bay", ".", "\n", "-", "“", "🚨", "St."]), max_size=60
    )
)
def test_in_an_unchanged_text_every_anchor_finds_itself(words):
    page = Page(Document.of(" ".join(words)))
    for span in page.occurrences("Hopewell"):
        assert page.find_name(page.anchor_name(span)) == span
    for sentence in page.document.sentences:
        assert page.find_sentence(page.anchor_sentence(sentence)) == sentence
