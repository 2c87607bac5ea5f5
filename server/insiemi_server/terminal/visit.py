"""One person's visit, from the first screen to the farewell, whatever carries its bytes."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum
from functools import partial
from typing import Protocol

from textual import events
from textual.geometry import Size

from insiemi_engine.errors import Refusal
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.pupil import PupilPresenter
from insiemi_engine.presenters.teacher import TeacherPresenter
from insiemi_server.budget import Budget
from insiemi_server.class_lists import read_list
from insiemi_server.gate import Connection
from insiemi_server.school import School
from insiemi_server.terminal.decoder import InputDecoder
from insiemi_server.terminal.driver import StreamDriver
from insiemi_server.terminal.held_farewell import HeldFarewell
from insiemi_server.terminal.line_editor import LineEditor
from insiemi_server.terminal.line_queue import LineQueue
from insiemi_text import Translator
from insiemi_text.tables import offered_name
from insiemi_tui.app import InsiemiApp
from insiemi_tui.ending import Ending, farewell
from insiemi_tui.plain.lines import LineSplitter
from insiemi_tui.plain.session import LineSession
from insiemi_tui.screens.console.routes import CONSOLE_ROUTES
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import Color
from insiemi_tui.textual_host import clamped

log = logging.getLogger(__name__)


class Role(StrEnum):
    PLAYER = "play"
    SPECTATOR = "watch"
    TEACHER = "teacher"


class Link(Protocol):
    """`congested` and `backlog` are about output that has not yet reached the connection."""

    congested: bool

    @property
    def backlog(self) -> int: ...

    def send(self, data: bytes) -> None: ...

    def close(self, ending: Ending) -> None: ...


class Visit:
    """With no `size` there is no terminal. Role.TEACHER is for those who have proved it.

    `window_closes` says that the client shows nothing once the link is closed.
    """

    def __init__(
        self,
        school: School,
        connection: Connection,
        link: Link,
        role: Role,
        look: Look,
        size: tuple[int, int] | None,
        *,
        window_closes: bool = False,
    ) -> None:
        self._school, self._connection, self._link = school, connection, link
        self._role, self._look, self._size = role, look, size and clamped(*size)
        lobby, self._limits = school.classroom.lobby, school.gate.limits
        t = Translator(look.language)
        name = t("console.teacher") if role is Role.TEACHER else offered_name(t)
        self.visitor = lobby.connect(name, may_play=role is Role.PLAYER)
        self.presenter = (
            TeacherPresenter(school.classroom, self.visitor, school.directions, read_list)
            if role is Role.TEACHER
            else PupilPresenter(school.classroom, self.visitor)
        )
        self._clock = lobby.clock
        self._decoder, self._splitter = InputDecoder(), LineSplitter()
        self._keys = Budget(self._limits.keys, self._clock.now)
        self._lines = LineQueue(self._limits, self._clock)
        self._editor = LineEditor(self._send, self._queue_line, partial(self.end, Ending.QUIT))
        self._app: InsiemiApp | None = None
        self._reading: asyncio.Task[None] | None = None
        self._ending: Ending | None = None
        self._silence: asyncio.TimerHandle | None = None
        self._active_at = self._clock.now()
        self._holds_farewell = window_closes and size is not None
        self._held: HeldFarewell | None = None

    def start(self, *, full_screen: bool, code: str = "") -> None:
        """`code` is tried first, as a reloaded page does to keep its seat."""
        if full_screen:
            driver = partial(StreamDriver, self._send)
            self._app = InsiemiApp(self.presenter, self._look, driver, CONSOLE_ROUTES)
            self.resize(*self._size or (0, 0))
        self._connection.attach(self)
        self._idle = self._clock.call_later(self._limits.idle_seconds, self._check_idle)
        self._school.keep(asyncio.create_task(self._run(code)))
        if self.visitor.lobby.stopping:
            self.end(Ending.SERVER_STOPPED)

    def feed(self, data: bytes) -> None:
        if self._held:
            self._held.feed(data)
        if self._ending:
            return
        self._active_at = self._clock.now()
        if not self._size:
            for line in self._splitter.feed(data):
                self._queue_line(line)
            return
        if self._silence:
            self._silence.cancel()
        self._deliver(self._decoder.feed(data))
        if wait := self._decoder.patience:
            self._silence = asyncio.get_running_loop().call_later(
                wait, lambda: self._deliver(self._decoder.flush())
            )

    def end_of_input(self) -> None:
        self._holds_farewell = False
        if self._held:
            self._held.release()
        if self._app:
            self._app.feed(Ending.QUIT)
        for line in (*self._splitter.finish(), None):
            self._lines.put(line)

    def resize(self, width: int, height: int) -> None:
        if self._app:
            self._app.resize(Size(width, height))

    def flow_changed(self) -> None:
        congested = self._link.congested or self._connection.congested
        self._lines.hold(congested)
        if self._app:
            self._app.congested = congested
            self._app.wake()

    def end(self, ending: Ending) -> None:
        self._ending = self._ending or ending
        if self._held and ending is Ending.DROPPED:
            self._held.release()
        if self._app:
            self._app.end(ending)
        if self._reading:
            self._reading.cancel()

    async def _run(self, code: str) -> None:
        connection = self._connection
        mode = "screen" if self._app else "lines"
        details = connection.number, connection.address, self._role, mode
        log.info("event=visit connection=%d address=%s role=%s mode=%s", *details)
        ending = Ending.CRASH
        try:
            await self._arrive(code)
            ending = await self._show_screens(self._app) if self._app else Ending.LINE_MODE
            self._app = None
            if ending is Ending.LINE_MODE:
                ending = self._ending or await self._talk_in_lines()
        except Exception:
            ending = Ending.CRASH
            log.exception("event=crash connection=%d", connection.number)
        finally:
            self._finish(ending)

    async def _arrive(self, code: str) -> None:
        if isinstance(self.presenter, TeacherPresenter):
            try:
                await self.presenter.arrive()
                self._school.classroom.lobby.database.check_sound()
            except Refusal as refusal:
                if self._app:
                    self._app.tell(self._app.t.error(refusal), Color.BAD)
        elif code:
            with suppress(Refusal):
                await self.presenter.do(intents.EnterCode(code))

    async def _show_screens(self, app: InsiemiApp) -> Ending:
        await app.run_async()
        if app.failure:
            raise app.failure
        return app.ending or Ending.QUIT

    async def _talk_in_lines(self) -> Ending:
        session = LineSession(self.presenter, self._look, self._say)
        self._reading = asyncio.create_task(session.run(self._lines.get))
        await asyncio.wait([self._reading])
        if not self._reading.cancelled():
            self._reading.result()
        return self._ending or Ending.QUIT

    def _finish(self, ending: Ending) -> None:
        self._ending, self._app = ending, None
        for timer in (self._idle, self._silence):
            if timer:
                timer.cancel()
        now = self.presenter.snapshot()
        look = self._look.preferring(now.preferences)
        t = Translator(look.language)
        self._say(look.fold(farewell(t, ending, now)))
        self.visitor.disconnect()
        self._connection.visits.discard(self)
        self._connection.expect_visit()
        if self._holds_farewell and now.code and ending is not Ending.DROPPED:
            self._held = HeldFarewell(self._clock, ending, partial(self._link.close, ending))
            if ending not in (Ending.SERVER_STOPPED, Ending.FLOOD):  # These are cut off at once.
                self._say(look.fold(t("farewell.held")))
        else:
            self._link.close(ending)
        log.info("event=left connection=%d ending=%s", self._connection.number, ending)

    def _deliver(self, decoded: Iterable[events.Event]) -> None:
        app = self._app
        for event in decoded:
            # Some terminals paste a class list as keys, and none of those may be lost.
            if self._role is not Role.TEACHER and not (
                self._keys.spend() and (not app or app.keys_waiting < self._limits.keys[0])
            ):
                if app:
                    app.note_dropped_keys()
                return
            if app:
                app.feed(event)
            else:
                self._editor.handle(event)

    def _queue_line(self, line: str) -> None:
        if self._lines.overflowing:
            self.end(Ending.FLOOD)
        else:
            self._lines.put(line)

    def _say(self, text: str) -> None:
        if self._size:
            self._editor.interject(text)
        else:
            self._send(f"{text}\n")

    def _send(self, text: str) -> None:
        if self._link.backlog + self._connection.backlog > self._limits.output_waiting:
            self._connection.abort("slow_reader")
        elif text:
            self._link.send(text.encode(errors="replace"))

    def _check_idle(self) -> None:
        left = self._active_at + self._limits.idle_seconds - self._clock.now()
        if left > 1:
            self._idle = self._clock.call_later(left, self._check_idle)
        else:
            self.end(Ending.IDLE)
