import datetime as dt
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from geoparser.document import JAMAICA
from geoparser.errors import InputError
from webapp.readers import AmbiguousDateError, read_date, read_day


@pytest.mark.parametrize(
    "spelling",
    [
        *(
            "2026-03-25",
            "2026/3/25",
            "2026.03.25",
            "20260325",
            "25/03/2026",
            "3/25/26",
            "25.3.2026",
            "25-Mar-26",
        ),
        *(
            "March 25, 2026",
            "Wednesday, 25th March 2026",
            "25 of March, 2026",
            "Mar. 25 2026",
            "46106",
            46106,
        ),
    ],
)
def test_spellings_of_a_day(spelling):
    assert read_date(spelling) == dt.date(2026, 3, 25)


@pytest.mark.parametrize(
    "spelling",
    [
        *("2026-03-26T03:30:00Z", "2026-03-25T23:30-04:00", "2026-03-25 22:30", "25/03/2026 10:30 p.m."),
        *("Thu, 26 Mar 2026 03:30:00 GMT", "25 March 2026 23:30 EDT", "25 March 2026 22:30 GMT-5"),
        *("Wednesday | March 25, 2026 | 10:30 PM", 1774495800, "1774495800000", "46106.9375"),
    ],
)
def test_spellings_of_a_time_give_jamaican_time(spelling):
    assert read_date(spelling).isoformat() == "2026-03-25T22:30:00-05:00"


@pytest.mark.parametrize("spelling", [None, "", " ", "N/A", "-"])
def test_a_blank_is_no_date(spelling):
    assert read_date(spelling) is None


@pytest.mark.parametrize(
    "spelling",
    [
        *(
            "March 2026",
            "2026",
            "2026-03",
            "25 March",
            "Monday",
            "10:30",
            "2026-02-30",
            "2026-25-03",
            "2026/25/03",
        ),
        *("0001-01-01", "9999-12-31T23:59-12:00", "25 March 2026 22:30 XYZ", "13/13/2026", True, "9" * 500),
    ],
)
def test_what_is_not_a_whole_date_is_refused(spelling):
    with pytest.raises(InputError, match=r"--since: .* is not a whole date"):
        read_date(spelling, "--since")


@pytest.mark.parametrize(
    "spelling",
    ["03/04/2026", "3.4.26", "03-04-2026 10:30", "Friday 03 04 2026", "3, 4, 2026", "030426", "03/04 2026"],
)
def test_day_and_month_are_never_guessed(spelling):
    with pytest.raises(InputError, match=r"ambiguous|not a whole date"):
        read_date(spelling)


def test_a_known_order_settles_an_ambiguous_date():
    with pytest.raises(AmbiguousDateError):
        read_date("03/04/2026")
    assert read_date("03/04/2026", day_first=True) == dt.date(2026, 4, 3)
    assert read_date("04/04/2026") == dt.date(2026, 4, 4)


@given(
    st.dates(dt.date(1969, 1, 1), dt.date(2068, 1, 1)),
    st.sampled_from(["%Y/%m/%d", "%d %B %Y", "%b %d, %Y", "%d-%b-%y", "%a, %d %b %Y 23:59:00 -0500"]),
)
def test_a_written_day_reads_back(day, pattern):
    assert read_day(day.strftime(pattern)) == day


@settings(max_examples=600)
@given(
    st.lists(st.sampled_from([*"0139/-.:+TZ ²", "2026", "99", "March", "pm", "GMT", "nan", "1e9"]))
    | st.text()
)
def test_anything_gives_a_date_in_range_or_a_reason(pieces):
    with suppress(InputError):
        date = read_date("".join(pieces))
        assert date is None or (1800 <= date.year <= 2200 and getattr(date, "tzinfo", JAMAICA) == JAMAICA)
