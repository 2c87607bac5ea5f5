"""A class's report."""

from dataclasses import dataclass

from insiemi_engine.errors import Refusal
from insiemi_engine.presenters import console
from insiemi_engine.presenters.pages.desk import Desk, Page
from insiemi_engine.storage import history
from insiemi_engine.storage.history import Span


@dataclass(eq=False)
class ClassReport(Page):
    """That of a lesson in progress follows it. Longer ones are too slow to read at each answer."""

    shown: console.ReportPage
    _events_seen: int | None = None

    def place(self) -> console.ReportPage | None:
        exists = self.shown.school_class.id in self.desk.teacher.classroom.classes
        return self.shown if exists else None

    async def refresh(self) -> None:
        class_id, span = self.shown.school_class.id, self.shown.report.span
        lesson = self.desk.teacher.classroom.lessons.get(class_id)
        if lesson and lesson.state.id == span.lesson:
            events = len(lesson.present) + sum(map(len, lesson.attempts.values()))
            if events != self._events_seen:
                self.shown, self._events_seen = await _read(self.desk, class_id, span), events


async def open_report(desk: Desk, class_id: str, span: Span) -> None:
    desk.pages.append(ClassReport(desk, await _read(desk, class_id, span)))


async def _read(desk: Desk, class_id: str, span: Span) -> console.ReportPage:
    teacher = desk.teacher
    school_class = teacher.school_class(class_id)
    held = await teacher.lobby.database.run(history.of_class, class_id)
    if span.lesson and all(lesson.id != span.lesson for lesson in held):
        raise Refusal("lesson_gone")
    return console.ReportPage(school_class, await teacher.report(class_id, span), tuple(held))
