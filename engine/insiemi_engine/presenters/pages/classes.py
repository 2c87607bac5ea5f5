"""One class."""

from collections.abc import Iterator
from dataclasses import dataclass

from insiemi_engine.presenters import console
from insiemi_engine.presenters.pages.desk import ClassTab, Page
from insiemi_engine.presenters.pages.lesson import start_lesson
from insiemi_engine.presenters.pages.names import Names
from insiemi_engine.presenters.pages.programme import ClassProgramme
from insiemi_engine.presenters.pages.pupils import Pupils
from insiemi_engine.presenters.pages.report import open_report
from insiemi_engine.storage import history
from insiemi_engine.storage.models import SchoolClass


@dataclass(eq=False)
class OneClass(Page):
    class_id: str
    held: tuple[history.HeldLesson, ...] = ()

    @property
    def _class(self) -> SchoolClass:
        return self.desk.teacher.classroom.classes[self.class_id]

    def place(self) -> console.ClassPage | None:
        exists = self.class_id in self.desk.teacher.classroom.classes
        return console.ClassPage(self._class, self.held, self.desk.directions) if exists else None

    def offers(self) -> Iterator[object]:
        if not self._class.walk_in:
            yield from (console.StartLesson(self.class_id), console.OpenProgramme())
            yield console.AddPupils(self._class.name)
        yield from (console.OpenPupils(), console.OpenReport(), console.DeleteClass())

    async def refresh(self) -> None:
        database = self.desk.teacher.lobby.database
        self.held = tuple(await database.run(history.of_class, self.class_id))

    async def do(self, intent: object) -> None:
        desk = self.desk
        match intent:
            case console.StartLesson():
                await start_lesson(self.desk, intent)
            case console.AddPupils():
                self.open(Names(desk, self._class.name))
            case console.OpenProgramme():
                self.open(ClassProgramme(desk, self.class_id))
            case console.OpenPupils():
                self.open(Pupils(desk, self.class_id))
            case console.OpenReport(span):
                await open_report(desk, self.class_id, span)
            case ClassTab():
                self.open(await intent.page(desk, self.class_id))
            case console.DeleteClass():
                name = self._class.name
                await desk.teacher.delete(self._class)
                desk.tell_deleted("deleted", name=name)
            case _:
                await super().do(intent)
