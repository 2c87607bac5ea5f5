"""The console's pages. Each says what it shows and offers, and does what is asked in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import assert_never

from insiemi_engine.classroom.classroom import Lesson
from insiemi_engine.classroom.directions import Directions
from insiemi_engine.classroom.enrolment import ListedName, checked_class_name
from insiemi_engine.classroom.overview import PupilStatus, pupil_statuses, table_statuses
from insiemi_engine.classroom.reports import commonest_mistakes
from insiemi_engine.classroom.rosters import names_in_text
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import Visitor
from insiemi_engine.presenters import console, intents, places
from insiemi_engine.presenters.snapshot import Event
from insiemi_engine.storage import calendar, expiry
from insiemi_engine.storage.models import SchoolClass, Stage

# Below the size at which a paste is cut short, so that a cut one is always refused.
MAX_LIST_TEXT = 60_000


@dataclass(slots=True)
class Desk:
    """What the pages of one console share. The last of `pages` is the one in sight."""

    teacher: Teacher
    visitor: Visitor
    directions: Directions
    pages: list["Page"] = field(default_factory=list)
    notices: list[Event] = field(default_factory=list)

    def tell(self, code: str, **details: object) -> None:
        self.notices.append(Event(code, tuple(details.items())))

    def statuses(self, class_id: str) -> dict[str, PupilStatus]:
        classroom = self.teacher.classroom
        lesson = classroom.lessons.get(class_id)
        return {one.pupil.id: one for one in pupil_statuses(classroom, lesson)} if lesson else {}


@dataclass(eq=False)
class Page:
    """`place` gives None once what the page was about has been deleted."""

    desk: Desk

    def place(self) -> object:
        raise NotImplementedError

    def offers(self) -> Iterator[object]:
        return iter(())

    async def do(self, intent: object) -> None:
        raise Refusal("not_here")

    def open(self, page: "Page") -> None:
        self.desk.pages.append(page)

    async def start_lesson(self, intent: console.StartLesson) -> None:
        lesson = await self.desk.teacher.start_lesson(intent.class_id, intent.options)
        self.desk.pages[1:] = [LessonControls(self.desk, lesson)]


@dataclass(eq=False)
class Fixed(Page):
    shown: object

    def place(self) -> object:
        return self.shown


@dataclass(eq=False)
class Tables(Page):
    def place(self) -> places.TableList:
        return places.TableList(tuple(self.desk.visitor.tables()), joining=False)


@dataclass(eq=False)
class Home(Page):
    outlook: expiry.Outlook | None = None

    def place(self) -> console.ConsoleHome:
        return console.ConsoleHome(self.outlook)

    def offers(self) -> Iterator[object]:
        classroom = self.desk.teacher.classroom
        classes = [
            console.OpenClass(one.id, one.name, len(one.pupils), one.walk_in)
            for one in classroom.classes.values()
        ]
        yield from (
            console.OpenLesson(key, classroom.classes[key].name) for key in classroom.lessons
        )
        yield from (one for one in classes if not one.walk_in)
        yield from (console.StartLesson(), console.AddPupils(), console.OpenProjector())
        yield intents.ListTables()
        if self.outlook:
            yield console.ConfirmDate() if self.outlook.jumped_from else console.KeepClasses()
        yield from (one for one in reversed(classes) if one.walk_in)

    async def do(self, intent: object) -> None:
        desk, lobby = self.desk, self.desk.teacher.lobby
        match intent:
            case console.OpenLesson(class_id):
                if not (lesson := desk.teacher.classroom.lessons.get(class_id)):
                    raise Refusal("no_lesson")
                self.open(LessonControls(desk, lesson))
            case console.OpenClass(class_id):
                self.open(OneClass(desk, class_id))
            case console.StartLesson():
                await self.start_lesson(intent)
            case console.AddPupils(name):
                self.open(Names(desk, checked_class_name(name)))
            case console.OpenProjector():
                self.open(Projector(desk, None, follows=True))
            case intents.ListTables():
                self.open(Tables(desk))
            case console.ConfirmDate() | console.KeepClasses():
                confirming = isinstance(intent, console.ConfirmDate)
                answer = calendar.confirm if confirming else expiry.keep_classes
                await lobby.database.run(answer, lobby.clock.date())
                await self.look_ahead()
            case _:
                await super().do(intent)

    async def look_ahead(self) -> None:
        lobby = self.desk.teacher.lobby
        outlook = await lobby.database.run(expiry.outlook, lobby.clock.date())
        self.outlook = outlook if outlook.needs_teacher else None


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
                await self.start_lesson(intent)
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


@dataclass(eq=False)
class Pupils(Page):
    class_id: str

    def place(self) -> console.PupilsPage | None:
        if not (school_class := self.desk.teacher.classroom.classes.get(self.class_id)):
            return None
        return console.PupilsPage(school_class.pupils, self.desk.statuses(self.class_id))

    async def do(self, intent: object) -> None:
        if not isinstance(intent, console.OpenPupil):
            return await super().do(intent)
        return self.open(OnePupil(self.desk, self.class_id, intent.pupil_id))


@dataclass(eq=False)
class OnePupil(Page):
    class_id: str
    pupil_id: str

    def place(self) -> console.PupilPage | None:
        if not (pupil := self.desk.teacher.lobby.pupils.get(self.pupil_id)):
            return None
        return console.PupilPage(pupil, self.desk.statuses(self.class_id).get(pupil.id))

    def offers(self) -> Iterator[object]:
        yield console.RenamePupil()
        if self.class_id in self.desk.teacher.classroom.lessons:
            yield from (console.PutInBot(), console.GiveSeatBack(), console.RemovePupil())
        yield from (console.ResetCode(), console.DeletePupil())

    async def do(self, intent: object) -> None:
        if not isinstance(intent, console.ForPupil):
            return await super().do(intent)
        desk, teacher = self.desk, self.desk.teacher
        pupil, lesson = (
            teacher.lobby.pupils[self.pupil_id],
            teacher.classroom.lessons.get(self.class_id),
        )
        match intent:
            case console.RenamePupil(name):
                await teacher.rename(pupil, name)
            case console.ResetCode():
                await teacher.reset_code(pupil)
                return desk.tell("code_changed", name=pupil.short_name)
            case console.DeletePupil():
                await teacher.delete(pupil)
            case _ if lesson is None:
                raise Refusal("no_lesson")
            case console.PutInBot():
                await teacher.put_in_bot(lesson, pupil)
                desk.tell("bot_put_in", name=pupil.short_name)
            case console.GiveSeatBack():
                await teacher.give_seat_back(lesson, pupil)
                desk.tell("seat_given_back", name=pupil.short_name)
            case console.RemovePupil():
                await teacher.remove(lesson, pupil)
                desk.tell("pupil_removed", name=pupil.short_name)
        desk.pages.remove(self)
        return None


@dataclass(eq=False)
class LessonControls(Page):
    lesson: Lesson

    def place(self) -> console.LessonPage | None:
        classroom, state = self.desk.teacher.classroom, self.lesson.state
        if not (school_class := classroom.classes.get(state.class_id)):
            return None
        tables = tuple(table_statuses(classroom, self.lesson))
        return console.LessonPage(
            school_class.name,
            state.stage,
            state.paused,
            state.stage is Stage.QUIZ or any(not table.finished for table in tables),
            tuple(pupil_statuses(classroom, self.lesson)),
            tables,
            self.desk.directions,
        )

    def offers(self) -> Iterator[object]:
        state = self.lesson.state
        if state.stage is Stage.ENDED:
            yield from (console.OpenProjector(), console.OpenReport())
            return
        yield from (console.SeatEveryone(), console.Pause(not state.paused), console.Say())
        yield from (console.OpenPupils(), console.OpenProjector(), console.CallLastRound())
        yield from (console.AskQuestions(), console.OpenReport(), console.EndLesson())

    async def do(self, intent: object) -> None:
        desk, state = self.desk, self.lesson.state
        match intent:
            case console.OpenPupils():
                self.open(Pupils(desk, state.class_id))
            case console.OpenProjector():
                self.open(Projector(desk, self.lesson))
            case console.OpenReport():
                report = await desk.teacher.report(state.class_id, state.id)
                self.open(Fixed(desk, console.ReportPage(report, one_lesson=True)))
            case _ if isinstance(intent, console.ForLesson):
                await self._command(intent)
            case _:
                await super().do(intent)

    async def _command(self, intent: console.ForLesson) -> None:
        teacher, lesson = self.desk.teacher, self.lesson
        match intent:
            case console.SeatEveryone():
                await teacher.seat_everyone(lesson)
            case console.Pause(paused):
                await teacher.pause(lesson, paused)
            case console.Say(text):
                teacher.say(lesson, text)
            case console.CallLastRound():
                await teacher.call_last_round(lesson)
            case console.AskQuestions():
                await teacher.start_quiz(lesson)
            case console.EndLesson():
                await teacher.end_lesson(lesson)
            case _:
                assert_never(intent)


@dataclass(eq=False)
class Projector(Page):
    """One that `follows` shows the newest lesson, whichever that is."""

    lesson: Lesson | None
    follows: bool = False

    def place(self) -> console.ProjectorPage:
        classroom = self.desk.teacher.classroom
        if self.follows:
            self.lesson = next(reversed(classroom.lessons.values()), self.lesson)
        lesson = self.lesson
        if not (lesson and (school_class := classroom.classes.get(lesson.state.class_id))):
            return console.ProjectorPage(self.desk.directions)
        return console.ProjectorPage(
            self.desk.directions,
            lesson.state.stage,
            lesson.state.paused,
            lesson.pause_note,
            school_class.walk_in,
            len(classroom.connected(school_class.id)),
            len(school_class.pupils),
            tuple(table_statuses(classroom, lesson)),
            commonest_mistakes(one for own in lesson.attempts.values() for one in own),
        )
