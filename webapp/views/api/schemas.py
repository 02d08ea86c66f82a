"""The JSON Schemas of the API's requests and replies."""

from typing import get_args

from geoparser.profile import BUILT_IN
from geoparser.records import Json, Kind, Level, Role
from webapp.filters import PRECISIONS, TIMES_OF_DAY, TYPES
from webapp.views.parsing import LONGEST_TEXT

TEXT: Json = {"type": "string"}
COUNT: Json = {"type": "integer"}
NUMBER: Json = {"type": "number"}
FLAG: Json = {"type": "boolean"}
DAY: Json = {"type": "string", "format": "date"}


def ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def many(schema: Json) -> Json:
    return {"type": "array", "items": schema}


def one_of(*values: str) -> Json:
    return {"type": "string", "enum": list(values)}


def maybe(schema: Json) -> Json:
    return {"anyOf": [schema, {"type": "null"}]}


def about(schema: Json, description: str) -> Json:
    return {**schema, "description": description}


def record(optional: Json | None = None, /, **required: Json) -> Json:
    return {"type": "object", "properties": {**required, **(optional or {})}, "required": list(required)}


def listing(item: str, **members: Json) -> Json:
    return record(
        total=about(COUNT, "Items on all pages together."),
        items=many(ref(item)),
        next=about(maybe(TEXT), "The address of the next page on this server."),
        invented=_INVENTED,
        note=about(TEXT, "What to tell readers about these figures."),
        **members,
    )


_INVENTED = about(FLAG, "From the built-in sample, which is served while the archive is empty.")
_REASONS = many(ref("Heuristic"))
_ARTICLE_ID: Json = {"type": ["string", "integer", "null"]}
_PRECISION = about(one_of(*PRECISIONS), "Where it can be drawn. At parish or none there is no point.")
_PLACE = {
    "id": about(maybe(TEXT), "Null for a community that the gazetteer lacks."),
    "name": TEXT,
    "kind": one_of(*get_args(Kind)),
    "level": one_of(*get_args(Level)),
    "parish": maybe(TEXT),
    "within": about(many(TEXT), "The enclosing communities and town, innermost first."),
    "lat": maybe(NUMBER),
    "lon": maybe(NUMBER),
    "drawn_at": about(maybe(TEXT), "The id of the place whose point stands for this one."),
}
_FACTS = {
    "type": one_of(*TYPES),
    "place": maybe(ref("Place")),
    "place_text": about(maybe(TEXT), "The scene as the article spells it."),
    "precision": _PRECISION,
    "date": about(maybe(DAY), "The day in Jamaica."),
    "time_of_day": maybe(one_of(*TIMES_OF_DAY)),
    **dict.fromkeys(("hour", "killed", "injured"), maybe(COUNT)),
    **dict.fromkeys(("road", "road_user"), maybe(TEXT)),
}

SCHEMAS = {
    "Error": record({"parameter": about(TEXT, "The parameter or field at fault.")}, error=TEXT),
    "Heuristic": record(code=TEXT, points=COUNT, reason=TEXT),
    "Place": record(**_PLACE),
    "Article": record(
        {
            "published": about(maybe(TEXT), "A day or a time, which anchors words such as 'yesterday'."),
            "title": about(maybe(TEXT), "Without it, the first line of a longer text is its headline."),
            "id": about(_ARTICLE_ID, "Returned as given."),
            "profile": {**one_of(*BUILT_IN), "default": "news"},
        },
        text={
            **TEXT,
            "minLength": 1,
            "maxLength": LONGEST_TEXT["news"],
            "examples": ["A man was shot in May Pen."],
        },
    ),
    "Mention": record(
        start=about(COUNT, "Offsets count code points of the text."),
        end=COUNT,
        text=TEXT,
        accepted=FLAG,
        score=about(COUNT, "The sum of the heuristics' points."),
        heuristics=_REASONS,
        place=maybe(ref("Place")),
        place_reason=TEXT,
        runners_up=many(ref("Place")),
        toss_up=FLAG,
        near=FLAG,
        abroad=FLAG,
        role=one_of(*get_args(Role)),
        role_heuristics=_REASONS,
    ),
    "ParsedIncident": record(
        key=TEXT,
        **_FACTS,
        old_case=FLAG,
        confidence=NUMBER,
        evidence=many(record(start=COUNT, end=COUNT)),
        type_heuristics=_REASONS,
        scene_heuristics=_REASONS,
    ),
    "Result": record(
        id=_ARTICLE_ID,
        mentions=many(ref("Mention")),
        incidents=many(ref("ParsedIncident")),
        sensitive=FLAG,
        pass_mark=COUNT,
        version=TEXT,
    ),
    "Source": record(
        dict.fromkeys(("type_heuristics", "scene_heuristics", "place_heuristics"), _REASONS),
        source=TEXT,
        published=maybe(DAY),
        headline=maybe(TEXT),
        url=maybe(TEXT),
        evidence=many(TEXT),
    ),
    "Incident": record(
        id=COUNT,
        **_FACTS,
        parish=maybe(TEXT),
        lat=about(maybe(NUMBER), "The point of the place where it is drawn, never of the very spot."),
        lon=maybe(NUMBER),
        date_stated=about(FLAG, "If false, `date` is that of the first report."),
        headline=maybe(TEXT),
        sensitive=about(FLAG, "Visitors get such an incident at parish level, with no text or link."),
        reviewed=FLAG,
        toss_up=about(FLAG, "Whether `place` is a guess between namesakes."),
        toss_up_with=about(many(ref("Place")), "The other namesakes. Visitors get none for a sensitive one."),
        invented=_INVENTED,
        sources=many(ref("Source")),
    ),
    "PlaceCount": record(
        **_PLACE,
        precision=_PRECISION,
        count=about(COUNT, "What is drawn at this very place. For a parish, what is known only by parish."),
        types={"type": "object", "additionalProperties": COUNT},
    ),
    "Hotspot": record(
        kind=one_of("concentration", "rise"),
        place=about(ref("Place"), "The community with the most incidents."),
        places=about(many(TEXT), "The ids of all its communities."),
        seen=COUNT,
        expected=NUMBER,
        ratio=maybe(NUMBER),
        p_value=about(NUMBER, "Corrected for the number of groups tested."),
        **dict.fromkeys(("from", "to"), maybe(DAY)),
        lat=NUMBER,
        lon=NUMBER,
        radius_m=about(COUNT, "Of a circle around its communities' points."),
        sentence=TEXT,
        query=about(TEXT, "The filter that selects its incidents."),
        incidents=about(TEXT, "The address of its incidents on this server."),
    ),
    "Rate": record(
        name=TEXT,
        parishes=many(TEXT),
        population=about(COUNT, "At the 2022 census."),
        value=COUNT,
        per_100k=about(NUMBER, "Over the whole period, not a year."),
        **dict.fromkeys(("now", "before", "percent"), about(maybe(COUNT), "Compares the reply's `periods`.")),
    ),
}
