"""The commands of `insiemi-server`. All but serving and restoring work while a server runs."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from insiemi_engine.errors import Refusal
from insiemi_engine.storage import Database
from insiemi_server.config import DATABASE_NAME
from insiemi_text import Translator


def open_database(data_dir: Path, *, create: bool = False) -> closing[Database]:
    path = data_dir / DATABASE_NAME
    if not create and not path.exists():
        raise Refusal("no_database", path=data_dir)
    return closing(Database(path))


@contextmanager
def naming_file(t: Translator, path: Path) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal("in_file", file=path, cause=t.error(refusal)) from None
