"""Time and peak memory of `gazetteer discover --dump`, on dumps made by repeating a real one's pages.

python -m benchmarks.wikipedia DUMP.bz2
"""

import argparse
import bz2
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

COPIES = (1, 20, 200)


def measure(head: bytes, pages: bytes, copies: int) -> str:
    """The dump goes through a pipe, unpacked, so that the figures are not bzip2's."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "webapp", "gazetteer", "discover", "--dump", "-"]
        environment = os.environ | {"YAADMAP_DB": str(Path(folder) / "archive.db")}
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
        ) as child:
            assert child.stdin and child.stdout
            child.stdin.writelines([head, *[pages] * copies, b"</mediawiki>"])
            child.stdin.close()
            (count,) = re.findall(r"Looked at ([\d,]+)", child.stdout.read().decode())
            usage = os.wait4(child.pid, 0)[2]
    seconds = usage.ru_utime + usage.ru_stime
    return f"| {len(pages) * copies / 1e6:,.0f} | {count} | {seconds:.1f} | {usage.ru_maxrss / 1024:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dump", type=Path, help="a small pages-articles dump, in bzip2")
    xml = bz2.decompress(parser.parse_args().dump.read_bytes())
    start, end = xml.index(b"<page>"), xml.rindex(b"</page>") + len(b"</page>")
    print("| XML, MB | articles | CPU seconds | peak memory, MB |\n|---:|---:|---:|---:|")
    for copies in COPIES:
        print(measure(xml[:start], xml[start:end], copies))


if __name__ == "__main__":
    main()
