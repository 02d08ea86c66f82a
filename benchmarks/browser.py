"""The map in Chromium: the bytes of a first view, the time until it can be used, and each kind of change."""

import random
import shutil
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import click
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import generate
from benchmarks.archive import new_filter, row, serving, spread
from webapp.archive.database import Archive

VISITS = 8
CHANGES = 20
LAYERS = ("pins", "parishes", "communities", "heat", "hotspots")

# The page sets data-shown once it has drawn an address. The frame after that is the first to show it.
_NEXT_DRAWING = """
window.nextDrawing = () => new Promise((resolve) => {
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() / 1000)));
  });
  watcher.observe(document, { subtree: true, attributeFilter: ["data-shown"] });
});
window.firstDrawing = nextDrawing();
"""
_FOLLOW_LINK = """async (href) => {
  const link = Object.assign(document.createElement("a"), { href });
  document.querySelector("main").append(link);
  const [start, drawn] = [performance.now() / 1000, nextDrawing()];
  link.click();
  link.remove();
  return (await drawn) - start;
}"""
_BYTES = """() => ["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""


@contextmanager
def new_visitor(browser: Browser, cheap_phone: bool = False) -> Iterator[Page]:
    """With an empty cache. The phone has a quarter of this processor, 1.6 Mbit/s and 150 ms of lag."""
    screen = (390, 844) if cheap_phone else (1440, 900)
    with browser.new_context(viewport={"width": screen[0], "height": screen[1]}) as context:
        context.add_init_script(_NEXT_DRAWING)
        page = context.new_page()
        if cheap_phone:
            session = context.new_cdp_session(page)
            session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            line = {
                "offline": False,
                "latency": 150,
                "downloadThroughput": 200_000,
                "uploadThroughput": 90_000,
            }
            session.send("Network.emulateNetworkConditions", line)
        yield page


def open_map(page: Page, url: str) -> float:
    page.goto(url, wait_until="commit")
    return float(page.evaluate("firstDrawing"))


def time_first_views(browser: Browser, url: str) -> None:
    for name, cheap_phone in (("desktop", False), ("cheap phone", True)):
        first, again, sizes = [], [], []
        for _ in range(VISITS):
            with new_visitor(browser, cheap_phone) as page:
                first.append(open_map(page, url))
                page.wait_for_load_state("networkidle")
                sizes.append(page.evaluate(_BYTES))
                again.append(open_map(page, url))
        if not cheap_phone:
            row("First view, compressed, with headers", f"{max(sizes) / 1000:.0f} KB")
        row(f"Usable map, first visit, {name}", _median(first))
        row(f"Usable map, next visit, {name}", _median(again))


def time_changes(browser: Browser, url: str) -> None:
    """From the click to the painted frame, on filters not asked before."""
    dice = random.Random(3)
    with new_visitor(browser) as page:
        open_map(page, url)
        views = {layer: {"layer": layer} for layer in LAYERS} | {"all mentions": {"show": "mentions"}}
        for name, view in [*views.items(), ("theme search", {"layer": "pins"})]:
            filters = [new_filter(dice, search="search" in name) | view for _ in range(CHANGES + 1)]
            times = [page.evaluate(_FOLLOW_LINK, f"/?{urlencode(args)}") for args in filters]
            row(f"Filter change: {name}", spread(times[1:]))  # the first is the change of layer


def _median(times: Sequence[float]) -> str:
    return f"median {statistics.median(times) * 1000:,.0f} ms, worst {max(times) * 1000:,.0f} ms"


@click.command(help=__doc__)
@click.option("--articles", default=100_000, show_default=True, help="How many to generate.")
@click.option("--archive", "existing", help="Measure on this archive instead of generating one.")
def main(articles: int, existing: str | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        location = existing or str(Path(folder, "archive.db"))
        if not existing:
            with Archive.open(location) as archive:
                generate.build(archive, articles)
        with serving(location) as (url, _), sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            size = "the given archive" if existing else f"{articles:,} articles"
            print(f"| Chromium, {size} | result |\n|---|---|")
            time_first_views(browser, url)
            time_changes(browser, url)


if __name__ == "__main__":
    main()
