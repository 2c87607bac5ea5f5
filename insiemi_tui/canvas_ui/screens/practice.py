"""Questions, one after another: free practice, and the five that close a lesson."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from insiemi_engine.learning.exercise import Exercise
from insiemi_engine.learning.practice import QUIZ_LENGTH, practice_question
from insiemi_engine.learning.questions import Answer, Ask, Question
from insiemi_engine.learning.skills import Skill
from insiemi_engine.lobby import memory
from insiemi_text.explanations import answer_text, question_text
from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.screens.base import EnterGuard, MenuScreen, Screen
from insiemi_tui.canvas_ui.screens.explanation import ExplanationScreen
from insiemi_tui.canvas_ui.widgets.cards import Cards, draw_felt
from insiemi_tui.canvas_ui.widgets.chrome import button, header, key_bar
from insiemi_tui.canvas_ui.widgets.layout import board_layout
from insiemi_tui.canvas_ui.widgets.menu import Item
from insiemi_tui.canvas_ui.widgets.picker import NumberPicker

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell


class PracticeMenu(MenuScreen):
    width = 60

    def title(self) -> str:
        return self.t("practice.title")

    def items(self) -> Sequence[Item]:
        t = self.t
        mixed = Item(
            t("practice.mixed"), partial(self._start, None), detail=t("practice.mixed.detail")
        )
        return [mixed, *(Item(t(f"skill.{skill}"), partial(self._start, skill)) for skill in Skill)]

    def _start(self, skill: Skill | None) -> None:
        self.shell.open(PracticeScreen(self.shell, skill))


class _QuestionScreen(Screen):
    help_key = "help.question"
    _cursor: int

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.right = self.total = 0
        self._guard = EnterGuard(shell.now)
        self._ask()

    def next_question(self) -> Question | None:
        raise NotImplementedError

    def title(self) -> str:
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        t, question = self.t, self.exercise.question
        layout = board_layout(canvas.width, canvas.height)
        header(canvas, "Insiemi", self.title(), self.shell.visitor.name)
        grid, hand = layout.table, question.ask is Ask.SCORE
        title = t("practice.hand" if hand else "board.table")
        draw_felt(canvas, grid, title, Cards(question.cards, lit=question.suits))
        side = Region(layout.players.x, grid.y - 1, layout.players.width, layout.hand.y - grid.y)
        canvas.fill(side, Color.BAR)
        # A question on ∅ is headed as an intersection, or the heading would answer it.
        skill = Skill.INTERSECTION if question.skill is Skill.EMPTY else question.skill
        score = t("practice.score", right=self.right, total=self.total) * bool(self.total)
        reminder = t("practice.reminder.score" if hand else "practice.reminder")
        canvas.text(side.x + 1, side.y + 1, t(f"skill.{skill}"), Color.GOLD, bold=True)
        canvas.paragraph(side.shrink((3, 1, 0, 1)), f"{reminder}\n\n{score}")
        x, y = grid.x + 2, layout.hand.y
        asked = question_text(t, question)
        canvas.paragraph(Region(x, y, layout.speech.width - 2, 2), asked, Color.GOLD, bold=True)
        if question.choices:
            for at, choice in enumerate(question.choices):
                label, action = answer_text(t, choice), partial(self._answer, choice)
                x = button(canvas, x, y + 3, label, at == self._cursor, action) + 2
        else:
            chosen = t.show(self._picker.chosen) if self._picker.chosen else "{ }"
            canvas.text(grid.column(1) + 1, y + 2, chosen, bold=True)
            self._picker.draw(canvas, t, grid, y + 4)
            for card in question.cards:
                canvas.on_click(grid.cell(card), partial(self._picker.toggle, card.number))
        key_bar(canvas, self.hints("across", "enter", "back", "help"))

    def key(self, key: str) -> Action | None:
        choices = self.exercise.question.choices
        if self._guard.blocks(key) and choices:
            return None
        if not choices:
            if self._picker.key(key):
                return partial(self._answer, self._picker.chosen)
        elif key in ("left", "right", "tab"):
            self._cursor = (self._cursor + (-1 if key == "left" else 1)) % len(choices)
        elif key in ("enter", " "):
            return partial(self._answer, choices[self._cursor])
        elif key in tuple("0123456789") and int(key) in choices:
            self._cursor = choices.index(int(key))
        return super().key(key)

    def _ask(self) -> None:
        if question := self.next_question():
            self.exercise = Exercise(question, partial(memory.record, self.shell.visitor))
            self._picker, self._cursor = NumberPicker(), 0
        else:
            self.close()

    async def _answer(self, answer: Answer) -> None:
        exercise = self.exercise
        first = exercise.last is None
        await exercise.answer(answer)
        self.total += first
        self.right += first and exercise.solved
        self._picker = NumberPicker(chosen=self._picker.chosen)
        self.shell.open(ExplanationScreen(self.shell, exercise, self._go_on))

    def _go_on(self) -> None:
        self._guard.arm()
        if self.exercise.finished:
            self._ask()


class PracticeScreen(_QuestionScreen):
    def __init__(self, shell: Shell, skill: Skill | None) -> None:
        self._skill = skill
        super().__init__(shell)

    def title(self) -> str:
        return self.t("practice.title")

    def next_question(self) -> Question:
        visitor = self.shell.visitor
        return practice_question(self._skill, visitor.history, visitor.lobby.random)


class QuizScreen(_QuestionScreen):
    def title(self) -> str:
        return self.t("quiz.title", number=self._number, count=QUIZ_LENGTH)

    def next_question(self) -> Question | None:
        lesson = self.shell.classroom.view(self.shell.visitor)
        left = lesson.quiz_left if lesson else ()
        self._number = QUIZ_LENGTH - len(left) + 1
        return left[0] if left else None
