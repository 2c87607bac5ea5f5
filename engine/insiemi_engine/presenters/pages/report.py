"""A class's report, and one pupil's part of it."""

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

    async def do(self, intent: object) -> None:
        if not isinstance(intent, console.OpenPupil):
            return await super().do(intent)
        pupil = self.shown.report.of_pupil(intent.pupil_id)
        return self.open(OnePupilReport(self.desk, self, pupil.id))

    async def refresh(self) -> None:
        class_id, span = self.shown.school_class.id, self.shown.report.span
        lesson = self.desk.teacher.classroom.lessons.get(class_id)
        if lesson and lesson.state.id == span.lesson:
            events = len(lesson.present) + sum(map(len, lesson.attempts.values()))
            if events != self._events_seen:
                self.shown, self._events_seen = await _read(self.desk, class_id, span), events


@dataclass(eq=False)
class OnePupilReport(Page):
    whole: ClassReport
    pupil_id: str

    def place(self) -> console.PupilReportPage | None:
        if self.pupil_id not in self.desk.teacher.lobby.pupils:
            return None
        school_class, report = self.whole.shown.school_class, self.whole.shown.report
        return console.PupilReportPage(school_class, report, report.of_pupil(self.pupil_id))

    async def refresh(self) -> None:
        await self.whole.refresh()


async def open_report(desk: Desk, class_id: str, span: Span) -> None:
    desk.pages.append(ClassReport(desk, await _read(desk, class_id, span)))


async def _read(desk: Desk, class_id: str, span: Span) -> console.ReportPage:
    teacher = desk.teacher
    school_class = teacher.school_class(class_id)
    held = await teacher.lobby.database.run(history.of_class, class_id)
    if span.lesson and all(lesson.id != span.lesson for lesson in held):
        raise Refusal("lesson_gone")
    return console.ReportPage(school_class, await teacher.report(class_id, span), tuple(held))
