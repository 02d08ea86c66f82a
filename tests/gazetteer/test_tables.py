"""Importing a user's own table of places."""

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from geoparser.errors import InputError
from geoparser.gazetteer import embedded
from webapp.gazetteer.formats.coordinates import read_coordinate
from webapp.gazetteer.stored import current_gazetteer

HEADER = "name,lat,lon\n"
ZORBEL = "Zorbel Heights,17.96451,-77.24512\n"  # in the middle of May Pen


def named(name):
    return current_gazetteer().named(name)


def zorbel():
    (place,) = named("Zorbel Heights")
    return place


def test_a_new_place_gets_its_parish_and_nesting_from_its_point(import_csv):
    assert "1 new: Zorbel Heights" in import_csv(HEADER + ZORBEL)
    place = zorbel()
    assert (place.id, place.parish, place.within[-1]) == ("zorbel-heights-clarendon", "Clarendon", "May Pen")
    assert (place.lat, place.lon, place.coarse, place.source) == (17.96451, -77.24512, False, "places.csv")


def test_nothing_is_stored_unless_the_preview_is_accepted(run, tmp_path):
    (tmp_path / "a.csv").write_text(HEADER + ZORBEL)
    assert "1 new" in run("import", tmp_path / "a.csv", input="n\n", code=1)
    assert not named("Zorbel Heights")
    run("import", tmp_path / "a.csv", input="y\n")
    assert zorbel()


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffMy places\r\n\r\nCommunity;Latitude;Longitude\r\nZORBEL HEIGHTS ;17,96451;-77,24512\r\n",
        "Place\tX\tY\nZorbel\u00a0Heights\t−77.24512\t17.96451\n",
        'name,coordinates\nZorbel Heights,"17.96451, -77.24512"\n',
        "name,lat,long\nZorbel Heights,17°57′52.24″N,77.24512 W\n",
        "name,WKT\nZorbel Heights,POINT (-77.24512 17.96451)\n",
        'name,easting,northing,EPSG\nZorbel Heights,"724,036.1",646089.2,3448\n',
    ],
)
def test_a_table_reads_the_same_however_it_is_typed(import_csv, text):
    import_csv(text)
    assert (zorbel().name, zorbel().lat, zorbel().lon) == (
        "Zorbel Heights",
        pytest.approx(17.96451, abs=2e-5),
        pytest.approx(-77.24512, abs=2e-5),
    )


