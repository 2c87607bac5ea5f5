"""How a visit ends, and the words left on the terminal afterwards."""

import traceback
from enum import StrEnum
from pathlib import PurePath

from insiemi_engine.presenters.snapshot import Leaving, Snapshot
from insiemi_text import Translator


class Ending(StrEnum):
    QUIT = "quit"
    LINE_MODE = "line_mode"
    DROPPED = "dropped"
    IDLE = "idle"
    FLOOD = "flood"
    CRASH = "crash"
    SERVER_STOPPED = "server_stopped"


def way_back(t: Translator, now: Snapshot) -> str:
    """How to come back as the same person. A pupil on a class list has their code on a slip."""
    if now.code is None:
        return t("farewell.slip") if now.lesson else ""
    return t("farewell.code" if now.has_seat or now.lesson else "farewell.guest", code=now.code)


def leaving_text(t: Translator, now: Snapshot) -> str:
    text = t(f"leave.{now.leaving}")
    return f"{text}\n\n{way_back(t, now)}" if now.leaving is Leaving.SEAT_KEPT else text


def farewell(t: Translator, ending: Ending, now: Snapshot) -> str:
    return f"{t(f'farewell.{ending}')}\n{way_back(t, now)}".strip()


def failure_trace(error: BaseException) -> str:
    """Where it went wrong, on one line, with no message or variable that could hold a secret."""
    frames = traceback.extract_tb(error.__traceback__)[-6:]
    places = (f"{PurePath(frame.filename).name}:{frame.lineno}" for frame in frames)
    return f"{type(error).__name__}@{'>'.join(places)}"
