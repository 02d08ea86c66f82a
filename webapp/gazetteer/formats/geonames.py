"""A GeoNames dump: nineteen tab-separated columns, no header and no quoting."""

import re
from pathlib import Path

from geoparser.errors import InputError
from geoparser.gazetteer.entries import Entry, Note
from geoparser.gazetteer.parishes import parish_named
from webapp.gazetteer.dataset import Dataset, other_spellings, require_few_enough
from webapp.readers.decoding import lines_of, text_pieces

SOURCE = "GeoNames"
LICENCE = "CC BY 4.0"
_COLUMNS = 19
_ROW = re.compile(rb"(?:\xef\xbb\xbf)?\d+\t(?:[^\t\n]*\t){3}-?[\d.]+\t-?[\d.]+\t[A-Z]?\t\w*\t[A-Z]{0,2}\t")
_GONE = {"PPLH", "PPLQ", "PPLW", "PPLCH"}  # historical, abandoned, destroyed, a former capital


def recognises(head: bytes) -> bool:
    return _ROW.match(head) is not None


def read(path: Path) -> Dataset:
    dataset = Dataset("open data", SOURCE, LICENCE)
    with path.open("rb") as file:
        for number, line in enumerate(lines_of(text_pieces(file, path.name)), 1):
            if not line.strip():
                continue
            try:
                entry = _entry(f"row {number}", line.split("\t"))
            except ValueError:
                dataset.notes.append(Note(f"row {number}", "", "It is cut off, or is not a GeoNames row."))
            else:
                dataset.entries += [entry] if entry else []
                dataset.passed_over += not entry
            require_few_enough(len(dataset.entries) + len(dataset.notes), path.name)
    if not dataset.entries:
        raise InputError(f"{path.name} has no populated place in Jamaica. GeoNames' file for it is JM.zip.")
    return dataset


def _entry(label: str, cells: list[str]) -> Entry | None:
    if len(cells) != _COLUMNS:
        raise ValueError
    _, name, _, alternatives, lat, lon, feature_class, feature_code, country, *_ = cells
    if country != "JM" or feature_class != "P" or feature_code in _GONE or parish_named(name):
        return None
    return Entry(label, name, float(lat), float(lon), aliases=other_spellings(name, alternatives.split(",")))
