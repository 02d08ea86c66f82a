"""What importing Who's On First gains, on model-labelled articles.

python -m benchmarks.gazetteer [WHOSONFIRST]
"""

import sys
import tempfile
import time
from pathlib import Path

from geoparser.evaluation.corpus import read_labelled
from geoparser.evaluation.report import evaluate
from geoparser.resources import DATA
from webapp.archive.database import Archive
from webapp.gazetteer import importing
from webapp.gazetteer.formats import read_dataset

WHOS_ON_FIRST = Path(__file__).resolve().parents[2] / "shared" / "geo" / "whosonfirst-data-admin-jm.zip"
FIGURES = ("located", "mentions", "parish")


def main(path: Path = WHOS_ON_FIRST) -> None:
    articles = read_labelled([DATA / "corpus" / "retold_check.jsonl"])
    with tempfile.TemporaryDirectory() as folder, Archive.open(Path(folder) / "archive.db") as archive:
        gazetteers = {"embedded": archive.gazetteer()}
        start = time.process_time()
        importing.apply(archive, read_dataset(path))
        seconds = time.process_time() - start
        gazetteers["with Who's On First"] = archive.gazetteer()
    print(f"| gazetteer | places with a point | {' | '.join(f'`{name}`' for name in FIGURES)} |")
    print("|---" * (2 + len(FIGURES)) + "|")
    for title, gazetteer in gazetteers.items():
        figures = evaluate(articles, gazetteer=gazetteer)
        located = sum(place.drawn_at == place.id for place in gazetteer.places.values())
        print(f"| {title} | {located:,} | {' | '.join(f'{figures[name].value:.3f}' for name in FIGURES)} |")
    print(f"\nThe import took {seconds:.1f} s of CPU time.")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
