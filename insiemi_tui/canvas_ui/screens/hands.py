"""Every hand at once: during a game with the last round of moves, and at its end."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from insiemi_engine.lobby import TableView, joining, playing
from insiemi_engine.rules import Status, score
from insiemi_text import Translator
from insiemi_text.moves import declaration, notation, outcome, standing
from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.screens.base import Choice, EnterGuard, Screen
from insiemi_tui.canvas_ui.screens.replay import open_review
from insiemi_tui.canvas_ui.widgets.big_type import big_text
from insiemi_tui.canvas_ui.widgets.chrome import button, centered, header, key_bar
from insiemi_tui.canvas_ui.widgets.menu import Item
from insiemi_tui.canvas_ui.widgets.players import draw_hand_row, last_turn, signed

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell


def spectator_key(shell: Shell, key: str) -> Action | None:
    if key in ("left", "right", "tab"):
        return partial(joining.watch_next, shell.visitor, -1 if key == "left" else 1)
    return shell.leave_table if key in ("escape", "q") else None


def _draw_player(canvas: Canvas, t: Translator, row: Region, view: TableView, at: int) -> None:
    assert view.game
    hand, seat, won = view.game.hands[at], view.seats[at], at in view.game.winners
    canvas.fill(row, Color.PANEL)
    ink = Color.GOLD if won else Color.TEXT
    canvas.text(row.x, row.y, "★" * won, ink)
    canvas.text(row.x + 2, row.y, seat.name, ink, bold=True, width=17)
    if hand is None:
        canvas.text(row.x + 20, row.y, t("hand.size", count=view.game.hand_sizes[at]), Color.DIM)
        return
    points = score(hand)
    canvas.text(row.x + 20, row.y, t("hand.points", signed=signed(points), points=points), ink)
    draw_hand_row(canvas, t, row._replace(width=row.width - 1), hand)


class HandsScreen(Screen):
    help_key = "help.game"

    def draw(self, canvas: Canvas) -> None:
        t, view = self.t, self.shell.view
        assert view and view.game
        header(canvas, t("table.name", code=view.code), t("hands.title"))
        x, y, width, _ = centered(canvas, 110, 5 * len(view.seats) + 2)
        for at in range(len(view.seats)):
            _draw_player(canvas, t, Region(x, y + 1 + 5 * at, width, 3), view, at)
            if turn := last_turn(view.game, at):
                told = f"{notation(t, turn.table, turn.move)}; {outcome(t, turn.table, turn.move)}"
                canvas.paragraph(Region(x + 2, y + 4 + 5 * at, width - 3, 2), told, Color.DIM)
        key_bar(canvas, self.hints("back", "help"))

    def key(self, key: str) -> Action | None:
        return self.close if key in ("escape", "enter", "m", "M") else None


class EndScreen(Screen):
    at_table = True
    help_key = "help.end"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._cursor = 0
        self._guard = EnterGuard(shell.now)
        self._guard.arm()

    def draw(self, canvas: Canvas) -> None:
        t, view = self.t, self.shell.view
        assert view and view.game
        game = view.game
        header(canvas, t("table.name", code=view.code), t("end.title"))
        pitch = 4 if canvas.height >= 16 + 4 * len(view.seats) - 4 else 3
        x, y, width, height = centered(canvas, 110, 10 + pitch * len(view.seats))
        mine = view.seat in game.winners and not self.shell.shared_keyboard
        canvas.fill(Region(x, y, width, 5), Color.FELT)
        big_text(canvas, x, y + 1, width, t("end.you_win" if mine else "end.over"), Color.GOLD)
        verdict = standing(t, game, [seat.name for seat in view.seats])
        canvas.text(x, y + 4, verdict, bold=True, width=width, align="center")
        if game.status is Status.WON:
            turn = game.last_round[-1]
            for row, text in enumerate(
                (declaration(t, turn.move), notation(t, turn.table, turn.move))
            ):
                canvas.text(x, y + 5 + row, text, Color.DIM, width=width, align="center")
        ranking = sorted(range(len(view.seats)), key=lambda at: -score(game.hands[at] or game.hand))
        for place, at in enumerate(ranking):
            _draw_player(canvas, t, Region(x, y + 7 + pitch * place, width, 3), view, at)
        if voters := [seat.name for seat in view.seats if seat.wants_rematch]:
            text = t("end.voters", names=t.listing(voters))
            canvas.text(x, y + height - 3, text, Color.GOLD, width=width, align="center")
        buttons = self._buttons()
        x += (width - sum(canvas.measure(item.label) + 6 for item in buttons)) // 2
        for at, item in enumerate(buttons):
            assert item.action
            x = button(canvas, x, y + height - 2, item.label, at == self._cursor, item.action) + 2
        key_bar(canvas, self.hints("across", "enter", "leave", "help"))

    def key(self, key: str) -> Action | None:
        buttons = self._buttons()
        if self._guard.blocks(key):
            return None
        if key in ("left", "right", "tab"):
            self._cursor = (self._cursor + (-1 if key == "left" else 1)) % len(buttons)
        if key == "escape":
            return self.shell.leave_table
        return buttons[self._cursor].action if key in ("enter", " ") else None

    def _buttons(self) -> list[Item]:
        t, shell = self.t, self.shell
        if shell.visitor.seat is None:
            first = Item(t("end.other_table"), partial(joining.watch_next, shell.visitor, 1))
        else:
            first = Item(t("end.rematch"), self._rematch)
        return [
            first,
            Item(t("end.review"), self._review),
            Item(t("home.leave"), shell.leave_table),
        ]

    async def _rematch(self) -> None:
        for player in self.shell.players:
            await playing.ask_rematch(player)

    def _review(self) -> Action | None:
        shell = self.shell
        assert shell.view
        game_id = shell.view.game_id
        items = [Item(one.name, partial(open_review, shell, one, game_id)) for one in shell.players]
        if len(items) == 1:
            return items[0].action
        shell.open(Choice(shell, self.t("end.review"), items))
        return None
