import pytest
from click.testing import CliRunner

from tests.support.archives import archive, location, postgres_url, sqlite_archive  # noqa: F401
from webapp.cli import main


@pytest.fixture
def run():
    """Run `yaadmap gazetteer ...` and give what it printed."""

    def run(*arguments, code=0, input=None):
        result = CliRunner().invoke(main, ["gazetteer", *map(str, arguments)], input, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    return run


@pytest.fixture
def import_csv(run, tmp_path):
    def import_csv(text, *options, name="places.csv", code=0):
        (tmp_path / name).write_text(text, "utf-8")
        return run("import", "--yes", tmp_path / name, *options, code=code)

    return import_csv
