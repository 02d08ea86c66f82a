"""CSV and XLSX tables, streamed, with the header found wherever it stands."""

import csv
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO, Any

from geoparser.errors import InputError
from webapp.readers.decoding import MAX_LINE_LENGTH, lines_of, peek, require_decoded, text_pieces
from webapp.readers.rows import BadRow, Columns, Record, Row, find_fields

HEADER_WITHIN = 50  # rows
ZIP_SIGNATURE = b"PK\x03\x04"
_MOST_REREAD = 1_000_000  # lines; without a bound, tangled quotes would take quadratic time
_DELIMITERS = ",;\t|"


def read_table(
    file: IO[bytes], name: str, columns: Columns, required: Collection[str]
) -> Iterator[Row | BadRow]:
    """The rows under the first header that has every `required` field. Other columns are ignored.

    CSV cells are strings; XLSX cells may also be numbers, dates and datetimes.
    """
    head, file = peek(file)
    if head.startswith(ZIP_SIGNATURE):
        return read_workbook(file, name, columns, required)
    return read_csv(lines_of(text_pieces(file, name)), name, columns, required)


def find_delimiter(lines: Sequence[str], columns: Columns, required: Collection[str]) -> str | None:
    """The delimiter that makes a header of the earliest line, and the fullest one."""
    for line in lines:
        headers = {mark: find_fields(_headings(line, mark), columns) for mark in _DELIMITERS}
        usable = [mark for mark, fields in headers.items() if fields.keys() >= set(required)]
        if usable:
            return max(usable, key=lambda mark: len(headers[mark]))
    return None


def _headings(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:50_000].strip()], delimiter=delimiter, skipinitialspace=True), [])


def read_csv(
    lines: Iterator[str], name: str, columns: Columns, required: Collection[str]
) -> Iterator[Row | BadRow]:
    head = list(islice(lines, HEADER_WITHIN))
    delimiter = find_delimiter(head, columns, required)
    if delimiter is None:
        raise _no_header(name, columns, required)
    records = _csv_records(chain(head, lines), name, delimiter)
    header = _find_header(records, name, columns, required)
    if header is None:
        raise _no_header(name, columns, required)
    width = len(header)
    fields = find_fields(header, columns)
    for record in records:
        if isinstance(record, BadRow):
            yield record
        elif any(cell.strip() for cell in record[1][width:]):
            cells = len(record[1])
            reason = (
                f"it has {cells} cells but the header has {width}. Quote any cell that holds {delimiter!r}."
            )
            yield BadRow(name, record[0], reason)
        elif record[1] != header:
            yield from _row(name, *record, fields)


def _csv_records(lines: Iterator[str], name: str, delimiter: str) -> Iterator[Record | BadRow]:
    """After a broken row, reading resumes at its second line: an open quote must not swallow good rows."""
    csv.field_size_limit(MAX_LINE_LENGTH)
    taken: list[str] = []
    again: list[str] = []  # last line first

    def feed() -> Iterator[str]:
        while line := again.pop() if again else next(lines, ""):
            taken.append(line)
            yield line

    number = reread = 0
    while True:
        number += 1
        taken.clear()
        try:
            yield number, next(csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True))
        except StopIteration:
            return
        except csv.Error:
            reread += len(taken) - 1
            if reread > _MOST_REREAD + 100 * number:
                raise InputError(
                    f"{name}: from row {number} on, its quotation marks do not pair up."
                ) from None
            again.extend(reversed(taken[1:]))
            yield BadRow(name, number, 'a quotation mark is not closed. Inside a quoted cell, write " as "".')


def read_workbook(
    file: IO[bytes], name: str, columns: Columns, required: Collection[str]
) -> Iterator[Row | BadRow]:
    """Every visible sheet that has the header is read."""
    from webapp.readers.workbooks import sheets

    found = False
    for label, records in sheets(file, name):
        if header := _find_header(records, label, columns, required):
            found = True
            fields = find_fields(header, columns)
            for number, cells in records:
                if cells != header:
                    yield from _row(label, number, cells, fields)
    if not found:
        raise _no_header(name, columns, required)


def _find_header(
    records: Iterable[Record | BadRow], name: str, columns: Columns, required: Collection[str]
) -> Sequence[Any] | None:
    for record in islice(records, HEADER_WITHIN):
        if isinstance(record, BadRow):
            continue
        fields = find_fields(record[1], columns)
        if fields.keys() >= set(required):
            for field, positions in fields.items():
                if len(positions) > 1:
                    raise InputError(f"{name} has {len(positions)} columns for {field}. Rename all but one.")
            return record[1]
    return None


def _row(
    name: str, number: int, cells: Sequence[Any], fields: dict[str, list[int]]
) -> Iterator[Row | BadRow]:
    values = {}
    for field, (position,) in fields.items():
        cell = cells[position] if position < len(cells) else None
        try:
            if require_decoded(cell).strip() if isinstance(cell, str) else cell is not None:
                values[field] = cell
        except InputError as error:
            yield BadRow(name, number, str(error))
            return
    if values:
        yield Row(number, values)


def _no_header(name: str, columns: Columns, required: Collection[str]) -> InputError:
    wanted = " and ".join(f'"{field}"' for field in required)
    return InputError(
        f"{name}: none of the first {HEADER_WITHIN} rows is a header with {wanted}. "
        f"The columns that are read are {', '.join(columns)}."
    )
