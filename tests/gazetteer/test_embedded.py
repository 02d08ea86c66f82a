import csv
import gzip
import statistics
from collections import Counter

import geopandas
import pyogrio
import pytest
import shapely
from rapidfuzz import fuzz, process

from geoparser.errors import InputError
from geoparser.gazetteer import embedded, fold
from geoparser.gazetteer.parishes import POPULATION, parish_named
from geoparser.gazetteer.search import search
from geoparser.gazetteer.shapes import KM_PER_DEGREE, embedded_outlines, parish_at
from geoparser.resources import DATA

GAZETTEER = embedded()
COMMUNITIES = [place for place in GAZETTEER.places.values() if place.kind == "community"]
LOCATED = [place for place in COMMUNITIES if place.lat is not None]


def table(name):
    with (DATA / "gazetteer" / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def ids(name):
    return [place.id for place in GAZETTEER.named(name)]


@pytest.fixture(scope="module")
def official(shared):
    parishes = geopandas.read_file(next((shared / "geo" / "cod-ab-adm1").glob("*.shp")))
    return dict(zip(parishes["ADM1_EN"].map(parish_named), parishes.geometry, strict=True))


def test_there_are_fourteen_parishes_and_over_800_communities_with_outlines():
    assert list(GAZETTEER.parishes) == list(POPULATION)
    assert set(embedded_outlines("parishes").shapes) == {place.id for place in GAZETTEER.parishes.values()}
    outlined = set(embedded_outlines("communities").shapes)
    assert len(outlined) > 800
    assert outlined <= {place.id for place in LOCATED}


def test_ids_are_unique_and_every_place_is_inside_its_own_parish():
    assert len(table("places.tsv")) == len(GAZETTEER.places)
    for place in COMMUNITIES:
        assert GAZETTEER.enclosing(place)[-1].name == place.parish


def test_every_point_is_on_land_in_its_parish():
    assert [place.id for place in LOCATED if parish_at(place.lon, place.lat) != place.parish] == []


def test_model_supplied_names_have_no_coordinates():
    supplied = [place for place in COMMUNITIES if place.source == "model-supplied"]
    assert {place.parish for place in supplied} == set(POPULATION)
    assert all(place.lat is None for place in supplied)
    assert len(supplied) + len(LOCATED) == len(COMMUNITIES)


@pytest.mark.parametrize("kind", ["parishes", "communities"])
def test_outlines_neither_gape_nor_overlap(kind):
    shapes = list(embedded_outlines(kind).shapes.values())
    assert shapely.coverage_is_valid(shapes)
    assert not shapely.get_num_interior_rings(shapely.get_parts(shapely.union_all(shapes))).any()


def test_the_parishes_are_light_enough_for_a_phone():
    assert len(gzip.compress((DATA / "gazetteer" / "parishes.geojson").read_bytes())) < 15_000


def test_neighbours_are_mutual():
    pairs = {(row["id"], other) for row in table("neighbours.tsv") for other in row["neighbours"].split("|")}
    assert ("denham-town-kingston", "tivoli-gardens-kingston") in pairs
    assert pairs == {(other, one) for one, other in pairs}


@pytest.mark.parametrize(
    ("spellings", "place_id"),
    [
        (["St Ann's Bay", "St. Ann’s Bay", "SAINT ANNS BAY"], "st-anns-bay-st-ann"),
        (["Mount Salem", "Mt. Salem", "mt salem"], "mount-salem-st-james"),
        (["Half Way Tree", "Half-Way-Tree", "Halfway Tree"], "half-way-tree-st-andrew"),
        (["Ocho Rios", "Ocho Ríos", "Ochi"], "ocho-rios-st-ann"),
        (["MoBay", "Mo Bay"], "montego-bay-st-james"),
        (["Sav", "Sav-la-Mar", "Savannah la Mar"], "savanna-la-mar-westmoreland"),
        (["Maverley", "Marverley"], "maverley-st-andrew"),
        (["Flanker", "Flankers"], "flanker-st-james"),
        (["Craig Town"], "craig-town-kingston"),
        (["Rema"], "wilton-gardens-st-andrew"),
        (["Kellits"], "kellits-clarendon"),
        (["Kingston", "Kgn"], "kingston"),
    ],
)
def test_each_spelling_finds_the_one_place(spellings, place_id):
    assert [ids(spelling) for spelling in spellings] == [[place_id]] * len(spellings)


def test_no_name_keeps_the_surveys_joins_and_no_community_has_a_parishs_name():
    names = [name for place in COMMUNITIES for name in (place.name, *place.aliases)]
    assert [
        name
        for name in names
        if set(name) & set("/*|") or fold(name).startswith("partof") or parish_named(name)
    ] == []


def test_namesakes_in_one_parish_stay_apart():
    assert ids("Amity") == ["amity-westmoreland", "amity-westmoreland-2"]


def test_places_nest_and_a_name_without_a_point_is_drawn_at_what_encloses_it():
    gulf = GAZETTEER.places["gulf-st-catherine"]
    assert gulf.within == ("Gregory Park", "Portmore")
    assert (gulf.drawn_at, gulf.precision) == ("gregory-park-st-catherine", "community")
    assert GAZETTEER.places["tawes-pen-st-catherine"].precision == "town"
    assert GAZETTEER.places["may-pen-clarendon"].precision == "community"
    assert GAZETTEER.places["effortville-clarendon"].within == ("May Pen",)
    assert GAZETTEER.places["llandovery-st-ann"].precision == "parish"


def test_port_royal_is_in_kingston_and_the_harbour_is_in_no_parish():
    assert parish_at(-76.841, 17.937) == "Kingston"
    assert parish_at(-76.78, 17.955) is None


def test_an_unknown_parish_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean Westmoreland"):
        GAZETTEER.parish("Westmorland")


def test_foreign_names_hold_the_namesakes_and_nothing_jamaican():
    rows = {tuple(row.values()) for row in table("foreign.tsv")}
    assert {("Kingston", "city", "Canada"), ("Mandeville", "city", "United States")} <= rows
    assert {("Ontario", "state", "Canada"), ("UK", "country", "United Kingdom")} <= rows
    assert not any("Jamaica" in row for row in rows)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("mandevile", "mandeville-manchester"),
        ("Spanish Twn", "spanish-town-st-catherine"),
        ("monteg", "montego-bay-st-james"),
        ("old harbour", "old-harbour-st-catherine"),
        ("Portland", "portland"),
        ("Hopewell", "hopewell-hanover"),
        ("Grants Pen, St. Thomas", "grants-pen-st-thomas"),
        ("albion mobay", "albion-st-james"),
    ],
)
def test_search_forgives_spelling_and_heeds_a_qualifier(query, first):
    assert search(GAZETTEER, query)[0].id == first


