import pytest

from tests.support.incidents import incidents, summary, the_incident


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("murder", "A man was shot dead in Linstead yesterday."),
        ("murder", "A vendor was stabbed in Linstead yesterday. She died at hospital."),
        ("murder", "Robbers shot and killed a shopkeeper in Linstead yesterday."),
        ("murder", "A policeman was shot and killed by gunmen in Linstead yesterday."),
        ("murder", "The police say a man was shot dead in Linstead yesterday."),
        ("shooting", "A man was shot and wounded in Linstead yesterday."),
        ("shooting", "Five people were shot, none fatally, in Linstead yesterday."),
        ("shooting", "Robbers shot and injured a shopkeeper in Linstead yesterday."),
        ("police_shooting", "A man was shot dead by the police in Linstead yesterday."),
        ("police_shooting", "Police shot and wounded a man in Linstead yesterday."),
        ("police_shooting", "Two men were killed in a shoot-out with lawmen in Linstead yesterday."),
        ("assault", "A farmer was chopped and injured during a dispute in Linstead yesterday."),
        ("assault", "A teacher was beaten in Linstead yesterday."),
        ("sexual_offence", "A woman was abducted and raped in Linstead yesterday."),
        ("robbery", "Gunmen robbed a wholesale in Linstead yesterday."),
        ("robbery", "Thieves stole 20 goats from a farm in Linstead yesterday."),
        ("abduction", "A businessman was kidnapped in Linstead yesterday."),
        ("gun_seizure", "The police seized a pistol and 12 rounds in Linstead yesterday."),
        ("drug_seizure", "Detectives seized 200 pounds of ganja in Linstead yesterday."),
        ("fraud", "Three men were arrested for lottery scamming in Linstead yesterday."),
        ("crash", "Two cars collided in Linstead yesterday."),
        ("crash", "A pedestrian was struck and killed by a truck in Linstead yesterday."),
        ("crash", "A policeman died when his motorcycle hit a wall in Linstead yesterday."),
        ("fire", "Fire destroyed a house in Linstead yesterday."),
        ("fire", "An elderly woman died in a house fire in Linstead yesterday."),
        ("robbery", "Thieves cut down 300 metres of copper cable in Linstead yesterday."),
        ("crash", "A driver has been charged with manslaughter over a fatal crash in Linstead."),
        ("drowning", "A fisherman drowned in Linstead yesterday."),
    ],
)
def test_the_type_is_the_gravest_that_applies(kind, text):
    assert summary(text) == [(kind, "Linstead")]


@pytest.mark.parametrize(
    "text",
    [
        "Portland police report fewer break-ins.",
        "Murders in St James are down 20 per cent so far this year, police figures show.",
        "Twelve people have been killed in crashes in Trelawny since January, compared with nine last year.",
        "Clarendon College shot down Glenmuir 3-0 in May Pen yesterday, their striker firing two late goals.",
        "St Elizabeth were shot out for 29 in Santa Cruz on Monday, losing six wickets in four overs.",
        "The deejay killed it at a stage show in Portmore on Saturday, and the fans roared for more.",
        "The mayor of Montego Bay came under fire yesterday over the budget.",
        "Farmers in Mandeville say they are drowning in debt.",
        "Dear Editor,\nHow many more must be murdered in Spanish Town before the Government acts?",
        "A Jamaican was stabbed in Manchester, England; another was held in Kingston, Ontario.",
        "Jamaican chef shot dead in New York\nA May Pen man was killed in Brooklyn on Friday.",
        "Flood waters cut off St James\nHeavy rain left roads flooded in St James and in Old Harbour.",
        "Firefighters in Port Maria received a new truck yesterday.",
        "The fire brigade held a drill at a school in Linstead yesterday.",
        "Retired teacher Iris Brown, 94, died peacefully at her home in Mandeville on Sunday.",
        "Ganja farmers in Westmoreland were granted licences yesterday.",
        "",
    ],
)
def test_statistics_sport_opinion_figures_of_speech_and_events_abroad_yield_nothing(text):
    assert incidents(text) == ()


