import errno
import os

import pytest

from insiemi_server.ssh.host_key import KEY_NAME, host_key


def no_hard_links(*_):
    raise OSError(errno.EPERM, "As on FAT")


def test_the_key_is_made_and_kept_on_a_disk_with_no_hard_links(tmp_path, monkeypatch):
    monkeypatch.setattr("os.link", no_hard_links)
    assert host_key(tmp_path).get_fingerprint() == host_key(tmp_path).get_fingerprint()
    assert [file.name for file in tmp_path.iterdir()] == [KEY_NAME]


@pytest.mark.parametrize("link", [os.link, no_hard_links])
def test_a_key_that_another_server_made_meanwhile_is_used(tmp_path, monkeypatch, link):
    theirs = host_key(tmp_path / "other")

    def overtaken(draft, path):
        path.write_bytes(theirs.export_private_key())
        link(draft, path)

    monkeypatch.setattr("os.link", overtaken)
    assert host_key(tmp_path / "keys").get_fingerprint() == theirs.get_fingerprint()
    assert [file.name for file in (tmp_path / "keys").iterdir()] == [KEY_NAME]
