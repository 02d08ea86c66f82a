"""Kinds of fault that users of other geoparsers have reported."""

import pytest

from geoparser import parse


def places(text):
    return [(mention.text, mention.place.name, mention.place.parish) for mention in parse(text).places]


def words(text):
    return [mention.text for mention in parse(text).places]


def test_names_of_three_words_are_found_whole():
    found = parse("A bus overturned in Half Way Tree. Another crashed in Savanna-la-Mar.").places
    assert [(it.text, it.place.parish) for it in found] == [
        ("Half Way Tree", "St Andrew"),
        ("Savanna-la-Mar", "Westmoreland"),
    ]


@pytest.mark.parametrize("spelling", ["Half Way Tree", "Half-Way Tree", "Half-Way-Tree", "Halfway Tree"])
def test_hyphens_make_no_other_place(spelling):
    (mention,) = parse(f"A bus overturned in {spelling}.").places
    assert (mention.text, mention.place.id) == (spelling, "half-way-tree-st-andrew")


def test_capitals_and_abbreviations():
    result = parse("MAN SHOT IN MAY PEN. TWO HURT IN ST. ANN'S BAY.")
    assert [(it.text, it.place.kind, it.place.parish) for it in result.places] == [
        ("MAY PEN", "community", "Clarendon"),
        ("ST. ANN'S BAY", "community", "St Ann"),
    ]
    assert len(result.document.sentences) == 2


def test_a_capitalised_neighbour_does_not_swallow_the_name():
    assert places("Gunmen Rob Linstead Vendor") == [("Linstead", "Linstead", "St Catherine")]


def test_nicknames_and_accents():
    found = parse("Robberies in MoBay, Ochi and Ocho Ríos.").places
    assert [it.place.name for it in found] == ["Montego Bay", "Ocho Rios", "Ocho Rios"]
    assert "alias of Montego Bay" in found[0].heuristics[0].reason


def test_the_qualifier_next_to_a_name_wins():
    first, _, second, _ = parse("Crashes in Hopewell, Hanover and Hopewell, St Andrew.").places
    assert (first.place.parish, second.place.parish) == ("Hanover", "St Andrew")
    assert first.place.lat is not None
    assert second.place.lat is None


def test_a_parish_stays_a_parish():
    (mention,) = parse("A farmer was killed in Manchester.").places
    assert (mention.place.id, mention.place.precision, mention.place.drawn_at) == (
        "manchester",
        "parish",
        None,
    )


def test_a_small_namesake_does_not_beat_the_obvious_place():
    assert [it.place.id for it in parse("Portland police report fewer break-ins.").places] == ["portland"]


@pytest.mark.parametrize("name", ["Old Harbour", "Old Harbour Bay"])
def test_the_exact_name_wins(name):
    assert places(f"A shop was robbed in {name}.") == [(name, name, "St Catherine")]


def test_people_and_organisations_are_rejected_with_reasons():
    mentions = parse("Constable Clarendon Reid, a Kingston College old boy, was robbed in Bog Walk.").mentions
    assert [(it.text, it.accepted) for it in mentions] == [
        ("Clarendon", False),
        ("Kingston", False),
        ("Bog Walk", True),
    ]
    assert any("Kingston College" in line.reason and line.points < 0 for line in mentions[1].heuristics)


def test_namesakes_abroad_stay_abroad():
    result = parse("A Jamaican was stabbed in Manchester, England; another was held in Kingston, Ontario.")
    assert not result.places
    assert {"Manchester", "Kingston"} <= {it.text for it in result.mentions if it.abroad}


def test_an_unknown_name_is_not_guessed_and_costs_no_other():
    known, unknown, town = parse("Shots were fired in Spanish Town, Zorbel Heights and Portmore.").places
    assert (known.place.id, town.place.id) == ("spanish-town-st-catherine", "portmore-st-catherine")
    assert (unknown.place.id, unknown.place.lat, unknown.place.parish) == (None, None, None)


def test_brackets_hide_nothing():
    assert words("The crash was in Mandeville (near the by-pass).") == ["Mandeville"]


def test_a_name_of_ordinary_words_is_found_and_marked_near():
    place, parish = parse("A truck overturned south of Wait-a-Bit, Trelawny.").places
    assert (place.text, place.near, parish.near) == ("Wait-a-Bit", True, False)


def test_a_common_word_can_be_a_place():
    assert words("A man was shot in Alley, Clarendon. The gunman ran down an alley.") == [
        "Alley",
        "Clarendon",
    ]


def test_offsets_point_into_the_untouched_text():
    text = "News\r\n🚨 İlker, a visitor to St. James, was robbed in Negril.\r\n"
    assert [text[it.start : it.end] for it in parse(text).places] == ["St. James", "Negril"]


def test_blank_text_has_no_places():
    assert parse("   ").mentions == ()


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (
            "BRIDGETOWN, Barbados (CMC) — Regional leaders will meet in Kingston, Jamaica, in July.",
            ["Kingston"],
        ),
        (
            "She said in St Ann that she will perform in Kingston, New York and London.",
            ["St Ann", "Kingston"],
        ),
        ("Mayor of Falmouth Collen Grey opened the market.", ["Falmouth"]),
        ("The Black River overflowed its banks in St Elizabeth.", ["St Elizabeth"]),
        ("A taxi driver was robbed near Montego\nBay in St James.", ["Montego\nBay", "St James"]),
        (
            "Drought hits ManchesterFarmers in St Elizabeth have lost their crops.",
            ["Manchester", "St Elizabeth"],
        ),
    ],
)
def test_the_names_around_a_place_do_not_mislead(text, found):
    assert words(text) == found


def test_a_name_listed_under_two_parishes_is_two_places():
    text = "Water will be off. Hanover: Mount Pleasant, Cascade. Portland: Mount Pleasant, Cascade."
    assert [parish for name, _, parish in places(text) if name == "Mount Pleasant"] == ["Hanover", "Portland"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("The Jamaican singer has shows in Kingston, Miami and Toronto this year.", ["Kingston"]),
        ("The hardware store in May Pen has run out of Portland cement.", ["May Pen"]),
        ("The Jamaican nurse left May Pen for St Thomas in the U.S. Virgin Islands.", ["May Pen"]),
        ("Market reopens in Spanish TownVendors in St Catherine are glad.", ["Spanish Town", "St Catherine"]),
    ],
)
def test_lists_products_and_glued_lines_do_not_mislead(text, found):
    assert words(text) == found


@pytest.mark.parametrize("office", ["P.O.", "PO", "P.A."])
def test_a_post_office_is_no_part_of_an_address(office):
    assert places(f"Enid Smith, late of Ramble {office}, Hanover, died on Monday.") == [
        ("Ramble", "Ramble", "Hanover"),
        ("Hanover", "Hanover", "Hanover"),
    ]


def test_a_list_that_ends_in_a_road_is_no_address():
    rema = parse("The police seized guns in Rema, Tivoli Gardens and Maxfield Avenue on Friday.").places[0]
    assert "Tivoli Gardens" not in rema.place.within
    assert "Tivoli" not in rema.place_reason


def test_one_of_a_pair_of_streets_is_no_place():
    assert words("The car crashed at the corner of Charles and King Streets in Kingston.") == ["Kingston"]
