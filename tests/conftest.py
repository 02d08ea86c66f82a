import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

if (SHARED / "nltk_data").is_dir():
    os.environ["NLTK_DATA"] = str(SHARED / "nltk_data")


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the outside articles and data in ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def own_archive(tmp_path, monkeypatch):
    """No test may touch the archive or the data folder of whoever runs it."""
    monkeypatch.setenv("YAADMAP_DB", str(tmp_path / "archive.db"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data-home"))
