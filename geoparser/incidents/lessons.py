"""Read a labelled article as its labels say, and note each choice on the way as a lesson."""

from collections import defaultdict

from geoparser.gazetteer import fold
from geoparser.geography import area
from geoparser.incidents.alignment import anchors, day_of, passage_of
from geoparser.incidents.clauses import Clause
from geoparser.incidents.description import dates_for
from geoparser.incidents.examples import Example
from geoparser.incidents.kinds import NO_TOLL
from geoparser.incidents.model import Model, Signs
from geoparser.incidents.parishes import Parishes
from geoparser.incidents.regression import Choice
from geoparser.incidents.scenes import Scenes
from geoparser.incidents.story import Story, Thread, outline
from geoparser.incidents.streets import road_of
from geoparser.incidents.threads import Weaver, weave
from geoparser.incidents.tolls import Casualties
from geoparser.incidents.types import type_options
from geoparser.records import Json

SURE = 100  # points
Lessons = defaultdict[str, list[Choice]]  # by step


class _Teacher(Weaver):
    """Weaves as the labels say, and notes each choice as a lesson."""

    def __init__(self, story: Story, model: Model, labels: list[Json], lessons: Lessons) -> None:
        super().__init__(model)
        clauses = story.reading.clauses
        self.lessons, self.anchors = lessons, anchors(story, labels)
        self.first, *self.turning = sorted(self.anchors, key=lambda clause: clause.number) or clauses[:1]
        self.owners = {clause: label for label in labels for clause in passage_of(label, clauses)}
        self.complete, self.single = len(self.anchors) == len(labels), len(labels) == 1
        # Without passages, the clause beside a turn may be the real one.
        self.unsure = {it.number + step for it in self.turning for step in (-1, 1) if not self.owners}

    def begins(self, clause: Clause, signs: Signs) -> bool:
        if self.owners:
            self.lessons["begins"].append(Choice.yes_or_no(signs, clause is self.first))
        return super().begins(clause, signs) if self.single else clause.number >= self.first.number

    def turns(self, clause: Clause, signs: Signs) -> int:
        if clause in self.turning or (self.complete and clause.number not in self.unsure):
            self.lessons["turns"].append(Choice.yes_or_no(signs, clause in self.turning))
        return SURE if clause in self.turning else -SURE

    def belongs(self, clause: Clause, options: dict[Thread | None, Signs]) -> Thread | None:
        if not self.owners:
            return super().belongs(clause, options)
        owner = self.owners.get(clause)
        right = next(
            (it for it in options if it and owner and self.anchors.get(it.clauses[0]) is owner), None
        )
        self.lessons["belongs"].append(Choice.among(options, [right]))
        return super().belongs(clause, options) if self.model.belongs else right


def learn_story(example: Example, model: Model, lessons: Lessons, *, described: bool) -> None:
    labels = example.labels
    story = outline(example.reading, example.gist.wording)
    own: Lessons = defaultdict(list)
    teacher = _Teacher(story, model, labels, own)
    weave(story, teacher)
    for thread in story.threads if described else ():
        label = next((teacher.anchors[it] for it in thread.clauses if it in teacher.anchors), None)
        if label or len(labels) == 1:
            _learn_incident(story, thread, label or labels[0], own)
    for step, choices in own.items():
        lessons[step] += [choice._replace(weight=example.weight) for choice in choices]


def _learn_incident(story: Story, thread: Thread, label: Json, lessons: Lessons) -> None:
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
    parishes = Parishes(story, thread, road_of(thread.told, kind)).options
    lessons["parish"].append(
        Choice.among(parishes, [it for it in parishes if area(it) == area(label["parish"])])
    )
    lessons["date"].append(Choice.among(dates_for(story, thread, kind), [day_of(label)]))
    if kind not in NO_TOLL:
        casualties = Casualties(story, thread, kind, day_of(label))
        lessons["killed"].append(Choice.among(casualties.killed_options(), [killed]))
        lessons["injured"].append(Choice.among(casualties.injured_options(killed), [label["injured"]]))
