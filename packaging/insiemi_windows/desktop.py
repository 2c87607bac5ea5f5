"""The double-click: output goes to a log, and a failure to a message box.

Its words are not in the catalogues, because it must speak when those cannot be loaded.
"""

import ctypes
import io
import sys
import traceback
from pathlib import Path

from platformdirs import user_data_path

from insiemi_windows import command
from insiemi_windows.log_file import logging_to

_STDOUT, _STDERR = 1, 2
_MB_ICONERROR, _MB_SETFOREGROUND = 0x10, 0x10000
_CRASHED = (
    "Insiemi si è fermato per un errore imprevisto.\n\n"
    "Riprova. Se succede ancora, estrai di nuovo il file zip in una cartella nuova."
)


class _LogStream(io.TextIOWrapper):
    """It remembers the last thing said: on stderr, that is why a command gave up."""

    def __init__(self, descriptor: int) -> None:
        file = io.FileIO(descriptor, "w", closefd=False)
        super().__init__(file, "utf-8", "replace", write_through=True)
        self.last_said = ""

    def write(self, text: str) -> int:
        self.last_said = text.strip() or self.last_said
        return super().write(text)


def run(entry_point: str) -> int:
    command.become_worker_if_asked()
    log = user_data_path("insiemi", appauthor=False) / "insiemi.log"
    # A script that reads the sign-in link gives us a stdout; Explorer gives none.
    with logging_to(log, [_STDERR] if sys.stdout else [_STDOUT, _STDERR]):
        sys.stdout = sys.stdout or _LogStream(_STDOUT)
        failure = _failure_of(entry_point)
    if failure:
        _show(failure, log)
    return int(bool(failure))


def _failure_of(entry_point: str) -> str | None:
    sys.stderr = errors = _LogStream(_STDERR)
    status: object
    try:
        status = command.run(entry_point)
    except SystemExit as leaving:
        status = leaving.code
    except Exception:
        traceback.print_exc()
        return _CRASHED
    return (errors.last_said or _CRASHED) if status else None


def _show(failure: str, log: Path) -> None:
    text = f"{failure}\n\nI dettagli sono in {log}"
    ctypes.windll.user32.MessageBoxW(None, text, "Insiemi", _MB_ICONERROR | _MB_SETFOREGROUND)
