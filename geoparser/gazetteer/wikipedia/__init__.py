"""Is this Wikipedia article about a place? Buscaldi and Rosso's (2007) methods, and their combination."""

from geoparser.gazetteer.wikipedia.page import Page
from geoparser.gazetteer.wikipedia.verdict import Verdict, judge
from geoparser.gazetteer.wikipedia.wikitext import read_page

__all__ = ["Page", "Verdict", "judge", "read_page"]
