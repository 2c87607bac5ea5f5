"""One person's visit in line mode: lines in, in order; news and answers out."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import Phase
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.snapshot import Presenter
from insiemi_engine.storage.models import Stage
from insiemi_text.reading.commands import parse
from insiemi_text.tables import notice_text
from insiemi_tui.plain.commands import Commands
from insiemi_tui.plain.lines import MAX_LINE
from insiemi_tui.plain.narrator import Narrator, greeting
from insiemi_tui.styles.look import Look


class LineSession:
    """`write` takes text with no final line end."""

    def __init__(self, presenter: Presenter, terminal: Look, write: Callable[[str], None]) -> None:
        self._presenter, self._write = presenter, write
        self._commands = Commands(presenter, terminal, self._say)
        self._narrator = Narrator()
        self._changed = asyncio.Event()
        presenter.on_change(self._changed.set)

    async def run(self, read: Callable[[], Awaitable[str | None]]) -> None:
        """Until `quit`, or until `read` gives None."""
        commands = self._commands
        self._say(greeting(commands.t, commands.now))
        while not self._presenter.over and (line := await self._next(read)) is not None:
            self._presenter.touch()
            try:
                await self._handle(line)
            except Refusal as refusal:
                self._say([commands.t.error(refusal)])

    async def _next(self, read: Callable[[], Awaitable[str | None]]) -> str | None:
        reading = asyncio.ensure_future(read())
        reading.add_done_callback(lambda _: self._changed.set())
        try:
            await self._tell_until(reading.done)
            return reading.result()
        finally:
            reading.cancel()

    async def _tell_until(self, done: Callable[[], bool], *, skipping: bool = False) -> None:
        while True:
            self._changed.clear()
            if skipping:
                await self._commands.skip_questions()
            await self._tell_news()
            if done():
                return
            await self._wait()

    async def _wait(self) -> None:
        """A test's minutes pass with no event. A table's clocks are told only when asked for."""
        now = self._commands.now
        timed = now.stale_in if not now.table else None
        timer = self._presenter.clock.call_later(timed, self._changed.set) if timed else None
        try:
            await self._changed.wait()
        finally:
            if timer:
                timer.cancel()

    async def _handle(self, line: str) -> None:
        if len(line) > MAX_LINE:
            raise Refusal("line_too_long", limit=MAX_LINE)
        if await self._commands.takes_as_answer(line) or await self._commands.works_out(line):
            return
        typed, now = parse(line), self._commands.now
        if typed.command == "quit":
            await self._presenter.do(intents.Quit(keep_seat=True))
        elif typed.command == "wait":
            if not now.table and not now.lesson:
                raise Refusal("not_seated")
            await self._tell_until(self._waited_enough, skipping=True)
        elif typed.said or typed.command:
            await self._commands.handle(typed, line)

    def _waited_enough(self) -> bool:
        table, lesson = self._commands.now.table, self._commands.now.lesson
        if not table:
            return not lesson or lesson.stage is not Stage.GATHERING
        if table.phase is Phase.FINISHED:
            return table.seat is None or not table.seats[table.seat].wants_rematch
        return bool(table.game and table.game.my_turn and not table.paused and not table.benched)

    async def _tell_news(self) -> None:
        commands = self._commands
        while notices := commands.look_again().notices:
            self._say([notice_text(commands.t, notices[0])])
            await commands.do(intents.ReadNotice())
        self._say(self._narrator.news(commands.t, commands.now))
        await commands.read_feedback()

    def _say(self, lines: Iterable[str]) -> None:
        if text := "\n".join(lines):
            self._write(self._commands.look.fold(text))
