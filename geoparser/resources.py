"""Where the data files are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"


def read_list(name: str) -> list[str]:
    """The entries of a word list in data/lexicon: one a line, with # for comments."""
    lines = (DATA / "lexicon" / f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
