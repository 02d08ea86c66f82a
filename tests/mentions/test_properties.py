from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from geoparser import load_profile, parse

PIECES = [
    *(
        "May Pen",
        "St. Ann's Bay",
        "KINGSTON",
        "Ocho Ríos",
        "Zorbel Heights",
        "Manchester",
        "England",
        "Mt",
        "St.",
    ),
    *(
        "was shot dead in",
        "district",
        "police",
        "crashed on",
        "yesterday",
        "Constable",
        "of",
        "and",
        "İ",
        "🚨",
    ),
    *(" ", " ", " ", ", ", ". ", "\n", "-", "’s ", "(", '"', "\u0301", "\ud800", "27"),
]
news_like = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
any_text = st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=40).map("".join)
profiles = st.sampled_from([load_profile("news"), load_profile("paper").without("NNE")])


@settings(max_examples=300)
@given(any_text, profiles)
def test_spans_equal_their_slices_and_points_add_up(text, profile):
    result = parse(text, profile=profile, published="2026-03-04")
    for mention in result.mentions:
        assert mention.text == text[mention.start : mention.end] != ""
        assert sum(line.points for line in mention.heuristics) == mention.score
        assert mention.accepted == (mention.score >= profile.pass_mark)
        assert all(line.reason for line in mention.heuristics)
    assert all(first.end <= second.start for first, second in pairwise(result.mentions))


@settings(max_examples=300)
@given(news_like, st.sampled_from(["\r\n", "\r"]))
def test_line_endings_change_no_place(text, ending):
    def places(text):
        return [(it.text.split(), it.place) for it in parse(text).places]

    assert places(text.replace("\n", ending)) == places(text)


@given(news_like)
def test_an_unlisted_place_never_has_a_point(text):
    for mention in parse(text).places:
        assert mention.place.id or (mention.place.lat, mention.place.lon) == (None, None)
