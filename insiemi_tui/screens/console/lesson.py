"""A lesson in progress, on one screen: the tables, who is away, who keeps missing what."""

from typing import ClassVar

from rich.text import Text as RichText
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from insiemi_engine.classroom.overview import SeatStatus, TableStatus
from insiemi_engine.learning.closing import QUIZ_LENGTH
from insiemi_engine.presenters import console, intents
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_engine.storage.models import Stage
from insiemi_text.offers import offer_text
from insiemi_text.programmes import closing_text
from insiemi_text.reports import trouble_text
from insiemi_text.tournaments import next_step, progress_text
from insiemi_tui.pictures.console import Listing, Roll
from insiemi_tui.pictures.text import Block, Prompt, Title
from insiemi_tui.screens.console.menus import ask_before
from insiemi_tui.screens.dialogs import Choose
from insiemi_tui.screens.place import PlaceScreen
from insiemi_tui.styles.palette import Color
from insiemi_tui.widgets.drawn import Drawn
from insiemi_tui.widgets.grid import Column, Grid
from insiemi_tui.widgets.menu import Entry

_KEYS: dict[str, type] = {
    "t": console.SeatEveryone,
    "p": console.Pause,
    "m": console.Say,
    "a": console.OpenPupils,
    "g": console.OpenProgramme,
    "v": console.OpenProjector,
    "u": console.CallLastRound,
    "d": console.AskQuestions,
    "r": console.OpenReport,
    "f": console.EndLesson,
    "e": console.SetDoor,
}
# While a tournament is on, T is its next step.
_ROUND_STEPS: dict[str, type] = {"deal": console.DealRound, "close": console.CloseRound}


