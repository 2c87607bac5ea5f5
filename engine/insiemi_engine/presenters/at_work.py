"""An assignment, a test and a question from the whiteboard, as activities."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from insiemi_engine.classroom.whiteboard import Poll
from insiemi_engine.classroom.works.doing import Doing
from insiemi_engine.classroom.works.register import seconds_left
from insiemi_engine.classroom.works.results import marked_paper
from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps, tasks
from insiemi_engine.learning.own_questions import is_own
from insiemi_engine.learning.topics import syllabus_of
from insiemi_engine.lobby import Visitor
from insiemi_engine.presenters import intents, places
from insiemi_engine.storage.work_models import Item, Outcome, Progress, Sitting


class AtWork:
    """It shows the work's cover, or else the question that it is `_at`, from 0."""

    def __init__(self, doing: Doing, visitor: Visitor) -> None:
        self.doing, self._visitor = doing, visitor
        self.number = 0
        self._at: int | None = None
        self._feedback: tasks.Feedback | None = None

    @property
    def over(self) -> bool:
        return self.doing.sitting is None

    @property
    def _sitting(self) -> Sitting:
        if not (sitting := self.doing.sitting):
            raise Refusal("work_gone")
        return sitting

    def _cover(self) -> places.WorkCover:
        terms, sitting = self.doing.work.terms, self._sitting
        return places.WorkCover(
            terms.title, terms.kind, sitting.progress, sitting.questions, sitting.done, terms.due
        )

    def _turn_to(self, at: int | None) -> None:
        self._at, self._feedback, self.number = at, None, self.number + 1

    def _definitions(self) -> list[object]:
        return [steps.ShowDefinitions()] * self._visitor.adjustments.definitions


class Assignment(AtWork):
    """Its questions come in order, each with the help and the tries of practice."""

    _hints_given = 0

    @property
    def _item(self) -> Item | None:
        """The last one stays until its verdict has been read."""
        items, sitting = self.doing.items, self._sitting
        going = sitting.progress.unfinished or sitting.done == sitting.questions
        return items[self._at] if self._at is not None and items and going else None

    def task(self) -> places.WorkCover | tasks.QuestionTask:
        items = self.doing.items
        if not (item := self._item):
            return replace(self._cover(), outcomes=tuple(one.outcome for one in items))
        return tasks.QuestionTask(
            item.asked,
            item.verdict,
            self._feedback,
            number=items.index(item) + 1,
            count=len(items),
            setting=tasks.InAssignment(self.doing.work.terms.title),
        )

    def offers(self) -> Iterator[object]:
        if not (item := self._item):
            if self._sitting.progress.unfinished:
                yield steps.BeginWork(again=self._sitting.progress is Progress.STARTED)
        elif item.outcome is Outcome.OPEN:
            yield steps.AskHint()
            yield from [steps.ExplainTopic()] * (not is_own(item.asked))
            yield from self._definitions()

    async def do(self, intent: steps.TaskIntent) -> None:
        item = self._item
        match intent:
            case steps.BeginWork() if not item:
                await self.doing.begin()
                self._turn_to_next()
            case _ if not item:
                raise Refusal("begin_first")
            case steps.GoOn() if item.outcome is Outcome.OPEN:
                self._feedback = None
            case steps.GoOn():
                self._turn_to_next()
            case steps.GiveAnswer(answer):
                self._feedback = (await self.doing.try_answer(item.position, answer)).verdict
            case _ if intent not in list(self.offers()):
                raise Refusal("answer_first")
            case steps.AskHint():
                await self.doing.note_help(item.position)
                self._hints_given += 1
                self._feedback = tasks.HelpGiven.on(item.asked.exercise, self._hints_given)
            case steps.ExplainTopic():
                topic = item.asked.topic
                self._feedback = tasks.TopicExplained(topic, syllabus_of(topic).example.exercise)
            case _:
                self._feedback = tasks.DefinitionsShown(item.asked.topic)

    def _turn_to_next(self) -> None:
        outcomes, self._hints_given = [one.outcome for one in self.doing.items], 0
        self._turn_to(outcomes.index(Outcome.OPEN) if Outcome.OPEN in outcomes else None)


