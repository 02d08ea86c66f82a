"""Rebuild data/wikipedia from WordNet and from a folder's training splits. No test split is opened.

python -m scripts.fit_wikipedia FOLDER
"""

from itertools import islice
from pathlib import Path

import click

from geoparser.gazetteer.wikipedia import fitting, wordnet
from geoparser.gazetteer.wikipedia.experiments import score
from geoparser.gazetteer.wikipedia.nouns import FOLDER
from geoparser.gazetteer.wikipedia.splits import read_split, split_files
from geoparser.gazetteer.wikipedia.verdict import WEIGHTS
from geoparser.nltk_data import require


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    splits = {name: read_split(path) for name, path in split_files(folder, "train").items()}
    require(*wordnet.PACKAGES, download=True)
    fitting.save_wordnet(FOLDER / "wordnet.json")
    pages, labels = fitting.pooled(list(splits.values()))
    verdicts = iter(fitting.cross_validate(pages, labels))
    for name, split in splits.items():
        scores = score(islice(verdicts, len(split.labels)), split.labels)
        click.echo(f"{name}: F {scores.f:.3f} in {fitting.FOLDS}-fold cross-validation")
    fitting.save_model(fitting.fit(pages, labels), WEIGHTS)


if __name__ == "__main__":
    main()
