"""Why an incident has its type, in words."""

from geoparser.incidents.kinds import TYPE_CUES
from geoparser.incidents.model import Signs, Weights, lines
from geoparser.incidents.quoting import as_written
from geoparser.incidents.story import Thread
from geoparser.incidents.types import IMPLIED_BY
from geoparser.records import Heuristic, IncidentType


def explain_type(
    kind: IncidentType, signs: Signs, thread: Thread, weights: Weights, killed: int | None
) -> tuple[Heuristic, ...]:
    name = kind.replace("_", " ")
    points = weights.by_heading(signs)
    death = "The report speaks of a death"
    if f"D{kind} no" in signs:
        death = "The death is told only in passing" if killed else "No death is reported"
    return lines(
        points,
        {
            "S": ("START", f"Starting weight for {name}"),
            "W": ("WORDS", _why_words(kind, thread)),
            "G": ("GRAVEST", "The report dwells on nothing graver"),
            "P": ("POLICE", "The police or soldiers are said to have fired"),
            "D": ("DEATH", death),
            "A": (
                "OPENING",
                f"The rest of the article points {'to' if points.get('A', 0) > 0 else 'away from'} {name}",
            ),
        },
    )


def _why_words(kind: IncidentType, thread: Thread) -> str:
    own = TYPE_CUES[kind] & thread.cues or IMPLIED_BY.get(kind, frozenset())
    words = next((as_written(it.words[at], it) for it in thread.told for at in it.positions(own)), None)
    says = f"The report says ‘{words}’" if words else "No word names this type outright"
    likeliest = thread.wording.likeliest if thread.wording else kind
    if likeliest == kind:
        return f"{says}; its words as a whole read most like {kind.replace('_', ' ')}"
    return f"{says}, though its words as a whole read more like {likeliest.replace('_', ' ')}"
