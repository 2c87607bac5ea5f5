"""One person's Textual app with no connection: a terminal's bytes in, its frames out."""

import asyncio
from functools import partial

from textual import events
from textual.geometry import Size

from insiemi_engine.classroom.directions import Directions
from insiemi_engine.presenters.pupil import PupilPresenter
from insiemi_engine.presenters.teacher import TeacherPresenter
from insiemi_server.class_lists import read_list
from insiemi_server.terminal.decoder import InputDecoder
from insiemi_server.terminal.driver import StreamDriver
from insiemi_tui.app import InsiemiApp
from insiemi_tui.ending import Ending
from insiemi_tui.screens.console.routes import CONSOLE_ROUTES
from insiemi_tui.styles.look import Look
from insiemi_tui.widgets.drawn import Drawn
from tests.support.clients import KEYS
from tests.support.clock import HandClock

DIRECTIONS = Directions("192.168.1.20", 2222, "http://192.168.1.20:8080")


async def teacher_presenter(classroom, visitor=None):
    visitor = visitor or classroom.lobby.connect("Docente", may_play=False)
    presenter = TeacherPresenter(classroom, visitor, DIRECTIONS, read_list)
    await presenter.arrive()
    return presenter


class Person:
    """`sent` is all that their terminal has been sent."""

    everyone = []  # noqa: RUF012

    def __init__(self, presenter, look=None, size=(80, 24)):
        self.sent = ""
        driver = partial(StreamDriver, self._receive)
        self.app = InsiemiApp(presenter, look or Look(), driver, CONSOLE_ROUTES)
        self.app.resize(Size(*size))
        self._running = asyncio.create_task(self.app.run_async())
        self.everyone.append(self)

    @classmethod
    def pupil(cls, classroom, visitor=None, *, local=False, **settings):
        visitor = visitor or classroom.lobby.connect("Ada")
        person = cls(PupilPresenter(classroom, visitor, local=local), **settings)
        person.visitor = visitor
        return person

    @classmethod
    async def teacher(cls, classroom, **settings):
        visitor = classroom.lobby.connect("Docente", may_play=False)
        console = cls(await teacher_presenter(classroom, visitor), **settings)
        console.visitor = visitor
        return console

    @classmethod
    async def close_all(cls):
        while cls.everyone:
            await cls.everyone[-1].close()

    async def close(self):
        self.everyone.remove(self)
        self.app.end(Ending.DROPPED)
        await self._running
        if self.app.failure:
            raise self.app.failure

    def _receive(self, text):
        self.sent += text

    async def lines(self):
        await self.app.rested()
        if self.app.failure:
            raise self.app.failure
        lines = [""] * self.app.terminal_size.height
        for part, laid in sorted(self.app.painter.frame.items()):
            for y, row in enumerate(laid.rows_in(part), part.y):
                lines[y] += row.text
        return lines

    async def text(self):
        return "\n".join(line.rstrip() for line in await self.lines())

    async def words(self):
        """The text with no frames or line breaks."""
        return " ".join((await self.text()).replace("│", " ").split())

    async def at_cursor(self):
        """The text from the terminal's cursor to the end of its row."""
        lines, cursor = await self.lines(), self.app.painter.cursor
        return lines[cursor.y][cursor.x :].strip() if cursor is not None else None

    @property
    def clipped(self):
        shown = (one for one in self.app.screen.query(Drawn) if one.outer_size)
        return [text for widget in shown for text in widget.drawing().clipped]

    async def type(self, data, gap=1):
        await self.lines()
        if isinstance(clock := self.app.presenter.clock, HandClock):
            clock.seconds += gap
        decoder = InputDecoder()
        for event in (*decoder.feed(data.encode()), *decoder.flush()):
            self.app.feed(event)
        return await self.words()

    async def press(self, *keys, gap=1):
        for key in keys:
            await self.type(KEYS.get(key, key), gap)
        return await self.words()

    async def paste(self, text):
        return await self.type(f"\x1b[200~{text}\x1b[201~")

    async def click_at(self, x, y, gap=1):
        return await self.type(f"\x1b[<0;{x + 1};{y + 1}M", gap)

    async def find(self, label, after_row=0):
        for y, line in list(enumerate(await self.lines()))[after_row:]:
            if label in line:
                return line.index(label), y
        raise AssertionError(f"{label!r} is not in\n{await self.text()}")

    async def click(self, label, after_row=0):
        return await self.click_at(*await self.find(label, after_row))

    async def resize(self, width, height):
        await self.lines()
        self.app.feed(events.Resize(Size(width, height), Size(width, height)))
        return await self.words()
