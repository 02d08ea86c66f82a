"""Incident figures beside the obvious baseline: a keyword gives the type, and the first place the scene."""

import re
from dataclasses import replace

from geoparser.evaluation.corpus import read_labelled
from geoparser.evaluation.figures import Figure
from geoparser.evaluation.fitting import cross_validate
from geoparser.evaluation.report import parse_labelled, score
from geoparser.gazetteer import embedded
from geoparser.records import Incident, IncidentType
from geoparser.resources import DATA
from geoparser.result import Result

CORPUS = DATA / "corpus"
FIGURES = ("incidents", "role", "inner", "date", "killed", "injured", "unstated", "quiet", "links")
# The first type with a keyword in the text wins.
KEYWORDS: dict[IncidentType, str] = {
    "police_shooting": "indecom|by (?:the )?(?:police|cops|lawmen)|(?:police|cops) (?:shoot|shot|kill)",
    "crash": "crash|collision|collided|overturn|accident",
    "drowning": "drown",
    "murder": "murder|slain|shot dead|gunned down|to death|kill",
    "sexual_offence": "rape|sexual|molest|buggery",
    "shooting": "shot|shooting",
    "abduction": "abduct|kidnap",
    "fire": "blaze|fire",
    "robbery": "robb|stole|thie|theft|burglar|break-in",
    "assault": "stab|chop|beat|assault",
    "fraud": "fraud|scam",
    "drug_seizure": "ganja|cocaine",
    "gun_seizure": "firearm|pistol|rifle|guns",
}


def baseline(result: Result) -> Result:
    """It is given our places. Every one is a scene, and the event is dated the day of its report."""
    mentions = tuple(mention._replace(role="scene") for mention in result.mentions)
    text = result.text.lower()
    kind = next((kind for kind, words in KEYWORDS.items() if re.search(rf"\b(?:{words})", text)), None)
    if not kind or not result.places:
        return replace(result, mentions=mentions, incidents=())
    first, day = result.places[0], result.document.published
    incident = Incident(
        result.text, kind, first.place, first.text, day, int(kind == "murder"), 0, (), (), (), 1
    )
    return replace(result, mentions=mentions, incidents=(incident,))


def _cell(figure: Figure) -> str:
    return "-" if figure.value is None else f"{figure.value:.3f} ({figure.wanted})"


def main() -> None:
    gazetteer = embedded()
    check, train = (read_labelled([CORPUS / f"retold_{name}.jsonl"]) for name in ("check", "train"))
    results = [parse_labelled(article, "news", gazetteer) for article in check + train]
    simple = [baseline(result) for result in results]
    columns = {
        "check file": score(check, results[: len(check)], gazetteer),
        "baseline, check file": score(check, simple[: len(check)], gazetteer),
        "training file, cross-validated": cross_validate(
            train, read_labelled(sorted(CORPUS.glob("written_*")))
        ),
        "baseline, training file": score(train, simple[len(check) :], gazetteer),
    }
    print(f"| figure | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name in FIGURES:
        print(f"| `{name}` | {' | '.join(_cell(figures[name]) for figures in columns.values())} |")


if __name__ == "__main__":
    main()
