"""An undated event is filed under its report's day, unless it is evidently long past."""

import pytest

from tests.support.incidents import the_incident


@pytest.mark.parametrize(
    "text",
    [
        "A man was charged on Monday with a murder in Lucea in 2022.",
        "A clerk was charged on Monday with defrauding a Mandeville firm between May and November.",
        "The trial of a man for a kidnapping in Hayes resumed on Monday.",
        "A woman who was injured in a crash in Ewarton was awarded damages.",
        "Two years have passed since a welder was shot dead in Hayes.",
    ],
)
def test_an_old_case_is_not_this_week_s_crime(text):
    incident = the_incident(text)
    assert (incident.date, incident.old_case) == (None, True)


@pytest.mark.parametrize(
    "text",
    [
        "Fire damages shop in Lucea\nA fire destroyed part of a shop in Lucea.",
        "A truck crashed into a house in Lucea, causing damages of $2 million.",
        "Gunmen stole a 2018 Honda Fit in Portmore.",
        "A man awaiting trial has been shot dead in Hayes.",
        "A man deported in 2019 was shot dead in Rockfort.",
        "Fire has gutted a shop in Falmouth that opened six months ago.",
        "A vendor was shot dead in Papine. She had sold there for 20 years.",
    ],
)
def test_a_year_or_a_trial_in_the_background_does_not_make_news_old(text):
    assert not the_incident(text).old_case
