import csv
import datetime as dt
import io
import json
import zipfile

import feedparser
import geopandas
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.reports import AWKWARD, FORMULA, SECRETS, killing
from webapp.app import create_app
from webapp.archive.ingest import store
from webapp.exports import gpkg_file, xlsx_file
from webapp.exports.csv_file import csv_chunks
from webapp.exports.formats import FORMATS

pytestmark = pytest.mark.filterwarnings("ignore:.*non conformant file extension")  # bytes have no name


def read_xlsx(data):
    header, *rows = openpyxl.load_workbook(io.BytesIO(data)).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


READERS = {
    "csv": lambda data: list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""))),
    "xlsx": read_xlsx,
    "geojson": lambda data: [feature["properties"] for feature in json.loads(data)["features"]],
    "gpkg": lambda data: geopandas.read_file(io.BytesIO(data)).to_dict("records"),
}


def rows(client, file_format, query=""):
    reply = client.get(f"/export/incidents.{file_format}?{query}")
    assert reply.status_code == 200
    return READERS[file_format](reply.data)


@pytest.mark.parametrize("file_format", READERS)
def test_a_download_holds_what_the_api_lists(client, file_format):
    for query, total in [
        ("", 6),
        ("type=murder", 2),
        ("from=2026-02&parish=st-catherine", 1),
        ("parish=portland", 0),
    ]:
        listed = client.get(f"/api/incidents?{query}").json["items"]
        exported = [(int(row["id"]), row["precision"]) for row in rows(client, file_format, query)]
        assert exported == [(item["id"], item["precision"]) for item in listed]
        assert len(exported) == total
    (row,) = rows(client, file_format, "parish=clarendon&type=murder")
    assert (row["urls"], str(row["date"])[:10]) == ("https://news.example/a?x=1&y=2", "2026-03-03")
    assert rows(client, file_format, "parish=st-ann")[0]["headline"] == AWKWARD


def test_a_parish_gets_no_point(client):
    features = client.get("/export/incidents.geojson?type=murder").json["features"]
    lon, lat = features[0]["geometry"]["coordinates"]
    assert (round(lon), round(lat), features[1]["geometry"]) == (-77, 18, None)
    layer = geopandas.read_file(io.BytesIO(client.get("/export/incidents.gpkg?type=murder").data))
    assert (layer.crs.to_epsg(), layer.geometry[0].coords[0], layer.geometry[1]) == (4326, (lon, lat), None)


def unpacked(reply):
    if not zipfile.is_zipfile(io.BytesIO(reply.data)):
        return reply.data
    book = zipfile.ZipFile(io.BytesIO(reply.data))
    return b"".join(map(book.read, book.namelist()))


@pytest.mark.parametrize("path", [*(f"/export/incidents.{name}" for name in FORMATS), "/feed.atom"])
def test_only_editors_get_a_sensitive_report_s_words_and_place(client, editor, path):
    for secret in SECRETS:
        assert secret.encode() not in unpacked(client.get(path))
        assert secret.encode() in unpacked(editor.get(path))


def test_the_sample_is_marked_as_invented_in_every_format():
    client = create_app().test_client()
    for file_format in READERS:
        assert {str(row["invented"]) for row in rows(client, file_format)} == {"True"}
    page = client.get("/export/incidents.html")
    assert "invented-sample" in page.headers["Content-Disposition"]
    assert "<title>Invented sample" in page.text
    assert {entry.title[:9] for entry in feedparser.parse(client.get("/feed.atom").data).entries} == {
        "Invented:"
    }


def test_a_headline_is_never_a_formula(client):
    assert rows(client, "csv", "parish=st-catherine")[0]["headline"] == f"'{FORMULA}"
    book = openpyxl.load_workbook(io.BytesIO(client.get("/export/incidents.xlsx").data))
    assert [cell.data_type for row in book.active for cell in row if cell.value == FORMULA] == ["s"]


@given(st.text('=+-@ \t\r\n;,"a1', max_size=8))
def test_no_csv_cell_starts_a_formula_whichever_the_separator(text):
    content = b"".join(csv_chunks(["id", "text"], [[1, text]])).decode("utf-8-sig")
    for delimiter in ",;":
        for row in csv.reader(io.StringIO(content, newline=""), delimiter=delimiter):
            assert not [cell for cell in row if cell.lstrip().startswith(tuple("=+-@"))]


def test_csv_has_what_excel_needs_and_leaves_numbers_alone():
    assert b"".join(csv_chunks(["lon"], [[-77.2], ["Ríos"]])) == "\ufefflon\r\n-77.2\r\nRíos\r\n".encode()


def test_a_workbook_keeps_xml_as_text_and_overflows_onto_another_sheet(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx_file, "ROWS_A_SHEET", 2)
    markup = "<r><t>a</t></r></is><f>1+1</f><is><r><t>b</t></r>"
    cells = [markup, "{=1+1}", dt.date(1865, 10, 11)]
    xlsx_file.write_xlsx(tmp_path / "a.xlsx", ["text"], [[cell] for cell in cells], ["A note"])
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert [[cell.strip() for (cell,) in sheet.values] for sheet in book] == [
        ["text", markup, "{=1+1}"],
        ["text", "1865-10-11"],
        ["A note"],
    ]


def test_a_geopackage_is_whole_across_batches(client, monkeypatch):
    whole = str(rows(client, "gpkg"))
    monkeypatch.setattr(gpkg_file, "ROWS_A_BATCH", 1)
    assert str(rows(client, "gpkg")) == whole


def test_the_feed_is_atom_for_the_filter(client, stocked):
    store(stocked, [killing("Frankfield, Clarendon", "2026-06-02", title="A bell \x07 & <i>more</i> \uffff")])
    reply = client.get("/feed.atom?parish=Clarendon&type=murder")
    feed = feedparser.parse(reply.data)
    assert (feed.bozo, feed.version, feed.feed.title) == (False, "atom10", "YaadMap: Murders in Clarendon")
    assert feed.entries[1].title == "Murder in May Pen, Clarendon, 3 March 2026"
    assert "& <i>more</i>" in feed.entries[0].summary
    assert (
        client.get(feed.entries[0].link.replace("/incident/", "/api/incidents/")).json["date"] == "2026-06-01"
    )
    assert client.get(feed.feed.id, headers={"If-None-Match": reply.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize("path", ["/export/incidents.csv", "/feed.atom"])
def test_a_misspelt_filter_is_refused_rather_than_ignored(client, path):
    assert client.get(f"{path}?parrish=hanover").status_code == 400
