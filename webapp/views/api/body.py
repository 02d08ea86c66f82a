"""The body of a request to /api/parse, read exactly as `yaadmap parse` reads a line of JSON."""

import io
import json
import re

from geoparser import InputError, Profile
from webapp.article import Article
from webapp.filters import FilterError
from webapp.profile import chosen_profile
from webapp.readers import BadRow, read_articles
from webapp.views.parsing import require_short

_EXAMPLE = '{"text": "...", "published": "2026-03-04"}'
_FIELD = re.compile(r"\b(published|title|url|author|id|text)\b")


def read(body: bytes) -> tuple[Article, Profile]:
    try:
        fields = json.loads(body, strict=False)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise FilterError("body", f"Send a JSON object in UTF-8, such as {_EXAMPLE}.")
    text = fields.get("text")
    if not isinstance(text, str) or not text.strip():
        raise FilterError("text", f"Give the article as a string, as in {_EXAMPLE}.")
    profile = _profile(fields.get("profile"))
    require_short(text, profile)
    return _article(fields), profile


def _article(fields: dict[str, object]) -> Article:
    article = next(read_articles(io.BytesIO(json.dumps(fields).encode()), "body.jsonl"))
    if isinstance(article, BadRow):
        named = _FIELD.search(article.reason)
        name = named[1] if named else "body"
        raise FilterError(name, article.reason.removeprefix(f"{name}: "))
    return article


def _profile(name: object) -> Profile:
    try:
        return chosen_profile("news" if name is None else str(name))
    except InputError:
        raise FilterError("profile", "Choose news or paper.") from None
