"""Progress of a long job on the archive, shown only in a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(total: int) -> Iterator[Callable[[int, str], None]]:
    """Gives a function to call with how much is done and a few words."""
    if not sys.stderr.isatty():
        yield lambda done, words: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=total or None)
        yield lambda done, words: bar.update(task, completed=done, description=words)


def articles(count: int) -> str:
    return f"{count:,} article{'s' * (count != 1)}"
