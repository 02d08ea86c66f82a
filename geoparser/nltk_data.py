"""NLTK's data is needed only by the `paper` profile and the Wikipedia methods, and fetched only for them."""

import sys

from geoparser.errors import MissingDataError

_FOLDERS = {
    "averaged_perceptron_tagger_eng": "taggers",
    "maxent_ne_chunker_tab": "chunkers",
    "punkt_tab": "tokenizers",
}
TAGGER = ("averaged_perceptron_tagger_eng", "maxent_ne_chunker_tab", "words")


def require(*packages: str, download: bool = False) -> None:
    missing = [package for package in packages if not _installed(package)]
    if missing and download:
        import nltk

        print(f"Downloading NLTK's {', '.join(missing)}. This happens once.", file=sys.stderr)
        missing = [package for package in missing if not nltk.download(package, quiet=True)]
    if missing:
        command = f"python -m nltk.downloader {' '.join(missing)}"
        raise MissingDataError(f"This needs NLTK data that is not installed. Get it with: {command}")


def _installed(package: str) -> bool:
    import nltk

    try:
        nltk.data.find(f"{_FOLDERS.get(package, 'corpora')}/{package}/")
    except LookupError:
        return False
    return True
