"""The log: one line for each event on stderr, with no secret and no user's text."""

import logging
import os
import queue
import threading
import time
from contextlib import suppress

from insiemi_tui.arguments import printable
from insiemi_tui.ending import failure_trace

_LINES_WAITING = 10_000
_SYSLOG_LEVELS = {logging.INFO: 6, logging.WARNING: 4}


class EventLog(logging.Handler):
    """Written by a thread, so that a console that stops reading does not stop the games."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: queue.Queue[str | None] = queue.Queue(_LINES_WAITING)
        self._writer = threading.Thread(target=self._write, daemon=True)

    def __enter__(self) -> None:
        self._writer.start()
        logging.getLogger().addHandler(self)
        for package in ("insiemi_engine", "insiemi_server"):
            logging.getLogger(package).setLevel(logging.INFO)

    def __exit__(self, *_: object) -> None:
        logging.getLogger().removeHandler(self)
        self._offer(None)
        self._writer.join(1)

    def emit(self, record: logging.LogRecord) -> None:
        self._offer(log_line(record, journald="JOURNAL_STREAM" in os.environ))

    def _offer(self, line: str | None) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(line)

    def _write(self) -> None:
        while (line := self._lines.get()) is not None:
            with suppress(OSError):
                os.write(2, f"{line}\n".encode())


def log_line(record: logging.LogRecord, *, journald: bool) -> str:
    """A library's message may quote what a client sent, so only its origin is kept."""
    if record.name.startswith("insiemi_"):
        text = record.getMessage()
    else:
        text = f"event=library source={record.name}:{record.lineno}"
    if record.exc_info and record.exc_info[1]:
        text += f" error={failure_trace(record.exc_info[1])}"
    if journald:
        prefix = f"<{_SYSLOG_LEVELS.get(record.levelno, 3)}>"
    else:
        when = time.strftime("%Y-%m-%dT%H:%M:%S", time.localtime(record.created))
        prefix = f"{when} {record.levelname.lower()} "
    return prefix + printable(text.replace("\n", " "))
