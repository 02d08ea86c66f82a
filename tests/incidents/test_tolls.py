"""How many were killed, and how many injured."""

import pytest

from tests.support.incidents import incidents, the_incident


@pytest.mark.parametrize(
    ("text", "killed", "injured"),
    [
        ("Two men were shot dead and three others wounded in Linstead on Monday.", 2, 3),
        ("Five people were shot, two fatally, in Linstead on Monday.", 2, 3),
        ("A man and his wife were shot dead in Linstead on Monday.", 2, 0),
        ("Three gunmen shot and killed a 45-year-old man in Linstead at 9 p.m. on Monday.", 1, 0),
        ("Omar Reid, 31, and Kevin Shaw, 28, were murdered in Linstead on Monday.", 2, 0),
        ("The police are probing a triple murder in Linstead on Monday.", 3, 0),
        ("The death toll from Monday's crash in Linstead has risen to four.", 4, 0),
        ("A third person has died after Monday's crash in Linstead.", 3, 0),
        ("A bus crashed in Linstead on Monday, killing one passenger and injuring 12 others.", 1, 12),
        ("A woman died and several others were injured in a crash in Linstead on Monday.", 1, None),
        ("Fire destroyed three houses in Linstead on Monday. No one was injured.", 0, 0),
        ("Two men were shot and injured in Linstead on Monday.", 0, 2),
        ("The police seized three guns in Linstead on Monday and arrested two men.", None, None),
        ("Police shot and killed one of three gunmen in Flanker on Monday.", 1, 0),
        ("One of five people injured in Sunday's crash in Duncans has died.", 1, 4),
        ("A couple was shot dead in Linstead on Monday.", 2, 0),
        ("A couple was shot and injured in Linstead on Monday.", 0, 2),
        ("Two masons were killed by gunmen in Linstead on Monday.", 2, 0),
        ("Four hotel workers were injured in a crash in Duncans on Monday.", 0, 4),
        ("Three hundred chickens died in a fire at a farm in Linstead on Monday.", 0, 0),
    ],
)
def test_tolls(text, killed, injured):
    incident = the_incident(text)
    assert (incident.killed, incident.injured) == (killed, injured)


@pytest.mark.parametrize(
    ("text", "killed"),
    [
        ("Four males, one a boy of 16, were shot dead in Lucea, Hanover, on Monday.", 4),
        ("A gunman killed two plumbers at a cookshop in Lucea, Hanover, on Monday.", 2),
    ],
)
def test_ages_are_not_tolls_and_trades_are_people(text, killed):
    assert the_incident(text).killed == killed


@pytest.mark.parametrize(
    ("text", "killed"),
    [
        ("Two customers, Ivan West and Dale Reid, were shot dead in Lucea on Monday.", 2),
        ("Fire gutted a house in Lucea on Monday. Eleven people would be dead had the dog not barked.", 0),
        ("Omar Reid, 31, was shot dead in Lucea on Monday. Hanover has had seven murders in a fortnight.", 1),
    ],
)
def test_a_list_a_supposition_and_a_tally_add_no_deaths(text, killed):
    assert the_incident(text).killed == killed


def test_a_robber_killed_in_the_act_is_counted():
    text = "A gunman was shot and killed by a licensed firearm holder during a robbery in Papine on Monday."
    assert the_incident(text).killed == 1


@pytest.mark.parametrize(
    ("sentence", "killed", "injured"),
    [
        ("One of the five passengers died.", 1, 0),
        ("Two of the 30 passengers were hurt.", 0, 2),
        ("None of the 30 passengers was hurt.", 0, 0),
        ("None of the 30 passengers was killed, but two were hurt.", 0, 2),
        ("Neither of the two occupants was injured.", 0, 0),
        ("Three members of one family died.", 3, 0),
        ("The driver was one of five people killed.", 5, 0),
    ],
)
def test_a_share_of_a_group_is_not_the_whole_group(sentence, killed, injured):
    incident = the_incident(f"A bus crashed in Portmore on Tuesday. {sentence}")
    assert (incident.killed, incident.injured) == (killed, injured)


@pytest.mark.parametrize(
    "text",
    [
        "Three men were shot in Portmore on Tuesday. One of the three men died.",
        "One of the three men shot in Portmore on Tuesday has died.",
    ],
)
def test_one_of_those_shot_who_dies_leaves_the_others_injured(text):
    incident = the_incident(text)
    assert (incident.type, incident.killed, incident.injured) == ("murder", 1, 2)


