"""A game, one turn at a time; for someone who played in it, with their review."""

from __future__ import annotations

from typing import TYPE_CHECKING

from insiemi_engine.learning.review import Replay
from insiemi_engine.lobby import SeatView, Visitor
from insiemi_engine.lobby.archive import open_replay
from insiemi_engine.rules import Status
from insiemi_text.coaching import review_notes, review_summary
from insiemi_text.moves import standing
from insiemi_tui.canvas_ui.canvas import Action
from insiemi_tui.canvas_ui.screens.base import Dialog
from insiemi_tui.canvas_ui.screens.board import BoardScreen
from insiemi_tui.canvas_ui.widgets.board import Board
from insiemi_tui.canvas_ui.widgets.cards import Cards

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell


async def open_review(shell: Shell, viewer: Visitor, game_id: str) -> None:
    screen = ReplayScreen(shell, await open_replay(viewer, game_id))
    shell.open(screen)
    screen.show_summary()


class ReplayScreen(BoardScreen):
    help_key = "help.replay"

    def __init__(self, shell: Shell, replay: Replay) -> None:
        super().__init__(shell)
        self._replay = replay
        self._seats = tuple(SeatView(name) for name in replay.names)
        self._at = 0

    def board(self) -> Board:
        t, replay, at = self.t, self._replay, self._at
        mine = ["my_moments", "summary"] if replay.seat is not None else []
        step = replay.turns[at - 1] if at else None
        game = step.after if step else replay.start
        if at == len(replay.turns):
            game = replay.end
        board = self.resting_board(game, self._seats, step.turn.seat if step else 0)
        if step:  # The table as it was, so that the notation can be checked against it.
            turn = step.turn
            table = Cards(turn.table, turn.collected, lit=turn.move.sets)
            board = board._replace(table=table, coach="\n\n".join(review_notes(t, step)))
        over = game.status is not Status.PLAYING
        return board._replace(
            status=t("review.title", number=at, count=len(replay.turns)),
            prompt=standing(t, game, replay.names) if over else t("review.prompt"),
            keys=tuple(self.hints("previous", "next", *mine, "back")),
        )

    def shows_specials(self, board: Board) -> bool:
        return False

    def key(self, key: str) -> Action | None:
        turns = self._replay.turns
        steps = {"left": -1, "right": 1, "enter": 1, " ": 1, "home": -len(turns), "end": len(turns)}
        if key in steps:
            self._at = max(0, min(len(turns), self._at + steps[key]))
        elif key in ("down", "up"):
            own = [at for at, step in enumerate(turns, 1) if step.turn.seat == self._replay.seat]
            later, earlier = (
                [at for at in own if at > self._at],
                [at for at in own if at < self._at],
            )
            self._at = (
                min(later, default=self._at) if key == "down" else max(earlier, default=self._at)
            )
        elif key in ("r", "R"):
            self.show_summary()
        return super().key(key)

    def show_summary(self) -> None:
        if self._replay.seat is not None:
            text = "\n".join(review_summary(self.t, self._replay))
            self.shell.open(Dialog(self.shell, self.t("review.summary"), text))


class RecordScreen(ReplayScreen):
    """A record opened from the command line: there is nothing behind it to go back to."""

    def close(self) -> None:
        self.shell.finish()