def test_a_workbook_is_read(run, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Name", "Latitude", "Longitude", "Aliases"])
    workbook.active.append(["Zorbel Heights", 17.96451, -77.24512, "Zorbel; Zee Heights"])
    workbook.save(tmp_path / "a.xlsx")
    run("import", "--yes", tmp_path / "a.xlsx")
    assert zorbel().aliases == ("Zorbel", "Zee Heights")


def test_grid_coordinates_need_their_system(import_csv):
    text = "name,easting,northing\nZorbel Heights,750000,650000\n"  # the grid's origin: 18 N, 77 W
    assert "--crs" in import_csv(text, code=1)
    assert "not a coordinate system" in import_csv(text, "--crs", "JAD3000", code=1)
    import_csv(text, "--crs", "JAD2001")
    assert (zorbel().lat, zorbel().lon, zorbel().parish) == (18, -77, "St Catherine")


def test_bad_rows_are_named_and_cost_only_themselves(import_csv):
    output = import_csv(
        "name,lat,lon,parish\n"
        "Zorbel Heights,17.96451,-77.24512,\n"
        "Wet Town,17.6,-77.5,\n"
        "Harbour Float,17.9551,-76.7801,\n"
        "Far Town,51.5,-0.1,\n"
        "Half Town,18.1,,\n"
        "Word Town,north,-77.1,\n"
        "Lost Town,17.96451,-77.24512,Hanover\n"
        "Nowhere Town,,,\n"
        "Typo Town,,,Westmorland\n"
        ",18.1,-77.1,\n"
        "Portland,18.1,-76.5,\n"
    )
    for number, words in enumerate(
        [
            *(
                "at sea",
                "at sea",
                "not in Jamaica",
                "needs both",
                "not a coordinate",
                "said to be in Hanover",
            ),
            *("a point or a parish", "Did you mean Westmoreland", "two letters", "name of a parish"),
        ],
        3,
    ):
        assert words in next(line for line in output.splitlines() if line.startswith(f"  row {number}"))
    assert set(current_gazetteer().places) - set(embedded().places) == {"zorbel-heights-clarendon"}


@pytest.mark.parametrize(
    ("point", "words"),
    [
        ("-77.24512,17.96451", "swapped"),
        ("17.96451,77.24512", "minus sign"),
        ("77.24512,17.96451", "swapped"),
    ],
)
def test_a_swapped_or_unsigned_point_is_named_and_put_right(import_csv, point, words):
    output = import_csv(f"{HEADER}Zorbel Heights,{point}\n")
    assert "row 2 (Zorbel Heights)" in output and words in output
    assert (zorbel().lat, zorbel().lon) == (17.96451, -77.24512)


def test_a_file_with_nothing_usable_is_an_error(import_csv):
    assert "Nothing in places.csv can be imported" in import_csv(HEADER + "Wet Town,17.6,-77.5\n", code=1)


def test_a_listed_place_is_merged_and_keeps_its_point(import_csv):
    import_csv(HEADER + "Linstead,18.1371,-77.0321\nLinsted,18.1371,-77.0321\n")
    (place,) = named("Linsted")
    assert place._replace(aliases=()) == embedded().places["linstead-st-catherine"]
    assert len(current_gazetteer().places) == len(embedded().places)


def test_repeated_rows_make_one_place_with_the_best_point(import_csv):
    import_csv(HEADER + "Zorbel Heights,17.96667,-77.25\n" + ZORBEL + ZORBEL)
    assert (zorbel().lat, zorbel().coarse) == (17.96451, False)


def test_a_distant_namesake_is_another_place(import_csv):
    import_csv(HEADER + ZORBEL + "Zorbel Heights,18.1512,-77.3012\nLinstead,18.3012,-78.1012\n")
    assert [place.parish for place in named("Zorbel Heights")] == ["Clarendon", "Clarendon"]
    assert [place.parish for place in named("Linstead")] == ["St Catherine", "Westmoreland"]


def test_names_that_differ_by_their_letter_stay_apart(import_csv):
    import_csv(HEADER + "Zorbel Block A,17.96451,-77.24512\n")
    import_csv(HEADER + "Zorbel Block B,17.96461,-77.24522\n")
    assert named("Zorbel Block A") != named("Zorbel Block B")


def test_a_rounded_point_is_coarse_until_a_better_one_comes(import_csv):
    import_csv(HEADER + "Zorbel Heights,17.96667,-76.88333\n")
    assert (zorbel().coarse, zorbel().within) == (True, ("Portmore",))
    import_csv(HEADER + "Zorbel Heights,17.96451,-76.88512\n")
    assert (zorbel().coarse, zorbel().lat) == (False, 17.96451)


def test_a_model_supplied_name_gains_a_point_and_keeps_its_id(import_csv):
    assert "1 listed without a point" in import_csv(HEADER + "Tawes Meadows,17.9871,-76.9471\n")
    (place,) = named("Tawes Pen")
    assert (place.id, place.drawn_at, place.source) == ("tawes-pen-st-catherine", place.id, "places.csv")
    assert (place.within, place.precision) == (("Spanish Town",), "community")


def test_a_well_known_name_takes_neither_of_two_distant_points(import_csv):
    import_csv(HEADER + "Llandovery,18.4412,-77.2512\nLlandovery,18.2712,-77.3012\n")
    assert current_gazetteer().places["llandovery-st-ann"].lat is None


def test_rows_nest_in_any_order_but_never_in_a_circle(import_csv):
    output = import_csv(
        "name,parish,within\n"
        "Zorbel Heights,St James,Zorbel Park\nZorbel Park,St James,Flanker\n"
        "Hen Town,St James,Egg Town\nEgg Town,St James,Hen Town\n"
    )
    assert (zorbel().lat, zorbel().within) == (None, ("Zorbel Park", "Flanker", "Montego Bay"))
    assert "Left out (2)" in output


def test_the_same_data_is_not_imported_twice(import_csv, run):
    import_csv(HEADER + ZORBEL)
    assert "already has this data" in import_csv(HEADER + ZORBEL, name="copy.csv")
    assert len(run("list").splitlines()) == 1


def test_another_file_of_the_same_name_replaces_nothing_unless_asked(import_csv):
    import_csv(HEADER + ZORBEL)
    assert "--replace 1" in import_csv(HEADER + "Quixley,18.1512,-77.3012\n")
    assert zorbel()
    import_csv(HEADER + "Zorbel Heights,18.1612,-77.3112\n", "--replace", "1")
    assert (zorbel().id, zorbel().lat) == ("zorbel-heights-clarendon", 18.1612)


def test_too_many_rows_are_refused(import_csv, monkeypatch):
    monkeypatch.setattr("webapp.gazetteer.dataset.MAX_ROWS", 2)
    assert "more than 2 places" in import_csv(HEADER + ZORBEL * 3, code=1)


@given(st.integers(0, 179), st.integers(0, 59), st.integers(0, 59), st.sampled_from("NW"))
def test_degrees_minutes_and_seconds_are_read(degrees, minutes, seconds, side):
    value = (degrees + minutes / 60 + seconds / 3600) * (1 if side == "N" else -1)
    for text in (f"{degrees}°{minutes}'{seconds}\"{side}", f"{side} {degrees} {minutes} {seconds}"):
        assert read_coordinate(text) == pytest.approx(value)


@pytest.mark.parametrize("text", ["18.1.2", "18°75'", "", "1e400", "nan"])
def test_other_text_is_no_coordinate(text):
    with pytest.raises(InputError):
        read_coordinate(text)
