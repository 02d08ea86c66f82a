"""Importing shapefiles, GeoJSON and GeoPackages."""

import json
import shutil

import pytest
import shapely
from geopandas import GeoDataFrame

from geoparser.errors import InputError
from geoparser.gazetteer import embedded
from geoparser.gazetteer.shapes import embedded_outlines
from tests.support.archives import article
from webapp.archive import additions, counts, ingest
from webapp.archive.selection import select
from webapp.filters import Filter
from webapp.gazetteer.stored import current_gazetteer

PARISHES = embedded_outlines("parishes").shapes
NORTH = shapely.box(-78, 18.04, -76, 19)


def frame(shapes, column="name"):
    return GeoDataFrame({column: list(shapes)}, geometry=list(shapes.values()), crs=4326)


def points():
    return frame({"Zorbel Heights": shapely.Point(-77.24512, 17.96451)}, "COMM_NAME")


def divisions():
    parish = PARISHES["st-catherine"]
    shapes = {"St Catherine North": parish & NORTH, "St Catherine South": parish - NORTH}
    return frame(shapes | {"St James": PARISHES["st-james"]}, "DIV")


def outlines(archive, layer):
    with archive.read() as connection:
        return additions.outlines_of(connection, layer).shapes


@pytest.mark.parametrize("crs", [4326, 3448, 24200, 3857])
@pytest.mark.parametrize("suffix", ["shp", "geojson", "gpkg"])
def test_points_are_read_in_any_declared_system(run, tmp_path, suffix, crs):
    points().to_crs(crs).to_file(tmp_path / f"points.{suffix}")
    run("import", "--yes", tmp_path / f"points.{suffix}")
    (place,) = current_gazetteer().named("Zorbel Heights")
    assert (place.lat, place.lon) == (17.96451, -77.24512)


def test_a_zipped_shapefile_without_its_system_asks_for_one(run, tmp_path):
    (tmp_path / "top" / "inner").mkdir(parents=True)
    points().to_crs(3448).to_file(tmp_path / "top" / "inner" / "points.shp")
    (tmp_path / "top" / "inner" / "points.prj").unlink()
    packed = shutil.make_archive(tmp_path / "points", "zip", tmp_path / "top")
    assert "--crs" in run("import", "--yes", packed, code=1)
    assert "1 new" in run("import", "--yes", packed, "--crs", "EPSG:3448")


