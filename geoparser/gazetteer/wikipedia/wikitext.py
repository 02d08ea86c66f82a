"""Reading an article's wikitext. Only its lead and its foot are parsed: the sections between say nothing
about what the subject is, and would take most of the time."""

import re
from collections.abc import Iterator

import mwparserfromhell
from mwparserfromhell.nodes import ExternalLink, HTMLEntity, Tag, Template, Text, Wikilink
from mwparserfromhell.parser import ParserError
from mwparserfromhell.wikicode import Wikicode

from geoparser.gazetteer.wikipedia.coordinates import point_of_coord, point_of_infobox
from geoparser.gazetteer.wikipedia.page import Page, Point, first_sentence_of

MAX_PART = 40_000  # characters of the lead, and of the foot
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_HEADING = re.compile(r"^==.*$", re.MULTILINE)
_CATEGORY = re.compile(r"\[\[\s*category\s*:([^\[\]|]+)", re.IGNORECASE)
_COORD = re.compile(r"\{\{\s*coord\s*\|(?:[^{}]|\{\{[^{}]*\}\}){0,1000}\}\}", re.IGNORECASE)
_NOT_PROSE = re.compile(r"\s*(?:file|image|category)\s*:", re.IGNORECASE)
_BOLD = re.compile(r"'''(.+?)'''(?!')")
_QUOTES = re.compile("''+|__[A-Z]+__")
_EMPTY_BRACKETS = re.compile(r"\s*\([\s,;]*\)")
_NAME_FIELDS = ("name", "official_name", "other_name")
_SILENT_TAGS = {"ref", "references", "table", "gallery", "math", "imagemap", "timeline", "sup"}
_WRAPPERS = {"nowrap", "nobr", "lang"}  # templates whose last argument is prose


def read_page(title: str, wikitext: str) -> Page:
    """The page's `text` is its lead."""
    wikitext = _COMMENT.sub("", wikitext)
    sections = _HEADING.split(wikitext)
    lead = _parse(sections[0][:MAX_PART])
    foot = _parse(sections[-1][-MAX_PART:] if len(sections) > 1 else "")
    templates = [*lead.ifilter_templates(recursive=False), *foot.ifilter_templates(recursive=False)]
    infobox = next((it for it in templates if _name(it).startswith(("infobox", "geobox"))), None)
    fields = {str(it.name).strip().lower(): _prose(it.value) for it in infobox.params} if infobox else {}
    marked = _prose(lead)
    bold = _BOLD.findall(first_sentence_of(marked))
    listed = [name for field in _NAME_FIELDS for name in re.split("[\n,;/]", fields.get(field, ""))]
    names = (_QUOTES.sub("", name).strip(' ,"“”') for name in (*bold, *listed))
    return Page(
        title,
        _EMPTY_BRACKETS.sub("", _QUOTES.sub("", marked)),
        tuple(dict.fromkeys(name.replace("_", " ").strip() for name in _CATEGORY.findall(wikitext))),
        tuple(dict.fromkeys(map(_name, templates))),
        _own_point(wikitext, infobox) or point_of_infobox(fields),
        tuple(dict.fromkeys(filter(None, names))),
    )


def _parse(wikitext: str) -> Wikicode:
    try:
        return mwparserfromhell.parse(wikitext, skip_style_tags=True)
    except (ParserError, RecursionError):  # one broken article must not end a dump of millions
        return mwparserfromhell.parse("")


def _name(template: Template) -> str:
    return " ".join(str(template.name).replace("_", " ").lower().split()).removeprefix("template:")


def _prose(code: Wikicode) -> str:
    return "".join(_pieces(code)).strip()


def _pieces(code: Wikicode) -> Iterator[str]:
    """Unlike `strip_code`, leaves out footnotes, tables and captions."""
    for node in code.nodes:
        if isinstance(node, Text):
            yield node.value
        elif isinstance(node, HTMLEntity):
            yield node.normalize().encode("utf-8", "replace").decode()
        elif isinstance(node, Wikilink) and not _NOT_PROSE.match(str(node.title)):
            yield from _pieces(node.text or node.title)
        elif isinstance(node, ExternalLink) and node.title:
            yield from _pieces(node.title)
        elif isinstance(node, Tag) and (tag := str(node.tag).lower()) not in _SILENT_TAGS:
            yield from "\n" if tag == "br" else _pieces(node.contents)
        elif isinstance(node, Template) and _name(node) in _WRAPPERS and node.params:
            yield from _pieces(node.params[-1].value)


def _own_point(wikitext: str, infobox: Template | None) -> Point | None:
    """The point beside the title, else the infobox's. Any other may be that of something merely mentioned."""
    for coord in _coords(wikitext):
        display = str(coord.get("display").value).strip().lower() if coord.has("display") else ""
        if "title" in display or display in ("t", "it", "ti"):
            return _point(coord)
    fields = (it for it in infobox.params if it.name.strip() in ("coordinates", "coords")) if infobox else ()
    return next((_point(coord) for field in fields for coord in _coords(str(field.value))), None)


def _coords(wikitext: str) -> Iterator[Template]:
    for found in _COORD.finditer(wikitext):
        yield from _parse(found[0]).ifilter_templates(recursive=False)


def _point(coord: Template) -> Point | None:
    return point_of_coord([str(it.value).strip() for it in coord.params if not it.showkey])
