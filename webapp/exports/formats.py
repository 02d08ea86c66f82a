"""Every incident that passes a filter, as a stream of bytes in one of five formats."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from webapp.analysis import wording
from webapp.archive import incidents
from webapp.archive.records import IncidentRecord
from webapp.archive.selection import Selection
from webapp.exports.csv_file import CHUNK_SIZE, csv_chunks
from webapp.exports.geojson_file import geojson_chunks
from webapp.exports.rows import Row, caption, evidence_of, row_of

CREDIT = "Made with YaadMap. Places: Countries States Cities Database, PIOJ and geoBoundaries (ODbL 1.0)."


class Format(NamedTuple):
    media_type: str
    chunks: Callable[[Selection], Iterator[bytes]]


def _title(chosen: Selection) -> str:
    return wording.describe(chosen.filter, chosen.gazetteer)


def _caveats(chosen: Selection) -> list[str]:
    return [wording.INVENTED_NOTE if chosen.archive.is_sample else wording.COVERAGE_NOTE]


def _notes(chosen: Selection) -> list[str]:
    return [
        f"{_title(chosen)}.",
        *_caveats(chosen),
        f"Filter: {chosen.filter.query_string() or 'none'}.",
        CREDIT,
    ]


def _rows(chosen: Selection) -> Iterator[Row]:
    return (row_of(incident, chosen.archive.is_sample) for incident in incidents.stream(chosen))


def _csv(chosen: Selection) -> Iterator[bytes]:
    return csv_chunks(Row._fields, _rows(chosen))


def _geojson(chosen: Selection) -> Iterator[bytes]:
    members = {"name": "incidents", "description": " ".join(_notes(chosen))}
    return geojson_chunks(Row._fields, _rows(chosen), members)


def _xlsx(chosen: Selection) -> Iterator[bytes]:
    from webapp.exports.xlsx_file import write_xlsx

    return _through_file("xlsx", lambda path: write_xlsx(path, Row._fields, _rows(chosen), _notes(chosen)))


def _gpkg(chosen: Selection) -> Iterator[bytes]:
    from webapp.exports.gpkg_file import write_gpkg

    return _through_file("gpkg", lambda path: write_gpkg(path, _rows(chosen), _notes(chosen)))


def _html(chosen: Selection) -> Iterator[bytes]:
    from geoparser.folium_map import Entry, stand_alone_map

    def entry(incident: IncidentRecord) -> Entry:
        links = tuple(
            (f"{article.headline} ({wording.source_name(article.source)})", article.url or "")
            for article in (source.article for source in incident.sources)
            if article.headline
        )
        heading = f"{caption(incident, chosen.archive.is_sample)} (no. {incident.id})"
        evidence = evidence_of(incident.sources[0]) or ""
        return Entry(incident.place, heading, "" if evidence == incident.headline else evidence, links)

    title = f"Invented sample: {_title(chosen)}" if chosen.archive.is_sample else _title(chosen)
    entries = map(entry, incidents.stream(chosen))
    page = stand_alone_map(entries, chosen.gazetteer, title=title, noun="incident", notes=_caveats(chosen))
    yield page.get_root().render().encode()


def _through_file(suffix: str, write: Callable[[Path], None]) -> Iterator[bytes]:
    """For formats whose writers go back over what they have written."""
    with tempfile.TemporaryDirectory(prefix="yaadmap-") as folder:
        path = Path(folder) / f"incidents.{suffix}"
        write(path)
        with path.open("rb") as file:
            while chunk := file.read(CHUNK_SIZE):
                yield chunk


FORMATS = {
    "csv": Format("text/csv", _csv),
    "xlsx": Format("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _xlsx),
    "geojson": Format("application/geo+json", _geojson),
    "gpkg": Format("application/geopackage+sqlite3", _gpkg),
    "html": Format("text/html", _html),
}
