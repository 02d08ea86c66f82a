"""Parsing a text that came over HTTP."""

import geoparser
from geoparser import MissingDataError, Profile, Result, TooLargeError
from webapp.article import Article
from webapp.filters import FilterError
from webapp.views import context

LONGEST_FOR_PAPER = 50_000  # NLTK's tagger would hold a server thread for a minute on the longest text


def parse_article(article: Article, profile: Profile) -> Result:
    if profile.name == "paper" and len(article.text) > LONGEST_FOR_PAPER:
        raise TooLargeError(
            f"The text has {len(article.text):,} characters; here the paper profile takes "
            f"{LONGEST_FOR_PAPER:,}. For a longer one, use `yaadmap parse`."
        )
    try:
        return geoparser.parse(
            article.text,
            published=article.published,
            title=article.title,
            profile=profile,
            gazetteer=context.gazetteer(),
        )
    except MissingDataError as error:
        raise FilterError("profile", str(error)) from None