def test_a_round_up_gives_each_incident_its_own_facts():
    text = (
        "Three killed in separate incidents\n"
        "Three people died in separate incidents over the weekend.\n"
        "On Saturday, two men were shot dead in Grange Hill, Westmoreland.\n"
        "Meanwhile, a motorcyclist died in a crash in Buff Bay, Portland, on Sunday.\n"
        "In Linstead on Monday, the police seized a pistol."
    )
    assert [(it.type, it.place.name, it.date.day, it.killed) for it in incidents(text)] == [
        ("murder", "Grange Hill", 2, 2),
        ("crash", "Buff Bay", 3, 1),
        ("gun_seizure", "Linstead", 4, None),
    ]


def test_one_sentence_may_hold_two_incidents():
    text = (
        "A man was shot dead in Lucea on Monday, and a woman was stabbed to death in Morant Bay on Tuesday."
    )
    assert summary(text) == [("murder", "Lucea"), ("murder", "Morant Bay")]


def test_the_years_figures_add_no_incident_and_no_deaths():
    text = (
        "A man was shot dead in Lucea on Monday.\nSo far this year 14 people have been murdered in Hanover."
    )
    assert the_incident(text).killed == 1


def test_a_later_death_in_hospital_is_not_a_second_incident():
    text = (
        "Stabbed man dies\n"
        "Omar Reid, 22, died at the May Pen Hospital on Monday.\n"
        "Reid was stabbed on Saturday at a party in Hayes, Clarendon."
    )
    incident = the_incident(text)
    assert (incident.type, incident.place.name, incident.date.day) == ("murder", "Hayes", 2)


def test_a_headline_given_apart_counts():
    incident = the_incident("It happened in Linstead on Monday, the police say.", title="Two men shot dead")
    assert (incident.type, incident.place.name, incident.killed) == ("murder", "Linstead", 2)


def test_the_first_evidence_names_both_event_and_scene():
    text = "Town in shock\nResidents are afraid. A man was shot dead in Linstead on Monday. No one is held."
    start, end = the_incident(text).evidence[0]
    assert text[start:end] == "A man was shot dead in Linstead on Monday."


def test_type_and_scene_are_explained():
    incident = the_incident("A man was shot dead in Linstead on Monday.")
    assert "The report says ‘shot dead’; its words as a whole read most like murder" in [
        line.reason for line in incident.type_heuristics if line.points > 0
    ]
    assert "Linstead is worded as where something happened" in [
        line.reason for line in incident.scene_heuristics if line.points > 0
    ]


def test_a_report_that_returns_to_its_first_incident_keeps_the_facts_apart():
    text = (
        "Two attacks in St Ann\n"
        "Omar Tate, 31, was shot dead in Exchange, St Ann, on Saturday.\n"
        "In a separate incident on Monday, a vendor was stabbed and injured in Claremont, St Ann.\n"
        "The police said that two men who were with Tate were shot and wounded."
    )
    assert [(it.type, it.place.name, it.date.day, it.injured) for it in incidents(text)] == [
        ("murder", "Exchange", 2, 2),
        ("assault", "Claremont", 4, 1),
    ]


def test_a_foreign_police_force_named_like_a_parish_gives_no_incident():
    text = (
        "Kingston Police charge man\n"
        "A man was stabbed near Highway 401 in Frontenac County, Ontario, on Friday, Kingston Police said."
    )
    assert incidents(text) == ()


