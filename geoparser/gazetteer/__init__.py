"""Jamaica's parishes and communities."""

from geoparser.gazetteer.index import Gazetteer, embedded, nest
from geoparser.gazetteer.names import fold, slug

__all__ = ["Gazetteer", "embedded", "fold", "nest", "slug"]
