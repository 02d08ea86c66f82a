"""The lines of a news page that are not its story: time stamps, by-lines, file photos, links and footers."""

import re
from collections.abc import Sequence

from geoparser.document import Document
from geoparser.records import Mention

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_DAY = (
    rf"(?:[A-Z][a-z]+day[,| ]+)?(?:{_MONTH} \d\d?(?:st|nd|rd|th)?|\d\d?(?:st|nd|rd|th)? {_MONTH}),? \d{{4}}"
)
_TIME = r"[,|\-– ]+(?:at )?\d\d?:\d\d(?: ?(?i:[ap]\.?m\.?))?(?: E[SD]?T)?"
_LABEL = r"(?i:published|posted|(?:last )?updated)(?: on)?:? *"
_END = r" *(?=\n|\Z)"
_AUTHOR = r"(?:Writer|[Rr]eporter|Correspondent|Contributor|Coordinator|(?:Senior|Associate|News) Editor)"
_MORE = (
    r"(?i:(?:related|more|other(?: news)?|top|recent) (?:articles|stories|posts)|related(?: news)?"
    r"|trending(?: now)?|most (?:read|popular)|read (?:more|next)|you (?:may|might) also like):?"
)
_STAMP = rf"{_LABEL}{_DAY}(?:{_TIME})?|{_DAY}{_TIME}{_END}"
_LINK = r"(?i:(?:also )?read(?: also| more)?|related(?: story| article)?|see also): ?[^\n]+"
_LINKS = rf"{_MORE}{_END}(?:\n++[^\n]{{0,160}}[^\n. ]{_END}){{0,20}}"
_DESK = (
    rf"(?i:(?:western|eastern|central|northern) bureau) ?[:—–-]?{_END}|[\w.]{{1,40}}+@[\w.]{{1,40}}+{_END}"
)
_FOOTER = r"(?:Follow (?:The Gleaner|us) on|We want to hear from you)[^\n]*"
_FILE_PHOTO = rf"[^\n]{{1,300}}[-–(] ?File(?: [Pp]hoto)?\)?{_END}"
# The first line is a by-line only if it says so: "Gunmen rob reporter" is a headline.
_BY_LINE = rf"(?:(?<=(?s:..))|(?=B[Yy] ))[^\n]{{3,60}}[ /]{_AUTHOR}(?: \S{{1,40}}@\S{{1,40}})?{_END}"
_FURNITURE = re.compile(
    rf"\n *+(?:{_STAMP}|{_LINK}|{_LINKS}|{_FOOTER}|{_DESK}"
    rf"|(?![^\n]*+(?<=[.”\"]))(?:{_BY_LINE}|{_FILE_PHOTO}))"
)


def story_of(document: Document, mentions: Sequence[Mention]) -> tuple[Document, Sequence[Mention]]:
    """The document with those lines blanked, no character moved, and the mentions that are left."""
    page = f"\n{document.text.lstrip()}"
    title = len(document.title.strip()) + 1 if document.title else 0  # which is the story's, however it reads
    lines, found = _FURNITURE.subn(_blanked, page[title:])
    if not found:
        return document, mentions
    text = (page[:title] + lines)[1:].rjust(len(document.text))
    return document.with_text(text), [it for it in mentions if text[it.end - 1] != " "]


def _blanked(match: re.Match[str]) -> str:
    return "\n".ljust(len(match[0]))
