"""Fit the incident model to labelled articles, one choice at a time, each on the output of those before."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from geoparser.document import Document
from geoparser.evaluation.corpus import folds_by_story
from geoparser.gazetteer import Gazetteer, embedded, fold
from geoparser.geography import area
from geoparser.incidents import roles
from geoparser.incidents.alignment import agrees, anchors, day_of
from geoparser.incidents.analysis import REPORT_MARK, article_points, find_incidents
from geoparser.incidents.clauses import Clause, Site
from geoparser.incidents.description import dates_for
from geoparser.incidents.details import road_of
from geoparser.incidents.gate import report_signs
from geoparser.incidents.kinds import NO_TOLL
from geoparser.incidents.model import ROLES, Model, Signs, Weights, unpack
from geoparser.incidents.parishes import Parishes
from geoparser.incidents.priors import PRIORS, ROLE_PRIORS, STIFFNESS
from geoparser.incidents.reading import Reading, read
from geoparser.incidents.regression import Choice, Row, learn, learn_classes
from geoparser.incidents.role_signs import role_signs
from geoparser.incidents.scenes import Scenes
from geoparser.incidents.story import Story, Thread, outline
from geoparser.incidents.threads import weave
from geoparser.incidents.tolls import Casualties
from geoparser.incidents.types import type_options
from geoparser.profile import Profile, load_profile
from geoparser.records import Incident, Json, Role

_FOLDS = 4
_STEPS = ("turns", "type", "scene", "parish", "date", "killed", "injured")
_SURE = 100  # points
_Lessons = defaultdict[str, list[Choice]]


@dataclass
class _Example:
    article: Json
    reading: Reading
    fold: int
    points: int = 0  # for reporting an incident, from a model that has not seen the article

    def role_of(self, site: Site) -> Role | None:
        starts = [mention.start for mention in site.mentions]
        return next((label["role"] for label in self.article["mentions"] if label["start"] in starts), None)


def fit(articles: list[Json], profile: str | Profile = "news", gazetteer: Gazetteer | None = None) -> Model:
    """`profile` finds the mentions, so that the model learns from names as it will meet them."""
    profile, gazetteer = load_profile(profile), gazetteer or embedded()
    documents = [Document.of(it["text"], it.get("published"), it.get("title")) for it in articles]
    return fit_readings(articles, [read(it, profile.method.find(it, gazetteer, profile)) for it in documents])


def fit_readings(articles: list[Json], readings: Sequence[Reading]) -> Model:
    folds = folds_by_story(articles, _FOLDS)
    examples = [_Example(*row) for row in zip(articles, readings, folds, strict=True)]
    reports = _fit_reports(examples)
    role_table = _fit_roles(examples)
    lessons: list[_Lessons] = [defaultdict(list) for _ in range(_FOLDS)]
    for example in examples:
        if example.article["incidents"]:
            _learn_story(outline(example.reading), example.article["incidents"], lessons[example.fold])

    def without(held_out: int | None) -> Model:
        kept = [its for number, its in enumerate(lessons) if number != held_out]
        weights = {step: _learn(step, [choice for its in kept for choice in its[step]]) for step in _STEPS}
        return Model(role_table, reports, **weights)

    # The last two steps learn from the mistakes that the others make on unseen text.
    models = [without(number) for number in range(_FOLDS)]
    vetting = _fit_vetting(examples, models)
    outcomes = _fit_outcomes(examples, [replace(model, vetting=vetting) for model in models])
    return replace(without(None), vetting=vetting, roles=role_table | outcomes)


def _learn(step: str, choices: Sequence[Choice]) -> Weights:
    return learn(choices, STIFFNESS[step], PRIORS[step])


def _fit_reports(examples: list[_Example]) -> Weights:
    choices = []
    for example in examples:
        labels = example.article["incidents"]
        if not labels or not all(label["minor"] for label in labels):
            signs, clauses = report_signs(example.reading)
            options = [[], *[signs + own for own in clauses]]
            choices.append((example.fold, Choice(options, [not labels] + [bool(labels)] * len(clauses))))
    for held_out in range(_FOLDS):
        model = Model(reports=_learn("reports", [it for number, it in choices if number != held_out]))
        for example in examples:
            if example.fold == held_out:
                example.points = article_points(example.reading, model)
    return _learn("reports", [choice for _, choice in choices])


def _fit_roles(examples: list[_Example]) -> dict[str, list[int]]:
    """Each site is left with the role that it gets as unseen text, for the later steps to learn from."""
    priors = {
        sign: [ROLE_PRIORS[role].get(sign, 0) for role in ROLES]
        for its in ROLE_PRIORS.values()
        for sign in its
    }
    learned = partial(learn_classes, count=len(ROLES), stiffness=STIFFNESS["roles"], priors=priors)
    # A site's signs include the roles of those before it: labelled ones at first, then our own guesses.
    for guessed in (False, True):
        rows = []
        for example in examples:
            for site, groups in role_signs(example.reading, example.points > REPORT_MARK):
                role = example.role_of(site)
                site.role = site.role if guessed else role or "other"
                if role:
                    rows.append(
                        (example.fold, Row([it for signs in groups for it in signs], ROLES.index(role)))
                    )
        models = [Model(learned([row for number, row in rows if number != held])) for held in range(_FOLDS)]
        for example in examples:
            roles.assign(example.reading, models[example.fold], example.points > REPORT_MARK)
    return learned([row for _, row in rows])


def _learn_story(story: Story, labels: list[Json], lessons: _Lessons) -> None:
    anchored = anchors(story, labels)
    turning = sorted(anchored, key=lambda clause: clause.number)[1:]
    beside = {clause.number + step for clause in turning for step in (-1, 1)}  # either may be the real turn

    def turns(clause: Clause, signs: Signs) -> int:
        if clause in turning or (len(anchored) == len(labels) and clause.number not in beside):
            lessons["turns"].append(Choice.yes_or_no(signs, clause in turning))
        return _SURE if clause in turning else -_SURE

    weave(story, turns)
    for thread in story.threads:
        label = next((anchored[clause] for clause in thread.clauses if clause in anchored), None)
        if label or len(labels) == 1:
            _learn_incident(story, thread, label or labels[0], lessons)


def _learn_incident(story: Story, thread: Thread, label: Json, lessons: _Lessons) -> None:
    kind, killed = label["type"], label["killed"]
    lessons["type"].append(Choice.among(type_options(story, thread), [kind]))
    scenes = Scenes(story, thread, kind)
    for wanted in (
        label["places"],
        label["places"][:1],
    ):  # any of the nested places will do; the first is best
        keys = set(map(fold, wanted))
        right = [name for name, use in scenes.best.items() if keys & {fold(name), fold(use.mention.text)}]
        lessons["scene"].append(Choice.among(scenes.options, right if wanted else [None]))
    parishes = Parishes(story, thread, road_of(thread.told)).options
    lessons["parish"].append(
        Choice.among(parishes, [it for it in parishes if area(it) == area(label["parish"])])
    )
    lessons["date"].append(Choice.among(dates_for(story, thread, kind), [day_of(label)]))
    if kind not in NO_TOLL:
        casualties = Casualties(story, thread, kind)
        lessons["killed"].append(Choice.among(casualties.killed_options(), [killed]))
        lessons["injured"].append(Choice.among(casualties.injured_options(killed), [label["injured"]]))


def _fit_vetting(examples: list[_Example], models: list[Model]) -> Weights:
    choices: list[Choice] = []

    def vet(unmatched: list[Json], incident: Incident, signs: Signs) -> int:
        label = agrees(incident, unmatched)
        if label:
            unmatched.remove(label)
        choices.append(Choice.yes_or_no(signs, bool(label)))
        return _SURE if label else -_SURE

    for example in examples:
        find_incidents(
            example.reading,
            models[example.fold],
            example.points,
            partial(vet, list(example.article["incidents"])),
        )
    return _learn("vetting", choices)


def _fit_outcomes(examples: list[_Example], models: list[Model]) -> dict[str, list[int]]:
    rows = []
    for example in examples:
        found = find_incidents(example.reading, models[example.fold], example.points)
        for site, _, signs in roles.outcome_signs(example.reading, found):
            if role := example.role_of(site):
                rows.append(Row(signs, ROLES.index(role), unpack(sum(site.points))))
    return learn_classes(rows, len(ROLES), STIFFNESS["roles"], {})
