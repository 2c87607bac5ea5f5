"""The places that are a menu: beside a picture, or across the whole screen."""

import time
from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_text.prompts import lesson_stage
from insiemi_text.tables import options_text, table_status
from insiemi_text.tournaments import own_text
from insiemi_tui.pictures import Picture
from insiemi_tui.pictures.posters import Chairs, Lobby
from insiemi_tui.pictures.text import Banner, Block, Text, Title
from insiemi_tui.screens.place import Extra, PlaceScreen
from insiemi_tui.textual_host import Pane
from insiemi_tui.widgets.drawn import Drawn
from insiemi_tui.widgets.menu import Entry, Menu


class MenuScreen(PlaceScreen):
    """A subclass with the class `-list` has no poster, and its menu takes the whole width."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "app.leave", "key.quit", key_display="Ctrl+C")
    ]

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu()
        self._title, self._poster, self._detail = (
            Drawn(id=n) for n in ("title", "poster", "detail")
        )

    def compose(self) -> ComposeResult:
        yield self._title
        yield Pane(self.menu, self._poster, self._detail, id="body")
        yield self.key_bar

    def heading(self, now: Snapshot) -> Title:
        raise NotImplementedError

    def poster(self, now: Snapshot) -> Picture:
        return Picture()

    def entries(self, now: Snapshot) -> Sequence[Entry]:
        return [self.entry(offer) for offer in now.offers]

    def when_empty(self) -> str:
        """Said in place of the detail while there is nothing in the list."""
        return ""

    def show(self, now: Snapshot) -> None:
        self._title.show(self.heading(now))
        self._poster.show(self.poster(now))
        self.menu.show(self.entries(now))
        self.set_focus(self.menu, scroll_visible=False)
        self.describe_entry()

    def on_option_list_option_highlighted(self) -> None:
        self.describe_entry()

    def describe_entry(self) -> None:
        detail = self.when_empty() or (self.menu.current.detail if self.menu.current else "")
        self._detail.show(Text((Block(detail),)))

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        self.take(event.value)

    def way_back(self) -> Entry:
        return Entry(self.t("button.back"), intents.Back())


class HomeScreen(MenuScreen):
    HELP_KEY = "help.home"

    def heading(self, now: Snapshot) -> Title:
        return Title("Insiemi", self.t("home.greeting", name=now.name))

    def poster(self, now: Snapshot) -> Picture:
        assert isinstance(now.place, places.Home)
        return Lobby(now.place.tables, now.place.table_count)

    def entries(self, now: Snapshot) -> Sequence[Entry]:
        return [self.entry(one) for one in (*now.offers, *self.extras(), Extra.QUIT)]

    def on_drawn_picked(self, event: Drawn.Picked) -> None:
        self.front.send(intents.JoinTable(str(event.value)))


class LessonScreen(MenuScreen):
    HELP_KEY = "help.lesson"

    def heading(self, now: Snapshot) -> Title:
        assert now.lesson
        return Title("Insiemi", self.t("lesson.title", name=now.lesson.class_name), now.name)

    def poster(self, now: Snapshot) -> Picture:
        t, lesson = self.t, now.lesson
        assert lesson
        stage = lesson_stage(lesson)
        lines = t(f"lesson.{stage}", name=now.name), own_text(t, lesson)
        return Banner((t(f"lesson.{stage}.word"),), "\n".join(filter(None, lines)))

    def entries(self, now: Snapshot) -> Sequence[Entry]:
        return [self.entry(one) for one in (*now.offers, *self.extras(), Extra.QUIT)]


class WaitingScreen(MenuScreen):
    HELP_KEY = "help.waiting"

    def heading(self, now: Snapshot) -> Title:
        t, table = self.t, now.table
        assert table
        status = t("waiting.status", free=table.options.players - len(table.seats))
        return Title(t("table.name", code=table.code), status, now.name)

    def poster(self, now: Snapshot) -> Picture:
        t, table = self.t, now.table
        assert table
        invitation = t("waiting.local" if now.local else "waiting.invite")
        rules = options_text(t, table.options)
        return Chairs(table.code, invitation, table.seats, table.seat, table.options.players, rules)

    def entries(self, now: Snapshot) -> Sequence[Entry]:
        *offers, back = now.offers
        return [self.entry(one) for one in (*offers, *self.extras(), back)]


class FullTableScreen(MenuScreen):
    def heading(self, now: Snapshot) -> Title:
        return Title("Insiemi", right=now.name)

    def poster(self, now: Snapshot) -> Picture:
        assert isinstance(now.place, places.FullTable)
        return Banner((now.place.code,), self.t("error.table_full", table=now.place.code))

    def entries(self, now: Snapshot) -> Sequence[Entry]:
        return [*map(self.entry, now.offers[:-1]), self.way_back()]


class TableListScreen(MenuScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "quit_watching", show=False)]
    DEFAULT_CLASSES = "-list"
    _empty = True

    def heading(self, now: Snapshot) -> Title:
        assert isinstance(now.place, places.TableList)
        return Title("Insiemi", self.entry(intents.ListTables(now.place.joining)).label)

    def entries(self, now: Snapshot) -> Sequence[Entry]:
        t, place = self.t, now.place
        assert isinstance(place, places.TableList)
        choose = intents.JoinTable if place.joining else intents.Watch
        tables = [
            Entry(
                f"{table.code}  {', '.join(table.names)}",
                choose(table.code),
                table_status(t, table),
                options_text(t, table.options),
            )
            for table in place.tables
        ]
        if self._empty and tables:
            self.menu.highlighted = None  # The first table is what a spectator was waiting for.
        self._empty = not tables
        if now.offer(intents.Back):
            return tables
        return [*tables, *map(self.entry, (*now.offers, *self.extras(), Extra.QUIT))]

    def when_empty(self) -> str:
        return self.t("tables.none") if self._empty else ""

    def action_quit_watching(self) -> None:
        if not self.front.now.offer(intents.Back):
            self.take(Extra.QUIT)


class ArchiveScreen(MenuScreen):
    DEFAULT_CLASSES = "-list"

    def heading(self, now: Snapshot) -> Title:
        return Title("Insiemi", self.t("offer.list_games"))

    def entries(self, now: Snapshot) -> Sequence[Entry]:
        assert isinstance(now.place, places.Archive)
        return [
            Entry(
                ", ".join("✓ " * (at in game.winners) + name for at, name in enumerate(game.names)),
                intents.OpenReview(game.id),
                time.strftime("%d/%m %H:%M", time.localtime(game.ended_at)),
                self.t("offer.list_games.detail"),
            )
            for game in now.place.games
        ]

    def when_empty(self) -> str:
        return "" if self.menu.current else self.t("archive.none")
