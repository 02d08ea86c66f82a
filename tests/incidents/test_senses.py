"""Words whose neighbours change what they mean."""

import pytest

from tests.support.incidents import summary, the_incident


@pytest.mark.parametrize(
    ("text", "kind", "killed"),
    [
        ("A farmer shot his cousin dead in Linstead on Monday.", "murder", 1),
        ("Two men chopped the farmer to death in Linstead on Monday.", "murder", 1),
        ("A man shot his wife dead, then killed himself, in Linstead on Monday.", "murder", 1),
        ("Two children died when arsonists set fire to a house in Linstead on Monday.", "murder", 2),
        ("A toddler died after falling into a pond in Linstead on Monday.", "drowning", 1),
        ("A farmer tending his goats was killed by gunmen in Linstead on Monday.", "murder", 1),
        ("A man riding a horse was shot dead in Linstead on Monday.", "murder", 1),
        ("Three men were cut down by gunmen in Linstead on Monday.", "murder", 3),
        ("A police team came under fire from gunmen in Linstead on Monday.", "shooting", 0),
    ],
)
def test_the_deed_is_read_from_the_whole_clause(text, kind, killed):
    incident = the_incident(text)
    assert (incident.type, incident.killed) == (kind, killed)


def test_winning_a_contest_is_no_murder():
    assert summary("The deejay murdered his rival in a lyrical clash in Linstead on Monday.") == []


def test_firefighters_can_be_among_the_injured():
    text = "Fire gutted a bakery in Linstead on Monday. Two firefighters were injured."
    assert the_incident(text).injured == 2


@pytest.mark.parametrize(
    "text",
    [
        "The police have dismissed reports that a man was shot dead in Linstead on Monday.",
        "A crash in the price of ginger has hurt farmers in Christiana.",
        "The computer system at the Linstead tax office crashed on Monday.",
        "A dog was shot dead in Linstead on Monday after it bit a child.",
        "Police cut down two trees in Linstead on Monday to clear the road.",
        "A farmer in Linstead was granted a licence to grow ganja on Monday.",
        "A man was fined $2,000 in the Linstead court on Monday for indecent language.",
        "Omar 'Blaze' Reid, 31, was arrested in Linstead on Monday for breaching the noise law.",
        "Dancehall artiste Blaze will perform in Linstead on Saturday.",
        "Two men died from generator fumes in a shop in Falmouth on Thursday. The police are investigating.",
        "A baby died in Linstead on Monday after choking on porridge. The police are investigating.",
        "A man died at a car wash in Linstead on Monday. The police are investigating.",
        "Heavy rain flooded homes in Linstead on Monday and washed away a car.",
        "A prisoner charged with murder escaped from the Linstead lock-up on Monday.",
        "The police seized 40 knives during a search at a school in Linstead on Monday.",
        "A Linstead man was shot dead in Brooklyn, New York, on Monday.",
        "A Linstead woman was killed in a car crash in Fort Lauderdale on Monday.",
        "A Linstead man was arrested in Miami on Monday with two kilos of cocaine.",
    ],
)
def test_the_words_of_an_incident_are_not_enough(text):
    assert summary(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "A man shot in Linstead on Monday drove himself home, where he collapsed and died.",
        "A man is dead and his brother is in custody after a dispute in Linstead on Monday.",
        "Man shot\nA man was shot and wounded and his girlfriend killed by gunmen in Linstead on Monday.",
        "A man who lived in Miami was shot dead in Linstead on Monday.",
    ],
)
def test_a_killing_told_indirectly_is_still_one(text):
    assert summary(text) == [("murder", "Linstead")]


def test_a_threat_to_shoot_is_no_shooting():
    incident = the_incident(
        "A shop in Linstead was robbed on Monday. The men threatened to shoot the cashier."
    )
    assert (incident.type, incident.injured) == ("robbery", 0)


@pytest.mark.parametrize(
    "deed", ["beat his uncle", "stoned a fellow fisherman", "kicked a 52-year-old vendor"]
)
def test_any_blows_to_death_are_murder(deed):
    assert summary(f"A man {deed} to death in Kellits on Monday.") == [("murder", "Kellits")]


@pytest.mark.parametrize(
    "text",
    [
        "Residents of Troy in Trelawny say it is only a matter of time before a child drowns in the river.",
        "Vendors in Linstead say they are afraid of being robbed as the lights have not worked for months.",
        "Parents in Troy, Trelawny, fear that their children could drown crossing the river.",
    ],
)
def test_a_fear_is_no_incident(text):
    assert summary(text) == []


def test_another_country_in_the_background_does_not_move_an_event_abroad():
    seizure = (
        "Police seized cocaine at the Sangster International Airport on Monday. It was bound for Canada."
    )
    assert summary(seizure) == [("drug_seizure", "St James")]
    killing = "A deportee from the United States was found dead in Porus on Monday. He had gunshot wounds."
    assert summary(killing) == [("murder", "Porus")]


@pytest.mark.parametrize("more", ["No shots were fired.", "Not a shot was fired.", "The owner was unhurt."])
def test_shots_that_were_not_fired_make_no_shooting(more):
    assert the_incident(f"Gunmen robbed a supermarket in Mandeville on Friday. {more}").type == "robbery"


@pytest.mark.parametrize("deed", ["stabbed and robbed", "stabbed during a robbery", "robbed and beaten"])
def test_a_robbery_with_blows_is_a_robbery(deed):
    assert the_incident(f"A woman was {deed} in May Pen on Friday.").type == "robbery"


@pytest.mark.parametrize(
    "sequel",
    [
        "On Tuesday, the police raided a house in Papine, where the stolen car was recovered.",
        "On Tuesday, detectives searched a yard in Papine and recovered the stolen vehicle.",
    ],
)
def test_finding_stolen_goods_is_no_second_theft(sequel):
    incident = the_incident(f"Thieves stole a car in Mona on Monday. {sequel}")
    assert (incident.type, incident.place.name) == ("robbery", "Mona")
