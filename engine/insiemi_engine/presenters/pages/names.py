"""Adding names to a class: typing or loading a list, answering about it, and correcting it."""

from collections.abc import Iterator
from dataclasses import dataclass

from insiemi_engine.classroom.enrolment import enrolled
from insiemi_engine.classroom.list_draft import ListDraft
from insiemi_engine.errors import Refusal
from insiemi_engine.presenters import console
from insiemi_engine.presenters.pages.desk import Page
from insiemi_engine.storage.models import SchoolClass

# Below the size at which a paste is cut short, so that a cut one is always refused.
MAX_LIST_TEXT = 60_000
# Each holds its whole file, and one that is abandoned is never saved or cancelled.
DRAFTS_KEPT = 8
_Place = console.NamesPage | console.NamesQuestion | console.NamesPreview


@dataclass(eq=False)
class Names(Page):
    class_name: str

    @property
    def _draft(self) -> ListDraft:
        drafts = self.desk.drafts
        # The one that is looked at goes last, so the longest unseen is the first to go.
        drafts[self.class_name] = draft = drafts.pop(self.class_name, None) or ListDraft()
        if len(drafts) > DRAFTS_KEPT:
            del drafts[next(iter(drafts))]
        return draft

    def place(self) -> _Place:
        draft = self._draft
        if not draft.is_read:
            typed = draft.source if isinstance(draft.source, str) else ""
            return console.NamesPage(self.class_name, typed)
        if draft.doubt:
            return console.NamesQuestion(self.class_name, draft.doubt)
        before = self._class_now()
        after = enrolled(before, list(draft.names.values()))
        known = {pupil.id for pupil in before.pupils}
        names = (
            console.PreviewedName(line, entry.name, pupil.short_name, pupil.id in known)
            for (line, entry), pupil in zip(draft.names.items(), after.listed, strict=True)
        )
        unlisted = tuple(pupil.name for pupil in after.unlisted)
        return console.NamesPreview(self.class_name, tuple(names), dict(draft.left_out), unlisted)

    def offers(self) -> Iterator[object]:
        yield console.SaveNames() if self._draft.is_read else console.ReadNames()

    def go_back(self) -> None:
        if self._draft.is_read:
            self._draft.start_over(self._draft.source)
        else:
            del self.desk.drafts[self.class_name]
            self.close()

    async def do(self, intent: object) -> None:
        draft = self._draft
        match intent:
            case console.ReadNames():
                await self._read(intent)
            case _ if not draft.is_read:
                raise Refusal("too_late")
            case console.AnswerDoubt(about, value):
                draft.answers[about] = value
                await draft.read(self.desk.read_list, self.class_name)
            case console.CorrectName(line, text):
                draft.correct(line, text)
            case console.AddName(text):
                draft.add(text)
            case console.DropName(line):
                draft.drop(line)
            case console.PutNameBack(line, text):
                draft.put_back(line, text)
            case console.DismissRow(line):
                draft.dismiss(line)
            case console.SaveNames():
                await self._save()
            case _:
                await super().do(intent)

    def _class_now(self) -> SchoolClass:
        existing = self.desk.teacher.classroom.classes.values()
        named = (one for one in existing if one.name.casefold() == self.class_name.casefold())
        return next(named, SchoolClass("", self.class_name, walk_in=False))

    async def _read(self, intent: console.ReadNames) -> None:
        if isinstance(intent.source, str) and len(intent.source) > MAX_LIST_TEXT:
            raise Refusal("list_paste_too_long", limit=MAX_LIST_TEXT)
        self._draft.start_over(intent.source)
        objection = await self._draft.read(self.desk.read_list, self.class_name)
        if objection and not intent.may_ask:
            self._draft.start_over(intent.source)
            raise objection

    async def _save(self) -> None:
        draft = self._draft
        if any(row.doubtful for row in draft.left_out.values()):
            raise Refusal("list_rows_unchecked")
        if not draft.names:
            raise Refusal("list_empty")
        done = await self.desk.teacher.enrol(self.class_name, list(draft.names.values()))
        self.desk.drafts.pop(self.class_name, None)
        self.close()
        name = done.school_class.name
        self.desk.tell("imported", name=name, count=len(done.listed), added=done.added)
