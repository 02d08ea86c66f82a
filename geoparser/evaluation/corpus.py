"""Labelled articles: JSON Lines with `text`, `mentions` and optionally `ignore` and `incidents`."""

import datetime as dt
import json
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import get_args

from geoparser.document import Document
from geoparser.errors import InputError
from geoparser.records import IncidentType, Json, Role
from geoparser.titles import title_line


def read_labelled(paths: Iterable[str | PathLike[str]]) -> list[Json]:
    articles = []
    for path in paths:
        for number, line in enumerate(Path(path).read_bytes().splitlines(), 1):
            if not line.strip():
                continue
            try:
                articles.append(_checked(json.loads(line), f"{Path(path).name}:{number}"))
            except KeyError as missing:
                raise InputError(f"{path}, line {number}: a labelled article needs {missing}.") from None
            except (ValueError, TypeError) as error:
                raise InputError(f"{path}, line {number}: {error}") from None
    if not articles:
        raise InputError("There are no labelled articles in that file.")
    return articles


def _checked(article: Json, default_id: str) -> Json:
    unsaid: Json = {
        "id": default_id,
        "published": None,
        "ignore": [],
        "incidents": [],
        "weight": 1,
        "abroad": False,
    }
    article = unsaid | article
    article["weight"] = float(article["weight"])
    if article["abroad"] and article["mentions"]:
        raise ValueError("an article marked `abroad` names no Jamaican place, but this one has mentions.")
    text = article["text"]
    if not isinstance(text, str):
        raise ValueError("`text` must be the article's words, in quotation marks.")
    if not isinstance(article.get("title") or "", str):
        raise ValueError("`title` must be the headline, in quotation marks.")
    for mention in article["mentions"]:
        if not (isinstance(mention["start"], int) and isinstance(mention["end"], int)):
            raise ValueError("a mention's `start` and `end` must be whole numbers, with no quotation marks.")
        words = text[mention["start"] : mention["end"]]
        if not words or mention.get("text", words) != words:
            raise ValueError(f"the mention at {mention['start']} does not match the text there, {words!r}.")
        defaults: Json = {"text": words, "name": words, "kind": "community", "parish": None, "role": "other"}
        mention.update(defaults | mention)
        if mention["role"] not in get_args(Role):
            raise ValueError(f"{mention['role']!r} is not one of {', '.join(get_args(Role))}.")
    for number, incident in enumerate(article["incidents"]):
        unknown = dict.fromkeys(("parish", "date", "killed", "injured"))
        defaults = {
            "key": f"{article['id']}-{number}",
            "type": incident["type"],
            "places": [],
            "minor": False,
        }
        incident.update(unknown | defaults | incident)
        if incident["type"] not in get_args(IncidentType):
            raise ValueError(f"{incident['type']!r} is not one of {', '.join(get_args(IncidentType))}.")
        if incident["date"] and not _is_day(incident["date"]):
            raise ValueError(f"the date {incident['date']!r} is not written like 2026-03-04.")
        for passage in incident.get("passages", ()):
            if len(passage) != 2 or not 0 <= passage[0] <= passage[1] <= len(text):
                raise ValueError(f"the passage {passage} is not a start and an end within the text.")
    return _under_its_title(article) if article.get("title") else article


def _under_its_title(article: Json) -> Json:
    """As the parser reads it. Nobody labels a title's names, so they count neither way."""
    line = title_line(Document.of(article["text"], None, article["title"]))
    if not line:
        return article
    for span in (*article["mentions"], *article["ignore"]):
        span.update(start=span["start"] + len(line), end=span["end"] + len(line))
    for incident in article["incidents"]:
        if "passages" in incident:
            incident["passages"] = [[at + len(line) for at in passage] for passage in incident["passages"]]
    ignore = [{"start": 0, "end": len(line)}, *article["ignore"]]
    return article | {"text": line + article["text"], "title": line.rstrip(), "ignore": ignore}


def _is_day(text: str) -> bool:
    try:
        return dt.date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def folds_by_story(articles: list[Json], count: int) -> list[int]:
    """A fold for each article, keeping the reports of one event together."""
    story_of: dict[str, int] = {}
    folds = []
    for number, article in enumerate(articles):
        keys = [incident["key"] for incident in article["incidents"]]
        story = next((story_of[key] for key in keys if key in story_of), number)
        story_of.update(dict.fromkeys(keys, story))
        folds.append(story % count)
    return folds
