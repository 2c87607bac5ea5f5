"""What the folder that holds a database may do to it: be remote, be synced, or be full."""

import re
import shutil
import subprocess
import sys
from contextlib import suppress
from enum import StrEnum
from functools import cache
from pathlib import Path, PurePath, PurePosixPath

_SYNCED_FOLDER = re.compile(
    r"(OneDrive|Dropbox|Nextcloud|ownCloud)( ?[-(].*)?|Google ?Drive|My Drive|Il mio Drive"
    r"|Shared drives|Drive condivisi|iCloud ?Drive|Mobile Documents|CloudStorage",
    re.IGNORECASE,
)
_NETWORK_SYSTEM = re.compile(
    r"nfs4?|cifs|smb3|smbfs|afpfs|afs|ceph|9p|vboxsf|davfs|webdav"
    r"|fuse\.(sshfs|rclone|glusterfs|gvfsd-fuse|vmhgfs-fuse)"
)
# As Linux lists a mount, and as macOS does.
_MOUNTS = (
    re.compile(r"\S+ (?P<folder>/\S*) (?P<system>\S+) .*"),
    re.compile(r".* on (?P<folder>/.*) \((?P<system>\w+).*"),
)
# With less than this, SQLite may not even make its working files.
_FULL_BYTES = 256 * 1024


class Hazard(StrEnum):
    NETWORK = "network_folder"
    SYNCED = "synced_folder"


def hazard_of(path: Path) -> Hazard | None:
    located = _located(path)
    if _is_unc(located) or _NETWORK_SYSTEM.fullmatch(_file_system(located)):
        return Hazard.NETWORK
    return Hazard.SYNCED if any(map(_SYNCED_FOLDER.fullmatch, located.parts)) else None


def journal_mode(hazard: Hazard | None) -> str:
    """WAL needs memory shared by all who open the file, which a network does not give.

    It also keeps the newest data in a second file, which a sync may copy out of step.
    """
    return "TRUNCATE" if hazard else "WAL"


def inspection_uri(path: Path, *, has_journal: bool = False) -> str:
    """Read-only, except where a crash may have left a journal, which only a writer rolls back."""
    located = _located(path)
    uri = located.as_uri()
    if _is_unc(located):  # SQLite refuses a URI with a host in it, so the server goes in the path.
        uri = f"file://{uri.removeprefix('file:')}"
    return f"{uri}?mode={'rw' if has_journal else 'ro'}"


def is_full(folder: Path) -> bool:
    """Of the disk that it is on, or would be made on."""
    for existing in (folder, *folder.absolute().parents):
        with suppress(OSError):
            return shutil.disk_usage(existing).free < _FULL_BYTES
    return False


def _located(path: Path) -> Path:
    return path if _is_unc(path) else path.resolve()


def _is_unc(path: PurePath) -> bool:
    return path.drive.startswith("\\\\")


def _file_system(path: PurePath) -> str:
    """The kind of the innermost mount that holds it."""
    systems: dict[PurePath, str] = {}
    for line in _mount_table().splitlines():
        if mount := next(filter(None, (form.fullmatch(line) for form in _MOUNTS)), None):
            systems[PurePosixPath(mount["folder"].replace("\\040", " "))] = mount["system"]
    return next((systems[folder] for folder in path.parents if folder in systems), "")


@cache
def _mount_table() -> str:
    with suppress(OSError):  # Windows has none: there a network path shows by its name.
        if sys.platform == "darwin":
            return subprocess.run("/sbin/mount", capture_output=True).stdout.decode(
                errors="replace"
            )
        return Path("/proc/self/mounts").read_text("utf-8", errors="replace")
    return ""
