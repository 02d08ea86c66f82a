import os
import stat

import pytest
from click.testing import CliRunner

from geoparser import YaadMapError
from webapp.archive.location import locate
from webapp.cli import main
from webapp.exports.atomic import write_atomically
from webapp.exports.formats import FORMATS


def export(*args):
    return CliRunner().invoke(main, ["export", *map(str, args)])


def test_the_command_writes_what_the_page_downloads(client, tmp_path):
    result = export(
        "-o", tmp_path / "a.csv", "--parish", "St. Ann", "--parish", "clarendon", "--from", "2026"
    )
    assert "Wrote 3 incidents" in result.stderr
    assert "--sensitive" in result.stderr
    assert (tmp_path / "a.csv").read_bytes() == client.get(
        "/export/incidents.csv?parish=st-ann,clarendon&from=2026"
    ).data


@pytest.mark.parametrize("file_format", FORMATS)
def test_each_format_replaces_an_earlier_file(stocked, tmp_path, file_format):
    path = tmp_path / "out"
    path.write_text("earlier")
    assert export("--format", file_format, "-o", path).exit_code == 0
    assert path.stat().st_size > 500


def test_sensitive_reports_are_given_whole_only_when_asked(stocked):
    assert "Frankfield" not in export("--format", "csv", "-o", "-").stdout
    assert "Frankfield" in export("--format", "csv", "-o", "-", "--sensitive").stdout


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["-o", "a.csv", "--parish", "Hannover"], "Did you mean Hanover?"),
        (["-o", "a.txt"], "Give --format"),
        (["-o", "a.csv", "--format", "xlsx"], "ends in .csv"),
        (["-o", "missing/a.csv"], "Cannot write missing/a.csv: No such file"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(sqlite_archive, tmp_path, monkeypatch, args, message):
    (folder := tmp_path / "out").mkdir()
    monkeypatch.chdir(folder)
    result = export(*args)
    assert result.exit_code and message in result.stderr
    assert not list(folder.iterdir())


def test_the_archive_itself_is_never_overwritten(sqlite_archive):
    assert "is the archive itself" in export("--format", "gpkg", "-o", locate().path).stderr


def test_without_an_archive_the_sample_is_exported_only_when_asked(tmp_path):
    assert "--sample" in export("-o", tmp_path / "a.csv").stderr
    assert "invented incidents" in export("-o", tmp_path / "a.csv", "--sample").stderr
    assert not locate().exists


def test_a_failure_leaves_the_earlier_file_and_nothing_else(tmp_path):
    def chunks():
        yield b"half"
        raise OSError(28, "No space left on device")

    path = tmp_path / "a.csv"
    path.write_text("earlier")
    with pytest.raises(YaadMapError, match="No space left"):
        write_atomically(path, chunks())
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.csv", "earlier")]


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_a_link_and_a_private_mode_survive(tmp_path):
    path, link = tmp_path / "a.csv", tmp_path / "link.csv"
    path.touch(0o600)
    link.symlink_to(path)
    write_atomically(link, [b"new"])
    assert (link.is_symlink(), path.read_text(), stat.S_IMODE(path.stat().st_mode)) == (True, "new", 0o600)
