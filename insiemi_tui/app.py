"""The Textual app of one person: it shows the presenter's snapshots, and passes intents back."""

from collections import deque
from collections.abc import Callable, Hashable
from typing import Any, ClassVar, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.geometry import Offset, Size

from insiemi_engine.clock import Timer
from insiemi_engine.errors import Refusal
from insiemi_engine.names import is_printable
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Event, Moment, Presenter, Snapshot
from insiemi_text import Translator
from insiemi_text.tables import notice_text
from insiemi_tui.ending import Ending, leaving_text
from insiemi_tui.frame import Frame, Laid
from insiemi_tui.guards import DoubleClickGuard, EnterGuard
from insiemi_tui.screens.base import Page
from insiemi_tui.screens.covers import cover_screen, covers_in
from insiemi_tui.screens.dialogs import Confirm, Dialog, Reply
from insiemi_tui.screens.forms import Rules, next_setting
from insiemi_tui.screens.routes import PUPIL_ROUTES, Routes
from insiemi_tui.sheet import Sheet
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import Color
from insiemi_tui.textual_host import HostApp


class _Request(NamedTuple):
    intent: object
    seen: Moment
    refused: Callable[[], object] | None


class _Flash(NamedTuple):
    text: str
    paper: Color


class _Help(Dialog[bool]):
    pass


class _AskToQuit(Confirm):
    pass


