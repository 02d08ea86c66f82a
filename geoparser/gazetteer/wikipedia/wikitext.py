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
_AT_TITLE = re.compile(r"display\s*=[\w, ]*\b(?:title|t|it|ti)\b", re.IGNORECASE)
_NOT_PROSE = re.compile(r"\s*(?:file|image|category)\s*:", re.IGNORECASE)
_BOLD = re.compile(r"'''(.+?)'''(?!')")
_QUOTES = re.compile("''+|__[A-Z]+__")
_GAPS = re.compile(r" ?\([\s,;]*\)| (?=,)")  # where a template stood
# With what parts their names. After a comma in the first two stands the country or the town around it.
_NAME_FIELDS = {"name": "[\n;/]", "official_name": "[\n;/]", "other_name": "[\n;/,]"}
_PAIRS = (("{{", "}}"), ("[[", "]]"), ("{|", "|}"))
_MOST_UNCLOSED = 50  # the parser reads to the end again for each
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
    listed = [
        name for field, marks in _NAME_FIELDS.items() for name in re.split(marks, fields.get(field, ""))
    ]
    names = (_QUOTES.sub("", name).strip(' ,"“”') for name in (*bold, *listed))
    return Page(
        _spaced(title),
        _GAPS.sub("", _QUOTES.sub("", marked)),
        tuple(dict.fromkeys(map(_spaced, _CATEGORY.findall(wikitext)))),
        tuple(dict.fromkeys(map(_name, templates))),
        _own_point(wikitext, infobox) or point_of_infobox(fields),
        tuple(dict.fromkeys(filter(None, names))),
    )


def _parse(wikitext: str) -> Wikicode:
    if any(wikitext.count(opening) - wikitext.count(closing) > _MOST_UNCLOSED for opening, closing in _PAIRS):
        wikitext = ""
    try:
        return mwparserfromhell.parse(wikitext, skip_style_tags=True)
    except (ParserError, RecursionError):  # one broken article must not end a dump of millions
        return mwparserfromhell.parse("")


def _name(template: Template) -> str:
    return _spaced(str(template.name)).lower().removeprefix("template:")


def _spaced(title: str) -> str:
    """MediaWiki takes any run of spaces and underscores in a title for one space."""
    return " ".join(title.replace("_", " ").split())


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
    fields = (it for it in infobox.params if it.name.strip() in ("coordinates", "coords")) if infobox else ()
    in_infobox = [coord for field in fields for coord in _COORD.findall(str(field.value))]
    for coord in [*filter(_AT_TITLE.search, _COORD.findall(wikitext)), *in_infobox]:
        for template in _parse(coord).ifilter_templates(recursive=False):
            return point_of_coord([str(it.value).strip() for it in template.params if not it.showkey])
    return None
