"""What the pages of one console share, and what a page is."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field

from insiemi_engine.classroom.directions import Directions
from insiemi_engine.classroom.list_draft import ListDraft
from insiemi_engine.classroom.listing import ListReader
from insiemi_engine.classroom.overview import PupilStatus, pupil_statuses
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import Visitor
from insiemi_engine.presenters.snapshot import Event


@dataclass(slots=True)
class Desk:
    """What the pages of one console share. The last of `pages` is the one in sight.

    `drafts` are the class lists that have not been saved yet, by the name of the class.
    """

    teacher: Teacher
    visitor: Visitor
    directions: Directions
    read_list: ListReader
    drafts: dict[str, ListDraft]
    pages: list["Page"] = field(default_factory=list)
    notices: list[Event] = field(default_factory=list)

    def tell(self, code: str, **details: object) -> None:
        self.notices.append(Event(code, tuple(details.items())))

    def tell_deleted(self, code: str, **details: object) -> None:
        """Only once it is gone from the disk too."""
        if self.teacher.lobby.database.traces_remain:
            self.tell("traces_remain")
        else:
            self.tell(code, **details)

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

    async def refresh(self) -> None:
        """Read again what the page shows from storage."""

    def go_back(self) -> None:
        self.close()

    def close(self) -> None:
        if self in self.desk.pages:  # What it was about may have gone while an intent was done.
            self.desk.pages.remove(self)

    def open(self, page: "Page") -> None:
        self.desk.pages.append(page)


class ClassTab(ABC):
    """An intent that opens a page of the class in sight, which need not know of that page."""

    @abstractmethod
    async def page(self, desk: Desk, class_id: str) -> Page: ...


@dataclass(eq=False)
class Fixed(Page):
    shown: object

    def place(self) -> object:
        return self.shown
