"""Parsing a text that came over HTTP."""

from dataclasses import replace

import geoparser
from geoparser import MissingDataError, Profile, Result, TooLargeError
from geoparser.incidents.linking import link
from webapp.article import Article
from webapp.filters import FilterError
from webapp.views import context

# In characters. Anyone may send a text, so none may hold a thread for long, and NLTK's tagger is slow.
LONGEST_TEXT = {"news": 250_000, "paper": 50_000}


def require_short(text: str, profile: Profile) -> None:
    if len(text) > LONGEST_TEXT[profile.name]:
        raise TooLargeError(
            f"The text has {len(text):,} characters; here the {profile.name} profile takes "
            f"{LONGEST_TEXT[profile.name]:,}. For a longer one, use `yaadmap parse`."
        )


def parse_article(article: Article, profile: Profile) -> Result:
    require_short(article.text, profile)
    try:
        result = geoparser.parse(
            article.text,
            published=article.published,
            title=article.title,
            profile=profile,
            gazetteer=context.gazetteer(),
        )
    except MissingDataError as error:
        raise FilterError("profile", str(error)) from None
    (incidents,) = link([(result.document.published, result.incidents)])  # as `yaadmap parse` keys them
    return replace(result, incidents=incidents)
