"""The zip, and the limits that it must keep."""

import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from windows_bundle.tools import BuildError

MAX_BYTES = 70_000_000
# Explorer stops at 260 characters; this leaves 140 for the folder that it unpacks into.
MAX_PATH_LENGTH = 120


def write_zip(bundle: Path, destination: Path) -> None:
    """With no folder at its top, because Explorer's «Extract all» makes one."""
    names = sorted(str(file.relative_to(bundle)) for file in bundle.rglob("*") if file.is_file())
    if len(longest := max(names, key=len)) > MAX_PATH_LENGTH:
        raise BuildError(f"{longest} is longer than {MAX_PATH_LENGTH} characters.")
    draft = bundle.with_suffix(".zip")
    with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in names:
            archive.write(bundle / name, name)
    if (size := draft.stat().st_size) > MAX_BYTES:
        raise BuildError(f"The zip has {size:,} bytes, and the limit is {MAX_BYTES:,}.")
    destination.parent.mkdir(exist_ok=True)
    shutil.move(draft, destination)
