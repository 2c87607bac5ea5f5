"""The server's Ed25519 key: made once, and kept."""

import os
from contextlib import suppress
from pathlib import Path

import asyncssh

from insiemi_engine.codes import new_id
from insiemi_engine.errors import Refusal
from insiemi_engine.files import read_bounded
from insiemi_server.config import KIB
from insiemi_server.private_files import write_private

KEY_NAME = "ssh_host_ed25519_key"


def host_key(keys_dir: Path) -> asyncssh.SSHKey:
    path = keys_dir / KEY_NAME
    if not path.exists():
        _make(path)
    try:
        return asyncssh.import_private_key(read_bounded(path, 64 * KIB).replace(b"\r\n", b"\n"))
    except (ValueError, Refusal):
        raise Refusal("bad_host_key", path=path) from None


def adopt_key(keys_dir: Path, private_key: bytes) -> None:
    """The key that it replaces is kept beside it. Raises ValueError if this is no key."""
    path, own = keys_dir / KEY_NAME, host_key(keys_dir)
    if asyncssh.import_private_key(private_key).public_data != own.public_data:
        write_private(path.with_name(f"{KEY_NAME}.replaced-{new_id()}"), path.read_bytes())
        write_private(path, private_key)


def _make(path: Path) -> None:
    """Whole or not at all, mode 0600 from the start, and never over another server's."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{new_id()}")
    write_private(draft, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        with suppress(FileExistsError):
            _publish(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _publish(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except OSError:
        # FAT and some network folders have no hard links. On Windows a rename never replaces.
        if not path.exists():
            draft.rename(path)
