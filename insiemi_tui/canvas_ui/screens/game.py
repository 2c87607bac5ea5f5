"""A game in progress, for a player or a spectator."""

from functools import partial
from math import ceil

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.draft import Step
from insiemi_engine.lobby import TableView, playing, recovery
from insiemi_engine.rules import Move
from insiemi_text.coaching import hint_idea, hint_move
from insiemi_tui.canvas_ui.canvas import Action
from insiemi_tui.canvas_ui.screens.base import Choice, Dialog, confirm
from insiemi_tui.canvas_ui.screens.board import BoardScreen
from insiemi_tui.canvas_ui.screens.codes import own_code
from insiemi_tui.canvas_ui.screens.hands import HandsScreen, spectator_key
from insiemi_tui.canvas_ui.screens.options import SettingsScreen
from insiemi_tui.canvas_ui.screens.rules import RulesScreen
from insiemi_tui.canvas_ui.screens.turn import TurnBuilder
from insiemi_tui.canvas_ui.widgets.board import Board
from insiemi_tui.canvas_ui.widgets.menu import Item


class GameScreen(BoardScreen):
    at_table = True
    help_key = "help.game"

    @property
    def view(self) -> TableView:
        assert self.shell.view
        return self.shell.view

    def board(self) -> Board:
        t, view, shell = self.t, self.view, self.shell
        game = view.game
        assert game and game.to_move is not None
        self._follow_turn()
        mover = view.seats[game.to_move]
        last_mover = game.last_round[-1].seat if game.last_round else game.to_move
        code = None if shell.local or view.seat is None else own_code(shell.lesson, shell.visitor)
        board = self.resting_board(game, view.seats, last_mover if view.seat is None else view.seat)
        board = board._replace(
            title=t("table.name", code=view.code),
            status=t("game.my_turn" if self.builder else "game.turn", name=mover.name),
            clock=self._clock(),
            prompt=self._waiting_for(),
            hand_note=t("seat.code", code=code) if code else "",
            alert=self._alert(),
            keys=tuple(self.hints(*self._key_names())),
        )
        return self.builder.over(board) if self.builder else board

    def shows_specials(self, board: Board) -> bool:
        return super().shows_specials(board) and not self.shell.shared_keyboard

    def redraw_in(self) -> float | None:
        """The clock shows minutes until the last, so that a waiting class costs nothing."""
        view = self.view
        waits = [view.nudge_in] if view.nudge_in and not self.builder else []
        if view.running and view.stall_in:
            waits.append(view.stall_in % (60 if view.stall_in > 60 else 1) + 0.01)
        return min(waits, default=None)

    def key(self, key: str) -> Action | None:
        self._follow_turn()
        shell, builder = self.shell, self.builder
        if key in ("m", "M"):
            return partial(shell.show, HandsScreen)
        if self.view.seat is None:
            return spectator_key(self.shell, key)
        if key == "escape" and (not builder or builder.draft.step is Step.SPECIAL):
            return self._open_menu
        shortcuts: dict[str, Action] = {
            "s": self._hint,
            "h": self._hint,
            "v": self._ask_stall,
            "b": partial(playing.nudge, shell.visitor),
            "t": self._answer_request,
            "q": self._ask_leave,
        }
        return shortcuts.get(key.lower()) or (builder.key(key) if builder else None)

    def _follow_turn(self) -> None:
        view, shell = self.view, self.shell
        game = view.game
        if not (game and game.my_turn) or shell.handing_over or view.benched:
            self.builder = None
        elif not view.paused:
            draft = playing.draft(shell.visitor)
            if not self.builder or self.builder.draft is not draft:
                self.builder = TurnBuilder(shell, draft, partial(self._play, game.turns))

    async def _play(self, turn: int, move: Move) -> None:
        await playing.play(self.shell.visitor, move, turn)

    def _clock(self) -> str:
        t, view = self.t, self.view
        if view.game and view.game.stall_caller is not None:
            clock = t("game.last_round")
        elif view.stall_in > 60:
            clock = t("game.stall_minutes", minutes=ceil(view.stall_in / 60))
        else:
            seconds = ceil(view.stall_in)
            clock = t("game.stall_seconds", seconds=seconds) if seconds else t("game.stall_open")
        return (
            f"{clock} · {t('game.spectators', count=view.spectators)}" if view.spectators else clock
        )

    def _waiting_for(self) -> str:
        t, view = self.t, self.view
        assert view.game and view.game.to_move is not None
        mover = view.seats[view.game.to_move]
        if view.trouble:
            return t.error(view.trouble)
        if not view.running:
            return t("game.paused" if view.paused else "game.deserted")
        if mover.stand_in:
            return t("game.stand_in", name=mover.name)
        return t("game.away" if mover.away else "game.thinking", name=mover.name)

    def _alert(self) -> tuple[str, str]:
        t, view = self.t, self.view
        assert view.game
        if view.seat is None:
            return (t("alert.asking") if self.shell.visitor.asking else "", "")
        if view.seat_request:
            return t("alert.request", name=view.seat_request[0]), "t"
        if view.nudge_in == 0 and not view.game.my_turn:
            return t("alert.nudge"), "b"
        if view.game.stall_caller is not None:
            return t("alert.last_round"), ""
        return ("", "") if view.stall_in else (t("alert.stall"), "v")

    def _key_names(self) -> list[str]:
        if self.view.seat is None:
            return ["previous_table", "next_table", "hands", "back", "help"]
        if not self.builder:
            return ["hands", "menu", "help"]
        step = self.builder.name
        arrows = "down" if step in ("set", "sets", "melds", "finish") else "across"
        hint = ["hint"] * self.view.options.hints
        return [arrows, "enter", "menu" if step == "special" else "undo", *hint, "hands", "help"]

    def _open_menu(self) -> None:
        t, shell, view = self.t, self.shell, self.view
        key = self._alert()[1]
        items = [Item(t("menu.resume")), Item(t("hands.title"), "m", "M")]
        items += [Item(t("hint.title"), "s", "S")] * (bool(self.builder) and view.options.hints)
        items += [Item(t(f"menu.{key}"), key, key.upper())] if key in ("t", "b") else []
        items += [
            Item(t("menu.stall"), "v", "V"),
            Item(t("home.rules"), partial(shell.show, RulesScreen)),
            Item(t("home.settings"), partial(shell.show, SettingsScreen)),
            Item(t("home.leave"), "q", "Q"),
        ]
        shell.open(Choice(shell, t("table.name", code=view.code), items))

    async def _hint(self) -> None:
        hint = await playing.hint(self.shell.visitor)
        self.show_hint(hint_idea(self.t, hint), hint_move(self.t, hint))

    def _ask_stall(self) -> Action | None:
        t, call = self.t, partial(playing.call_stall, self.shell.visitor)
        if self.view.stall_in:
            return call  # Refused, with the minutes left.
        confirm(self.shell, t("menu.stall"), t("stall.ask"), t("stall.yes"), call)
        return None

    def _answer_request(self) -> None:
        t, shell, view = self.t, self.shell, self.view
        if not view.seat_request:
            raise Refusal("no_request")
        asker, at = view.seat_request
        text = t("takeover.question", asker=asker, name=view.seats[at].name)
        answer = partial(recovery.answer_request, shell.visitor, view.seat_request)
        buttons = (t("button.no"), partial(answer, False)), (t("button.yes"), partial(answer, True))
        shell.open(Dialog(shell, t("menu.t"), text, *buttons))

    def _ask_leave(self) -> None:
        t, shell = self.t, self.shell
        confirm(shell, t("home.leave"), shell.leaving_text(), t("leave.yes"), shell.leave_table)