@pytest.mark.parametrize(
    "ending",
    [
        "He was pronounced dead at hospital.",
        "He was taken to hospital, where he was pronounced dead.",
        "He was rushed to the Spanish Town Hospital, where he died.",
        "He later succumbed to his injuries.",
    ],
)
@pytest.mark.parametrize("attack", ["A man was shot", "Kemar Brown was shot", "A farmer was stabbed"])
def test_a_victim_who_dies_is_one_murder_and_no_injury(attack, ending):
    incident = the_incident(f"{attack} in Ewarton on Monday. {ending}")
    assert (incident.type, incident.killed, incident.injured) == ("murder", 1, 0)


@pytest.mark.parametrize(
    "text",
    [
        "Police have denied social media reports that a man was shot dead in Papine on Monday.",
        "Reports that a man was shot dead in Papine are false, the police say.",
        "A man was mauled to death by dogs in Spanish Town on Monday.",
        "A farmer's body was found hanging at his home in Warsop on Monday. The police suspect suicide.",
        "Mount Pleasant gunned down Cavalier 3-0 at Drax Hall on Sunday.",
    ],
)
def test_a_denial_a_mishap_or_a_match_is_no_murder(text):
    assert incidents(text) == ()


@pytest.mark.parametrize(
    ("text", "kind", "killed"),
    [
        ("Four people were shot at a candlelight vigil in Canaan Heights on Sunday night.", "shooting", 0),
        (
            "Two men were shot at their garage in Ensom City on Sunday. One succumbed at hospital.",
            "murder",
            1,
        ),
        ("A man was shot and killed by a licensed firearm holder in Constant Spring on Monday.", "murder", 1),
    ],
)
def test_the_type_is_one_that_the_words_support(text, kind, killed):
    incident = the_incident(text)
    assert (incident.type, incident.killed) == (kind, killed)


@pytest.mark.parametrize(
    ("text", "kind", "killed"),
    [
        ("One man is dead and two are in hospital after a drive-by shooting in Ewarton.", "murder", 1),
        ("Omar Reid and Dale Scott, both 14, drowned in a river in Ewarton on Monday.", "drowning", 2),
        ("Ivan West, 69, was chopped to death in Ewarton on Monday. West was a farmer.", "murder", 1),
        ("A man killed his wife in Ewarton on Monday and then took his own life.", "murder", 1),
        ("A man was shot dead when he rushed at the police in Ewarton on Monday.", "police_shooting", 1),
        ("A man was killed in a police raid in Ewarton on Monday.", "police_shooting", 1),
        ("Police on patrol heard gunfire in Ewarton on Monday. They found a man shot dead.", "murder", 1),
    ],
)
def test_who_died_and_by_whose_hand(text, kind, killed):
    incident = the_incident(text)
    assert (incident.type, incident.killed) == (kind, killed)


@pytest.mark.parametrize(
    "text",
    [
        "A guard shot himself in Ewarton on Monday. The police are treating it as a suicide.",
        "A farmer was killed when a tree fell on him in Ewarton on Monday, the police say.",
        "A fisherman from Rocky Point was found alive on Monday. Relatives had feared that he had drowned.",
    ],
)
def test_a_suicide_an_accident_at_work_and_a_rescue_are_no_incidents(text):
    assert incidents(text) == ()


@pytest.mark.parametrize(
    "text",
    [
        "The music video was shot in Negril on Monday.",
        "The documentary was shot in Trench Town.",
        "The school in Linstead received ten fire extinguishers on Monday.",
        "Spice set the stage on fire in Montego Bay on Saturday night.",
    ],
)
def test_a_harmless_sense_of_a_word_is_no_incident(text):
    assert incidents(text) == ()


def test_a_shoot_out_between_others_is_no_police_shooting():
    text = (
        "A man was killed in a shoot-out between rival gangs in Denham Town on Monday. "
        "The police recovered a pistol."
    )
    assert summary(text) == [("murder", "Denham Town")]


def test_a_killer_who_takes_his_own_life_leaves_a_murder():
    text = "A man chopped his wife to death in Lucea on Monday and then hanged himself."
    assert summary(text) == [("murder", "Lucea")]