@pytest.mark.parametrize(
    ("text", "killed", "injured"),
    [
        ("Two children were among five people injured in a crash in Linstead on Monday.", 0, 5),
        ("A dozen passengers were injured when a bus overturned in Linstead on Monday.", 0, 12),
        ("A bus overturned in Linstead on Monday. Three of the injured were admitted.", 0, None),
        ("A boy drowned in a river in Linstead on Monday. His two friends survived.", 1, 0),
        ("A man linked to five murders was shot dead in Linstead on Monday.", 1, 0),
        ("A man was shot dead in Linstead on Monday, ending a week in which nine people were killed.", 1, 0),
        ("A robber was killed as he held up a shop in Linstead on Monday.", 1, 0),
    ],
)
def test_parts_wholes_and_other_cases_are_told_apart(text, killed, injured):
    incident = the_incident(text)
    assert (incident.killed, incident.injured) == (killed, injured)


@pytest.mark.parametrize(
    ("text", "killed", "injured"),
    [
        ("Gunmen shot up a bar in Linstead on Monday, wounding four people. One has since died.", 1, 3),
        ("One of three men who were shot in Linstead on Monday has died.", 1, 2),
        ("A man, his wife and their son were injured in a crash in Linstead on Monday.", 0, 3),
        ("People in Linstead want justice for a young man who was shot by the police on Sunday.", 0, 1),
        ("A man faces two counts of murder. He is charged over a shooting in Linstead on Monday.", 2, 0),
    ],
)
def test_everyone_is_counted_once(text, killed, injured):
    incident = the_incident(text)
    assert (incident.killed, incident.injured) == (killed, injured)


@pytest.mark.parametrize(
    "start", ["FALMOUTH, Trelawny — Two people", "Two Falmouth men", "The Trelawny police say two men"]
)
def test_a_place_before_the_dead_does_not_part_them_from_the_injured(start):
    text = (
        f"Crash\n{start} were killed and three others were injured in a crash in Duncans on Monday.\n"
        "In a separate incident, a boy was stabbed in Lucea on Friday."
    )
    assert [(it.killed, it.injured) for it in incidents(text)] == [(2, 3), (0, 1)]


CRASH = "A bus crashed in Porus on Monday."


@pytest.mark.parametrize(
    ("text", "killed", "injured"),
    [
        (f"{CRASH} The conductor, who was 62, died.", 1, 0),
        (f"{CRASH} The driver and three young women, aged 17 to 19, were killed.", 4, 0),
        (f"{CRASH} Two women, a man and a boy were pronounced dead.", 4, 0),
        (f"{CRASH} Four people are in hospital and three more were slightly hurt.", 0, 7),
        (f"{CRASH} Three people, among them a 14-year-old girl, were injured.", 0, 3),
        (f"{CRASH} One woman is dead and 12 people are at the Mandeville hospital.", 1, 12),
        (f"{CRASH} Four Americans and two Cubans were injured.", 0, 6),
        (f"{CRASH} Two men died at the scene. A third man died at hospital.", 3, 0),
        (f"{CRASH} A woman died. Her son later succumbed to his injuries.", 2, 0),
        ("UPDATE: Two constables were killed in a crash in Porus on Monday.", 2, 0),
        ("A crash in Porus on Monday claimed two lives.", 2, 0),
        ("A woman who was injured in a crash in Porus on Sunday has died.", 1, 0),
        ("A man died in a crash in Priory on Tuesday. Last month, three people died at the same spot.", 1, 0),
        ("A man was shot dead in Rose Town on Tuesday. In 2021, three men were shot dead at that bar.", 1, 0),
        ("A fire in Vineyard Town on Monday killed 153 people.", 153, 0),
        ("Gunmen shot up a house in Grants Pen on Monday. A dog was killed. No one inside was hurt.", 0, 0),
    ],
)
def test_only_this_event_s_victims_are_counted_and_each_once(text, killed, injured):
    incident = the_incident(text)
    assert (incident.killed, incident.injured) == (killed, injured)


@pytest.mark.parametrize("many", ["Several", "250"])
def test_a_toll_that_cannot_be_counted_stays_unknown(many):
    assert the_incident(f"{many} people were killed in a crash in Porus on Monday.").killed is None


def test_a_round_up_s_closing_total_is_not_its_last_incident_s():
    text = (
        "A schoolboy was stabbed in Papine on Monday. On Tuesday, another student was beaten in Cross Roads. "
        "Both remain in hospital."
    )
    assert [it.injured for it in incidents(text)] == [1, 1]


@pytest.mark.parametrize(
    ("text", "killed", "injured"),
    [
        ("Five people, among them two children, were killed in a crash in Ewarton.", 5, 0),
        ("Two policemen and a civilian were injured in a crash in Negril.", 0, 3),
        ("The bodies of a man and a woman were found with gunshot wounds in Hayes.", 2, 0),
        ("A man was shot dead in Hayes. A woman was also killed.", 2, 0),
        ("One man died on the spot and another died at hospital after a crash in Lacovia.", 2, 0),
        ("Two are dead and five are in hospital, three of them critical, after a crash in Lucea.", 2, 5),
    ],
)
def test_a_part_does_not_replace_the_whole_and_one_more_is_added(text, killed, injured):
    incident = the_incident(text)
    assert (incident.killed, incident.injured) == (killed, injured)
