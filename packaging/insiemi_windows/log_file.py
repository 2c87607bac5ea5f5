"""A log of bounded size, for a program that has no console."""

import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

MAX_BYTES = 1024 * 1024
_CHUNK_BYTES = 64 * 1024


@contextmanager
def logging_to(path: Path, descriptors: Sequence[int]) -> Iterator[None]:
    """What is written to the descriptors goes to `path`. They are closed afterwards."""
    source, sink = os.pipe()
    for descriptor in descriptors:
        os.dup2(sink, descriptor, inheritable=False)
    os.close(sink)
    copier = threading.Thread(target=_copy, args=(source, path), daemon=True)
    copier.start()
    try:
        yield
    finally:
        for descriptor in descriptors:
            os.close(descriptor)
        copier.join(timeout=2)


def _copy(source: int, path: Path) -> None:
    while chunk := os.read(source, _CHUNK_BYTES):
        with suppress(OSError):  # A log that cannot be written must not stop a lesson.
            _append(path, chunk)


def _append(path: Path, chunk: bytes) -> None:
    """Never held open: a second start writes here too, and Windows renames no open file."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if path.exists() and path.stat().st_size + len(chunk) > MAX_BYTES:
        path.replace(path.with_suffix(".old.log"))
    with path.open("ab") as file:
        file.write(chunk)
