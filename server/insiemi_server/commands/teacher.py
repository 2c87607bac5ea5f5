"""`teacher password`, `add-key`, `list` and `clear`."""

import sys
from argparse import Namespace
from getpass import getpass

from insiemi_engine.errors import Refusal
from insiemi_engine.files import decode_text, read_bounded
from insiemi_server import credentials
from insiemi_server.commands import naming_file, open_database
from insiemi_server.config import KIB
from insiemi_text import Translator


def set_password(arguments: Namespace, t: Translator) -> int:
    """Never an argument, which others on the machine could read: typed twice, or piped."""
    password = _typed_twice(t) if sys.stdin.isatty() else _piped()
    with open_database(arguments.data_dir, create=True) as database:
        database.call(credentials.set_password, password)
    print(t("teacher.password.set"))
    return 0


def add_key(arguments: Namespace, t: Translator) -> int:
    with open_database(arguments.data_dir, create=True) as database, naming_file(t, arguments.file):
        key = database.call(
            credentials.add_key, decode_text(read_bounded(arguments.file, 64 * KIB))
        )
    print(t("teacher.key", fingerprint=key.get_fingerprint()))
    return 0


def show(arguments: Namespace, t: Translator) -> int:
    with open_database(arguments.data_dir, create=True) as database:
        known = database.call(credentials.has_password)
        print(t("teacher.password.set" if known else "teacher.password.unset"))
        for key in database.call(credentials.authorised_keys):
            print(t("teacher.key", fingerprint=key.get_fingerprint()))
    return 0


def clear(arguments: Namespace, t: Translator) -> int:
    with open_database(arguments.data_dir) as database:
        database.call(credentials.clear)
    print(t("teacher.cleared"))
    return 0


def _piped() -> str:
    """Bytes that are not UTF-8 arrive as surrogates, which would hash as question marks."""
    return _meant(sys.stdin.readline(KIB).encode(errors="surrogateescape"))


def _typed(prompt: str) -> str:
    try:
        return getpass(prompt)
    except UnicodeDecodeError as error:  # The terminal is not set to the locale's UTF-8.
        print(file=sys.stderr)
        return _meant(error.object)


def _meant(line: bytes) -> str:
    return credentials.readings(line.rstrip(b"\r\n"))[0]


def _typed_twice(t: Translator) -> str:
    try:
        password = _typed(t("teacher.ask"))
        if _typed(t("teacher.ask_again")) == password:
            return password
    except EOFError:
        return ""
    raise Refusal("passwords_differ")
