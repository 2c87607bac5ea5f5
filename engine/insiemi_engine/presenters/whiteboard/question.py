"""A question on the board: answered on devices or by hands, then revealed a step at a time."""

from collections import Counter
from random import Random
from typing import assert_never

from insiemi_engine.classroom.tally import FEWEST_ANSWERS, Share, Tally, tally
from insiemi_engine.classroom.whiteboard import Poll
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.diagnosis import diagnose, sprung
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.phrases import Phrase
from insiemi_engine.learning.exercises.syllabus import Asked
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.learning.show_of_hands import options_for
from insiemi_engine.presenters.whiteboard import intents
from insiemi_engine.presenters.whiteboard.places import Mistake, QuestionShown, Stage
from insiemi_engine.sets.values import EMPTY

MAX_HANDS = 35


class ClassQuestion:
    """With no `poll`, the class answers by show of hands."""

    def __init__(self, asked: Asked, poll: Poll | None, random: Random) -> None:
        self.asked, self.poll = asked, poll
        self.step = 0
        self._hands = {} if poll else dict.fromkeys(options_for(asked.exercise, random), 0)
        self._counting: int | None = None

    def do(self, intent: intents.OnQuestion) -> None:
        match intent:
            case intents.CountHands(option):
                self._option(option)
                self._counting = option
            case intents.SetHands(option, hands):
                if not 0 <= hands <= MAX_HANDS:
                    raise Refusal("too_many_hands", limit=MAX_HANDS)
                self._hands[self._option(option)] = hands
                self._counting = option + 1 if option + 1 < len(self._hands) else None
            case intents.Reveal(step):
                self._go_to(self.step + step)
            case intents.RevealSolution():
                self._go_to(self._stages().index(Stage.SOLUTION))
            case _:
                assert_never(intent)

    def place(self, present: int) -> QuestionShown:
        stages, answers = self._stages(), self._answers()
        revealed, coming = stages[: self.step + 1], stages[self.step + 1 :]
        stage, exercise = revealed[-1], self.asked.exercise
        solved = Stage.SOLUTION in revealed
        countable = answers.total() >= (FEWEST_ANSWERS if self.poll else 1)
        return QuestionShown(
            self.asked.topic,
            exercise if solved else _so_far(exercise, revealed),
            stage,
            coming[0] if coming else None,
            self.poll is None,
            # While they can still answer, the others' answers would sway them.
            Tally() if self.poll and stage is Stage.ASKING else self._tally(),
            answered=answers.total(),
            present=max(present, answers.total()),
            counting=self._counting,
            right=answers[exercise.solution] if solved and countable else None,
            mistake=self._mistake() if stage is Stage.MISTAKE else None,
        )

    def _go_to(self, step: int) -> None:
        self.step, self._counting = max(0, min(step, len(self._stages()) - 1)), None

    def _option(self, number: int) -> Answer:
        if self.step or not 0 <= number < len(self._hands):
            raise Refusal("too_late")
        return list(self._hands)[number]

    def _stages(self) -> list[Stage]:
        """Hands are counted in plain sight, so they need no step to be shown."""
        exercise = self.asked.exercise
        return [
            Stage.ASKING,
            *([Stage.ANSWERS] if self.poll else []),
            *[Stage.HINT] * len(exercise.hints),
            *[Stage.WORKING] * len(exercise.worked),
            Stage.SOLUTION,
            *([Stage.MISTAKE] if self._mistake() else []),
        ]

    def _answers(self) -> Counter[Answer]:
        return Counter(self.poll.answers.values() if self.poll else self._hands)

    def _tally(self) -> Tally:
        if self.poll:
            return tally(self.asked.exercise, self.poll.answers.values())
        return Tally(tuple(Share(*one) for one in self._hands.items()))

    def _mistake(self) -> Mistake | None:
        """The commonest that two or more made, and for which there is a reason to give."""
        shared = (one for one in self._tally().shares if one.pupils > 1)
        for share in sorted(shared, key=lambda one: -one.pupils):
            if why := _why_wrong(self.asked.exercise, share.answer):
                return Mistake(share, why)
        return None


def _so_far(exercise: Exercise, revealed: list[Stage]) -> Exercise:
    """Built by listing what may be seen."""
    return Exercise(
        data=exercise.data,
        figure=exercise.figure,
        ask=exercise.ask,
        way=exercise.way,
        solution=EMPTY,
        hints=exercise.hints[: revealed.count(Stage.HINT)],
        worked=exercise.worked[: revealed.count(Stage.WORKING)],
    )


def _why_wrong(exercise: Exercise, answer: Answer) -> Phrase | None:
    if diagnose(exercise, answer).cause:
        return sprung(exercise, answer)[0].why
    if isinstance(exercise.way, ways.Choose | ways.Count) and answer != exercise.solution:
        return next((why for part, why in exercise.reasons if part == answer), None)
    return None
