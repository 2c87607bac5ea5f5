"""How a visit ends, and the words left on the terminal afterwards."""

from enum import StrEnum

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.lobby import Visitor
from insiemi_tui.i18n import Translator


class Ending(StrEnum):
    QUIT = "quit"
    LINE_MODE = "line_mode"
    DROPPED = "dropped"
    IDLE = "idle"
    FLOOD = "flood"
    CRASH = "crash"
    SERVER_STOPPED = "server_stopped"


def way_back(t: Translator, classroom: Classroom, visitor: Visitor) -> str:
    """How to get the seat back, for whoever has one."""
    lesson = classroom.view(visitor)
    if code := (lesson and lesson.code) or visitor.seat_code:
        return t("farewell.code", code=code)
    return t("farewell.slip") if lesson else ""


def farewell(t: Translator, ending: Ending, classroom: Classroom, visitor: Visitor) -> str:
    return f"{t(f'farewell.{ending}')}\n{way_back(t, classroom, visitor)}".strip()
