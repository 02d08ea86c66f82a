"""Fit the incident model to labelled articles, one choice at a time, each on the output of those before."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from zlib import crc32

from geoparser.document import Document
from geoparser.evaluation.corpus import folds_by_story
from geoparser.evaluation.figures import is_match
from geoparser.evaluation.parallel import side_by_side
from geoparser.gazetteer import Gazetteer, embedded, fold
from geoparser.incidents import roles
from geoparser.incidents.alignment import agrees
from geoparser.incidents.analysis import Vet, gist_of, incidents_in, woven
from geoparser.incidents.cues import tokenise
from geoparser.incidents.examples import FOLDS, Example
from geoparser.incidents.gate import report_signs
from geoparser.incidents.kinds import DEATH, TYPE_CUES
from geoparser.incidents.lessons import SURE, Lessons, learn_story
from geoparser.incidents.model import ROLES, Model, Signs, Weights
from geoparser.incidents.priors import PRIORS, ROLE_PRIORS, STIFFNESS
from geoparser.incidents.reading import Reading, read
from geoparser.incidents.regression import Choice, Row, learn, learn_classes
from geoparser.incidents.role_signs import role_signs
from geoparser.incidents.wording import Wording
from geoparser.incidents.wording_fitting import fit_wording
from geoparser.profile import Profile, load_profile
from geoparser.records import Incident, Json

_HARM = DEATH.union(*TYPE_CUES.values())
_OUTCOME_STEP = 3  # the last step has few weights, and every third article is enough for them
_STEPS = ("turns", "type", "scene", "parish", "date", "killed", "injured")


def fit(articles: list[Json], profile: str | Profile = "news", gazetteer: Gazetteer | None = None) -> Model:
    """`profile` finds the mentions, so that the model learns from names as it will meet them."""
    profile, gazetteer = load_profile(profile), gazetteer or embedded()
    articles = list(filter(_is_instructive, articles))
    documents = [Document.of(it["text"], it.get("published"), it.get("title")) for it in articles]
    mentions = [profile.method.find(it, gazetteer, profile) for it in documents]
    return fit_readings(articles, [*map(read, documents, mentions)])


def _is_instructive(article: Json) -> bool:
    """News without a word of harm is plentiful and easy, so a quarter of it is enough."""
    text = article["text"]
    if article["incidents"] or crc32(text.encode(errors="replace")) % 4 == 0:
        return True
    return not _HARM.isdisjoint(tokenise(text, frozenset())[1])


def fit_readings(articles: list[Json], readings: Sequence[Reading]) -> Model:
    folds = folds_by_story(articles, FOLDS)
    examples = [Example(*row) for row in zip(articles, readings, folds, strict=True)]
    wording, *unseen = fit_wording(examples)
    reports = _fit_reports(examples, unseen)
    role_table = _fit_roles(examples)
    # Weave the articles that have passages, and learn from them how to weave the others.
    woven: Lessons = defaultdict(list)
    for example in examples:
        if any("passages" in label for label in example.labels):
            learn_story(example, Model(), woven, described=False)
    weaving = Model(begins=_learn("begins", woven["begins"]), belongs=_learn("belongs", woven["belongs"]))
    lessons: list[Lessons] = [defaultdict(list) for _ in range(FOLDS)]
    for example in examples:
        if example.labels:
            learn_story(example, weaving, lessons[example.fold], described=True)

    def without(held_out: int | None) -> Model:
        kept = [its for number, its in enumerate(lessons) if number != held_out]
        weights = {step: _learn(step, [choice for its in kept for choice in its[step]]) for step in _STEPS}
        return Model(role_table, wording.wording, reports, weaving.begins, weaving.belongs, **weights)

    # The last two steps learn from the mistakes that the others make on unseen text.
    models = side_by_side(without, range(FOLDS))
    vetting = _fit_vetting(examples, models)
    outcomes = _fit_outcomes(examples[::_OUTCOME_STEP], [replace(model, vetting=vetting) for model in models])
    return replace(without(None), vetting=vetting, roles=role_table | outcomes)


def _learn(step: str, choices: Sequence[Choice]) -> Weights:
    return learn(choices, STIFFNESS[step], PRIORS[step])


def _fit_reports(examples: list[Example], unseen: list[Model]) -> Weights:
    wordings = [Wording(example.reading.clauses, unseen[example.fold]) for example in examples]
    choices = []
    for example, wording in zip(examples, wordings, strict=True):
        if example.is_settled:
            signs, clauses = report_signs(example.reading, wording.article.reported)
            options = [[], *[signs + own for own in clauses]]
            right = [not example.labels] + [bool(example.labels)] * len(clauses)
            choices.append((example.fold, Choice(options, right, example.weight)))
    weights = [_learn("reports", [it for fold, it in choices if fold != held]) for held in range(FOLDS)]
    for example, wording in zip(examples, wordings, strict=True):
        example.gist = gist_of(example.reading, wording, weights[example.fold])
    return _learn("reports", [choice for _, choice in choices])


def _fit_roles(examples: list[Example]) -> dict[str, list[int]]:
    """Each site is left with the role that it gets as unseen text, for the later steps to learn from."""
    priors = {
        sign: [ROLE_PRIORS[role].get(sign, 0) for role in ROLES]
        for its in ROLE_PRIORS.values()
        for sign in its
    }
    rows: list[tuple[int, Row]] = []
    placings: list[tuple[int, Row]] = []

    def learned(held_out: int | None) -> dict[str, list[int]]:
        table = learn_classes(
            [it for fold, it in rows if fold != held_out], len(ROLES), STIFFNESS["roles"], priors
        )
        placed = learn_classes([it for fold, it in placings if fold != held_out], 2, STIFFNESS["placed"], {})
        return {
            sign: [
                *table.get(sign, [0] * len(ROLES)),
                placed[sign][1] - placed[sign][0] if sign in placed else 0,
            ]
            for sign in table | placed
        }

    # A site's signs include the roles of those before it: labelled ones at first, then our own guesses.
    for guessed in (False, True):
        rows.clear()
        for example in examples:
            scenes = {fold(name) for label in example.labels for name in label["places"]}
            for site, groups in role_signs(example.reading, example.gist.kind):
                role, signs = example.role_of(site), [it for signs in groups for it in signs]
                site.role = site.role if guessed else role or "other"
                if role:
                    rows.append((example.fold, Row(signs, ROLES.index(role), example.weight)))
                if guessed and example.labels and site.places[0].kind == "community":
                    names = map(fold, (site.places[0].name, site.mentions[0].text))
                    placings.append((example.fold, Row(signs, not scenes.isdisjoint(names), example.weight)))
        tables = side_by_side(learned, range(FOLDS)) if guessed else [learned(0)] * FOLDS
        models = [Model(table) for table in tables]
        for example in examples:
            roles.assign(example.reading, models[example.fold], example.gist.kind)
    return learned(None)


def _incidents(example: Example, models: list[Model], vet: Vet | None = None) -> tuple[Incident, ...]:
    model = models[example.fold]
    return incidents_in(woven(example.reading, model, example.gist), model, example.gist, vet)


def _fit_vetting(examples: list[Example], models: list[Model]) -> Weights:
    choices: list[Choice] = []

    def vet(weight: float, unmatched: list[Json], incident: Incident, signs: Signs) -> int:
        label = agrees(incident, unmatched)
        if label:
            unmatched.remove(label)
        right = label is not None and is_match(incident, label)
        if not (label and right and label["minor"]):
            choices.append(Choice.yes_or_no(signs, right)._replace(weight=weight))
        return SURE if label else -SURE

    for example in examples:
        _incidents(example, models, partial(vet, example.weight, list(example.labels)))
    return _learn("vetting", choices)


def _fit_outcomes(examples: list[Example], models: list[Model]) -> dict[str, list[int]]:
    rows, table = [], models[0].packed_roles
    for example in examples:
        found = _incidents(example, models)
        for site, _, signs in roles.outcome_signs(example.reading, found):
            if role := example.role_of(site):
                rows.append(
                    Row(signs, ROLES.index(role), example.weight, table.unpack(sum(site.points))[:-1])
                )
    return {sign: [*row, 0] for sign, row in learn_classes(rows, len(ROLES), STIFFNESS["roles"], {}).items()}
