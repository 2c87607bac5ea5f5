"""A data folder that is full, or that another program copies."""

import resource
import shutil
import signal
from contextlib import contextmanager

import pytest

from insiemi_engine.storage import Database
from insiemi_server.cli import main
from insiemi_server.server import running_server
from tests.support.games import server_settings
from tests.support.web_client import WebClient


@contextmanager
def full_disk(monkeypatch):
    """No file can grow, and the disk says that it has no room."""
    usage, limits = shutil.disk_usage("/"), resource.getrlimit(resource.RLIMIT_FSIZE)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=0))
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


@pytest.mark.parametrize("used_before", [True, False])
def test_a_start_on_a_full_disk_names_the_cause(tmp_path, monkeypatch, capsys, used_before):
    if used_before:
        Database(tmp_path / "server.db").close()
    command = ["class", "list", "--data-dir", str(tmp_path)]
    with full_disk(monkeypatch):
        status = main(command)
    assert status == 1
    assert f"Il disco che contiene {tmp_path} è pieno" in capsys.readouterr().err
    assert main(command) == 0


@pytest.mark.parametrize(("folder", "warned"), [("OneDrive", True), ("Documenti", False)])
async def test_the_console_warns_of_a_synced_folder(tmp_path, clock, folder, warned):
    async with running_server(server_settings(tmp_path / folder, "it", 0), clock) as server:
        client = WebClient(server)
        async with client.http:
            await client.follow_link()
            assert ("cartella sincronizzata" in (await client.open()).text) == warned