class InsiemiApp(HostApp):
    """`terminal` is the look that the person's preferences are laid over."""

    CSS_PATH = "styles/insiemi.tcss"
    AUTO_FOCUS = None
    VERTICAL_BREAKPOINTS: ClassVar[list[tuple[int, str]]] = [  # type: ignore[misc]
        (0, "-short"),
        (30, "-medium"),
        (42, "-tall"),
    ]
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+d,ctrl+q", "leave", show=False, priority=True),
        Binding("f1", "help", show=False, priority=True),
        Binding("f2", "switch('ascii')", show=False, priority=True),
        Binding("f3", "switch('language')", show=False, priority=True),
    ]

    def __init__(
        self,
        presenter: Presenter,
        terminal: Look,
        driver: Callable[..., Driver] | None = None,
        routes: Routes = PUPIL_ROUTES,
    ) -> None:
        self.now = presenter.snapshot()
        super().__init__(terminal.preferring(self.now.preferences), driver)
        self.presenter, self._terminal, self._routes = presenter, terminal, routes
        self._requests: deque[_Request] = deque()
        self._covers: list[tuple[Hashable, Page[Any]]] = []
        self._changed, self._keys_dropped = True, False
        self._clock_timer: Timer | None = None
        self._flash: _Flash | None = None
        self._bar_shows: Hashable = None
        self._enters = EnterGuard(presenter.clock.now)
        self._clicks = DoubleClickGuard(presenter.clock.now)
        presenter.on_change(self._look_again)

    @property
    def t(self) -> Translator:
        return Translator(self.look.language)

    @property
    def page(self) -> Page[Any]:
        assert isinstance(self.screen, Page)
        return self.screen

    # What screens ask of it.

    def send(self, intent: object, refused: Callable[[], object] | None = None) -> None:
        self._requests.append(_Request(intent, self.now.moment, refused))
        self.wake()

    def tell(self, text: str, paper: Color = Color.GOLD) -> None:
        """A line that stays until the next key."""
        self._flash = _Flash(text, paper)
        self.wake()

    def note_dropped_keys(self) -> None:
        """Told once the keys that were kept have been handled."""
        self._keys_dropped = True
        self.wake()

    def guard_enter(self, reminder: str = "") -> None:
        self._enters.arm(reminder)

    def action_switch(self, setting: str) -> None:
        self.send(next_setting(self.look, setting))

    def action_help(self) -> None:
        t = self.t
        if not isinstance(self.page, _Help | Rules):
            text = f"{self.page.help()}\n\n{t('welcome.credit')}."
            replies = Reply(t("button.ok"), False), Reply(t("extra.rules"), True)
            self.push_screen(_Help(t("help.title"), text, *replies), self._after_help)

    def _after_help(self, rules: bool | None) -> None:
        if rules:
            self.push_screen(Rules())

    def action_leave(self) -> None:
        t, now = self.t, self.now
        in_game = isinstance(now.place, places.Playing) and now.leaving
        if in_game and not isinstance(self.page, _AskToQuit):
            asked = t("quit.title"), leaving_text(t, now), t("quit.no"), t("extra.quit")
            self.push_screen(
                _AskToQuit(*asked), lambda yes: self.send(intents.Quit()) if yes else None
            )
        else:
            self.send(intents.Quit())

    # What the host asks of it.

    def first_screen(self) -> Page[Any]:
        self.now = self.presenter.snapshot()  # A code may have been entered since the app was made.
        return self._routes[type(self.now.place)]()

    def accepts(self, event: events.Event) -> bool:
        self.presenter.touch()
        spot = event.screen_offset if isinstance(event, events.MouseDown) else None
        if spot is not None and self._clicks.blocks(spot) and not self.page.repeats_at(spot):
            return False
        if self._enters.blocks(event.key if isinstance(event, events.Key) else ""):
            if self._enters.reminder:
                self.tell(self._enters.reminder)
            return False
        if isinstance(event, events.Paste):
            event.text = "".join(c for c in event.text if is_printable(c) or c in "\t\r\n")
        self._flash = None
        return True

    async def catch_up(self) -> bool:
        if self._requests:
            await self._carry_out(self._requests.popleft())
        elif self._changed:
            self._follow_presenter(unasked=True)
        elif self._keys_dropped and not self.keys_waiting:
            self._keys_dropped = False
            self.tell(self.t("input.too_fast"))
        else:
            return self._update_key_bar()
        return True

    def finish_frame(self) -> Offset | None:
        return self.page.follow_cursor()

    def too_small(self, size: Size) -> Frame:
        sheet = Sheet(size.width, size.height, self.look)
        text = self.t("screen.too_small", width=size.width, height=size.height)
        sheet.paragraph(sheet.region, text, Color.ACCENT)
        return {sheet.region: Laid(sheet)}

    def on_unmount(self) -> None:
        if self._clock_timer:
            self._clock_timer.cancel()

    def _look_again(self) -> None:
        self._changed = True
        self.wake_soon()

    async def _carry_out(self, request: _Request) -> None:
        try:
            await self.presenter.do(request.intent, request.seen)
        except Refusal as refusal:
            self.tell(self.t.error(refusal), Color.BAD)
            if request.refused and refusal.code != "too_late":
                request.refused()
        if self.presenter.over:
            self.end(Ending.QUIT)
        else:
            self._follow_presenter()

    def _follow_presenter(self, *, unasked: bool = False) -> None:
        before, self._changed = self.now, False
        now = self.now = self.presenter.snapshot()
        if unasked and _whereabouts(now) != _whereabouts(before):
            self._flash = None  # It was about where they were.
        self.restyle(self._terminal.preferring(now.preferences))
        screen = self._routes[type(now.place)]
        if now.moment.scene != before.moment.scene or type(self.screen_stack[0]) is not screen:
            self._close_down_to(1)
            if type(self.screen) is not screen:
                self.switch_screen(screen())
        self._cover(covers_in(now))
        for page in self.screen_stack:
            if isinstance(page, Page) and page.is_mounted:
                page.show(now)
        if now.notices and isinstance(now.notices[0], Event):
            self.tell(notice_text(self.t, now.notices[0]))
            self.send(intents.ReadNotice())
        if self._clock_timer:
            self._clock_timer.cancel()
        if now.stale_in is not None:
            self._clock_timer = self.presenter.clock.call_later(now.stale_in, self._look_again)

    def _cover(self, wanted: list[Hashable]) -> None:
        """What the person opened beneath a cover stays, and what is above it goes with it."""
        for at, (cover, screen) in enumerate(self._covers):
            if wanted[at : at + 1] != [cover]:
                self._close_down_to(self.screen_stack.index(screen))
                break
        for cover in wanted[len(self._covers) :]:
            screen = cover_screen(self.t, self.now, cover)
            self._covers.append((cover, screen))
            self.push_screen(screen)
            self.guard_enter()
            if cover in self.now.notices:
                self.ring()

    def _close_down_to(self, depth: int) -> None:
        while len(self.screen_stack) > depth:
            self.pop_screen()
        self._covers = [one for one in self._covers if one[1] in self.screen_stack]

    def _update_key_bar(self) -> bool:
        page = self.page
        shows = page, page.focused, id(self.now), self._flash, page.mode
        if shows == self._bar_shows:
            return False
        self._bar_shows = shows
        if self._flash:
            page.key_bar.show_message(*self._flash)
        else:
            page.key_bar.show_keys(page.shown_bindings())
        return True


def _whereabouts(now: Snapshot) -> Hashable:
    return now.moment.scene, now.lesson is not None
