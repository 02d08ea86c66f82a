"""The rows of an XLSX workbook, in flat memory."""

import datetime as dt
import shutil
import tempfile
import warnings
from array import array
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath
from typing import IO, Any

from lxml import etree
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape
from openpyxl.xml.constants import MAX_ROW, SHARED_STRINGS

from geoparser.errors import InputError, TooLargeError
from webapp.readers.rows import Record

MAX_WORKBOOK_BYTES = 500_000_000  # unpacked
_OTHER_ZIP_FILES = {
    **dict.fromkeys((".docx", ".odt", ".pages"), "a word processor's file. Save it as plain text."),
    **dict.fromkeys((".ods", ".numbers", ".xlsb"), "another kind of spreadsheet. Save it as XLSX or CSV."),
    ".zip": "a zip file. Unpack it first.",
}


def sheets(file: IO[bytes], name: str) -> Iterator[tuple[str, Iterator[Record]]]:
    """Each visible sheet, with what to call it in messages."""
    with tempfile.TemporaryFile() as copy, tempfile.TemporaryFile() as strings:
        shutil.copyfileobj(file, copy)  # a zip file is read from its end, which a pipe does not allow
        try:
            reader = _Reader(copy, strings)
            if sum(part.file_size for part in reader.archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise TooLargeError(f"{name} unpacks to over {MAX_WORKBOOK_BYTES:,} bytes. Save it as CSV.")
            with warnings.catch_warnings(action="ignore"):  # about styles and other things that are not read
                reader.read()
        except TooLargeError:
            raise
        except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
            raise _damaged(name) from error
        visible = [sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"]
        for sheet in visible:
            yield f"{name}, sheet {sheet.title}" if len(visible) > 1 else name, _records(sheet, name)


class _Reader(ExcelReader):  # type: ignore[misc]
    """A workbook keeps all its texts in one table, which openpyxl would hold in memory."""

    def __init__(self, file: IO[bytes], strings: IO[bytes]) -> None:
        super().__init__(file, read_only=True, data_only=True, keep_links=False)
        self.shared_strings = _StringsOnDisk(strings)

    def read_strings(self) -> None:
        if part := self.package.find(SHARED_STRINGS):
            table = self.archive.open(part.PartName.removeprefix("/"))
            for _, item in etree.iterparse(table, tag="{*}si", resolve_entities=False):
                runs = (*item.iterfind("{*}t"), *item.iterfind("{*}r/{*}t"))
                self.shared_strings.append("".join(run.text or "" for run in runs))
                while item.getprevious() is not None:
                    del item.getparent()[0]


class _StringsOnDisk:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._offsets = array("Q", [0])

    def append(self, text: str) -> None:
        self._offsets.append(self._offsets[-1] + self._file.write(text.encode()))

    def __getitem__(self, number: int) -> str:
        self._file.seek(self._offsets[number])
        return self._file.read(self._offsets[number + 1] - self._offsets[number]).decode()


def _records(sheet: Any, name: str) -> Iterator[Record]:
    sheet.reset_dimensions()  # some programs state a wrong size, which would hide rows
    try:
        for number, cells in enumerate(islice(sheet.iter_rows(values_only=True), MAX_ROW), 1):
            yield number, [_value_of(cell) for cell in cells]
    except Exception as error:
        raise _damaged(name) from error


def _value_of(cell: object) -> object:
    if isinstance(cell, dt.datetime) and cell.time() == dt.time.min:
        return cell.date()
    return unescape(cell) if isinstance(cell, str) else cell


def _damaged(name: str) -> InputError:
    if kind := _OTHER_ZIP_FILES.get(PurePath(name).suffix.lower()):
        return InputError(f"{name} is {kind}")
    return InputError(f"{name} is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV.")
