"""A class's pupils, and what the teacher can do for one."""

from collections.abc import Iterator
from dataclasses import dataclass

from insiemi_engine.classroom.lesson import Lesson
from insiemi_engine.classroom.overview import PupilStatus
from insiemi_engine.classroom.work_setting import Setter
from insiemi_engine.errors import Refusal
from insiemi_engine.presenters import console
from insiemi_engine.presenters.pages.desk import Page
from insiemi_engine.presenters.work_console import Adjust


@dataclass(eq=False)
class Pupils(Page):
    """Opened from a `lesson`, it has nothing to do with the class's next."""

    class_id: str
    lesson: Lesson | None = None

    def place(self) -> console.PupilsPage | None:
        if not (school_class := self.desk.teacher.classroom.classes.get(self.class_id)):
            return None
        return console.PupilsPage(school_class, _statuses(self))

    async def do(self, intent: object) -> None:
        if not isinstance(intent, console.OpenPupil):
            return await super().do(intent)
        return self.open(OnePupil(self.desk, self.class_id, intent.pupil_id, self.lesson))


@dataclass(eq=False)
class OnePupil(Page):
    """Opened from a `lesson`, it has nothing to do with the class's next."""

    class_id: str
    pupil_id: str
    lesson: Lesson | None = None

    @property
    def _lesson(self) -> Lesson | None:
        return self.lesson or self.desk.teacher.classroom.lessons.get(self.class_id)

    def place(self) -> console.PupilPage | None:
        classroom = self.desk.teacher.classroom
        pupil = classroom.lobby.pupils.get(self.pupil_id)
        if not pupil or pupil.class_id != self.class_id:
            return None
        return console.PupilPage(
            classroom.classes[self.class_id], pupil, _statuses(self).get(pupil.id)
        )

    def offers(self) -> Iterator[object]:
        yield console.RenamePupil()
        if self._lesson and not self._lesson.is_over:
            yield from (console.PutInBot(), console.GiveSeatBack(), console.RemovePupil())
        yield from (console.ResetCode(), console.DeletePupil())

    async def do(self, intent: object) -> None:
        if isinstance(intent, Adjust):
            pupil = self.desk.teacher.lobby.pupils[self.pupil_id]
            await Setter(self.desk.teacher).adjust(pupil, intent.adjustments)
            return self.desk.tell("adjusted")
        if not isinstance(intent, console.ForPupil):
            return await super().do(intent)
        desk, teacher = self.desk, self.desk.teacher
        pupil, lesson = teacher.lobby.pupils[self.pupil_id], self._lesson
        match intent:
            case console.RenamePupil(name):
                await teacher.rename(pupil, name)
            case console.CorrectPupil(full_name):
                await teacher.correct_name(pupil, full_name)
            case console.ResetCode():
                await teacher.reset_code(pupil)
                return desk.tell("code_changed", name=pupil.short_name)
            case console.DeletePupil():
                await teacher.delete(pupil)
                desk.tell_deleted("deleted", name=pupil.name)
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
                told = "removed_and_door_closed" if lesson.state.door_closed else "pupil_removed"
                desk.tell(told, name=pupil.short_name)
        return self.close()


def _statuses(page: Pupils | OnePupil) -> dict[str, PupilStatus]:
    return {} if page.lesson and page.lesson.is_over else page.desk.statuses(page.class_id)
