"""Questions, one after another: free practice, and the five that close a lesson."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace

from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps
from insiemi_engine.learning.activities import Learner
from insiemi_engine.learning.diagnosis import Attempt
from insiemi_engine.learning.exercise import Exercise
from insiemi_engine.learning.practice import QUIZ_LENGTH, practice_question
from insiemi_engine.learning.questions import Question
from insiemi_engine.learning.skills import Skill
from insiemi_engine.learning.tasks import QuestionTask, Score, Verdict


class _Questions(ABC):
    over = False
    number = 0

    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._verdict: Verdict | None = None
        self._ask()
        if self.over:
            raise Refusal("no_questions")

    def task(self) -> QuestionTask:
        return QuestionTask(self._exercise.question, self._exercise.misses, self._verdict)

    async def do(self, intent: steps.TaskIntent) -> None:
        exercise = self._exercise
        if isinstance(intent, steps.GoOn):
            self._verdict = None
            if exercise.finished:
                self._ask()
        elif not isinstance(intent, steps.GiveAnswer) or exercise.finished:
            raise Refusal("answer_first")
        elif not exercise.question.admits(intent.answer):
            raise Refusal("not_a_choice")
        else:
            self._verdict = Verdict(await exercise.answer(intent.answer), exercise.misses)

    @abstractmethod
    def _next_question(self) -> Question | None: ...

    async def _record(self, attempt: Attempt) -> None:
        await self._learner.record(attempt)

    def _ask(self) -> None:
        self.number += 1
        if question := self._next_question():
            self._exercise: Exercise = Exercise(question, self._record)
        self.over = question is None


class Practice(_Questions):
    """With no `skill`, the learner's history picks each."""

    def __init__(self, learner: Learner, skill: Skill | None = None) -> None:
        self._skill = skill
        super().__init__(learner)

    def task(self) -> QuestionTask:
        progress = self._learner.progress
        return replace(
            super().task(), score=Score(progress.practice_right, progress.practice_total)
        )

    def _next_question(self) -> Question:
        return practice_question(self._skill, self._learner.history, self._learner.random)

    async def _record(self, attempt: Attempt) -> None:
        await super()._record(attempt)
        progress = self._learner.progress
        self._learner.progress = replace(
            progress,
            practice_right=progress.practice_right + (attempt.mistake is None),
            practice_total=progress.practice_total + 1,
        )


class Quiz(_Questions):
    """`left` gives the questions that the learner has yet to answer."""

    def __init__(self, learner: Learner, left: Callable[[], Sequence[Question]]) -> None:
        self._left = left
        super().__init__(learner)

    def task(self) -> QuestionTask:
        return replace(super().task(), number=self._position, count=QUIZ_LENGTH)

    def _next_question(self) -> Question | None:
        left = self._left()
        self._position = QUIZ_LENGTH - len(left) + 1
        return left[0] if left else None
