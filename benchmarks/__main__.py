"""Every speed benchmark in turn: from Python, the command line, HTTP and the browser."""

import argparse
import subprocess
import sys

TOPICS = ("parser", "collecting", "hotspots", "archive", "exports", "editing", "browser")

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"only these, of: {', '.join(TOPICS)}")
failed = []
for topic in parser.parse_args().topics or TOPICS:
    print(f"\n## {topic}\n", flush=True)
    # A process each, so that none inherits another's caches or memory.
    if subprocess.run([sys.executable, "-m", f"benchmarks.{topic}"]).returncode:
        failed.append(topic)
if failed:
    sys.exit(f"Failed: {', '.join(failed)}")
