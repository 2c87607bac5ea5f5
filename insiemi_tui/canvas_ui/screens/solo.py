"""The tutorial and the puzzles: a turn on a set position, with a coach at the side."""

from __future__ import annotations

from functools import partial
from random import Random
from typing import TYPE_CHECKING

from insiemi_engine.learning.draft import Draft, Step
from insiemi_engine.learning.hints import hand_after, hint_for
from insiemi_engine.learning.puzzles import GRADES, make_puzzle
from insiemi_engine.learning.tutorial import CHAPTERS
from insiemi_engine.lobby import SeatView, memory
from insiemi_engine.rules import Move, is_winning
from insiemi_engine.views import view_of
from insiemi_text.coaching import (
    hint_idea,
    puzzle_task,
    puzzle_verdict,
    solution_text,
    tutorial_instruction,
)
from insiemi_tui.canvas_ui.canvas import Action
from insiemi_tui.canvas_ui.screens.base import Dialog
from insiemi_tui.canvas_ui.screens.board import BoardScreen
from insiemi_tui.canvas_ui.screens.turn import TurnBuilder
from insiemi_tui.canvas_ui.widgets.board import Board

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell


class _SoloScreen(BoardScreen):
    builder: TurnBuilder

    def solo_board(self, title: str, coach: str, *more_keys: str) -> Board:
        draft = self.builder.draft
        board = self.resting_board(draft.view, (SeatView(""),), 0)
        arrows = "down" if draft.step in (Step.SETS, Step.FINISH) else "across"
        back = "back" if draft.step is Step.SPECIAL else "undo"
        keys = tuple(self.hints(arrows, "enter", back, *more_keys, "help"))
        return self.builder.over(board._replace(status=title, coach=coach, keys=keys))

    def key(self, key: str) -> Action | None:
        if key == "escape" and self.builder.draft.step is Step.SPECIAL:
            return self.close
        return self.builder.key(key)


class TutorialScreen(_SoloScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._start(0)

    def opened(self) -> None:
        self.shell.open(Dialog(self.shell, self.t("home.tutorial"), self.t("tutorial.goal")))

    def board(self) -> Board:
        t, chapter = self.t, CHAPTERS[self._at]
        title = t("tutorial.title", number=self._at + 1, count=len(CHAPTERS))
        todo = tutorial_instruction(t, chapter, self.builder.draft)
        return self.solo_board(title, f"{t(f'tutorial.{chapter.name}')}\n\n► {todo}")

    def _start(self, at: int) -> None:
        self._at, chapter = at, CHAPTERS[at]
        draft = Draft(view_of(chapter.game, 0), learn=True)
        self.builder = TurnBuilder(self.shell, draft, self._finish, chapter.check)

    def _finish(self, _: Move) -> None:
        t, chapter = self.t, CHAPTERS[self._at]
        chapter.check_finished(self.builder.draft)
        if self._at + 1 < len(CHAPTERS):
            self._start(self._at + 1)
        else:
            self.close()
        done = t(f"tutorial.{chapter.name}.done")
        self.shell.open(Dialog(self.shell, t("tutorial.well_done"), done))


class PuzzleScreen(_SoloScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._random = Random(shell.visitor.lobby.random.getrandbits(32))
        self._start(GRADES[0])

    def board(self) -> Board:
        title = self.t("puzzle.title", grade=self.puzzle.grade)
        return self.solo_board(title, puzzle_task(self.t, self.puzzle.grade), "hint", "level")

    def key(self, key: str) -> Action | None:
        if key.lower() == "l":
            return lambda: self._start(self.puzzle.grade % len(GRADES) + 1)
        return self._hint if key.lower() in ("s", "h") else super().key(key)

    def _start(self, grade: int) -> None:
        self.puzzle = make_puzzle(grade, self._random)
        draft = Draft(
            view_of(self.puzzle.game, 0),
            learn=True,
            record=partial(memory.record, self.shell.visitor),
        )
        self.builder = TurnBuilder(self.shell, draft, self._finish)

    def _hint(self) -> None:
        t, draft = self.t, self.builder.draft
        draft.note_hint()
        hint = hint_for(draft.view)
        self.show_hint(hint_idea(t, hint), solution_text(t, draft.view.table, hint.move))

    def _finish(self, move: Move) -> None:
        t, draft = self.t, self.builder.draft
        hand = hand_after(draft.view, move)
        if won := is_winning(hand):
            self._start(min(GRADES[-1], self.puzzle.grade + 1))
        else:
            draft.reset()
            self.builder = TurnBuilder(self.shell, draft, self._finish)
        title = t("tutorial.well_done" if won else "explain.retry")
        self.shell.open(Dialog(self.shell, title, puzzle_verdict(t, hand)))
