"""One person's stack of screens: keys go to the top one, and the lobby decides the bottom one."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import partial
from inspect import isawaitable

from textual.geometry import Region

from insiemi_engine.classroom.classroom import Classroom, LessonView
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import Phase, TableView, Visitor, joining
from insiemi_engine.storage.models import Stage
from insiemi_text import Translator
from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.screens.base import Dialog, Screen
from insiemi_tui.canvas_ui.screens.codes import way_back
from insiemi_tui.canvas_ui.screens.game import GameScreen
from insiemi_tui.canvas_ui.screens.hand_over import HandOverScreen
from insiemi_tui.canvas_ui.screens.hands import EndScreen, HandsScreen
from insiemi_tui.canvas_ui.screens.home import HomeScreen
from insiemi_tui.canvas_ui.screens.lesson import LessonScreen, PauseScreen
from insiemi_tui.canvas_ui.screens.lists import TableList
from insiemi_tui.canvas_ui.screens.options import change_setting
from insiemi_tui.canvas_ui.screens.rules import RulesScreen
from insiemi_tui.canvas_ui.screens.waiting import WaitingScreen
from insiemi_tui.canvas_ui.screens.welcome import WelcomeScreen
from insiemi_tui.canvas_ui.widgets.layout import MIN_HEIGHT, MIN_WIDTH
from insiemi_tui.ending import Ending
from insiemi_tui.local import LocalPlay
from insiemi_tui.styles.look import Look

ScreenMaker = Callable[["Shell"], Screen]
_TABLE_SCREENS: dict[Phase, ScreenMaker] = {
    Phase.WAITING: WaitingScreen,
    Phase.PLAYING: GameScreen,
    Phase.FINISHED: EndScreen,
}
_QUIT_KEYS = ("ctrl+c", "ctrl+d", "ctrl+q")


class Shell:
    """`view` and `lesson` are read afresh before each key and each frame."""

    def __init__(
        self,
        classroom: Classroom,
        visitor: Visitor,
        look: Look,
        *,
        home: ScreenMaker | None = None,
        local: LocalPlay | None = None,
    ) -> None:
        self.classroom, self.visitor, self.look, self.local = classroom, visitor, look, local
        self.now = visitor.lobby.clock.now
        self.view: TableView | None = None
        self.lesson: LessonView | None = None
        self.greeted = home is not None or not visitor.may_play
        visitor.choosing_name = not self.greeted
        self.ending: Ending | None = None
        self.bell = False
        self.stack: list[Screen] = []
        self._home = home or (HomeScreen if visitor.may_play else TableList)
        self._place: Hashable = None
        self._before_watching: list[Screen] = []
        self._message: tuple[str, int] | None = None
        self._announced_turn: Hashable = None
        self._teachers_message = (0, "")
        self._quit_dialog: Screen | None = None
        self._shown: tuple[Screen, Canvas] | None = None

    @property
    def t(self) -> Translator:
        return Translator(self.look.language)

    @property
    def players(self) -> list[Visitor]:
        return self.local.players if self.local else [self.visitor]

    @property
    def shared_keyboard(self) -> bool:
        return len(self.players) > 1

    @property
    def handing_over(self) -> bool:
        return any(isinstance(screen, HandOverScreen) for screen in self.stack)

    @property
    def backdrop(self) -> Screen:
        """The topmost screen that fills the terminal."""
        return next(screen for screen in reversed(self.stack) if not screen.overlay)

    def show(self, make: ScreenMaker) -> None:
        self.open(make(self))

    def open(self, screen: Screen) -> None:
        self.stack.append(screen)
        screen.opened()

    def close(self, screen: Screen) -> None:
        if screen in self.stack[1:]:
            self.stack.remove(screen)

    def tell(self, text: str, paper: int = Color.GOLD) -> None:
        """A line that stays until the next key."""
        self._message = text, paper

    def finish(self, ending: Ending = Ending.QUIT) -> None:
        self.ending = ending

    async def leave_table(self) -> None:
        await (self.local.leave_table() if self.local else joining.leave(self.visitor))

    def leaving_text(self) -> str:
        if self.local:
            return self.t("leave.local")
        return f"{self.t('leave.text')}\n\n{way_back(self.t, self.classroom, self.visitor)}"

    def frame(self, width: int, height: int) -> Canvas:
        self._follow_lobby()
        canvas = Canvas(width, height, self.look)
        if width < MIN_WIDTH or height < MIN_HEIGHT:
            text = self.t("screen.too_small", width=width, height=height)
            canvas.paragraph(canvas.region, text, Color.GOLD)
            self._shown = None
            return canvas
        backdrop = self.backdrop
        for screen in self.stack[self.stack.index(backdrop) :]:
            canvas.forget_clicks()
            screen.draw(canvas)
        if self._message:
            text, paper = self._message
            rows = min(2, len(canvas.wrap(text, width - 2)))
            strip = Region(0, backdrop.message_row(canvas) + 2 - rows, width, rows)
            canvas.fill(strip, paper)
            canvas.paragraph(strip.shrink((0, 1, 0, 1)), text, Color.INK, bold=True, align="center")
        self.visitor.browse(backdrop.browsing)
        self._shown = self.stack[-1], canvas
        return canvas

    def redraw_in(self) -> float | None:
        waits = (screen.redraw_in() for screen in self.stack)
        return min((wait for wait in waits if wait is not None), default=None)

    async def press(self, key: str) -> None:
        await self._handle(key)

    async def click(self, x: int, y: int) -> None:
        self._follow_lobby()
        if self._shown and self._shown[0] is self.stack[-1]:
            await self._handle(self._shown[1].action_at(x, y))

    async def paste(self, text: str) -> None:
        await self._handle(lambda: self.stack[-1].paste(text))

    async def perform(self, action: object) -> None:
        """Carry out an action, and whatever action it returns."""
        while True:
            if isinstance(action, str):
                action = self._meaning_of(action)
            elif isawaitable(action):
                action = await action
            elif callable(action):
                action = action()
            else:
                return

    async def _handle(self, action: Action | None) -> None:
        self._follow_lobby()
        self.visitor.touch()
        self._message = None
        try:
            await self.perform(action)
        except Refusal as refusal:
            self.tell(self.t.error(refusal), Color.BAD)

    def _meaning_of(self, key: str) -> Action | None:
        top = self.stack[-1]
        if key in _QUIT_KEYS:
            return self._quit
        if key in ("f2", "f3"):
            return partial(change_setting, self, "ascii" if key == "f2" else "language")
        if key == "f1" or (key == "?" and not top.field):
            return None if isinstance(top, Dialog | RulesScreen) else partial(self._help, top)
        return top.key(key)

    def _help(self, screen: Screen) -> None:
        t = self.t
        text = f"{screen.help()}\n\n{t('welcome.credit')}."
        rules = t("home.rules"), partial(self.show, RulesScreen)
        self.open(Dialog(self, t("help.title"), text, (t("button.ok"), None), rules))

    async def _quit(self) -> None:
        t, view = self.t, self.view
        playing = view and view.phase is Phase.PLAYING and view.seat is not None
        if playing and self._quit_dialog not in self.stack:
            buttons = (t("quit.no"), None), (t("home.quit"), self.finish)
            self._quit_dialog = Dialog(self, t("quit.title"), self.leaving_text(), *buttons)
            self.open(self._quit_dialog)
            return
        self.finish()
        if view and view.phase is not Phase.PLAYING:
            await self.leave_table()

    def _follow_lobby(self) -> None:
        # At a shared keyboard, the screen belongs to whoever is to move.
        if self.shared_keyboard or self.visitor not in self.players:
            self.visitor = next((one for one in self.players if one.my_turn), self.visitor)
            self.visitor = self.visitor if self.visitor in self.players else self.players[0]
        visitor = self.visitor
        self.view, self.lesson = visitor.view(), self.classroom.view(visitor)
        self._go_to(*self._destination())
        if visitor.notice:
            self.tell(self.t(f"notice.{visitor.notice}"))
            visitor.notice = None
        self._announce_turn()
        self._follow_teacher()

    def _destination(self) -> tuple[ScreenMaker, Hashable]:
        view, lesson = self.view, self.lesson
        self.greeted |= bool(view or lesson)
        self.visitor.choosing_name = not self.greeted
        if view:
            return _TABLE_SCREENS[view.phase], (view.game_id, view.seat is None)
        if lesson:
            return LessonScreen, lesson.stage is Stage.QUIZ
        return self._home if self.greeted else WelcomeScreen, None

    def _go_to(self, make: ScreenMaker, detail: Hashable) -> None:
        if (make, detail) == self._place:
            return
        self._place, self._message = (make, detail), None
        watching = self.view is not None and self.view.seat is None
        if watching and not self._before_watching and self.stack and not self.stack[0].at_table:
            self._before_watching = [screen for screen in self.stack if not screen.overlay]
        back = make is self._home and self._before_watching
        if back and isinstance(back[0], WelcomeScreen):
            back = []
        self.stack = back or [make(self)]
        if not watching:
            self._before_watching = []

    def _announce_turn(self) -> None:
        view = self.view
        if view and view.game and view.game.my_turn:
            turn = view.game_id, view.game.turns
            if turn != self._announced_turn:
                self._announced_turn, self.bell = turn, True
                self.stack = [one for one in self.stack if not isinstance(one, HandsScreen)]
                if self.shared_keyboard:
                    self.show(HandOverScreen)

    def _follow_teacher(self) -> None:
        lesson = self.lesson
        pause = next((screen for screen in self.stack if isinstance(screen, PauseScreen)), None)
        if pause and not (lesson and lesson.paused):
            pause.close()
        elif lesson and lesson.paused and not pause:
            self.show(PauseScreen)
        if lesson and lesson.message != self._teachers_message:
            self._teachers_message = lesson.message
            if lesson.message[1] and not lesson.paused:
                self.bell = True
                self.open(Dialog(self, self.t("lesson.message"), lesson.message[1]))
