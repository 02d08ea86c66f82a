"""The user's own areas, such as police divisions, as a filter and a layer."""

from geoparser.records import Json
from webapp.archive import additions, counts
from webapp.archive.selection import Selection
from webapp.filters import FilterError
from webapp.views import context, layers


class Areas:
    def __init__(self) -> None:
        with context.site().archive.read() as connection:
            self.layers = additions.area_layers(connection)
        self.names = {key: name for layer in self.layers for key, name in layer.areas.items()}

    def shading(self, chosen: Selection, layer_id: str | None) -> Json:
        layer = next((layer for layer in self.layers if layer_id in (layer.id, None)), None)
        if not layer:
            raise FilterError(
                "areas", "There is no such layer. `yaadmap gazetteer import` adds your own areas."
            )
        with context.site().archive.read() as connection:
            values = counts.by_area(chosen, additions.layer_places(connection, layer.id))
        return layers.shading("areas", values, 1.5) | {
            "id": layer.id,
            "outlines": f"/data/outlines/{layer.id}",
            "only": chosen.filter.area,
            "outside": max(counts.totals(chosen).value - sum(values.values()), 0),
        }
