"""What a class can have on paper, and a worksheet that is ready to print."""

from dataclasses import dataclass, replace

from insiemi_engine.learning.papers import usual_count
from insiemi_engine.learning.worksheet import Worksheet
from insiemi_engine.presenters.pages.desk import ClassTab, Desk, Page
from insiemi_engine.storage.models import SchoolClass

# Short enough to copy from the foot of a page.
_SEEDS = range(1000, 10_000)


@dataclass(frozen=True, slots=True)
class PaperPage:
    """`draft` fills in the form. It is `changed` if it is one that was prepared before."""

    school_class: SchoolClass
    draft: Worksheet
    changed: bool


@dataclass(frozen=True, slots=True)
class PaperSheetPage:
    school_class: SchoolClass
    worksheet: Worksheet


@dataclass(frozen=True, slots=True)
class OpenPaper(ClassTab):
    draft: Worksheet | None = None

    async def page(self, desk: Desk, class_id: str) -> Page:
        return _Paper(desk, class_id, self.draft)


@dataclass(frozen=True, slots=True)
class PrepareSheet:
    """With `new_seed`, one is drawn in place of the worksheet's."""

    worksheet: Worksheet
    new_seed: bool = False


@dataclass(frozen=True, slots=True)
class DrawAgain:
    """The same kind of worksheet, with other questions."""


def usual_worksheet(school_class: SchoolClass) -> Worksheet:
    topics = frozenset(school_class.programme.taught)
    return Worksheet(topics, usual_count(topics), school_class.programme.level, versions=2)


@dataclass(eq=False)
class _Paper(Page):
    class_id: str
    draft: Worksheet | None

    def place(self) -> PaperPage | None:
        if not (own := self.desk.teacher.classroom.classes.get(self.class_id)):
            return None
        return PaperPage(own, self.draft or usual_worksheet(own), changed=bool(self.draft))

    async def do(self, intent: object) -> None:
        if not isinstance(intent, PrepareSheet):
            return await super().do(intent)
        worksheet = _reseeded(self.desk, intent.worksheet) if intent.new_seed else intent.worksheet
        return self.open(_Prepared(self.desk, self.class_id, worksheet))


@dataclass(eq=False)
class _Prepared(Page):
    class_id: str
    worksheet: Worksheet

    def place(self) -> PaperSheetPage | None:
        own = self.desk.teacher.classroom.classes.get(self.class_id)
        return PaperSheetPage(own, self.worksheet) if own else None

    async def do(self, intent: object) -> None:
        if not isinstance(intent, DrawAgain):
            return await super().do(intent)
        self.close()
        return self.open(replace(self, worksheet=_reseeded(self.desk, self.worksheet)))


def _reseeded(desk: Desk, worksheet: Worksheet) -> Worksheet:
    others = [seed for seed in _SEEDS if seed != worksheet.seed]
    return replace(worksheet, seed=desk.teacher.lobby.random.choice(others))
