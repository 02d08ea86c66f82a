"""JSON Lines, and JSON files that hold one object or a list of them."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

from geoparser.errors import InputError
from webapp.readers.decoding import MAX_LINE_LENGTH, require_decoded, whole_text
from webapp.readers.rows import BadRow, Columns, Row, find_fields

_SPREAD = re.compile(r'\s*(?:\[\s*(?:\{|\]\s*\Z)|\{ *[\r\n]\s*")')
_VALUE_START = re.compile(r"\S")
_DECODER = json.JSONDecoder(strict=False)  # allows a tab typed into a string


def read_json(lines: Iterator[str], name: str, columns: Columns) -> Iterator[Row | BadRow]:
    @lru_cache(maxsize=64)
    def keys_of(keys: tuple[str, ...]) -> dict[str, str]:
        return {
            field: field if field in keys else keys[positions[0]]
            for field, positions in find_fields(keys, columns).items()
        }

    for number, value in _values(lines, name):
        if isinstance(value, dict):
            fields = keys_of(tuple(value)).items()
            yield Row(number, {field: value[key] for field, key in fields if value[key] is not None})
        elif isinstance(value, InputError):
            yield BadRow(name, number, str(value))
        else:
            yield BadRow(name, number, 'it is not a JSON object such as {"text": "..."}.')


def _values(lines: Iterator[str], name: str) -> Iterator[tuple[int, object]]:
    head = list(islice(lines, 5))
    if _SPREAD.match("".join(line[:100] for line in head)):
        yield from enumerate(_spread_values(whole_text(chain(head, lines), name, MAX_LINE_LENGTH), name), 1)
        return
    for number, line in enumerate(chain(head, lines), 1):
        if line.isspace():
            continue
        try:
            yield number, _line_value(line)
        except InputError as error:
            yield number, error


def _line_value(line: str) -> object:
    if len(line) > MAX_LINE_LENGTH:
        raise InputError(f"it has more than {MAX_LINE_LENGTH:,} characters.")
    try:
        # Files joined end to end carry byte-order marks in the middle.
        return _DECODER.decode(require_decoded(line).strip().lstrip("\ufeff").removesuffix(","))
    except json.JSONDecodeError as error:
        raise InputError(
            f"it is not JSON ({error.msg.removesuffix(' at')} at column {error.colno})."
        ) from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError("it holds JSON that is nested too deeply, or a number that is too long.") from None


def _spread_values(text: str, name: str) -> Iterator[object]:
    """A list, or indented objects one after another, as jq writes them."""
    at = 0
    try:
        require_decoded(text)
        while start := _VALUE_START.search(text, at):
            value, at = _DECODER.raw_decode(text, start.start())
            yield from value if isinstance(value, list) else [value]
    except (RecursionError, ValueError) as error:
        raise InputError(f"{name} is not JSON: {error}") from None
