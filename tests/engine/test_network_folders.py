import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath
from shutil import copytree

import pytest

from insiemi_engine.storage.network_folders import inspection_uri, journal_mode


class MappedDrive:
    """Windows resolves a path on such a drive to the share behind it."""

    drive = "S:"

    def resolve(self):
        return PureWindowsPath(r"\\nas\docenti\1ª A\server.db")


def as_network_path(path):
    r"""\\tmp\x\y for /tmp/x/y, which Linux finds at //tmp/x/y."""
    return PureWindowsPath(f"/{path}")


@pytest.mark.parametrize("path", [MappedDrive(), MappedDrive().resolve()])
def test_a_network_folder_gets_no_wal_and_no_host_in_its_uri(path):
    assert journal_mode(path) == "TRUNCATE"
    assert inspection_uri(path) == "file:////nas/docenti/1%C2%AA%20A/server.db?mode=rw"


def test_a_local_folder_keeps_wal_and_is_inspected_read_only(tmp_path):
    assert journal_mode(tmp_path / "x.db") == "WAL"
    assert inspection_uri(tmp_path / "x.db") == f"file://{tmp_path}/x.db?mode=ro"


def test_a_network_database_can_be_inspected_after_a_crash_in_a_write(tmp_path):
    live, crashed = tmp_path / "live", tmp_path / "già #1"
    live.mkdir()
    with closing(sqlite3.connect(live / "x.db")) as db:
        db.execute(f"PRAGMA journal_mode={journal_mode(as_network_path(live / 'x.db'))}")
        db.executescript("PRAGMA cache_size=1; CREATE TABLE t(x); INSERT INTO t VALUES (1)")
        db.execute("INSERT INTO t VALUES (zeroblob(1000000))")
        copytree(live, crashed)
    uri = inspection_uri(as_network_path(crashed / "x.db"))
    with closing(sqlite3.connect(uri, uri=True)) as reader:
        assert reader.execute("SELECT x FROM t").fetchall() == [(1,)]
