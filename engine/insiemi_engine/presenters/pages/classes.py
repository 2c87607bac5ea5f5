"""One class, and adding names to it."""

from collections.abc import Iterator
from dataclasses import dataclass

from insiemi_engine.classroom.enrolment import ListedName
from insiemi_engine.classroom.rosters import names_in_text
from insiemi_engine.errors import Refusal
from insiemi_engine.presenters import console
from insiemi_engine.presenters.pages.desk import Fixed, Page
from insiemi_engine.presenters.pages.lesson import start_lesson
from insiemi_engine.presenters.pages.pupils import Pupils
from insiemi_engine.storage.models import SchoolClass

# Below the size at which a paste is cut short, so that a cut one is always refused.
MAX_LIST_TEXT = 60_000


@dataclass(eq=False)
class OneClass(Page):
    class_id: str

    @property
    def _class(self) -> SchoolClass:
        return self.desk.teacher.classroom.classes[self.class_id]

    def place(self) -> console.ClassPage | None:
        exists = self.class_id in self.desk.teacher.classroom.classes
        return console.ClassPage(self._class, self.desk.directions) if exists else None

    def offers(self) -> Iterator[object]:
        if not self._class.walk_in:
            yield from (console.StartLesson(self.class_id), console.AddPupils(self._class.name))
        yield from (console.OpenPupils(), console.OpenReport(), console.DeleteClass())

    async def do(self, intent: object) -> None:
        desk = self.desk
        match intent:
            case console.StartLesson():
                await start_lesson(self.desk, intent)
            case console.AddPupils():
                self.open(Names(desk, self._class.name))
            case console.OpenPupils():
                self.open(Pupils(desk, self.class_id))
            case console.OpenReport():
                report = await desk.teacher.report(self.class_id)
                self.open(Fixed(desk, console.ReportPage(report, one_lesson=False)))
            case console.DeleteClass():
                await desk.teacher.delete(self._class)
            case _:
                await super().do(intent)


@dataclass(eq=False)
class Names(Page):
    class_name: str
    text: str = ""

    def place(self) -> console.NamesPage:
        return console.NamesPage(self.class_name, self.text)

    def offers(self) -> Iterator[object]:
        yield console.ReadNames()

    async def do(self, intent: object) -> None:
        if not isinstance(intent, console.ReadNames):
            return await super().do(intent)
        if len(intent.text) > MAX_LIST_TEXT:
            raise Refusal("list_paste_too_long", limit=MAX_LIST_TEXT)
        self.text = intent.text
        return self.open(Preview(self.desk, self.class_name, tuple(names_in_text(intent.text))))


@dataclass(eq=False)
class Preview(Page):
    class_name: str
    names: tuple[ListedName, ...]

    def place(self) -> console.NamesPreview:
        return console.NamesPreview(self.class_name, self.names)

    def offers(self) -> Iterator[object]:
        yield console.SaveNames()

    async def do(self, intent: object) -> None:
        if not isinstance(intent, console.SaveNames):
            return await super().do(intent)
        done = await self.desk.teacher.enrol(self.class_name, self.names)
        del self.desk.pages[1:]
        name = done.school_class.name
        return self.desk.tell("imported", name=name, count=len(done.listed), added=done.added)