def test_a_shapefile_that_lacks_a_part_says_which(run, tmp_path):
    points().to_file(tmp_path / "points.shp")
    (tmp_path / "points.dbf").unlink()
    assert "needs points.dbf" in run("import", tmp_path / "points.shp", code=1)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.csv", b"", "is empty"),
        ("a.zip", b"PK\x03\x04 cut off", "damaged"),
        ("a.geojson", b'{"type": "FeatureCollection", "features": [{', "damaged"),
        ("a.geojson", b'{"type": "FeatureCollection", "features": []}', "no points or polygons"),
        ("a.gpkg", b"SQLite format 3\0" + bytes(200), "damaged"),
        ("a.csv", b"colour,size\nred,1\n", 'header with "name"'),
    ],
)
def test_an_unusable_file_gets_a_message(run, tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    assert words in run("import", tmp_path / name, code=1)


def test_an_unclear_name_column_is_asked_for(run, tmp_path):
    points().rename(columns={"COMM_NAME": "a"}).assign(b="x").to_file(tmp_path / "points.gpkg")
    assert "Its columns: a, b" in run("import", tmp_path / "points.gpkg", code=1)
    assert "1 new" in run("import", "--yes", tmp_path / "points.gpkg", "--name-column", "A")


def test_own_areas_filter_and_shade_without_inventing_precision(run, archive, tmp_path):
    scenes = ["Linstead, St Catherine", "Gregory Park, St Catherine", "Portmore", "St Catherine", "St James"]
    ingest.store(
        archive,
        [
            article(f"A man was shot dead in {scene} on Monday.", f"2026-0{n}-04")
            for n, scene in enumerate(scenes, 1)
        ],
    )
    divisions().to_crs(3448).to_file(tmp_path / "police_divisions.gpkg")
    assert "3 areas in the layer 'Police divisions'" in run(
        "import", "--yes", tmp_path / "police_divisions.gpkg"
    )
    assert "police-divisions.st-catherine-north  St Catherine North" in run("areas")
    with archive.read() as connection:
        members = additions.layer_places(connection, "police-divisions")
        drawn = json.loads(additions.geojson(connection, "police-divisions"))["features"]
    assert [feature["properties"]["id"] for feature in drawn] == list(members)
    assert list(counts.by_area(select(archive, Filter(), "editor"), members).values()) == [1, 2, 1]
    assert counts.totals(select(archive, Filter(area="St. Catherine South"), "editor")).incidents == 2
    assert current_gazetteer().places == embedded().places

    run("remove", 1)
    with archive.read() as connection, pytest.raises(InputError, match="no area"):
        additions.area_places(connection, "police-divisions.st-james")


def test_polygons_at_sea_or_swapped_are_named(run, tmp_path):
    shapes = {"Swapped": shapely.box(18.1, -77.3, 18.2, -77.2), "Wet": shapely.box(-77.5, 17.3, -77.4, 17.4)}
    frame(shapes).to_file(tmp_path / "zones.geojson")
    output = run("import", "--yes", tmp_path / "zones.geojson")
    assert "(Swapped): Latitude and longitude are swapped" in output
    assert "(Wet): Its outline is at sea" in output
    assert "1 area)" in output


def test_community_outlines_replace_the_embedded_ones_and_add_places(run, sqlite_archive, tmp_path):
    surveyed = embedded_outlines("communities").shapes
    shapes = {
        "Linstead": surveyed["linstead-st-catherine"].buffer(-0.001),
        "Hannah Town/ Craig Town": surveyed["hannah-town-kingston"],
        "Part of Kellits": surveyed["kellits-clarendon"],
        "May Pen Proper": surveyed["may-pen-clarendon"],
        "Zorbel Heights": shapely.box(-77.3012, 18.1512, -77.2991, 18.1533),
    }
    frame(shapes).to_file(tmp_path / "survey.geojson")
    assert "5 community outlines" in run("import", "--yes", tmp_path / "survey.geojson")
    now = outlines(sqlite_archive, "communities")
    assert now["linstead-st-catherine"].area < surveyed["linstead-st-catherine"].area
    assert set(now) - set(surveyed) == {"zorbel-heights-clarendon"}
    assert set(current_gazetteer().places) - set(embedded().places) == {"zorbel-heights-clarendon"}


def test_each_level_of_a_cod_ab_package_goes_to_its_use(run, tmp_path):
    """An imitation: the field names are those of COD-AB, the shapes our own."""
    surveyed = embedded_outlines("communities").shapes
    levels = {
        "adm0": frame({"Jamaica": shapely.union_all(list(PARISHES.values()))}, "ADM0_EN"),
        "adm2": frame({"Linstead": PARISHES["st-catherine"] & NORTH}, "ADM2_EN"),
        "adm3": frame({"Linstead": surveyed["linstead-st-catherine"]}, "ADM3_EN"),
        "adm3_em": frame({"Ewarton": surveyed["ewarton-st-catherine"]}, "ADM3_EN"),
        "points": points().rename(columns={"COMM_NAME": "ADM3_EN"}),
    }
    (tmp_path / "cod").mkdir()
    for level, layer in levels.items():
        layer.assign(ADM0_EN="Jamaica", ADM0_PCODE="JM").to_file(tmp_path / "cod" / f"jam_{level}.shp")
    output = run("import", "--yes", shutil.make_archive(tmp_path / "cod", "zip", tmp_path / "cod"))
    assert "(1 place, 1 area, 1 community outline)" in output


def test_coarser_parishes_replace_nothing(run, tmp_path):
    frame({key: shape.convex_hull for key, shape in PARISHES.items()}).to_file(tmp_path / "rough.geojson")
    assert "less detailed" in run("import", "--yes", tmp_path / "rough.geojson", code=1)


def test_official_parishes_replace_the_embedded_ones_until_removed(run, archive, shared):
    newport_west = shapely.Point(-76.822, 17.98)
    assert not outlines(archive, "parishes")["kingston"].contains(newport_west)
    assert "OCHA COD-AB (licence: CC BY-IGO)" in run("import", "--yes", shared / "geo" / "cod-ab-adm1")
    assert outlines(archive, "parishes")["kingston"].contains(newport_west)
    with archive.read() as connection:
        assert additions.credits(connection) == [("OCHA COD-AB", "CC BY-IGO")]
        assert len(additions.geojson(connection, "parishes")) < 150_000
    run("remove", 1)
    assert outlines(archive, "parishes") == PARISHES


def test_boundaries_that_misplace_port_royal_are_questioned(run, shared):
    output = run("import", "--yes", shared / "geo" / "geoBoundaries-JAM-ADM1.geojson")
    assert "(Port Royal): They put it in St Andrew" in output
    assert current_gazetteer().named("Port Royal")[0].parish == "Kingston"


@pytest.mark.parametrize("kind", [{"type": "Featur"}, {"type": "feature"}, {"type": None}, {}])
def test_a_feature_of_a_wrong_type_is_named_and_the_others_keep_their_numbers(run, tmp_path, kind):
    def feature(name, lat):
        return {"properties": {"name": name}, "geometry": {"type": "Point", "coordinates": [-77.2451, lat]}}

    def preview(*features, code=0):
        (tmp_path / "a.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": features}))
        return run("import", "--yes", tmp_path / "a.geojson", code=code)

    wrong, right = feature("Zorbel Pen", 18.1234) | kind, {"type": "Feature"}
    said = preview(wrong, None, feature("Zorbel Cay", 17.1) | right, feature("Zorbel Hill", 17.9645) | right)
    assert 'feature 1 (Zorbel Pen): A GeoJSON feature needs "type": "Feature".' in said
    assert "feature 2: A GeoJSON" in said and "feature 3 (Zorbel Cay): The point" in said and "1 new" in said
    assert '"type": "Feature"' in preview(wrong, code=1)
