"""CSV and XLSX tables, streamed, with the header found wherever it stands."""

import csv
import datetime as dt
import io
import shutil
import tempfile
import warnings
import zipfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import IO, Any

from geoparser.errors import InputError, TooLargeError
from webapp.readers.decoding import MAX_LINE_LENGTH, lines_of, require_decoded, text_pieces
from webapp.readers.rows import BadRow, Columns, Row, find_fields

HEADER_WITHIN = 50  # rows
MAX_WORKBOOK_BYTES = 500_000_000  # unpacked; openpyxl holds a workbook's texts in memory
ZIP_SIGNATURE = b"PK\x03\x04"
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


def peek(file: IO[bytes]) -> tuple[bytes, IO[bytes]]:
    """A file's first bytes, and the file to go on with, which still holds them. Works on pipes too."""
    if file.seekable():
        start = file.tell()
        head = file.read(io.DEFAULT_BUFFER_SIZE)
        file.seek(start)
        return head, file
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)  # type: ignore[type-var]
    return buffered.peek(), buffered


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


Record = tuple[int, Sequence[Any]]


def _csv_records(lines: Iterator[str], name: str, delimiter: str) -> Iterator[Record | BadRow]:
    """After a broken row, reading resumes at its second line: an open quote must not swallow good rows."""
    csv.field_size_limit(MAX_LINE_LENGTH)
    taken: list[str] = []
    again: list[str] = []  # last line first

    def feed() -> Iterator[str]:
        while line := again.pop() if again else next(lines, ""):
            taken.append(line)
            yield line

    number = 0
    while True:
        number += 1
        taken.clear()
        try:
            yield number, next(csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True))
        except StopIteration:
            return
        except csv.Error:
            again.extend(reversed(taken[1:]))
            yield BadRow(name, number, 'a quotation mark is not closed. Inside a quoted cell, write " as "".')


def read_workbook(
    file: IO[bytes], name: str, columns: Columns, required: Collection[str]
) -> Iterator[Row | BadRow]:
    """Every visible sheet that has the header is read."""
    found = False
    for label, records in _sheets(file, name):
        if header := _find_header(records, label, columns, required):
            found = True
            fields = find_fields(header, columns)
            for number, cells in records:
                if cells != header:
                    yield from _row(label, number, cells, fields)
    if not found:
        raise _no_header(name, columns, required)


def _sheets(file: IO[bytes], name: str) -> Iterator[tuple[str, Iterator[Record]]]:
    import openpyxl

    with tempfile.TemporaryFile() as copy:  # a zip file is read from its end, which a pipe does not allow
        shutil.copyfileobj(file, copy)
        try:
            if sum(part.file_size for part in zipfile.ZipFile(copy).infolist()) > MAX_WORKBOOK_BYTES:
                raise TooLargeError(f"{name} unpacks to over {MAX_WORKBOOK_BYTES:,} bytes. Save it as CSV.")
            with warnings.catch_warnings(action="ignore"):  # about styles and other things that are not read
                workbook = openpyxl.load_workbook(copy, read_only=True, data_only=True)
        except TooLargeError:
            raise
        except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
            raise _damaged(name) from error
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            yield f"{name}, sheet {sheet.title}" if len(sheets) > 1 else name, _sheet_records(sheet, name)


def _sheet_records(sheet: Any, name: str) -> Iterator[Record]:
    from openpyxl.utils.escape import unescape

    def value_of(cell: object) -> object:
        if isinstance(cell, dt.datetime) and cell.time() == dt.time.min:
            return cell.date()
        return unescape(cell) if isinstance(cell, str) else cell

    sheet.reset_dimensions()  # some programs state a wrong size, which would hide rows
    try:
        for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            yield number, [value_of(cell) for cell in cells]
    except Exception as error:
        raise _damaged(name) from error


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


def _damaged(name: str) -> InputError:
    return InputError(f"{name} is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV.")
