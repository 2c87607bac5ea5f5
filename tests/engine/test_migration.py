import sqlite3
from contextlib import closing
from shutil import copy

import pytest

from insiemi_engine.errors import Refusal
from insiemi_engine.storage import Database, classes, database, migration, schema
from tests.support.games import DATA

REBUILD_CLASSES = """
    CREATE TABLE rebuilt (id TEXT PRIMARY KEY, name TEXT, walk_in INTEGER, used_at REAL,
        slips_for TEXT, programme TEXT);
    INSERT INTO rebuilt SELECT * FROM classes;
    DROP TABLE classes;
    ALTER TABLE rebuilt RENAME TO classes
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / copy(DATA / "format-1" / "server.db", tmp_path)


@pytest.fixture
def add_migration(monkeypatch):
    def add(script):
        for module in (database, migration):
            monkeypatch.setattr(module, "MIGRATIONS", (*schema.MIGRATIONS, script))

    return add


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())


def rows(path, table):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(f"SELECT id FROM {table}").fetchall()


def test_rebuilding_a_table_keeps_the_rows_that_refer_to_it(path, add_migration):
    before = rows(path, "pupils"), rows(path, "attempts")
    add_migration(REBUILD_CLASSES)
    with closing(Database(path)) as opened:
        assert opened.call(lambda db: db.execute("PRAGMA foreign_keys").fetchone()) == (1,)
    assert all(before)
    assert (rows(path, "pupils"), rows(path, "attempts")) == before


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("DELETE FROM attempts", "migration_failed"),
        ("DROP TABLE moves", "migration_failed"),
        ("UPDATE classes SET id = id || 'x'", "migration_failed"),
        ("DELETE FROM attempts; NOT SQL", "database_unavailable"),
    ],
)
def test_a_migration_that_does_harm_is_undone(path, add_migration, script, code):
    before = contents(path)
    add_migration(script)
    with pytest.raises(Refusal, match=code):
        Database(path)
    assert contents(path) == before


def test_the_copy_is_private_whole_and_gone_with_the_first_deletion(path, add_migration):
    before, kept = contents(path), path.with_name("server.db.schema-1")
    add_migration(REBUILD_CLASSES)
    with closing(Database(path)) as opened:
        assert (contents(kept), kept.stat().st_mode & 0o777) == (before, 0o600)
        opened.call(classes.delete, opened.call(classes.load_all)[0].pupils[0])
        opened.erase_traces_now()
    assert list(path.parent.glob("*.schema-*")) == []
