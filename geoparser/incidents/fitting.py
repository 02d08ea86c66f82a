"""Fit the incident model to labelled articles, one choice at a time, each on the output of those before."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from geoparser.document import Document
from geoparser.evaluation.corpus import folds_by_story
from geoparser.gazetteer import Gazetteer, embedded, fold
from geoparser.incidents import roles
from geoparser.incidents.alignment import anchors, day_of
from geoparser.incidents.analysis import NO_TOLL, counts_for, dates_for
from geoparser.incidents.dates import read_dates
from geoparser.incidents.details import road_of
from geoparser.incidents.gate import report_signs
from geoparser.incidents.model import Model, Signs
from geoparser.incidents.reading import Clause, Reading, read
from geoparser.incidents.regression import Choice, learn, learn_classes
from geoparser.incidents.scenes import parish_options, scene_options
from geoparser.incidents.threads import Story, Thread, outline, weave
from geoparser.incidents.tolls import toll_options
from geoparser.incidents.types import type_options
from geoparser.mentions.geography import area
from geoparser.profile import Profile, load_profile
from geoparser.records import Json

_ROLE_FOLDS = 4
_STIFFNESS = {
    "roles": 1.5,
    "reports": 1.5,
    "opens": 1.5,
    "type": 1.5,
    "scene": 1.5,
    "parish": 1.0,
    "date": 1.5,
    "killed": 1.0,
    "injured": 1.0,
}
# What is plain before any example is seen. It steadies the rare cases.
_PRIORS: dict[str, dict[str, int]] = {
    "type": {"Wheadline 0": 20, "Wearly 0": 20, "Pby police": 40},
    "parish": {"Groad": 40, "Gscene own": 40},
}
Lessons = defaultdict[str, list[Choice]]


@dataclass
class Example:
    article: Json
    reading: Reading

    @property
    def reported(self) -> bool:
        return bool(self.article["incidents"])


def fit(articles: list[Json], profile: str | Profile = "news", gazetteer: Gazetteer | None = None) -> Model:
    """`profile` finds the mentions, so that the model learns from names as it will meet them."""
    profile, gazetteer = load_profile(profile), gazetteer or embedded()
    documents = [Document.of(it["text"], it.get("published"), it.get("title")) for it in articles]
    readings = [read(document, profile.method.find(document, gazetteer, profile)) for document in documents]
    return fit_readings(articles, readings)


def fit_readings(articles: list[Json], readings: Sequence[Reading]) -> Model:
    examples = [Example(*pair) for pair in zip(articles, readings, strict=True)]
    model = _fit_roles(examples, folds_by_story(articles, _ROLE_FOLDS))
    lessons: Lessons = defaultdict(list)
    for example in examples:
        labels = example.article["incidents"]
        signs = report_signs(example.reading)
        if signs and not (labels and all(label["minor"] for label in labels)):
            lessons["reports"].append(Choice.yes_or_no(signs, example.reported))
        if labels:
            _learn_story(outline(example.reading, read_dates(example.reading)), labels, lessons)
    return replace(
        model,
        **{name: learn(choices, _STIFFNESS[name], _PRIORS.get(name)) for name, choices in lessons.items()},
    )  # type: ignore[arg-type]


def _fit_roles(examples: list[Example], folds: list[int]) -> Model:
    """The role weights. Each site is left with the role that it gets as unseen text, for later steps to learn from."""
    rows: list[tuple[int, Signs, int]] = []
    for example, number in zip(examples, folds, strict=True):
        labelled = {label["start"]: label["role"] for label in example.article["mentions"]}
        for site, groups in roles.role_signs(example.reading, example.reported):
            role = next((labelled[it.start] for it in site.mentions if it.start in labelled), None)
            site.role = role or "other"
            if role:
                rows.append((number, [sign for group in groups for sign in group], roles.ROLES.index(role)))

    def without(held_out: int | None) -> Model:
        kept = [row for row in rows if row[0] != held_out]
        signs, answers = [row[1] for row in kept], [row[2] for row in kept]
        return Model(learn_classes(signs, answers, len(roles.ROLES), _STIFFNESS["roles"]) if kept else {})

    models = [without(number) for number in range(_ROLE_FOLDS)]
    for example, number in zip(examples, folds, strict=True):
        roles.assign(example.reading, models[number], example.reported)
    return without(None)


def _learn_story(story: Story, labels: list[Json], lessons: Lessons) -> None:
    anchored = anchors(story, labels)
    openers = sorted(anchored, key=lambda clause: clause.number)[1:]
    complete = len(anchored) == len(labels)

    def opens(clause: Clause, signs: Signs) -> int:
        if complete or clause in openers:
            lessons["opens"].append(Choice.yes_or_no(signs, clause in openers))
        return clause in openers

    weave(story, opens)
    for thread in story.threads:
        label = next((anchored[clause] for clause in thread.clauses if clause in anchored), None)
        if label or len(labels) == 1:
            _learn_incident(story, thread, label or labels[0], lessons)


def _learn_incident(story: Story, thread: Thread, label: Json, lessons: Lessons) -> None:
    kind = label["type"]
    lessons["type"].append(Choice.among(type_options(story, thread), [kind]))

    signs, mentions = scene_options(story, thread)
    for wanted in (label["places"], label["places"][:1]):
        keys = set(map(fold, wanted))
        right = [name for name, it in mentions.items() if keys & {fold(name), fold(it.text)}]
        lessons["scene"].append(Choice.among(signs, right if wanted else [None]))
    signs = parish_options(story, thread, road_of(thread.clauses)).signs
    parishes = [parish for parish in signs if area(parish) == area(label["parish"])]
    lessons["parish"].append(Choice.among(signs, parishes))

    lessons["date"].append(Choice.among(dates_for(story, thread, kind), [day_of(label)]))
    if kind not in NO_TOLL:
        counts, killed = counts_for(thread), label["killed"]
        dead = toll_options("dead", kind, thread.clauses, counts, people=len(thread.facts.people))
        lessons["killed"].append(Choice.among(dead, [killed]))
        lessons["injured"].append(
            Choice.among(toll_options("hurt", kind, thread.clauses, counts, killed), [label["injured"]])
        )
