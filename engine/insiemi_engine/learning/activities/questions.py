"""Questions, one after another: practice, and the five that close a lesson."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps
from insiemi_engine.learning.activities import Learner
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.choosing import level_after, next_question
from insiemi_engine.learning.closing import quiz_length
from insiemi_engine.learning.exercises.syllabus import Asked, Topic
from insiemi_engine.learning.mastery import next_topic
from insiemi_engine.learning.tasks import (
    DefinitionsShown,
    Feedback,
    HelpGiven,
    QuestionTask,
    Score,
    TopicExplained,
    TopicMastered,
)
from insiemi_engine.learning.topics import syllabus_of
from insiemi_engine.learning.tries import Tries, Verdict


class _Questions(ABC):
    over = False
    number = 0
    _tries: Tries

    def __init__(self, learner: Learner) -> None:
        self._learner = learner
        self._feedback: Feedback | None = None
        self._ask()
        if self.over:
            raise Refusal("no_questions")

    def task(self) -> QuestionTask:
        return QuestionTask(self._tries.asked, self._tries.verdict, self._feedback)

    async def do(self, intent: steps.TaskIntent) -> None:
        if isinstance(intent, steps.GoOn):
            self._go_on()
        elif isinstance(intent, steps.GiveAnswer):
            self._feedback = await self._tries.answer(intent.answer, self._record)
        else:
            raise Refusal("answer_first")

    @abstractmethod
    def _next_question(self) -> Asked | None: ...

    @abstractmethod
    async def _record(self, attempt: Attempt) -> bool: ...

    def _go_on(self) -> None:
        self._feedback = None
        if self._tries.finished:
            self._ask()

    def _ask(self) -> None:
        self.number += 1
        if asked := self._next_question():
            self._tries = Tries(asked)
        self.over = asked is None


class Practice(_Questions):
    """With no `topic`, what the learner knows picks each.

    A question follows from the answers before it, so leaving and coming back brings the same one,
    and any help that was given on it is remembered.
    """

    def __init__(self, learner: Learner, topic: Topic | None = None) -> None:
        if topic and topic not in learner.programme.open:
            raise Refusal("topic_not_taught")
        if not learner.progress.seed:
            learner.progress = replace(learner.progress, seed=learner.random.randrange(1, 2**32))
        self._topic, self._just_mastered, self._hints_given = topic, False, 0
        super().__init__(learner)

    def task(self) -> QuestionTask:
        learner = self._learner
        return replace(
            super().task(),
            score=Score(learner.progress.practice_right, learner.progress.practice_total),
            marks=learner.knowledge[self._tries.asked.topic].marks,
        )

    async def do(self, intent: steps.TaskIntent) -> None:
        if isinstance(intent, steps.AskHint) and not self._tries.finished:
            self._help()
        elif isinstance(intent, steps.ExplainTopic) and not self._tries.finished:
            self._explain()
        else:
            await super().do(intent)

    def _go_on(self) -> None:
        verdict, self._feedback = self._feedback, None
        if isinstance(verdict, Verdict) and verdict.final and self._just_mastered:
            self._feedback, self._just_mastered = TopicMastered(self._tries.asked.topic), False
        else:
            super()._go_on()

    def _ask(self) -> None:
        super()._ask()
        self._hints_given = 0
        if not self.over:
            topic = self._tries.asked.topic
            self._tries.hinted = self._name_of_question(topic) in self._learner.progress.helped_on
            if not any(one.asked.level for one in self._learner.knowledge[topic].recent):
                self._explain()

    def _next_question(self) -> Asked | None:
        learner, programme = self._learner, self._learner.programme
        topic = self._topic or next_topic(learner.knowledge, programme, learner.date)
        if topic not in programme.open:
            return None
        recent = learner.knowledge[topic].recent
        random = Random(f"{learner.progress.seed}/{self._name_of_question(topic)}")
        taught = programme.open if self._topic else programme.taught
        return next_question(topic, level_after(recent, programme.level), taught, recent, random)

    def _name_of_question(self, topic: Topic) -> str:
        """Of the one that the topic has next."""
        return f"{topic}/{self._learner.knowledge[topic].count}"

    def _explain(self) -> None:
        topic = self._tries.asked.topic
        self._feedback = TopicExplained(topic, syllabus_of(topic).example.exercise)

    def _help(self) -> None:
        """One more step, beneath those given so far."""
        tries, self._hints_given = self._tries, self._hints_given + 1
        self._feedback = HelpGiven.on(tries.asked.exercise, self._hints_given)
        if tries.verdict is None and not tries.hinted:
            tries.hinted, progress = True, self._learner.progress
            still_open = set(map(self._name_of_question, Topic)).intersection(progress.helped_on)
            helped_on = tuple(sorted({*still_open, self._name_of_question(tries.asked.topic)}))
            self._learner.progress = replace(progress, helped_on=helped_on)

    async def _record(self, attempt: Attempt) -> bool:
        learner, topic = self._learner, attempt.asked.topic
        was_mastered = learner.knowledge[topic].mastered
        await learner.record(attempt)
        self._just_mastered = learner.knowledge[topic].mastered and not was_mastered
        learner.progress = replace(
            learner.progress,
            practice_right=learner.progress.practice_right + attempt.earned,
            practice_total=learner.progress.practice_total + 1,
        )
        return False


class Quiz(_Questions):
    """`left` gives the questions that the learner has yet to answer. There is no help."""

    def __init__(self, learner: Learner, seed: int, left: Callable[[], Sequence[Asked]]) -> None:
        self._seed, self._left, self._count = seed, left, quiz_length(learner.adjustments)
        super().__init__(learner)

    def task(self) -> QuestionTask:
        return replace(super().task(), number=self._position, count=self._count)

    async def do(self, intent: steps.TaskIntent) -> None:
        card = isinstance(intent, steps.ShowDefinitions) and self._learner.adjustments.definitions
        if card and not self._tries.finished:
            self._feedback = DefinitionsShown(self._tries.asked.topic)
        else:
            await super().do(intent)

    def _next_question(self) -> Asked | None:
        left = self._left()
        self._position = self._count - len(left) + 1
        return left[0] if left else None

    async def _record(self, attempt: Attempt) -> bool:
        await self._learner.record(replace(attempt, quiz=self._seed))
        return False
