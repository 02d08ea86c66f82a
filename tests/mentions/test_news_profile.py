import textwrap
from itertools import permutations

import pytest

from geoparser import InputError, Place, Profile, TooLargeError, load_profile, parse
from geoparser.document import MAX_TEXT_LENGTH, Document
from geoparser.gazetteer import embedded
from geoparser.mentions.news.setting import Setting


def mention(text, name):
    return next(it for it in parse(text).places if it.text == name)


def words(text):
    return [it.text for it in parse(text).places]


def test_an_unlisted_district_takes_its_parish_and_no_point():
    place = mention("A farmer was chopped in Quamin district, St Elizabeth, on Monday.", "Quamin").place
    assert (place.id, place.parish, place.lat, place.precision) == (None, "St Elizabeth", None, "parish")


def test_an_unlisted_community_is_drawn_at_the_one_that_encloses_it():
    place = mention("Gunmen struck at Zorbel Pen in Spanish Town last night.", "Zorbel Pen").place
    assert (place.lat, place.parish, place.within) == (None, "St Catherine", ("Spanish Town",))
    assert (place.drawn_at, place.precision) == ("spanish-town-st-catherine", "town")


def test_two_names_with_the_comma_left_out():
    assert words("A man was shot in Hendon Norwood, St James, on Friday.") == [
        "Hendon",
        "Norwood",
        "St James",
    ]


def test_the_texts_parish_beats_the_gazetteers():
    found = mention("A truck overturned at Grants Pen, St Thomas, on Friday.", "Grants Pen")
    assert found.place.parish == "St Thomas"
    assert "St Andrew" in [place.parish for place in found.runners_up]


def test_kingston_covers_st_andrew():
    assert (
        mention("A bar was robbed in Papine, Kingston, on Friday.", "Papine").place.id == "papine-st-andrew"
    )


def test_a_list_of_places_is_not_an_address():
    found = mention("Buses run daily to Montego Bay, Kingston and Ocho Rios.", "Montego Bay")
    assert found.place.parish == "St James"


def test_a_police_division_is_no_mention_but_settles_the_parish():
    result = parse("The Hanover Police Division says a shop in Zorbel district was robbed.")
    assert [(it.text, it.place.parish) for it in result.places] == [("Zorbel", "Hanover")]


def test_namesakes_with_nothing_between_them_are_a_toss_up():
    twins = [Place(f"zorbel-{it}", "Zorbel", "community", it.title(), it) for it in ("hanover", "portland")]
    text = "The Jamaican police say a house in Zorbel was robbed."
    (found,) = parse(text, gazetteer=embedded().with_places(twins)).places
    assert found.toss_up
    assert found.runners_up


@pytest.mark.parametrize(
    ("text", "spelling", "name"),
    [
        ("Two men were held in Trelawney on Monday.", "Trelawney", "Trelawny"),
        ("A man was shot in Papine, St Andew, on Monday.", "St Andew", "St Andrew"),
        ("A man was shot in Chapleton, Clarendon, on Monday.", "Chapleton", "Chapelton"),
        ("Shots rang out in the Tawes and Ellerslie Pen areas of Spanish Town.", "Tawes", "Tawes Pen"),
    ],
)
def test_misspelt_and_shortened_names(text, spelling, name):
    assert mention(text, spelling).place.name == name


def test_a_bare_surname_stays_a_person():
    text = "Romario Gayle, 27, of Highgate, St Mary, was stabbed on Sunday. Gayle died at hospital."
    assert words(text) == ["Highgate", "St Mary"]


@pytest.mark.parametrize(
    "text",
    [
        "WESTERN BUREAU:\nThe council met on Monday.",
        "He was taken to the May Pen Hospital after the crash on Spanish Town Road.",
        "Jamaican exporters opened an office in Kingstown on Monday.",
        "Portmore United beat Montego Bay United 2-1.",
        "The member of parliament for St Catherine North Western spoke.",
        "PORTLAND, Maine — A Cumberland County jury convicted a Falmouth man of arson on Tuesday.",
    ],
)
def test_what_is_not_a_jamaican_place(text):
    assert words(text) == []


def test_hard_wrapped_text_gives_the_same_places():
    text = (
        "The police in Clarendon say that two men from Old Harbour Bay were held in May Pen on Friday "
        "after a chase that began on Spanish Town Road and passed the Lionel Town Hospital. "
        "A third man, of Race Course, escaped towards Milk River."
    )
    expected = [it.place.id for it in parse(text).places]
    for width in range(40, 100, 3):
        assert [it.place.id for it in parse(textwrap.fill(text, width)).places] == expected, width


