"""The geoparser beside its peers; its growth with the length of a text; and its cold start."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import peers
from benchmarks.peer_worker import FINDERS
from geoparser import Mention, parse
from geoparser.evaluation.corpus import read_labelled
from geoparser.evaluation.figures import Scorecard
from geoparser.gazetteer import embedded
from geoparser.records import Json

CORPUS = Path(__file__).resolve().parents[1] / "data" / "corpus"
_ROUNDS = 5
_SLOW = ("paper", "trf", "bert")  # these get the check file alone


def side_by_side() -> None:
    check, train = (read_labelled([CORPUS / f"retold_{name}.jsonl"]) for name in ("check", "train"))
    written = read_labelled(sorted(CORPUS.glob("written_*")))[::8]
    for kind, articles in {"Crime reports": check + train, "Mixed news": check + written}.items():
        texts = [it["text"] for it in articles]
        print(f"{kind}: {len(texts):,} articles, {sum(len(text.split()) for text in texts):,} words.\n")
        _compare(check, texts)


def _compare(check: list[Json], texts: list[str]) -> None:
    slow = [name for name in FINDERS if any(word in name for word in _SLOW)]
    # A shared host's speed drifts, so the others take turns, and each one's middle run counts.
    rounds = [{name: peers.run(name, texts) for name in FINDERS if name not in slow} for _ in range(_ROUNDS)]
    runs = {
        name: peers.run(name, texts[: len(check)]) if name in slow else _middle([it[name] for it in rounds])
        for name in FINDERS
    }
    spacy = runs[peers.SPACY]
    print("| finder | words a second | times spaCy small | `mentions` on the check file |\n|---|--:|--:|--:|")
    for name, run in runs.items():
        if run:
            ratio = f"{run.words_per_second / spacy.words_per_second:.3g}" if spacy else "-"
            print(f"| {name} | {run.words_per_second:,.0f} | {ratio} | {_f(check, run, name):.3f} |")
    print()


def _middle(runs: list[peers.Run | None]) -> peers.Run | None:
    done = sorted(filter(None, runs))
    return done[len(done) // 2] if done else None


def _f(articles: list[Json], run: peers.Run, name: str) -> float:
    """A peer is given whichever suits it better: all its places, or those that our gazetteer lists."""
    scores = []
    for filtered in (False,) if name.startswith("YaadMap") else (False, True):
        card = Scorecard(embedded())
        for article, spans in zip(articles, run.spans, strict=False):
            kept = [
                (start, end)
                for start, end in spans
                if not filtered or embedded().named(article["text"][start:end])
            ]
            card.add_mentions(article, [Mention(start, end, "", True, 0, (), None) for start, end in kept])
        scores.append(card.figures["mentions"].value or 0)
    return max(scores)


def growth() -> None:
    names = [place.name for place in embedded().places.values()]
    kinds = {
        "news": "\n".join(it["text"] for it in read_labelled([CORPUS / "retold_train.jsonl"])),
        "one list of place names": ", ".join(names) + ", ",
        "place names with no break": " ".join(names) + " ",
        "a killing in every sentence": "".join(
            f"A man was shot dead in {name} on Monday. " for name in names
        ),
    }
    sizes = (10_000, 100_000, 1_000_000)
    print(f"\n| seconds for a text of | {' | '.join(f'{size:,} characters' for size in sizes)} |")
    print("|---|--:|--:|--:|")
    parse(kinds["news"][:2000])
    for kind, unit in kinds.items():
        cells = []
        for size in sizes:
            text = (unit * (size // len(unit) + 1))[:size]
            started = time.process_time()
            parse(text, published="2026-03-04")
            cells.append(f"{time.process_time() - started:.3f}")
        print(f"| {kind} | {' | '.join(cells)} |")


def cold_start() -> None:
    with tempfile.TemporaryDirectory() as folder:
        article = Path(folder, "article.txt")
        article.write_text(read_labelled([CORPUS / "retold_train.jsonl"])[1]["text"], "utf-8")
        usage = Path(folder, "usage")
        # A child's peak memory starts at its parent's, so it reports the kernel's figure for its own image.
        script = (
            "import atexit, pathlib, webapp.cli;"
            f"usage = pathlib.Path({str(usage)!r});"
            "atexit.register(lambda: usage.write_text(open('/proc/self/status').read()));"
            "webapp.cli.main()"
        )
        # Installing compiles the code, so the first run keeps its bytecode for the others.
        settings = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        settings |= {"YAADMAP_DB": str(Path(folder, "none.db")), "PYTHONPYCACHEPREFIX": folder}
        seconds = []
        for _ in range(9):
            started = time.perf_counter()
            subprocess.run(
                [sys.executable, "-c", script, "parse", article],
                check=True,
                stdout=subprocess.DEVNULL,
                env=settings,
            )
            seconds.append(time.perf_counter() - started)
        peak = int(usage.read_text().partition("VmHWM:")[2].split()[0]) / 1024
    print(f"\n`yaadmap parse`, one article, cold: {statistics.median(seconds):.2f} s, {peak:.0f} MB.")


def main() -> None:
    side_by_side()
    growth()
    cold_start()


if __name__ == "__main__":
    main()
