"""Fit the incident model to labelled articles, one choice at a time, each on the output of those before."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from geoparser.document import Document
from geoparser.evaluation.corpus import folds_by_story
from geoparser.gazetteer import Gazetteer, embedded, fold
from geoparser.incidents import roles
from geoparser.incidents.alignment import anchors, day_of
from geoparser.incidents.analysis import REPORT_MARK, article_points, dates_for, find_incidents
from geoparser.incidents.dates import read_dates
from geoparser.incidents.details import road_of
from geoparser.incidents.gate import report_signs
from geoparser.incidents.kinds import NO_TOLL
from geoparser.incidents.model import Model, Signs, Weights
from geoparser.incidents.reading import Clause, Reading, Site, read
from geoparser.incidents.regression import Choice, learn, learn_classes
from geoparser.incidents.scenes import parish_options, scene_options
from geoparser.incidents.threads import Story, Thread, outline, weave
from geoparser.incidents.tolls import Casualties
from geoparser.incidents.types import type_options
from geoparser.mentions.geography import area
from geoparser.profile import Profile, load_profile
from geoparser.records import Incident, Json, Role

_FOLDS = 4
_STIFFNESS = {
    "roles": 3.0,
    "reports": 2.0,
    "opens": 4.0,
    "vetting": 2.0,
    "type": 3.0,
    "scene": 4.0,
    "parish": 1.0,
    "date": 2.0,
    "killed": 1.5,
    "injured": 1.0,
}
_OTHER_TOPICS = ("SPORT", "SHOW", "STATS", "OPINION", "HISTORY", "ABROAD")
# What is plain before any example is seen. It steadies the rare cases.
_PRIORS: dict[str, dict[str, int]] = {
    "type": {
        "Wheadline 0": 20,
        "Wearly 0": 20,
        "Wlate 0": 8,
        "Wimplied": -20,
        "Pby police": 30,
        "Pearly": 20,
        "Ggravest": 40,
        "Dmurder no": -60,
    },
    "reports": {
        **{f"{topic} {least}": -10 for topic in _OTHER_TOPICS for least in (2, 4)},
        "LETTER 1": -60,
        "top STATS": -20,
        "top SPORT": -15,
        "top SHOW": -15,
        "top NATURAL": -15,
        "someone's name and age": 10,
        "no place 0 1 1": -60,
        "no place 0 1 0": -60,
        "no place 0 0 1": -20,
        "event words 0": -40,
        "has STATS": -20,
        "has many": -15,
        "has IF": -10,
    },
    "vetting": {
        **{f"foreign {words}{scene}": -30 for words in ("", "words ") for scene in ("doubtful", "none")},
        **{f"article {least}": 8 for least in (-20, -10, 0, 10, 20)},
        "opens abroad": -50,
        "only": -40,
        "first": -40,
        "later": -60,
    },
    "opens": {
        "": -60,
        "scene new": 30,
        "day new": 30,
        "parish new": 30,
        "clock new": 20,
        "has MEANWHILE": 40,
        "headed 1": 20,
        "then the police 1": 40,
        "ordinal 1": 20,
        "plural 1 1": 20,
        "plural 1 2": 20,
        "kind new": 20,
        "points back": -15,
    },
    "scene": {
        "Aunclaimed 1": 40,
        "Aelsewhere 1 0": -20,
        "Aelsewhere 1 1": -30,
        "Aelsewhere 0 1": -30,
        "Rscene": 20,
        "Rhome": -30,
        "Ragency": -30,
        "Phome ATHOME": 40,
        "Pat home": 20,
        "Pdateline HERE": 30,
        "Bdeed arrest other": -30,
        "Ninside a scene scene": 15,
        "Nholds a scene": -15,
    },
    "date": {
        **{
            f"day before {act}": -20
            for act in ("SAY", "CHARGE", "ARREST", "COURT", "VERDICT", "VISIT", "MOURN", "TREATED", "CURFEW")
        },
        "day before EVENT": 15,
        "day after EVENT": 10,
        "next 's": 15,
        "timed": 15,
        "earliest": 15,
        "word since": -15,
        "order 0": 15,
        "the arrest is the event": 20,
    },
    "killed": {"largest 2": 40, "ordinal 1": 20, "repeated": 10, "sum with others 1": 10},
    "injured": {"largest 1": 20, "largest 2": 30, "hit less the dead 1 1": 20},
    "parish": {"Groad": 40, "Gscene own": 40},
}
Lessons = defaultdict[str, list[Choice]]


@dataclass
class Example:
    article: Json
    reading: Reading
    fold: int
    points: int = 0  # for reporting an incident, from a model that has not seen the article

    @property
    def labels(self) -> list[Json]:
        return list(self.article["incidents"])

    def role_of(self, site: Site) -> Role | None:
        starts = [mention.start for mention in site.mentions]
        return next((label["role"] for label in self.article["mentions"] if label["start"] in starts), None)


def fit(articles: list[Json], profile: str | Profile = "news", gazetteer: Gazetteer | None = None) -> Model:
    """`profile` finds the mentions, so that the model learns from names as it will meet them."""
    profile, gazetteer = load_profile(profile), gazetteer or embedded()
    documents = [Document.of(it["text"], it.get("published"), it.get("title")) for it in articles]
    readings = [read(document, profile.method.find(document, gazetteer, profile)) for document in documents]
    return fit_readings(articles, readings)


def fit_readings(articles: list[Json], readings: Sequence[Reading]) -> Model:
    examples = [
        Example(*row) for row in zip(articles, readings, folds_by_story(articles, _FOLDS), strict=True)
    ]
    reports = _fit_reports(examples)
    role_table = _fit_roles(examples)
    lessons: Lessons = defaultdict(list)
    for example in examples:
        if example.labels:
            _learn_story(outline(example.reading, read_dates(example.reading)), example.labels, lessons)
    model = Model(role_table, reports, **{name: _learn(name, choices) for name, choices in lessons.items()})
    model = replace(model, vetting=_fit_vetting(examples, model))
    return replace(model, roles=role_table | _fit_outcomes(examples, model))


def _learn(name: str, choices: Sequence[Choice]) -> Weights:
    return learn(choices, _STIFFNESS[name], _PRIORS.get(name))


def _fit_reports(examples: list[Example]) -> Weights:
    choices = []
    for example in examples:
        signs, clauses = report_signs(example.reading)
        reported = bool(example.labels)
        if not reported or not all(label["minor"] for label in example.labels):
            options = [[], *[signs + own for own in clauses]]
            choices.append((example.fold, Choice(options, [not reported] + [reported] * len(clauses))))
    models = [
        Model(reports=_learn("reports", [it for fold, it in choices if fold != held_out]))
        for held_out in range(_FOLDS)
    ]
    for example in examples:
        example.points = article_points(example.reading, models[example.fold])
    return _learn("reports", [choice for _, choice in choices])


def _fit_vetting(examples: list[Example], model: Model) -> Weights:
    choices: list[Choice] = []
    for example in examples:
        unmatched = example.labels

        def vet(incident: Incident, signs: Signs, unmatched: list[Json] = unmatched) -> int:
            label = max(unmatched, key=lambda label: _agreement(label, incident), default=None)
            real = label is not None and _agreement(label, incident) >= 2
            if label and real:
                unmatched.remove(label)
            choices.append(Choice.yes_or_no(signs, real))
            return real

        find_incidents(example.reading, model, example.points, vet)
    return _learn("vetting", choices)


def _agreement(label: Json, incident: Incident) -> int:
    place = incident.place
    names = (
        {fold(place.name), fold(incident.place_text or "")} if place and place.kind == "community" else set()
    )
    scene = not names.isdisjoint(map(fold, label["places"])) or not (names or label["places"])
    return 2 * scene + (label["type"] == incident.type) + (day_of(label) == incident.date)


def _fit_outcomes(examples: list[Example], model: Model) -> dict[str, list[int]]:
    rows, answers, given = [], [], []
    for example in examples:
        reading = example.reading
        incidents = find_incidents(
            reading, model, example.points, lambda _, signs: model.vetting.score(signs)
        )
        for site, (_, signs) in zip(reading.sites, roles.outcome_signs(reading, incidents), strict=True):
            if role := example.role_of(site):
                rows.append(signs)
                answers.append(roles.ROLES.index(role))
                given.append([sum(column) for column in zip(*site.points, strict=True)])
    return learn_classes(rows, answers, len(roles.ROLES), _STIFFNESS["roles"], given)


def _fit_roles(examples: list[Example]) -> dict[str, list[int]]:
    """Each site is left with the role that it gets as unseen text, for the later steps to learn from."""

    def learned(rows: list[tuple[int, Signs, int]], held_out: int | None) -> dict[str, list[int]]:
        kept = [row for row in rows if row[0] != held_out]
        return learn_classes(
            [row[1] for row in kept], [row[2] for row in kept], len(roles.ROLES), _STIFFNESS["roles"]
        )

    # A site's signs include the roles of those before it: labelled ones at first, then our own guesses.
    for guessed in (False, True):
        rows = []
        for example in examples:
            for site, groups in roles.role_signs(example.reading, example.points > REPORT_MARK):
                role = example.role_of(site)
                site.role = site.role if guessed else role or "other"
                if role:
                    rows.append(
                        (example.fold, [sign for signs in groups for sign in signs], roles.ROLES.index(role))
                    )
        models = [Model(learned(rows, fold)) for fold in range(_FOLDS)]
        for example in examples:
            roles.assign(example.reading, models[example.fold], example.points > REPORT_MARK)
    return learned(rows, None)


def _learn_story(story: Story, labels: list[Json], lessons: Lessons) -> None:
    anchored = anchors(story, labels)
    openers = sorted(anchored, key=lambda clause: clause.number)[1:]
    beside = {clause.number + step for clause in openers for step in (-1, 1)}  # either may be the real turn
    complete = len(anchored) == len(labels)

    def opens(clause: Clause, signs: Signs) -> int:
        if clause in openers or (complete and clause.number not in beside):
            lessons["opens"].append(Choice.yes_or_no(signs, clause in openers))
        return 100 if clause in openers else -100

    weave(story, opens)
    for thread in story.threads:
        label = next((anchored[clause] for clause in thread.clauses if clause in anchored), None)
        if label or len(labels) == 1:
            _learn_incident(story, thread, label or labels[0], lessons)


def _learn_incident(story: Story, thread: Thread, label: Json, lessons: Lessons) -> None:
    kind = label["type"]
    lessons["type"].append(Choice.among(type_options(story, thread), [kind]))

    signs, mentions, _ = scene_options(story, thread, kind)
    for wanted in (label["places"], label["places"][:1]):
        keys = set(map(fold, wanted))
        right = [name for name, it in mentions.items() if keys & {fold(name), fold(it.text)}]
        lessons["scene"].append(Choice.among(signs, right if wanted else [None]))
    signs = parish_options(story, thread, road_of(thread.clauses)).signs
    parishes = [parish for parish in signs if area(parish) == area(label["parish"])]
    lessons["parish"].append(Choice.among(signs, parishes))

    lessons["date"].append(Choice.among(dates_for(story, thread, kind), [day_of(label)]))
    if kind not in NO_TOLL:
        casualties, killed = Casualties(thread.clauses), label["killed"]
        lessons["killed"].append(
            Choice.among(casualties.killed_options(kind, len(thread.facts.people)), [killed])
        )
        lessons["injured"].append(Choice.among(casualties.injured_options(kind, killed), [label["injured"]]))
