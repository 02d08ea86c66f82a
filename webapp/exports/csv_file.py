"""CSV that opens properly in Excel, and in which text is never a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

CHUNK_SIZE = 1 << 16

# Spreadsheets skip blanks before a formula, and in East Asian locales they accept the full-width signs.
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
# Where the list separator is a semicolon, Excel starts a new cell after one, even between quotes.
_FORMULA_AFTER_SEPARATOR = re.compile(r'([;\t\r\n][ "]*)(?=[=+\-@])')


def csv_chunks(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    buffer = io.StringIO()
    buffer.write("\ufeff")  # without a byte-order mark, Excel reads UTF-8 as Windows-1252
    writer = csv.writer(buffer)
    writer.writerow(header)
    for row in rows:
        writer.writerow([_defused(cell) if isinstance(cell, str) else cell for cell in row])
        if buffer.tell() >= CHUNK_SIZE:
            yield _drain(buffer)
    yield _drain(buffer)


def _defused(text: str) -> str:
    text = _FORMULA_AFTER_SEPARATOR.sub(r"\1'", text)
    return f"'{text}" if _FORMULA.match(text) else text


def _drain(buffer: io.StringIO) -> bytes:
    chunk = buffer.getvalue().encode(errors="replace")
    buffer.seek(0)
    buffer.truncate()
    return chunk
