"""How a visit ends, and the words left on the terminal afterwards."""

import traceback
from enum import StrEnum
from pathlib import PurePath

from insiemi_engine.classroom.classroom import Classroom, LessonView
from insiemi_engine.lobby import Visitor
from insiemi_text import Translator


class Ending(StrEnum):
    QUIT = "quit"
    LINE_MODE = "line_mode"
    DROPPED = "dropped"
    IDLE = "idle"
    FLOOD = "flood"
    CRASH = "crash"
    SERVER_STOPPED = "server_stopped"


def own_code(lesson: LessonView | None, visitor: Visitor) -> str | None:
    """The code to show. A pupil on a class list has theirs on a slip instead."""
    return (lesson.code if lesson else None) or visitor.seat_code


def way_back(t: Translator, classroom: Classroom, visitor: Visitor) -> str:
    """How to get the seat back, for whoever has one."""
    lesson = classroom.view(visitor)
    if code := own_code(lesson, visitor):
        return t("farewell.code", code=code)
    return t("farewell.slip") if lesson else ""


def farewell(t: Translator, ending: Ending, classroom: Classroom, visitor: Visitor) -> str:
    return f"{t(f'farewell.{ending}')}\n{way_back(t, classroom, visitor)}".strip()


def failure_trace(error: BaseException) -> str:
    """Where it went wrong, on one line, with no message or variable that could hold a secret."""
    frames = traceback.extract_tb(error.__traceback__)[-6:]
    places = (f"{PurePath(frame.filename).name}:{frame.lineno}" for frame in frames)
    return f"{type(error).__name__}@{'>'.join(places)}"
