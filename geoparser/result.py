"""What `parse` returns, and its views for notebooks and GIS."""

from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING

from geoparser.document import Document
from geoparser.gazetteer import Gazetteer
from geoparser.records import Incident, Json, Mention, Place

if TYPE_CHECKING:
    import folium
    import geopandas


@dataclass(frozen=True, slots=True)
class Result:
    text: str = field(repr=False)
    document: Document = field(repr=False)
    mentions: tuple[Mention, ...]  # every candidate in order, rejected ones too
    incidents: tuple[Incident, ...]
    sensitive: bool
    pass_mark: int
    version: str
    gazetteer: Gazetteer = field(repr=False, compare=False)

    @property
    def places(self) -> tuple[Mention, ...]:
        """The accepted mentions."""
        return tuple([mention for mention in self.mentions if mention.accepted])

    def to_json(self) -> Json:
        return {
            "mentions": [mention.to_json() for mention in self.mentions],
            "incidents": [incident.to_json() for incident in self.incidents],
            "sensitive": self.sensitive,
            "pass_mark": self.pass_mark,
            "version": self.version,
        }

    def to_geodataframe(self) -> "geopandas.GeoDataFrame":
        """A row for each accepted mention. One that is known only by its parish has no geometry."""
        import geopandas
        import shapely

        columns = ("start", "end", "text", "score", "role", "id", "name", "kind", "parish", "precision")
        rows, points = [], []
        for mention in self.places:
            place, pin = mention.place, self.pin_of(mention.place)
            named = (
                (place.id, place.name, place.kind, place.parish, place.precision) if place else (None,) * 5
            )
            rows.append((mention.start, mention.end, mention.text, mention.score, mention.role, *named))
            points.append(pin and shapely.Point(pin.lon, pin.lat))
        return geopandas.GeoDataFrame(rows, columns=columns, geometry=points, crs="EPSG:4326")

    def to_map(self) -> "folium.Map":
        """A map that needs no network."""
        from geoparser.folium_map import map_of

        return map_of(self)

    def pin_of(self, place: Place | None) -> Place | None:
        """The place whose point stands for this one. A parish has none."""
        return self.gazetteer.places.get(place.drawn_at) if place and place.drawn_at else None

    def _repr_html_(self) -> str:
        pieces, at = [], 0
        for mention in self.places:
            reasons = "\n".join(f"{line.points:+} {line.reason}" for line in mention.heuristics)
            pieces += [escape(self.text[at : mention.start]), f'<mark title="{escape(reasons)}">']
            pieces += [escape(mention.text), "</mark>"]
            at = mention.end
        # Without these classes a notebook would typeset the text between two dollar amounts as maths.
        opening = '<p class="tex2jax_ignore mathjax_ignore" style="white-space: pre-wrap">'
        return f"{opening}{''.join(pieces)}{escape(self.text[at:])}</p>"
