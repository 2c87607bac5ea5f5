"""Arranging a lesson's tables by hand, before they are dealt."""

from collections.abc import Iterator
from dataclasses import dataclass

from insiemi_engine.classroom import table_plans
from insiemi_engine.classroom.lesson import Lesson
from insiemi_engine.classroom.overview import is_under_way
from insiemi_engine.classroom.table_plans import Grouping, Plan
from insiemi_engine.errors import Refusal
from insiemi_engine.presenters import console
from insiemi_engine.presenters.pages.desk import Page
from insiemi_engine.storage.models import Stage


@dataclass(eq=False)
class Seating(Page):
    """The plan is kept with the lesson, so that it outlasts this page."""

    lesson: Lesson
    picked: str | None = None

    @property
    def _plan(self) -> Plan:
        """Whoever drops out keeps their place in it, for when they are back."""
        classroom, state = self.desk.teacher.classroom, self.lesson.state
        enrolled = classroom.lobby.pupils.keys() - state.removed
        kept = table_plans.only(self.lesson.plan, enrolled)
        return table_plans.with_newcomers(kept, classroom.free_to_play(state.class_id))

    def place(self) -> console.SeatingPage | None:
        classroom, state = self.desk.teacher.classroom, self.lesson.state
        if state.stage is Stage.ENDED:
            return None
        statuses = self.desk.statuses(state.class_id)
        return console.SeatingPage(
            classroom.classes[state.class_id],
            tuple(tuple(statuses[pupil] for pupil in table) for table in self._plan),
            self.picked,
            is_under_way(classroom, self.lesson),
        )

    def offers(self) -> Iterator[object]:
        yield from map(console.DrawUpTables, Grouping)
        yield console.SeatAsPlanned()

    async def refresh(self) -> None:
        if not self.lesson.plan:
            await self.do(console.DrawUpTables(Grouping.RANDOM))

    async def do(self, intent: object) -> None:
        teacher, lesson, picked = self.desk.teacher, self.lesson, self.picked
        planned = set[str | None]().union(*self._plan)
        self.picked = None
        match intent:
            case console.DrawUpTables(grouping):
                lesson.plan = await teacher.draw_up_tables(lesson, grouping)
            case console.PickPupil(pupil_id) if pupil_id not in planned:
                raise Refusal("too_late")
            case console.PickPupil(pupil_id) if picked and picked in planned:
                lesson.plan = table_plans.swapped(self._plan, picked, pupil_id)
            case console.PickPupil(pupil_id):
                self.picked = pupil_id
            case console.PutAtTable(table) if picked and picked in planned:
                lesson.plan = table_plans.moved(self._plan, picked, table)
            case console.SeatAsPlanned():
                await teacher.seat_everyone(lesson, self._plan)
                self.close()
            case _:
                await super().do(intent)
