import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from shutil import copytree

import pytest

from insiemi_engine.storage import Database, folders, settings
from insiemi_engine.storage.folders import Hazard, hazard_of, inspection_uri, journal_mode

LINUX = r"""/dev/sda1 / ext4 rw,relatime 0 0
nas:/docenti /srv/la\040scuola nfs4 rw,vers=4.2 0 0
/dev/sdb1 /srv/la\040scuola/disco ext4 rw 0 0"""
MACOS = """/dev/disk3s1s1 on / (apfs, sealed, local, read-only, journaled)
//prof@nas/docenti on /srv/la scuola (smbfs, nodev, nosuid, mounted by prof)
/dev/disk4s1 on /srv/la scuola/disco (apfs, local)"""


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
    assert journal_mode(hazard_of(path)) == "TRUNCATE"
    uri = "file:////nas/docenti/1%C2%AA%20A/server.db"
    assert inspection_uri(path) == f"{uri}?mode=ro"
    assert inspection_uri(path, has_journal=True) == f"{uri}?mode=rw"


def test_a_local_folder_keeps_wal_and_is_inspected_read_only(tmp_path):
    assert journal_mode(hazard_of(tmp_path / "x.db")) == "WAL"
    assert inspection_uri(tmp_path / "x.db") == f"file://{tmp_path}/x.db?mode=ro"


def crashed_in_a_write(tmp_path):
    """A database with a rollback journal, in which only the setting `kept` was committed."""
    live, crashed = tmp_path / "Dropbox" / "live", tmp_path / "Dropbox" / "già #1"

    def crash(db):
        db.execute("PRAGMA cache_size=1")
        settings.put(db, "kept", "x" * 1_000_000)
        copytree(live, crashed)

    with closing(Database(live / "x.db")) as database:
        database.call(settings.put, "kept", "yes")
        database.call(crash)
    assert (crashed / "x.db-journal").stat().st_size
    return crashed / "x.db"


def test_a_network_database_can_be_inspected_after_a_crash_in_a_write(tmp_path):
    uri = inspection_uri(as_network_path(crashed_in_a_write(tmp_path)), has_journal=True)
    with closing(sqlite3.connect(uri, uri=True)) as reader:
        assert settings.get(reader, "kept") == "yes"


def test_a_synced_database_opens_after_a_crash_in_a_write(tmp_path):
    with closing(Database(crashed_in_a_write(tmp_path))) as database:
        assert database.call(settings.get, "kept") == "yes"


@pytest.mark.parametrize("mounts", [LINUX, MACOS])
def test_a_mounted_share_is_a_network_folder_and_a_disk_inside_it_is_not(monkeypatch, mounts):
    monkeypatch.setattr(folders, "_mount_table", lambda: mounts)
    places = "la scuola/insiemi", "la scuola/disco", "la scuola 2"
    found = [hazard_of(Path("/srv", place, "server.db")) for place in places]
    assert found == [Hazard.NETWORK, None, None]


@pytest.mark.parametrize(
    ("folder", "journal"),
    [
        ("OneDrive - IC Manzoni/Desktop", "truncate"),
        ("Dropbox (Personale)", "truncate"),
        ("Il mio Drive", "truncate"),
        ("Library/Mobile Documents", "truncate"),
        ("Driver", "wal"),
    ],
)
def test_a_database_moved_to_a_synced_folder_is_kept_in_one_file(tmp_path, folder, journal):
    Database(tmp_path / "first" / "server.db").close()
    moved = copytree(tmp_path / "first", tmp_path / folder)
    with closing(Database(moved / "server.db")) as database:
        assert database.call(lambda db: db.execute("PRAGMA journal_mode").fetchone()) == (journal,)


def test_a_write_is_flushed_from_the_drive_s_cache_too(tmp_path):
    with closing(Database(tmp_path / "server.db")) as database:
        assert database.call(lambda db: db.execute("PRAGMA fullfsync").fetchone()) == (1,)
