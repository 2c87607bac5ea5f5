"""What can be done alone in line mode: the tutorial, puzzles and questions."""

from collections.abc import Callable
from functools import partial

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.draft import Draft
from insiemi_engine.learning.exercise import Exercise
from insiemi_engine.learning.hints import hand_after, hint_for
from insiemi_engine.learning.puzzles import GRADES, make_puzzle
from insiemi_engine.learning.questions import Answer, Ask, Question, Relation
from insiemi_engine.learning.tutorial import CHAPTERS
from insiemi_engine.lobby import Visitor, memory
from insiemi_engine.rules import is_winning
from insiemi_engine.views import view_of
from insiemi_text import Translator
from insiemi_text.coaching import (
    hint_idea,
    puzzle_task,
    puzzle_verdict,
    solution_text,
    tutorial_instruction,
)
from insiemi_text.explanations import question_text
from insiemi_tui.plain import words
from insiemi_tui.plain.telling import hand_line, specials_line, table_line
from insiemi_tui.plain.turn import STEP_COMMANDS, build, next_step, verdict_lines
from insiemi_tui.plain.words import Typed


class Activity:
    """It is given its `commands` before the table is. None stands for a bare answer."""

    commands: tuple[str | None, ...] = (*STEP_COMMANDS, "done", "hint", None)
    over = False

    def show(self, t: Translator) -> list[str]:
        raise NotImplementedError

    async def handle(self, t: Translator, typed: Typed) -> list[str]:
        raise NotImplementedError


def _position(t: Translator, draft: Draft) -> list[str]:
    view = draft.view
    return [table_line(t, view.table), hand_line(t, view.hand), specials_line(t, view.specials)]


class Tutorial(Activity):
    def __init__(self) -> None:
        self._start(0)

    def show(self, t: Translator) -> list[str]:
        return [
            t("tutorial.title", number=self._at + 1, count=len(CHAPTERS)),
            *[t("tutorial.goal")] * (self._at == 0),
            t(f"tutorial.{CHAPTERS[self._at].name}"),
            *_position(t, self._draft),
            *next_step(t, self._draft),
            self._instruction(t),
        ]

    async def handle(self, t: Translator, typed: Typed) -> list[str]:
        chapter = CHAPTERS[self._at]
        if typed.command == "hint":
            return [self._instruction(t)]
        if typed.command != "done":
            return [*await build(t, self._draft, typed, chapter.check), self._instruction(t)]
        chapter.check_finished(self._draft)
        praise = f"{t('tutorial.well_done')} {t(f'tutorial.{chapter.name}.done')}"
        self.over = chapter is CHAPTERS[-1]
        if self.over:
            return [praise]
        self._start(self._at + 1)
        return [praise, *self.show(t)]

    def _start(self, at: int) -> None:
        self._at, self._draft = at, Draft(view_of(CHAPTERS[at].game, 0), learn=True)

    def _instruction(self, t: Translator) -> str:
        move = CHAPTERS[self._at].move
        text = tutorial_instruction(t, CHAPTERS[self._at], self._draft)
        if self._draft.move:
            return text
        typed = " ".join([t.show(move.play).lower(), *map(t.show, move.sets)])
        return t("plain.type", text=typed)


class Puzzles(Activity):
    _draft: Draft
    _hinted: bool

    def __init__(self, visitor: Visitor, grade: int) -> None:
        if grade not in GRADES:
            raise Refusal("bad_grade", high=GRADES[-1])
        self._visitor = visitor
        self._start(grade)

    def show(self, t: Translator) -> list[str]:
        title = t("puzzle.title", grade=self._puzzle.grade)
        task = puzzle_task(t, self._puzzle.grade)
        return [title, task, *_position(t, self._draft), *next_step(t, self._draft)]

    async def handle(self, t: Translator, typed: Typed) -> list[str]:
        draft = self._draft
        if typed.command == "hint":
            hint, again = hint_for(draft.view), self._hinted
            draft.note_hint()
            self._hinted = True
            if again:
                return [solution_text(t, draft.view.table, hint.move)]
            return [hint_idea(t, hint), t("plain.hint_again")]
        if typed.command != "done":
            return await build(t, draft, typed)
        hand = hand_after(draft.view, draft.finish())
        if is_winning(hand):
            self._start(min(GRADES[-1], self._puzzle.grade + 1))
        draft.reset()
        return [puzzle_verdict(t, hand), *self.show(t)]

    def _start(self, grade: int) -> None:
        self._puzzle, self._hinted = make_puzzle(grade, self._visitor.lobby.random), False
        self._draft = Draft(
            view_of(self._puzzle.game, 0), learn=True, record=partial(memory.record, self._visitor)
        )


class Questions(Activity):
    commands = ("result", "subset", None)

    def __init__(self, visitor: Visitor, next_question: Callable[[], Question | None]) -> None:
        self._visitor, self._next = visitor, next_question
        self._ask()
        if self.over:
            raise Refusal("no_questions")

    def show(self, t: Translator) -> list[str]:
        question = self._exercise.question
        if question.ask is Ask.SCORE:
            cards = f"{t('practice.hand')}: {t.show(question.cards)}."
        else:
            cards = table_line(t, question.cards)
        return [cards, question_text(t, question), t(f"plain.answer.{question.ask}")]

    async def handle(self, t: Translator, typed: Typed) -> list[str]:
        exercise = self._exercise
        await exercise.answer(self._understood(typed))
        lines = verdict_lines(t, exercise)
        if not exercise.finished:
            return [*lines, t(f"plain.answer.{exercise.question.ask}")]
        self._ask()
        return [*lines, *([t("plain.quiz_done")] if self.over else self.show(t))]

    def _ask(self) -> None:
        if question := self._next():
            self._exercise = Exercise(question, partial(memory.record, self._visitor))
        self.over = question is None

    def _understood(self, typed: Typed) -> Answer:
        """An answer that was not understood is no attempt."""
        choices = self._exercise.question.choices
        if not choices:
            return words.numbers(typed.words)
        if not isinstance(choices[0], Relation):
            return words.whole_number(" ".join(typed.words))
        said = {words.RELATIONS.get(word) for word in typed.words}
        said |= {Relation.INCLUDED} if typed.command == "subset" else set()
        offered = [choice for choice in choices if choice in said]
        if len(offered) != 1:
            raise Refusal("not_a_choice")
        return offered[0]
