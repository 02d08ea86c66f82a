"""Rules on templates and categories, after Overell and Rüger, with whom the paper compares its methods.

The paper gives only their outline, so these are our own rules of that kind. The first that speaks decides.
"""

import re
from typing import NamedTuple

from geoparser.gazetteer.wikipedia.nouns import Kind, Noun, category_noun, last_noun
from geoparser.gazetteer.wikipedia.page import Page

_NO_SUBJECT = re.compile(r"disambig|dab$|geodis|hndis|set index|surname$|given name$|.* disambiguation$")
_LIVING_THING = re.compile(r"(?:automatic )?taxobox|speciesbox|persondata")
_PLACE_INFOBOX = re.compile(r"\b(?:place|nrhp|body of water|continent|protected area|convention center)\b")
_LIFE = re.compile(r"Living people|.*\b(?:births|deaths)$|People from ")
_LIST = re.compile(r"(?:Lists?|Outline|Index|Timeline) of |.*\(disambiguation\)$")


class Ruling(NamedTuple):
    kind: Kind
    reason: str


def by_form(page: Page) -> Ruling | None:
    if _LIST.match(page.title) or any(map(_NO_SUBJECT.match, page.templates)):
        return Ruling("other", "It is a list or a disambiguation page")
    return None


def by_templates(page: Page) -> Ruling | None:
    if any(map(_LIVING_THING.match, page.templates)):
        return Ruling("other", "It has the template of a person or a species")
    for template in page.templates:
        if template.startswith("infobox "):
            subject = template.removeprefix("infobox ")
            noun = last_noun(subject)
            kind = noun.kind if noun else "other"
            if kind == "other" and _PLACE_INFOBOX.search(subject):
                kind = "region"
            return Ruling(kind, f"Its infobox is '{subject}'")
    for template in page.templates:
        if template.endswith("-geo-stub") or template == "geobox":
            return Ruling("region", f"It has the template '{template}'")
    return None


def place_categories(page: Page) -> dict[str, Noun]:
    nouns = {category: category_noun(category) for category in page.categories}
    return {category: noun for category, noun in nouns.items() if noun and noun.kind != "other"}


def by_categories(page: Page) -> Ruling | None:
    for category in page.categories:
        if _LIFE.match(category):
            return Ruling("other", f"It is in the category '{category}', which holds people")
    for category, noun in place_categories(page).items():
        return Ruling(noun.kind, f"It is in the category '{category}'")
    return None


def by_coordinates(page: Page) -> Ruling | None:
    return Ruling("region", "It has coordinates of its own") if page.point else None


def is_place(page: Page) -> bool:
    ruling = by_form(page) or by_templates(page) or by_categories(page) or by_coordinates(page)
    return ruling is not None and ruling.kind != "other"
