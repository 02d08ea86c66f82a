"""Other place finders, each in a fresh process on one core. None is a dependency of YaadMap.

YAADMAP_PEER_PYTHON names a Python that has them installed; any that it lacks is left out.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

SPACY = "spaCy `en_core_web_sm`"
_WORKER = Path(__file__).with_name("peer_worker.py")
_ONE_CORE = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Run(NamedTuple):
    words_per_second: float
    spans: list[list[list[int]]]


def run(finder: str, texts: list[str]) -> Run | None:
    python = (
        sys.executable
        if finder.startswith("YaadMap")
        else os.environ.get("YAADMAP_PEER_PYTHON", sys.executable)
    )
    done = subprocess.run(
        [python, "-P", _WORKER, finder],
        input=json.dumps(texts),
        capture_output=True,
        text=True,
        env=os.environ | _ONE_CORE,
    )
    if done.returncode:
        print(f"{finder} did not run: {done.stderr.strip().splitlines()[-1][:160]}", file=sys.stderr)
        return None
    reply = json.loads(done.stdout.splitlines()[-1])
    return Run(sum(len(text.split()) for text in texts) / reply["seconds"], reply["spans"])