def test_a_highlight_has_a_handful_of_reasons():
    found = mention("A farmer was chopped in Goshen, St Elizabeth, on Monday.", "Goshen")
    assert 2 <= len(found.heuristics) <= len(load_profile("news").headings) <= 10
    assert any("a parish" in line.reason for line in found.heuristics)


def test_moving_the_pass_mark_changes_the_verdict():
    strict = load_profile("news").adjusted(pass_mark=500)
    assert not parse("A bus overturned in May Pen.", profile=strict).places


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"profile": "best"}, "best"), ({"published": "soon"}, "soon"), ({"published": "0001-01-01"}, "year")],
)
def test_bad_arguments_name_their_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        parse("A bus overturned in May Pen.", **arguments)


def test_text_past_the_limit_is_refused():
    with pytest.raises(TooLargeError, match="limit"):
        parse("a" * (MAX_TEXT_LENGTH + 1))


@pytest.mark.parametrize("recase", [str.lower, str.upper, str.title])
def test_the_case_of_a_whole_text_changes_no_place(recase):
    text = recase("A man was shot dead in May Pen, Clarendon")
    assert [(it.text, it.place.name) for it in parse(text).places] == [
        (recase("May Pen"), "May Pen"),
        (recase("Clarendon"), "Clarendon"),
    ]


def test_an_adjusted_profile_can_be_saved_and_read_back(tmp_path):
    adjusted = load_profile("news").adjusted({"ECHO": 0.5}, pass_mark=60)
    adjusted.save(tmp_path)
    assert Profile.read(tmp_path).version == adjusted.version != load_profile("news").version


@pytest.mark.parametrize("street", ["King Street", "Hibiscus Avenue", "Zorbel Drive", "Zorbel Crescent"])
def test_a_street_in_an_address_is_no_community(street):
    assert words(f"Omar Reid, 31, of {street}, Linstead, was stabbed on Monday.") == ["Linstead"]


@pytest.mark.parametrize("listed", [True, False])
def test_an_endless_address_nests_only_so_deep(listed):
    names = [f"Zorbel{letter} Pen" for letter in "abcdefghijklmnopqrst"]
    additions = [Place(name, name, "community", "St Andrew", "st-andrew") for name in names if listed]
    text = f"A man was shot in {' in '.join(names)}, St Andrew."
    found = parse(text, gazetteer=embedded().with_places(additions)).places
    assert max(len(it.place.within) for it in found) == 4


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("A house burnt down at Time and Patience district in Linstead on Monday.", "Time and Patience"),
        ("A vendor was robbed in Montego bay, St James, on Monday.", "Montego bay"),
        ("Two men were shot in 100 Lane, St Andrew, on Monday.", "100 Lane"),
        (
            "Man shot in ClarendonWednesday, October 20, 2021\nThe police have no motive.",
            "Clarendon",
        ),
        (
            "A man was shot dead in a section of Linstead known as ‘Quamin’ on Monday in St Catherine.",
            "Quamin",
        ),
    ],
)
def test_a_name_is_found_whole_however_it_is_set(text, name):
    assert name in words(text)


def test_a_distance_is_not_a_place():
    assert words("The bus had gone 10 miles from May Pen, Clarendon, on a $100 Lane ticket.") == [
        "May Pen",
        "Clarendon",
    ]


@pytest.mark.parametrize("joint", [": ", "\n"])
def test_a_parish_that_heads_a_list_holds_its_places(joint):
    text = (
        "NWC reports outages\nThese areas have no water, the NWC says.\n"
        f"Portland{joint}Buff Bay, Zorbel Hill and Hope Bay\n"
        f"St Mary{joint}Quamin Valley, Friendship, Highgate and Charles Town"
    )
    parishes = {it.text: it.place.parish for it in parse(text).places}
    assert parishes["Zorbel Hill"] == "Portland"
    assert [parishes[name] for name in ("Quamin Valley", "Friendship", "Charles Town")] == ["St Mary"] * 3


def test_a_short_form_is_the_place_that_the_article_names_in_full():
    text = "A man was shot in Zorbel Gardens, St Catherine, on Monday. The Zorbel community is tense."
    assert mention(text, "Zorbel").place.name == "Zorbel Gardens"


def test_a_landmark_is_not_taken_for_a_community():
    assert words("Thousands came to Sabina Park in Kingston, Jamaica, for the match.") == ["Kingston"]


