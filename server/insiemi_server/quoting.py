"""A command, written so that it can be pasted into this system's shell."""

import re
import shlex
import sys
from collections.abc import Iterable


def pasteable(words: Iterable[str]) -> str:
    return " ".join(map(_for_cmd if sys.platform == "win32" else shlex.quote, words))


def _for_cmd(word: str) -> str:
    """`subprocess.list2cmdline` would leave `&` bare. No Windows path holds a double quote."""
    if re.fullmatch(r"[\w.:\\/-]+", word):
        return word
    # A backslash before the closing quote would escape it.
    return '"' + re.sub(r"(\\+)$", r"\1\1", word) + '"'
