"""One person's visit in line mode: lines in, in order; news and answers out."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.codes import looks_like_code
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import Phase, Visitor
from insiemi_engine.storage.models import Stage
from insiemi_text import Translator
from insiemi_tui.local import LocalPlay
from insiemi_tui.plain import words
from insiemi_tui.plain.commands import Commands
from insiemi_tui.plain.narrator import Narrator
from insiemi_tui.styles.look import Look


class LineSession:
    """`write` takes text with no final line end."""

    def __init__(
        self,
        classroom: Classroom,
        visitor: Visitor,
        look: Look,
        write: Callable[[str], None],
        local: LocalPlay | None = None,
    ) -> None:
        self._commands = Commands(classroom, visitor, look, local)
        self._narrator = Narrator(classroom)
        self._write = write
        self._changed = asyncio.Event()
        self._place: object = None
        visitor.changed, visitor.choosing_name = self._changed.set, False

    @property
    def look(self) -> Look:
        return self._commands.look

    @property
    def t(self) -> Translator:
        return self._commands.t

    async def run(self, read: Callable[[], Awaitable[str | None]]) -> None:
        """Until `quit`, or until `read` gives None."""
        visitor = self._commands.visitor
        greeting = "plain.welcome" if visitor.may_play else "plain.welcome.watcher"
        self._say([f"Insiemi. {self.t('welcome.credit')}.", self.t(greeting, name=visitor.name)])
        self._say(self._commands.opening())
        while (line := await self._next(read)) is not None:
            self._commands.visitor.touch()
            try:
                if not await self._handle(line):
                    await self._commands.before_quitting()
                    return
            except Refusal as refusal:
                self._say([self.t.error(refusal)])

    async def _next(self, read: Callable[[], Awaitable[str | None]]) -> str | None:
        reading = asyncio.ensure_future(read())
        reading.add_done_callback(lambda _: self._changed.set())
        try:
            await self._tell_until(reading.done)
            return reading.result()
        finally:
            reading.cancel()

    async def _tell_until(self, done: Callable[[], bool]) -> None:
        while True:
            self._changed.clear()
            self._tell_news()
            if done():
                return
            await self._changed.wait()

    async def _handle(self, line: str) -> bool:
        typed = words.parse(line)
        if typed.command is None and looks_like_code(line):
            typed = words.Typed("resume", (), line)
        if typed.command == "wait":
            visitor = self._commands.visitor
            if not visitor.table and not visitor.in_lesson:
                raise Refusal("not_seated")
            await self._tell_until(self._waited_enough)
        elif typed.command != "quit" and (typed.command or typed.words):
            self._say(await self._commands.handle(typed))
        return typed.command != "quit"

    def _waited_enough(self) -> bool:
        visitor = self._commands.visitor
        if view := visitor.view():
            if view.phase is Phase.FINISHED:
                return view.seat is None or not view.seats[view.seat].wants_rematch
            return visitor.my_turn and not view.paused and not view.benched
        lesson = self._commands.classroom.view(visitor)
        return not lesson or lesson.stage is not Stage.GATHERING

    def _tell_news(self) -> None:
        commands = self._commands
        visitor = commands.visitor
        lesson, state = commands.classroom.view(visitor), visitor.table and visitor.table.state
        # A game that starts, a turn that comes or a teacher's call ends any pastime.
        place = state and (state.id, state.phase), visitor.my_turn, lesson and lesson.stage
        if place != self._place:
            self._place, commands.activity = place, None
        self._say(self._narrator.news(self.t, visitor, shared=len(commands.players) > 1))

    def _say(self, lines: Iterable[str]) -> None:
        if text := "\n".join(lines):
            self._write(self.look.fold(text))
