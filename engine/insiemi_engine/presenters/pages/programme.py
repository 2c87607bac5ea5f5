"""What a class has been taught, and its level."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from insiemi_engine.learning.exercises.syllabus import LEVELS, Topic
from insiemi_engine.presenters import console
from insiemi_engine.presenters.pages.desk import Page


@dataclass(eq=False)
class ClassProgramme(Page):
    class_id: str

    def place(self) -> console.ProgrammePage | None:
        school_class = self.desk.teacher.classroom.classes.get(self.class_id)
        return console.ProgrammePage(school_class) if school_class else None

    def offers(self) -> Iterator[object]:
        programme = self.desk.teacher.school_class(self.class_id).programme
        yield from (console.TickTopic(topic, topic not in programme.ticked) for topic in Topic)
        yield console.SetLevel(programme.level % len(LEVELS) + 1)

    async def do(self, intent: object) -> None:
        change = self.desk.teacher.change_programme
        match intent:
            case console.TickTopic(topic, taught):
                await change(self.class_id, lambda old: old.ticking(topic, taught))
            case console.SetLevel(level):
                await change(self.class_id, lambda old: replace(old, level=level))
            case _:
                await super().do(intent)
