import pytest
from click.testing import CliRunner

from tests.support.archives import article
from webapp.archive import incidents, mentions
from webapp.archive.database import Archive
from webapp.archive.ingest import store
from webapp.archive.location import ArchiveError, locate
from webapp.archive.selection import select
from webapp.archive.tables import all_tables
from webapp.archive.tables.core import state
from webapp.archive.transfer import backup, move, restore
from webapp.cli import main
from webapp.filters import Filter
from webapp.sample import sample_articles

NEWS = [each._replace(source="import") for each in sample_articles()[:30]]
LATER = article("A man was shot and killed in Negril yesterday.")


def yaadmap(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def rows(archive):
    with archive.read() as connection:
        return {
            table.name: set(connection.execute(table.select()))
            for table in all_tables()
            if table is not state
        }


def contents(archive):
    found = mentions.page(select(archive, Filter(q="shot")))
    return rows(archive), archive.secret_key(), incidents.page(select(archive)), found


def test_a_backup_taken_during_a_write_restores_under_a_running_server(archive, tmp_path):
    store(archive, NEWS)
    before, path = contents(archive), tmp_path / "odd ?#% name.db"
    with archive.write():
        store(archive, [LATER])
        assert yaadmap("backup", path).output == f"Backed up 30 articles to {path}.\n"
    assert contents(archive) != before
    assert "--replace" in yaadmap("restore", path).output
    assert yaadmap("restore", path, "--replace").exit_code == 0
    assert contents(archive) == before
    assert store(archive, [LATER]).added == 1
    assert {file.name for file in tmp_path.iterdir() if "archive.db" not in file.name} == {path.name}


def test_a_backup_overwrites_nothing_unasked_and_never_the_archive(sqlite_archive, tmp_path):
    (path := tmp_path / "kept.db").write_text("mine")
    assert "already exists" in yaadmap("backup", path).output
    assert "archive itself" in yaadmap("backup", sqlite_archive.location.path, "--replace").output
    assert path.read_text() == "mine"
    assert yaadmap("backup", tmp_path).exit_code == 0
    assert len(list(tmp_path.glob("yaadmap-*.db"))) == 1


def test_a_damaged_archive_is_set_aside_by_a_restore(sqlite_archive, tmp_path):
    store(sqlite_archive, NEWS)
    before = contents(sqlite_archive)
    backup(sqlite_archive, path := tmp_path / "backup.db")
    sqlite_archive.close()
    sqlite_archive.location.path.write_bytes(b"rubble" * 1000)
    assert "damaged" in yaadmap("restore", path).output
    assert restore(path, sqlite_archive.location, replace=True) == 30
    assert contents(sqlite_archive) == before
    assert next(tmp_path.glob("archive.db.damaged-??????")).read_bytes().startswith(b"rubble")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:-40_960] + bytes(40_960),
        lambda data: b"text" * 99,
    ],
    ids=["cut short", "zeroed", "not a backup"],
)
def test_a_damaged_backup_changes_nothing(sqlite_archive, tmp_path, damage):
    store(sqlite_archive, NEWS)
    before = contents(sqlite_archive)
    backup(sqlite_archive, path := tmp_path / "backup.db")
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(ArchiveError, match=r"backup\.db"):
        restore(path, sqlite_archive.location, replace=True)
    assert contents(sqlite_archive) == before


def test_an_archive_moves_to_postgresql_and_back(sqlite_archive, postgres_url, tmp_path):
    store(sqlite_archive, NEWS)
    assert "Copied 30 articles" in yaadmap("move", postgres_url).output
    assert "not empty" in yaadmap("move", postgres_url).output
    with Archive.open(postgres_url) as moved:
        assert contents(moved) == contents(sqlite_archive)
        assert store(moved, [*NEWS, LATER]).added == 1
        back = locate(tmp_path / "back.db")
        assert move(moved, back) == 31
        with Archive.open(back) as returned:
            assert contents(returned) == contents(moved)


def test_every_table_survives_a_move_and_a_backup(sqlite_archive, postgres_url, tmp_path):
    store(sqlite_archive, NEWS)
    values = {int: 1, float: 1_800_000_000.123, str: "Ocho Ríos 🚨", bool: True, bytes: b"\0"}
    empty = [table for table in all_tables() if rows(sqlite_archive).get(table.name) == set()]
    with sqlite_archive.write() as connection:
        for table in empty:
            connection.execute(
                table.insert(), {column.name: values[column.type.python_type] for column in table.c}
            )
    move(sqlite_archive, locate(postgres_url))
    with Archive.open(postgres_url) as moved:
        backup(moved, tmp_path / "backup.db")
    with Archive.open(tmp_path / "backup.db") as copy:
        assert rows(copy) == rows(sqlite_archive)
        assert all(rows(copy).values())


def test_no_table_needs_a_counter_that_a_copy_would_leave_behind():
    assert [table.name for table in all_tables() if table.autoincrement_column is not None] == []
