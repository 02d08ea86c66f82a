"""Strict reading of a query string, for addresses that programs use."""

from collections.abc import Collection
from difflib import get_close_matches
from typing import TypeVar

from flask import request

from webapp.filters import FilterError

Choice = TypeVar("Choice", bound=str)


def refuse_unknown(known: Collection[str]) -> None:
    """A misspelt filter, if ignored, would pass off the whole archive as the answer."""
    for name in request.args:
        if name not in known:
            nearest = get_close_matches(name[:40].lower(), known, n=1)
            hint = f"Did you mean {nearest[0]}?" if nearest else f"It takes {', '.join(known) or 'none'}."
            raise FilterError(name[:40], f"This address has no such parameter. {hint}")


def single(name: str) -> str | None:
    values = {value.strip() for value in request.args.getlist(name)} - {""}
    if len(values) > 1:
        raise FilterError(name, "Give only one value.")
    return next(iter(values), None)


def choice(name: str, *choices: Choice) -> Choice:
    """The first is the default."""
    given = (single(name) or choices[0]).lower()
    for option in choices:
        if option == given:
            return option
    raise FilterError(name, f"Choose {' or '.join(choices)}.")


def whole_number(name: str, default: int, largest: int) -> int:
    given = single(name) or str(default)
    if not (given.isdecimal() and len(given) <= 9 and 1 <= int(given) <= largest):
        raise FilterError(name, f"Choose a whole number from 1 to {largest:,}.")
    return int(given)