@pytest.mark.parametrize("query", ["", " , ", "zzqqxx", "x" * 100_000])
def test_search_finds_nothing_for_nothing(query):
    assert search(GAZETTEER, query) == []


def test_parishes_overlap_the_official_ones(official):
    ours = embedded_outlines("parishes").to_geodataframe()
    overlap = {
        name: shape.intersection(official[name]).area / shape.union(official[name]).area
        for name, shape in zip(ours["name"], ours.geometry, strict=True)
    }
    assert statistics.median(overlap.values()) > 0.97
    assert overlap.pop("Kingston") > 0.55
    assert min(overlap.values()) > 0.92


def test_points_lie_in_their_official_parish_and_none_at_sea(official):
    land = shapely.union_all(list(official.values()))
    km = [official[p.parish].distance(shapely.Point(p.lon, p.lat)) * KM_PER_DEGREE for p in LOCATED]
    assert max(km) < 1
    assert sum(map(bool, km)) <= 6
    assert [place.id for place in LOCATED if not shapely.intersects_xy(land, place.lon, place.lat)] == []


def test_populations_are_the_censuss(shared):
    with (shared / "geo" / "parish_population_2022.csv").open() as file:
        census = {parish_named(row["parish"]): int(row["population_2022"]) for row in csv.DictReader(file)}
    assert census == POPULATION


def test_nearly_every_surveyed_name_can_be_found(shared):
    names = pyogrio.read_dataframe(next((shared / "geo" / "pioj-communities").glob("*.dbf")))["NAME"].dropna()
    parts = [fold(part).removeprefix("partof") for name in names for part in name.split("/")]
    found = [process.extractOne(part, list(GAZETTEER.names), scorer=fuzz.ratio)[1] >= 90 for part in parts]
    assert statistics.mean(found) > 0.98


def test_model_supplied_names_mostly_agree_with_whos_on_first(shared):
    with (shared / "geo" / "whosonfirst_places.tsv").open(encoding="utf-8") as file:
        theirs = {
            (fold(row["name"]), parish_named(row["parish"])) for row in csv.DictReader(file, delimiter="\t")
        }
    names = {name for name, _ in theirs}
    agrees = Counter(
        (fold(place.name), place.parish) in theirs
        for place in COMMUNITIES
        if place.source == "model-supplied" and fold(place.name) in names
    )
    assert agrees[True] > 2 * agrees[False]
