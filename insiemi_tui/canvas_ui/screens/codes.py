"""The code that a screen shows."""

from insiemi_engine.classroom.classroom import Classroom, LessonView
from insiemi_engine.lobby import Visitor
from insiemi_text import Translator


def own_code(lesson: LessonView | None, visitor: Visitor) -> str | None:
    return (lesson.code if lesson else None) or visitor.seat_code


def way_back(t: Translator, classroom: Classroom, visitor: Visitor) -> str:
    lesson = classroom.view(visitor)
    if code := own_code(lesson, visitor):
        return t("farewell.code", code=code)
    return t("farewell.slip") if lesson else ""
