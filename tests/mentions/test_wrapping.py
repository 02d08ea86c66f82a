"""Text copied from a narrow column or a PDF."""

import pytest

from geoparser import parse
from geoparser.wrapping import unwrapped

COLUMN = (
    "A taxi driver was shot dead in Lin-\n"
    "stead, St Catherine, last night. He\n"
    "lived in the town of Savanna-la-\n"
    "Mar, and his family is in Mande-\n"
    "ville, Manchester, the police said."
)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_name_split_by_a_hyphen_is_found_and_keeps_its_offsets(ending):
    text = COLUMN.replace("\n", ending)
    result = parse(text, published="2024-03-06")
    names = ["Linstead", "St Catherine", "Savanna-la-Mar", "Mandeville", "Manchester"]
    assert [it.place.name for it in result.places] == names
    assert result.places[0].text == f"Lin-{ending}stead"
    assert all(text[it.start : it.end] == it.text for it in result.places)
    assert [(it.type, it.place.name) for it in result.incidents] == [("murder", "Linstead")]


@pytest.mark.parametrize("halves", [("drive", "by"), ("Negril", "based")])
def test_two_words_joined_by_a_hyphen_are_not_run_together(halves):
    text = "The police are still asking about a {}-\n{} group that was seen there on Monday.".format(*halves)
    plain = unwrapped(text)
    assert len(plain) == len(text)
    assert "".join(halves) not in plain


def test_a_time_stamp_glued_to_a_dateline_does_not_hide_it():
    text = "Published: Monday | March 4, 2024 | 12:09 AMMONTEGO BAY, St James — The market has reopened."
    assert [it.text for it in parse(text).places] == ["MONTEGO BAY", "St James"]


@pytest.mark.parametrize("joint", [": ", " - ", "\n"])
def test_each_line_of_a_list_keeps_its_own_parish(joint):
    text = (
        f"Outages\nSt James{joint}Ironshore, Rose Hall, Lilliput, Barrett Town\n"
        f"Clarendon{joint}Hayes, Rocky Point"
    )
    assert [it.place.parish for it in parse(text).places] == ["St James"] * 5 + ["Clarendon"] * 3
