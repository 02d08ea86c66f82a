"""GeoNames and Who's On First. The GeoNames rows are imitations, written to its published format."""

import io
import json
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from geoparser import parse
from geoparser.gazetteer import embedded
from geoparser.gazetteer.shapes import km_between
from webapp.gazetteer.stored import current_gazetteer


def geonames_row(name, lat, lon, code="P.PPL", others="", country="JM"):
    cells = [1, name, name, others, lat, lon, *code.split("."), country, "", "01", "", "", "", 0, "", 50]
    return "\t".join(map(str, [*cells, "America/Jamaica", "2024-01-01"])) + "\n"


DUMP = (
    geonames_row("Zorbel Heights", 17.96451, -77.24512, others='ZBH,Zorbell Heights,Зорбел,"Old Name')
    + geonames_row("Quixley", 18.15, -77.31667)
    + geonames_row("May Pen", 17.96454, -77.24515, "P.PPLA")
    + geonames_row("Kingston", 17.99702, -76.79358, "P.PPLC")
    + geonames_row("Zorbel River", 18.1, -77.2, "H.STM")
    + geonames_row("Ghost Town", 18.1, -77.2, "P.PPLQ")
    + geonames_row("Zorbelia", 20.1, -76.2, country="CU")
)


def zipped(dump):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as packed:
        packed.writestr("readme.txt", "An imitation of a GeoNames extract.")
        packed.writestr("JM.txt", dump)
    return content.getvalue()


def added():
    return {key: place for key, place in current_gazetteer().places.items() if key not in embedded().places}


@pytest.fixture
def geonames_site(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            found = self.path == "/export/dump/JM.zip" and server.content
            self.send_response(200 if found else 404)
            self.end_headers()
            self.wfile.write(found or b"")

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("YAADMAP_MIRROR_GEONAMES", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("name", "content"), [("JM.txt", DUMP.encode()), ("JM.zip", zipped(DUMP))], ids=["txt", "zip"]
)
def test_geonames_gives_only_living_jamaican_communities(run, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert "GeoNames (licence: CC BY 4.0)" in run("import", "--yes", tmp_path / name)
    assert {place.name: (place.aliases, place.coarse) for place in added().values()} == {
        "Zorbel Heights": (("Zorbell Heights",), False),
        "Quixley": ((), True),
    }


def test_update_downloads_geonames_and_replaces_its_earlier_copy(run, geonames_site):
    geonames_site.content = zipped(DUMP)
    run("update")
    assert "already has this data" in run("update")
    geonames_site.content = zipped(geonames_row("Zorbel Heights", 17.96551, -77.24512))
    run("update")
    assert {key: place.lat for key, place in added().items()} == {"zorbel-heights-clarendon": 17.96551}
    assert len(run("list").splitlines()) == 1


@pytest.mark.parametrize(
    "content", [None, b"<html>Down for repairs</html>", zipped(DUMP)[:-40], zipped(DUMP[:-60])], ids=range(4)
)
def test_a_failed_update_keeps_what_was_there(run, geonames_site, content):
    geonames_site.content = zipped(DUMP)
    run("update")
    geonames_site.content = content
    assert "JM.zip" in run("update", code=1)
    assert len(added()) == 2


def test_whos_on_first_skips_retired_records_and_names_damaged_ones(run, tmp_path):
    folder = tmp_path / "records"
    folder.mkdir()
    for number, (name, current) in enumerate([("Zorbel Heights", -1), ("Quixley", 0)]):
        properties = {"wof:name": name, "wof:placetype": "locality", "mz:is_current": current}
        properties |= {"geom:latitude": 17.96451, "geom:longitude": -77.24512}
        (folder / f"{number}.geojson").write_text(json.dumps({"type": "Feature", "properties": properties}))
    (folder / "2.geojson").write_text("{")
    assert "2.geojson: It is damaged" in run("import", "--yes", folder)
    assert list(added()) == ["zorbel-heights-clarendon"]


def test_the_real_whos_on_first_merges_without_doubling(run, shared):
    output = run("import", "--yes", shared / "geo" / "whosonfirst-data-admin-jm.zip")
    for name in ("Saint Mary's", "Lower Southfield"):
        assert "at sea" in next(line for line in output.splitlines() if f"({name})" in line)
    gazetteer = current_gazetteer()
    assert 900 < len(added()) < 1400
    assert sum(place.coarse for place in gazetteer.places.values()) > 700
    assert [place.id for place in gazetteer.named("Kingston")] == ["kingston"]
    for key, place in embedded().places.items():
        if place.lat and not place.coarse:
            assert gazetteer.places[key]._replace(aliases=()) == place._replace(aliases=())
    for place in added().values():
        others = [other for other in gazetteer.named(place.name) if other != place and other.lat]
        assert all(km_between(place.lon, place.lat, other.lon, other.lat) > 3 for other in others)


def test_an_imported_hamlet_does_not_capture_a_place_abroad(run, tmp_path):
    (tmp_path / "JM.txt").write_text(geonames_row("Brooklyn", 18.1512, -77.3012))
    run("import", "--yes", tmp_path / "JM.txt")

    def places(text):
        return [mention.place.id for mention in parse(text, gazetteer=current_gazetteer()).places]

    abroad = "A shop was robbed in Linstead, St Catherine. The owner, who lives in Brooklyn, was not there."
    assert places(abroad) == ["linstead-st-catherine", "st-catherine"]
    assert places("A man was shot in Brooklyn district, Clarendon.") == ["brooklyn-clarendon", "clarendon"]