class LessonControlScreen(PlaceScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding("t", f"round('{step}')", f"key.live.t.{step}") for step in _ROUND_STEPS),
        *(Binding(key, f"offer('{key}')", f"key.live.{key}") for key in _KEYS),
        Binding("escape", "menu", "key.menu"),
        Binding("enter", "menu", show=False),
    ]
    HELP_KEY = "help.live"

    def __init__(self) -> None:
        super().__init__()
        self._title, self._advice, self._roll = (Drawn(id=n) for n in ("title", "advice", "roll"))
        self._legend, self._away, self._troubles = (
            Drawn(id=n) for n in ("legend", "away", "troubles")
        )
        self._tables = Grid(show_header=False)

    @property
    def _page(self) -> console.LessonPage:
        assert isinstance(self.front.now.place, console.LessonPage)
        return self.front.now.place

    def compose(self) -> ComposeResult:
        yield from (self._title, self._advice, self._tables, self._legend, self._roll)
        yield Horizontal(self._away, self._troubles, id="below")
        yield self.key_bar

    def show(self, now: Snapshot) -> None:
        t, page = self.t, self._page
        stage = "paused" if page.paused else page.stage
        present = t(
            "live.present", count=sum(one.connected for one in page.pupils), total=len(page.pupils)
        )
        if page.door_closed:
            present = f"{t('door.closed')} · {present}"
        title = t("lesson.title", name=page.school_class.name)
        status, ssh = t(f"live.{stage}"), page.directions.ssh("play")
        advice = t(f"live.{stage}.next", ssh=ssh)
        if page.door_closed and stage is Stage.GATHERING:
            advice = t("door.closed.next")
        if (
            (board := page.tournament)
            and not page.paused
            and (step := next_step(board, page.stage))
        ):
            status = progress_text(t, board)
            advice = t(f"live.tournament.{step}", ssh=ssh, number=board.round + 1)
        self._title.show(Title(title, status, present, lit=page.paused))
        # Above the tables it stays plain, or it would run into the chosen row.
        self._advice.show(Prompt(advice, mine=not page.tables))
        self.set_class(bool(page.tables), "-tables")
        self._show_tables(page.tables)
        quiz = page.stage is Stage.QUIZ
        self._roll.show(Roll(page.pupils, QUIZ_LENGTH if quiz else None))
        self._show_pupils(page)

    def on_resize(self) -> None:
        self._show_tables(self._page.tables)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "round":
            return self.front.now.offer(_ROUND_STEPS[str(parameters[0])]) is not None
        return action != "offer" or self.front.now.offer(_KEYS[str(parameters[0])]) is not None

    def action_round(self, step: str) -> None:
        self.take(self.front.now.offer(_ROUND_STEPS[step]))

    def action_offer(self, key: str) -> None:
        self.take(self.front.now.offer(_KEYS[key]))

    def action_menu(self) -> None:
        t, now = self.t, self.front.now
        offers = {key: offer for key, kind in _KEYS.items() if (offer := now.offer(kind))}
        if step := now.offer(console.DealRound) or now.offer(console.CloseRound):
            offers = {"t": step} | {key: offer for key, offer in offers.items() if key != "t"}
        entries = [Entry(offer_text(t, offer), offer, key.upper()) for key, offer in offers.items()]
        keyless = (offer for offer in now.offers if offer not in (*offers.values(), intents.Back()))
        entries += [Entry(offer_text(t, offer), offer) for offer in keyless]
        entries.append(Entry(t("live.back"), intents.Back()))
        self.app.push_screen(Choose(t("console.title"), entries), self.take)

    def take(self, offer: object) -> None:
        t, page = self.t, self._page
        cuts_short = isinstance(offer, console.SeatEveryone | console.CallLastRound)
        board, counted = page.tournament, ""
        if board and board.in_play:
            counted = t("tournament.counted_as_it_stands", number=board.round) + "\n\n"
        if isinstance(offer, console.Say):
            self.ask_text(offer, offer_text(t, offer, "ask"), console.Say)
        elif isinstance(offer, console.AskQuestions):
            topics = closing_text(t, page.school_class.programme)
            ask_before(self, offer, f"{counted}{topics}\n\n{offer_text(t, offer, 'ask')}")
        elif isinstance(offer, console.EndLesson):
            ask_before(self, offer, counted + offer_text(t, offer, "ask"))
        elif cuts_short and page.under_way:
            ask_before(self, offer, offer_text(t, type(offer)(), "ask"))
        elif isinstance(offer, console.DealRound):
            warning = f"{t('run.cuts_short')} " if page.under_way else ""
            ask_before(self, offer, warning + offer_text(t, offer, "ask"))
        elif isinstance(offer, console.CloseRound) and board and board.playing:
            ask_before(self, offer, offer_text(t, offer, "ask"))
        else:
            super().take(offer)

    def on_data_table_row_selected(self, event: Grid.RowSelected) -> None:
        self.front.send(intents.Watch(str(event.row_key.value)))

    def _show_tables(self, tables: tuple[TableStatus, ...]) -> None:
        each = (min(120, self.app.size.width) - 16) // 4
        columns = [Column("", 5), *[Column("", each)] * 4, Column("", 6)]
        rows = {
            table.code: [
                self._tables.cell(f" {table.code}", Color.ACCENT),
                *(self._seat(seat, each) for seat in table.seats),
                *[RichText()] * (4 - len(table.seats)),
                self._clock(table),
            ]
            for table in tables
        }
        self._tables.show(columns, rows)
        self._legend.show(
            Listing(f"{self.t('live.tables', count=len(tables))}   {self.t('live.legend')}")
        )
        self.set_focus(self._tables if tables else None, scroll_visible=False)

    def _seat(self, seat: SeatStatus, width: int) -> RichText:
        mark = "✓" if seat.winner else "►" * seat.to_move + "✗" * seat.away
        ink = (
            Color.BAD_INK
            if seat.away
            else Color.ACCENT
            if mark
            else Color.DIM
            if seat.bot
            else Color.TEXT
        )
        progress = "" if seat.progress is None else f" {seat.progress}"
        cell = self._tables.cell(f" {mark or ' '}{seat.name}", ink)
        cell.truncate(width - len(progress), overflow="crop")
        return cell.append(progress)

    def _clock(self, table: TableStatus) -> RichText:
        if table.finished:
            return self._tables.cell(f"{self.t('live.over'):>6}", Color.DIM)
        minutes, seconds = divmod(table.turn_seconds, 60)
        clock = f"{'!' * table.slow}{minutes}:{seconds:02}"
        return self._tables.cell(f"{clock:>6}", Color.BAD_INK if table.slow else Color.DIM)

    def _show_pupils(self, page: console.LessonPage) -> None:
        t = self.t
        # Those who have dropped from a table come first: they are keeping others waiting.
        away = sorted(
            (one for one in page.pupils if not one.connected), key=lambda one: not one.table
        )
        names = (
            Block(one.pupil.short_name, Color.BAD_INK if one.table else Color.DIM) for one in away
        )
        self._away.show(Listing(t("live.away", count=len(away)), tuple(names)))
        lines = tuple(
            Block(f"{one.pupil.short_name} · {trouble_text(t, one)}") for one in page.troubled
        )
        none = (Block(t("live.no_troubles"), Color.DIM),)
        self._troubles.show(Listing(t("live.troubles", count=len(lines)), lines or none))
