"""What the game, the tutorial, puzzles and replays share: a board, and perhaps a turn to build."""

from functools import partial

from textual.geometry import Region

from insiemi_engine.lobby import SeatView
from insiemi_engine.rules import NO_CARDS, Turn
from insiemi_engine.views import GameView
from insiemi_text.moves import outcome
from insiemi_tui.canvas_ui.canvas import Canvas
from insiemi_tui.canvas_ui.screens.base import Dialog, Screen
from insiemi_tui.canvas_ui.screens.turn import TurnBuilder
from insiemi_tui.canvas_ui.widgets.board import Board, Spoken, board_canvas, draw_specials
from insiemi_tui.canvas_ui.widgets.cards import Cards
from insiemi_tui.canvas_ui.widgets.layout import board_layout


class BoardScreen(Screen):
    builder: TurnBuilder | None = None
    _backdrop: tuple[Board, Canvas] | None = None

    def board(self) -> Board:
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        """A key that only moves the cursor reuses the backdrop."""
        layout, board = board_layout(canvas.width, canvas.height), self.board()
        kept, backdrop = self._backdrop or (None, canvas)
        if kept != board or (backdrop.region, backdrop.look) != (canvas.region, canvas.look):
            backdrop = board_canvas(board, canvas.width, canvas.height, canvas.look)
            self._backdrop = board, backdrop
        canvas.become(backdrop)
        if self.builder:
            self.builder.draw(canvas, layout)
        elif self.shows_specials(board):
            draw_specials(canvas, layout, board.game.specials)
        elif board.spoken:
            speaker, table, move, _ = board.spoken
            told = f"{speaker} {outcome(self.t, table, move)}."
            canvas.paragraph(layout.actions.shrink((1, 1, 0, 1)), told)

    def shows_specials(self, board: Board) -> bool:
        return bool(board.game.specials)

    def help(self) -> str:
        return self.builder.help() if self.builder else super().help()

    def message_row(self, canvas: Canvas) -> int:
        return board_layout(canvas.width, canvas.height).speech.y

    def dialog_box(self, canvas: Canvas, text: str, more_rows: int) -> Region:
        """At the foot of the board, so that a hint can be read against the cards."""
        x, _, width, _ = speech = board_layout(canvas.width, canvas.height).speech
        height = min(speech.bottom, len(canvas.wrap(text, width - 2)) + more_rows)
        return Region(x - 1, speech.bottom - height, width + 2, height)

    def show_hint(self, idea: str, move: str) -> None:
        """The idea first, and the move only on request."""
        t, shell = self.t, self.shell
        more = t("hint.more"), partial(shell.open, Dialog(shell, t("hint.title"), move))
        shell.open(Dialog(shell, t("hint.title"), idea, (t("button.ok"), None), more))

    def resting_board(self, game: GameView, seats: tuple[SeatView, ...], shown: int) -> Board:
        """The board after the latest move, with seat `shown`'s hand."""
        t, turn = self.t, game.last_round[-1] if game.last_round else None
        hand = game.hands[shown]
        took = turn.collected if turn and turn.seat == shown else NO_CARDS
        if shown == game.seat:
            title = t("board.my_hand")
        else:
            title = t("board.hand_closed" if hand is None else "board.hand", name=seats[shown].name)
        return Board(
            game,
            seats,
            _after(game, turn),
            Cards(hand or NO_CARDS, took),
            title,
            "Insiemi",
            (),
            spoken=Spoken(seats[turn.seat].name, turn.table, turn.move) if turn else None,
        )


def _after(game: GameView, turn: Turn | None) -> Cards:
    if turn is None:
        return Cards(game.table)
    return Cards(game.table, turn.move.returned, turn.collected - game.table)
