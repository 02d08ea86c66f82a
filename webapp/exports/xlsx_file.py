"""An Excel workbook, written a row at a time, in which text is never a formula."""

import datetime as dt
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import xlsxwriter

ROWS_A_SHEET = 1_048_575  # Excel's limit, less the header
_WIDTHS = {"place": 22, "place_id": 24, "parish": 14, "type": 15, "headline": 50, "evidence": 70, "urls": 50}
_FIRST_EXCEL_DAY = dt.date(1900, 3, 1)


def write_xlsx(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[object]], notes: Sequence[str]
) -> None:
    options = {
        "constant_memory": True,
        "tmpdir": path.parent,
        "default_date_format": "yyyy-mm-dd",
        "use_zip64": True,
    }
    try:
        with xlsxwriter.Workbook(path, options) as book:
            sheet, number = _new_sheet(book, header), 0
            for row in rows:
                if number == ROWS_A_SHEET:
                    sheet, number = _new_sheet(book, header), 0
                number += 1
                _write_row(sheet, number, row)
            about = book.add_worksheet("About")
            for number, note in enumerate(notes):
                _write_row(about, number, [note])
    except xlsxwriter.exceptions.FileCreateError as error:
        raise error.args[0] from None  # the OSError that it wraps, such as a full disk


def _new_sheet(book: Any, header: Sequence[str]) -> Any:
    sheet = book.add_worksheet(
        f"Incidents {len(book.worksheets()) + 1}" if book.worksheets() else "Incidents"
    )
    for column, name in enumerate(header):
        sheet.set_column(column, column, _WIDTHS.get(name, 13))
    sheet.write_row(0, 0, header, book.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, ROWS_A_SHEET, len(header) - 1)
    return sheet


def _write_row(sheet: Any, number: int, row: Sequence[object]) -> None:
    for column, cell in enumerate(row):
        if isinstance(cell, str):
            # XlsxWriter takes text between these tags for its own XML, and writes it unescaped.
            sheet.write_string(number, column, f"{cell} " if cell.endswith("</r>") else cell)
        elif isinstance(cell, dt.date) and cell < _FIRST_EXCEL_DAY:
            sheet.write_string(number, column, cell.isoformat())
        elif cell is not None:
            sheet.write(number, column, cell)
