import datetime as dt
from contextlib import suppress

import click
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from werkzeug.datastructures import MultiDict

from geoparser.gazetteer.index import embedded
from webapp.filters import PARAMETERS, Filter, FilterError, filter_options


def read(**args):
    return Filter.from_args(args, embedded())


def test_names_are_read_in_any_spelling():
    args = MultiDict([("parish", "saint james,ST. ANN"), ("parish", "st-james"), ("type", "Police Shooting")])
    assert Filter.from_args(args, embedded()) == Filter(("St Ann", "St James"), types=("police_shooting",))


def test_blank_values_and_other_keys_filter_nothing():
    assert read(parish="", q="  ", type=[], layer="heat") == Filter()


def test_crime_leaves_out_accidents():
    assert "murder" in read(type="crime").types
    assert not {"crash", "fire", "drowning"} & set(read(type="crime").types)


def test_a_year_or_month_means_all_of_it():
    chosen = read(**{"from": "2023", "to": "2024-02"})
    assert (chosen.start, chosen.end) == (dt.date(2023, 1, 1), dt.date(2024, 2, 29))


def test_the_address_holds_the_whole_filter():
    args = {
        "parish": "clarendon,st-james",
        "place": "may-pen-clarendon",
        "area": "division-1",
        "type": "crime,crash",
        "from": "2026-01-01",
        "to": "2026-03-04",
        "q": 'water "lock-off"',
        "source": "gleaner",
        "weekday": "sat,sun",
        "time": "night",
        "precision": "town",
        "at": "may-pen-clarendon",
        "road": "Main Street",
        "bbox": "-78.0,17.5,-77.0,18.5",
        "measure": "killed",
    }
    assert args.keys() == PARAMETERS.keys()
    assert read(**args).to_args() == args


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ({"parish": "Clarendan"}, "parish: .*Did you mean Clarendon"),
        ({"type": "murdr"}, "type: .*Did you mean murder"),
        ({"place": "may-pen-clarndon"}, "place: .*may-pen-clarendon"),
        ({"from": "03/04/2026"}, "from: .*2026-03-04"),
        ({"from": "2026-03-04", "to": "2026-03-03"}, "to: .*before"),
        ({"from": ["2025", "2026"]}, "from: Give only one"),
        ({"bbox": "1,2,3,nan"}, "bbox: "),
        ({"q": "x" * 301}, "q: The limit"),
    ],
)
def test_an_error_names_its_parameter(args, message):
    with pytest.raises(FilterError, match=message):
        read(**args)


def test_command_line_options_make_the_same_filter():
    @click.command()
    @filter_options
    def command(**options):
        click.echo(Filter.from_args(options, embedded()).query_string())

    result = CliRunner().invoke(command, ["--parish", "St Ann", "--parish", "Hanover", "--from", "2026"])
    assert result.output == "parish=hanover,st-ann&from=2026-01-01\n"


@given(st.dictionaries(st.sampled_from(list(PARAMETERS)), st.text(max_size=12), max_size=2))
def test_any_text_is_either_refused_or_survives_the_round_trip(args):
    with suppress(FilterError):
        chosen = read(**args)
        assert read(**chosen.to_args()) == chosen