@pytest.mark.parametrize(
    "text",
    [
        "Manhunt for robbers\nGunmen held up a courier in Mandeville on Friday, the police say.",
        "Man critical\nA man was shot in Zorbelwood, St James, on Thursday by armed men.",
        "Traveller held\nA man bound for Canada was held with cocaine in the Kingston 6 area on Monday.",
    ],
)
def test_a_short_report_that_never_says_jamaica_is_not_taken_for_foreign_news(text):
    assert words(text)


def test_a_main_town_in_a_list_is_not_moved_to_the_parish_that_follows_it():
    text = "Recipients were from Montego Bay, Negril, Savanna-la-Mar, Hanover and points between."
    assert mention(text, "Savanna-la-Mar").place.parish == "Westmoreland"


def test_a_namesake_among_places_abroad_loses_points_and_says_why():
    text = "She left Mandeville, Jamaica, in 1990. She has lived in London, Leicester and Reading."
    reading = next(it for it in parse(text).mentions if it.text == "Reading")
    assert not reading.accepted
    assert any(line.points < 0 and "abroad" in line.reason for line in reading.heuristics[1:])


def test_a_section_with_a_full_address_keeps_the_stated_parish():
    text = "Buses from Linstead were stoned in a section of the community called Zorbel, St James, on Monday."
    assert mention(text, "Zorbel").place.parish == "St James"


def test_someone_known_only_by_a_places_name_is_a_person():
    assert words("A man known only as Troy was shot in Linstead, St Catherine.") == [
        "Linstead",
        "St Catherine",
    ]


@pytest.mark.parametrize(
    ("spelt", "parish", "name"), [("Withorne", "Westmoreland", "Whithorn"), ("Allepo", "St Mary", "Aleppo")]
)
def test_a_name_spelt_by_ear_is_the_one_in_that_parish(spelt, parish, name):
    assert mention(f"A farmer was chopped in {spelt}, {parish}, on Monday.", spelt).place.name == name


def test_the_order_of_an_article_s_cues_does_not_change_its_country(monkeypatch):
    values = {"a": 0.1, "b": 0.2, "c": 2.2}
    setting, verdicts = Setting(Document.of("Rain fell."), []), set()
    for order in permutations(values):
        monkeypatch.setattr(setting, "country_cues", order.__iter__)
        setting.judge(values)
        verdicts.add(setting.jamaican)
    assert len(verdicts) == 1


def test_names_of_one_parish_show_that_a_report_is_jamaican():
    text = (
        "The St Thomas police are searching for a 32-year-old nurse who was dragged into a car by masked men "
        "in Bath last Thursday. No ransom has been demanded. She is of dark complexion, slim build and about "
        "165 centimetres tall. Anyone with information is asked to call 119."
    )
    assert words(text) == ["St Thomas", "Bath"]


@pytest.mark.parametrize(
    "above", ["", "Man killed\nBY TAMARA LINTON Observer staff reporter lintont@jamaicaobserver.example\n"]
)
def test_a_name_cut_by_a_line_break_is_whole(above):
    body = (
        "A man was shot dead on Monday in Spanish\nTown, St Catherine. The police said that\n"
        "he was walking home when he was attacked\nby two men."
    )
    assert [it.place.name for it in parse(above + body).places] == ["Spanish Town", "St Catherine"]


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("She is a chef at Tamarind Hill, a hotel in Hanover.", ["Hanover"]),
        ("Residents of Tank Lane, a community in St Mary, want water.", ["Tank Lane", "St Mary"]),
        ("Miss Ivy turned 104 at her Guava Ground home in Clarendon.", ["Guava Ground", "Clarendon"]),
        ("Carl Dixon, also known as Portmore, was fined in Linstead.", ["Linstead"]),
        ("The winners are Kayla Dunn, St Thomas; and Omar Reid, Clarendon.", ["St Thomas", "Clarendon"]),
    ],
)
def test_what_the_text_calls_a_name_settles_it(text, places):
    assert words(text) == places


def test_respectively_gives_each_community_its_own_parish():
    text = "Clinics will open in Hopewell and Richmond in Hanover and St Mary, respectively."
    assert [it.place.parish for it in parse(text).places[:2]] == ["Hanover", "St Mary"]


@pytest.mark.parametrize(
    "text",
    [
        "Barbados hit by water shortage\nResidents of St Andrew and St Thomas have had dry taps for a week.",
        "Grenada opens new school\nThe prime minister cut the ribbon in St Andrew on Monday.",
        "Protesters clash in Portland\nOregon's governor appealed for calm in Portland on Tuesday.",
    ],
)
def test_a_land_that_has_the_same_name_takes_it_abroad(text):
    assert words(text) == []