class Examination(AtWork):
    """A test. Its questions are seen only while its clock runs, and its marking only once it is
    closed for everyone.
    """

    _mark_asked_for = False

    @property
    def _writing(self) -> bool:
        return self._sitting.progress is Progress.STARTED and self.doing.clock_runs

    @property
    def _closed_for_all(self) -> bool:
        closed = self._sitting.progress is Progress.CLOSED
        return closed and not self.doing.register.is_open(self.doing.work_id)

    @property
    def _returned(self) -> bool:
        return self._mark_asked_for and self._closed_for_all

    @property
    def _item(self) -> Item | None:
        items = self.doing.items
        return items[self._at] if self._at is not None and items and self._writing else None

    @property
    def changes_in(self) -> float | None:
        """When the minutes that are left next change."""
        left = seconds_left(self._sitting)
        return left % 60 + 0.01 if left and self._writing else None

    def task(self) -> places.WorkCover | tasks.QuestionTask:
        sitting, items, left = self._sitting, self.doing.items, seconds_left(self._sitting)
        minutes = None if left is None else ceil(left / 60)
        answered = tuple(one.answer is not None for one in items) if self._writing else ()
        if item := self._item:
            setting = tasks.InTest(self.doing.work.terms.title, item.points, answered, minutes)
            number, count = items.index(item) + 1, len(items)
            task = tasks.QuestionTask(item.asked, None, self._feedback, number=number, count=count)
            return replace(task, setting=setting, given=item.answer)
        cover = replace(self._cover(), minutes_left=minutes, answered=answered)
        if not self._returned:
            waiting = sitting.progress is Progress.CLOSED and not self._closed_for_all
            return replace(cover, progress=Progress.HANDED_IN) if waiting else cover
        corrected = self._feedback if isinstance(self._feedback, tasks.Corrected) else None
        paper = marked_paper(self.doing.work, sitting, items)
        return replace(cover, paper=paper, feedback=corrected)

    def offers(self) -> Iterator[object]:
        sitting, count = self._sitting, len(self.doing.items)
        if item := self._item:
            yield from [steps.TurnQuestion(-1)] * bool(self._at)
            yield steps.TurnQuestion(1, skipping=item.answer is None)
            yield from (*self._definitions(), intents.Back())
        elif self._writing or self._returned:
            yield from (steps.GoToQuestion(number) for number in range(1, count + 1))
            yield from [steps.HandIn(count - sitting.done)] * self._writing
        elif self._closed_for_all:
            yield steps.SeeMark()
        elif sitting.progress.unfinished:
            yield steps.BeginWork(again=sitting.progress is Progress.STARTED)

    async def do(self, intent: steps.TaskIntent) -> None:
        item, items = self._item, self.doing.items
        match intent:
            case steps.GoOn():
                self._feedback = None
            case steps.BeginWork():
                await self.doing.begin()
                self._turn_to_unanswered(after=-1)
            case steps.GoToQuestion(number) if self._writing or self._returned:
                if not 1 <= number <= len(items):
                    raise Refusal("no_such_question", count=len(items))
                if self._writing:
                    self._turn_to(number - 1)
                else:
                    self._feedback = tasks.Corrected(number, items[number - 1].marked)
            case steps.SeeMark():
                if not self._closed_for_all:
                    raise Refusal("not_marked_yet")
                await self.doing.read()
                self._mark_asked_for = True
                self._turn_to(None)
            case steps.HandIn() if self._writing:
                await self.doing.hand_in()
                self._turn_to(None)
            case _ if not item:
                unfinished = self._sitting.progress.unfinished
                why = "choose_a_question" if self._writing else "begin_first"
                raise Refusal(why if unfinished else "work_closed")
            case steps.GiveAnswer(answer):
                await self.doing.put_down(item.position, answer)
                self._turn_to_unanswered(after=items.index(item))
            case steps.TurnQuestion(step):
                at = max(0, items.index(item) + step)
                self._turn_to(at if at < len(items) else None)
            case steps.ShowDefinitions() if self._definitions():
                self._feedback = tasks.DefinitionsShown(item.asked.topic)
            case _:
                raise Refusal("no_help_in_test")

    def go_back(self) -> None:
        """To the cover, which is as far as it goes until the test is handed in."""
        if not self._item:
            raise Refusal("in_test")
        self._turn_to(None)

    def _turn_to_unanswered(self, *, after: int) -> None:
        """With none further on, to the cover."""
        later = list(enumerate(self.doing.items))[after + 1 :]
        self._turn_to(next((at for at, one in later if one.answer is None), None))


class Polled:
    """The whiteboard's question. Its solution is the whiteboard's to show."""

    over = False

    def __init__(self, poll: Poll, visitor: Visitor) -> None:
        self.poll, self._visitor = poll, visitor
        self.number, self._changing = 0, False

    def task(self) -> places.AtTheBoard | tasks.QuestionTask:
        poll = self.poll
        given = poll.answers.get(self._visitor.person)
        if poll.open and (given is None or self._changing):
            return tasks.QuestionTask(poll.asked, None, None, setting=tasks.OnBoard(), given=given)
        return places.AtTheBoard(poll.asked.exercise.way, given, poll.open)

    def offers(self) -> Iterator[object]:
        if isinstance(self.task(), places.AtTheBoard) and self.poll.open:
            yield steps.ChangeAnswer()

    async def do(self, intent: steps.TaskIntent) -> None:
        if isinstance(intent, steps.GiveAnswer):
            self.poll.answer(self._visitor.person, intent.answer)
        elif not (isinstance(intent, steps.ChangeAnswer) and self.poll.open):
            raise Refusal("look_at_the_board")
        self.number, self._changing = self.number + 1, isinstance(intent, steps.ChangeAnswer)
