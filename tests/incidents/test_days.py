"""Which of a report's dates and hours are the event's own."""

import pytest

from tests.support.incidents import the_incident

CHARGED = "A man has been charged with a murder in Grants Pen."


@pytest.mark.parametrize(
    "text",
    [
        f"{CHARGED} He was arrested on Friday, March 1.",
        f"{CHARGED} The case continues on April 15.",
        f"{CHARGED} He returns on May 2.",
        "A footballer was gunned down in August Town. He was born on May 4, 2001.",
        "The student who was stabbed in Papine is recovering. He underwent surgery on February 20.",
        "Kemar Tate was charged with murder on Tuesday. The charge stems from an incident in Rockfort.",
        "A butcher who stole nine goats in Junction, St Elizabeth, was on Monday sent to prison.",
        "Vendors who lost goods in the May Pen market fire received cheques on Tuesday.",
        "A man was shot dead in Flanker on 03/04/2023.",
    ],
)
def test_another_day_or_an_ambiguous_one_is_not_taken(text):
    assert the_incident(text).date is None


def test_a_coming_hearing_is_next_year_s_when_the_year_ends():
    assert the_incident(f"{CHARGED} He returns on January 25.", "2024-12-10").date is None


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("A man was shot dead in Flanker on 28/02/2024.", "2024-02-28"),
        ("A man freed on 20/01/2024 was shot dead in Flanker on 28/02/2024.", "2024-02-28"),
        ("A man was shot dead in Flanker on 2024-02-28.", "2024-02-28"),
        ("A man was shot dead in Flanker on 03/01/2024.", "2024-03-01"),
        ("The body of a man was found in Grange Hill on Monday. He had gunshot wounds.", "2024-03-04"),
        ("A man who survived a shooting last year was shot dead in Old Harbour on Monday.", "2024-03-04"),
        ("A man was charged on Tuesday with the February 3 murder of a vendor in Linstead.", "2024-02-03"),
    ],
)
def test_the_event_s_day_is_read(text, day):
    assert str(the_incident(text).date) == day


@pytest.mark.parametrize(
    ("when", "hour"),
    [
        ("about 10:30 last night.", 22),
        ("about 7:30 yesterday morning.", 7),
        ("at about 9:15 p.m. on Monday.", 21),
        ("at noon on Monday.", 12),
        ("shortly after midnight on Monday.", 0),
        ("shortly before midnight on Monday.", 23),
        ("at 1530 hours on Monday.", 15),
        ("about 7:30 on Monday.", None),
        ("on Monday. He came home about 9 p.m. About 11:30 p.m., gunmen broke in and shot him.", 23),
        ("on Monday. About 9 p.m., he was at a bar. He was pronounced dead at 11 p.m.", 21),
        ("on Monday. He was last seen about 8 p.m. on Sunday.", None),
    ],
)
def test_the_hour_is_the_deed_s(when, hour):
    assert the_incident(f"A man was shot dead in Norwood {when}").hour == hour
