"""Reading the editors' forms, and answering them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import msgspec
from flask import flash, request
from flask_login import current_user

from geoparser.errors import InputError
from geoparser.gazetteer.entries import MAX_NAME_LENGTH, tidy
from geoparser.records import Place
from webapp.archive.atlas import place_of
from webapp.archive.corrections.incident_edits import Facts
from webapp.archive.corrections.log import Change
from webapp.archive.corrections.places import describe, place_called
from webapp.archive.reading import PlaceName
from webapp.filters import TYPES
from webapp.readers import read_day
from webapp.views import context

LARGEST_ID = 2**31 - 1
ID = f"int(max={LARGEST_ID})"
_LARGEST_TOLL = 100_000
_LONGEST_MESSAGE = 400  # it travels in a cookie


class Option(NamedTuple):
    value: str
    label: str


def author() -> str:
    return str(current_user.name)


@contextmanager
def reporting_refusal() -> Iterator[None]:
    """A change that cannot be made is explained on the page that asked for it."""
    try:
        yield
    except InputError as error:
        tell(str(error), "error")


def tell(message: str, category: str = "success") -> None:
    flash(message if len(message) <= _LONGEST_MESSAGE else message[:_LONGEST_MESSAGE] + "…", category)


def announce(change: Change) -> None:
    tell(f"{change.summary}.")


def number(name: str, given: str | None = None, largest: int = LARGEST_ID) -> int:
    given = (request.form.get(name, "") if given is None else given).strip()
    if not (given.isdecimal() and len(given) <= 10 and int(given) <= largest):
        raise InputError(f"{name}: Give a whole number from 0 to {largest:,}.")
    return int(given)


def option(place: Place | None) -> Option:
    if not place:
        return Option("", "Not stated")
    label = f"{place.name} (the parish)" if place.level == "parish" else describe(place)
    return Option(msgspec.json.encode(PlaceName.of(place)).decode(), label)


def options(places: Iterable[Place | None]) -> list[Option]:
    firsts: dict[str, Option] = {}
    for each in map(option, places):
        firsts.setdefault(each.label, each)
    return list(firsts.values())


def chosen_place(value: str) -> Place | None:
    """The place of an `option`."""
    try:
        name = msgspec.json.decode(value, type=PlaceName) if value else None
    except (msgspec.DecodeError, UnicodeError):
        raise InputError("That is not one of the places offered. Reload the page.") from None
    return name and place_of(
        name._replace(name=tidy(name.name)[:MAX_NAME_LENGTH]), context.archive().gazetteer()
    )


def typed_place(otherwise: str = "") -> Place:
    """From the fields `name` and `parish`."""
    name = request.form.get("name", "").strip() or otherwise
    return place_called(context.archive().gazetteer(), name, request.form.get("parish") or None)


def changed_facts() -> Facts:
    """The fields that differ from their `was_` twins: a form overwrites nothing that it only showed."""
    form = request.form

    def changed(name: str) -> bool:
        return name in form and form[name].strip() != form.get(f"was_{name}", "")

    facts = Facts()
    if changed("type"):
        if form["type"] not in TYPES:
            raise InputError(f"type: Choose one of {', '.join(TYPES)}.")
        facts["type"] = TYPES[TYPES.index(form["type"])]
    if form.get("name", "").strip() or form.get("parish"):
        facts["place"] = typed_place()
    elif changed("scene"):
        facts["place"] = chosen_place(form["scene"])
    if changed("date"):
        facts["date"] = read_day(form["date"], "date")
    if changed("killed"):
        facts["killed"] = _toll("killed")
    if changed("injured"):
        facts["injured"] = _toll("injured")
    return facts


def _toll(name: str) -> int | None:
    return number(name, largest=_LARGEST_TOLL) if request.form[name].strip() else None
