"""Everything that the map page shows, as its address holds it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, TypeVar, get_args

from werkzeug.datastructures import MultiDict

from geoparser.gazetteer.index import Gazetteer
from geoparser.records import Precision
from webapp.filters import Bounds, Filter, FilterError
from webapp.views.wording import query

Show = Literal["incidents", "mentions"]
Layer = Literal["pins", "parishes", "communities", "areas", "heat", "hotspots"]
Choice = TypeVar("Choice", bound=str)

# These narrow the list and leave the map alone. Each is read as the filter's parameter of the same kind.
_LIST_PARAMETERS = {"at": "spot", "precision": "only", "bbox": "view"}


@dataclass(frozen=True)
class State:
    filter: Filter
    show: Show = "incidents"
    layer: Layer = "pins"
    areas: str | None = None  # which of the user's own sets of areas is shaded
    spot: str | None = None  # the pin that was clicked
    only: tuple[Precision, ...] = ()
    view: Bounds | None = None  # where the reader has moved the map
    cursor: str | None = None

    def __post_init__(self) -> None:
        if self.show == "mentions" and self.layer in ("hotspots", "areas"):  # which only incidents have
            object.__setattr__(self, "layer", "pins")

    @classmethod
    def from_args(cls, args: MultiDict[str, str], gazetteer: Gazetteer) -> Self:
        wanted = Filter.from_args(args, gazetteer)
        try:
            listed = Filter.from_args(
                {key: args.get(ours) for key, ours in _LIST_PARAMETERS.items()}, gazetteer
            )
        except FilterError as error:
            raise FilterError(_LIST_PARAMETERS[error.parameter], error.problem) from None
        return cls(
            wanted,
            _choice(args, "show", get_args(Show), _usual_show(wanted)),
            _choice(args, "layer", get_args(Layer), "pins"),
            args.get("areas") or None,
            listed.at[0] if listed.at else None,
            listed.precisions,
            listed.bbox,
            args.get("cursor") or None,
        )

    def to_args(self) -> dict[str, str]:
        own = {
            "show": self.show != _usual_show(self.filter) and self.show,
            "layer": self.layer != "pins" and self.layer,
            "areas": self.layer == "areas" and self.areas,
            "spot": self.spot,
            "only": ",".join(self.only),
            "view": self.view and ",".join(map(str, self.view)),
            "cursor": self.cursor,
        }
        return self.filter.to_args() | {name: value for name, value in own.items() if value}

    @property
    def address(self) -> str:
        return "/" + query(self.filter, **self.to_args())

    def changed(self, **changes: Any) -> Self:
        """With these fields of the state or of its filter replaced, back on the list's first page."""
        own = {name: changes.pop(name) for name in list(changes) if name in self.__dataclass_fields__}
        if changes.keys() & {"parishes", "places", "area"}:
            own = {"spot": None, "view": None, **own}
        if changes.get("q") == "":
            own = {"show": "incidents", **own}
        return replace(self, **{"filter": self.filter.replace(**changes), "cursor": None, **own})

    def link(self, **changes: Any) -> str:
        return self.changed(**changes).address


def _usual_show(wanted: Filter) -> Show:
    """A theme such as "dengue" is seldom an incident, so a search shows the places that its articles name."""
    return "mentions" if wanted.q and not wanted.types and wanted.measure == "incidents" else "incidents"


def _choice(args: MultiDict[str, str], name: str, choices: Sequence[Choice], usual: Choice) -> Choice:
    for choice in choices:
        if choice == (args.get(name) or usual):
            return choice
    raise FilterError(name, f"Choose one of {', '.join(choices)}.")
