"""Fetching GeoNames' file for Jamaica."""

import tempfile
from pathlib import Path

from geoparser.errors import InputError
from webapp.gazetteer.dataset import Dataset
from webapp.gazetteer.formats import geonames, read_dataset
from webapp.scraper.client import Client, FetchError
from webapp.scraper.settings import mirror_of

SITE = "https://download.geonames.org"
ADDRESS = f"{SITE}/export/dump/JM.zip"
MAX_BYTES = 20_000_000


def latest_geonames() -> Dataset:
    # One file that the user asked for by name is no crawl, so robots.txt does not speak to it.
    client = Client(
        max_bytes=MAX_BYTES, max_seconds=120, obey_robots=False, mirror=mirror_of("geonames", SITE)
    )
    try:
        with client:
            content = client.get(ADDRESS).content
    except FetchError as error:
        raise InputError(
            f"Cannot download {ADDRESS}. {error} If you have it, use `gazetteer import`."
        ) from error
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "JM.zip"
        path.write_bytes(content)
        dataset = read_dataset(path) if content.startswith(b"PK") else None
    if dataset is None or dataset.source != geonames.SOURCE or dataset.notes:
        raise InputError(f"What came from {ADDRESS} is not a whole GeoNames file. Nothing was changed.")
    return dataset
