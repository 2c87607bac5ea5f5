"""The teacher's presenter. A front end gets one only after checking credentials."""

from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.classroom.directions import Directions
from insiemi_engine.classroom.list_draft import ListDraft
from insiemi_engine.classroom.listing import ListReader
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import Visitor, archive, joining
from insiemi_engine.presenters import console, intents, places
from insiemi_engine.presenters.at_table import AtTable, clocks_change_in
from insiemi_engine.presenters.keyboard import Keyboard
from insiemi_engine.presenters.pages.desk import Desk, Fixed
from insiemi_engine.presenters.pages.home import Home
from insiemi_engine.presenters.snapshot import Moment, Snapshot
from insiemi_engine.storage import people
from insiemi_engine.storage.models import Preferences

# Every console shares one set of preferences, kept under this name.
_PERSON = "teacher"
# These show clocks and answers, which tell nobody when they change.
_LIVE = console.LessonPage | console.ProjectorPage | console.PupilsPage


def preferences(db: Connection) -> Preferences:
    return people.load(db, _PERSON).preferences


class TeacherPresenter:
    """Presenters that are given the same `drafts` share the class lists not yet saved."""

    def __init__(
        self,
        classroom: Classroom,
        visitor: Visitor,
        directions: Directions,
        read_list: ListReader,
        drafts: dict[str, ListDraft] | None = None,
    ) -> None:
        visitor.is_teacher = True
        self.clock, self.over = visitor.lobby.clock, False
        self._visitor = visitor
        self._desk = Desk(
            Teacher(classroom), visitor, directions, read_list, {} if drafts is None else drafts
        )
        self._home = Home(self._desk)
        self._desk.pages.append(self._home)
        self._at_table = AtTable(Keyboard(classroom.lobby, visitor, local=False))

    async def arrive(self) -> None:
        """Call before the first snapshot: a class may just have been imported by a command."""
        await self._desk.teacher.classroom.sync()
        self._visitor.profile = await self._visitor.lobby.database.run(people.load, _PERSON)
        await self._home.look_ahead()
        await self.refresh()

    def on_change(self, changed: Callable[[], None]) -> None:
        self._visitor.changed = changed

    def touch(self) -> None:
        self._visitor.touch()

    def snapshot(self) -> Snapshot:
        visitor, pages = self._visitor, self._desk.pages
        while (place := pages[-1].place()) is None:
            pages.pop()
        table = None if isinstance(place, places.Review) else visitor.view()
        if table:
            place = at_table = self._at_table.place(table)
            offers = [*self._at_table.offers(at_table)]
            stale_in = clocks_change_in(table)
        else:
            offers, stale_in = [*pages[-1].offers()], 1 if isinstance(place, _LIVE) else None
        visitor.browse(not table)
        return Snapshot(
            place,
            Moment((pages[-1], type(place).__name__, table and (table.game_id, table.phase))),
            visitor.name,
            visitor.profile.preferences,
            offers=(*offers, intents.Back()) if table or pages[1:] else tuple(offers),
            notices=tuple(self._desk.notices),
            table=table,
            stale_in=stale_in,
        )

    async def do(self, intent: object, seen: Moment | None = None) -> None:
        visitor, pages, now = self._visitor, self._desk.pages, self.snapshot()
        if seen and seen != now.moment and not isinstance(intent, intents.AnyTime):
            raise Refusal("too_late")
        match intent:
            case intents.Prefer(chosen):
                visitor.prefer(chosen)
                with suppress(Refusal):
                    lobby = visitor.lobby
                    await lobby.database.run(
                        people.save, _PERSON, visitor.profile, (), lobby.clock.date()
                    )
            case intents.ReadNotice():
                del self._desk.notices[:1]
            case intents.Quit():
                self.over = True
            case intents.Back() if now.table:
                visitor.stand_up()
            case intents.Back() if pages[1:]:
                pages[-1].go_back()
            case intents.Watch(code):
                joining.watch(visitor, code)
            case intents.WatchNext(step):
                joining.watch_next(visitor, step)
            case intents.OpenReview() if now.table:
                replay = await archive.open_replay(visitor, now.table.game_id)
                pages.append(Fixed(self._desk, places.Review((replay,))))
            case _:
                await pages[-1].do(intent)
        await self.refresh()

    async def refresh(self) -> None:
        """Read again what the page in sight shows from storage."""
        with suppress(Refusal):  # It then shows what it had, and the intent has still been done.
            await self._desk.pages[-1].refresh()
