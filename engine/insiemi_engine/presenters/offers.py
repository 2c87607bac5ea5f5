"""What a pupil or a spectator is offered in each place away from a game."""

from collections.abc import Iterator

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.classroom.lesson import LessonView
from insiemi_engine.learning import steps
from insiemi_engine.learning.exercises.syllabus import LEVELS
from insiemi_engine.learning.mastery import Standing
from insiemi_engine.learning.puzzles import GRADES
from insiemi_engine.learning.tasks import ChapterDone, PuzzleTask, QuestionTask, Task
from insiemi_engine.lobby import Phase, Visitor
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.keyboard import Keyboard
from insiemi_engine.presenters.places import TopicMap
from insiemi_engine.rules import SpecialDeck
from insiemi_engine.storage.models import HOST_SEAT, Stage


def pastimes(deck: SpecialDeck) -> Iterator[object]:
    """For someone who is waiting to play with this deck."""
    yield intents.StartTutorial()
    if deck is not SpecialDeck.CLASSIC:
        yield intents.StartTutorial(deck)
    yield from (intents.OpenTopics(), intents.OpenLaboratory(), intents.StartPuzzles(deck=deck))


def at_home(classroom: Classroom, keyboard: Keyboard) -> Iterator[object]:
    visitor, online = keyboard.owner, not keyboard.local
    invited = classroom.walk_ins.is_invited(visitor)
    listed = classroom.walk_ins.is_on_a_list(visitor)
    if invited and not listed:
        yield intents.JoinLesson()
    if keyboard.interrupted():
        yield intents.ContinueGame()
    if online:
        for table in visitor.lobby.tables_of(visitor.person):
            yield intents.ReturnToTable(table.state.code)
    yield from (intents.QuickPlay(), intents.StartTutorial(), intents.OpenTable())
    if online:
        yield from (intents.ListTables(joining=True), intents.ListTables(), intents.EnterCode())
    yield from (intents.OpenTopics(), intents.OpenLaboratory(), intents.StartPuzzles())
    yield from map(intents.StartTutorial, SpecialDeck.variants())
    yield intents.ListGames()
    if not visitor.pupil:
        yield intents.Rename()
    if invited and listed:  # It is likely another class's, so a stray Enter must not lead there.
        yield intents.JoinLesson()


def in_lesson(lesson: LessonView, work: Iterator[object]) -> Iterator[object]:
    if lesson.quiz_left:
        yield intents.StartQuiz()
        return
    if lesson.stage in (Stage.PLAYING, Stage.LAST_ROUND):
        yield intents.TakePlace()
    yield from work
    yield from pastimes(lesson.specials)


def at_full_table(visitor: Visitor, code: str) -> Iterator[object]:
    if code in visitor.lobby.tables:
        table = visitor.table_summary(code)
        yield intents.Watch(code)
        yield from (intents.AskForSeat(code, table.names[at]) for at in table.away)


def on_the_map(visitor: Visitor, shown: TopicMap) -> Iterator[object]:
    yield intents.StartPractice()
    for one in shown.topics:
        if one.standing is not Standing.UNTAUGHT:
            yield intents.StartPractice(one.topic)
    if not visitor.pupil:
        yield intents.ChooseLevel(shown.level % len(LEVELS) + 1)


def in_activity(visitor: Visitor, task: Task) -> Iterator[object]:
    if isinstance(task, PuzzleTask):
        yield steps.AskHint()
        deck = task.turn.game.special_deck
        yield intents.StartPuzzles(task.grade % len(GRADES) + 1, deck)
        yield from (intents.SwitchPuzzles(other) for other in SpecialDeck if other is not deck)
    elif isinstance(task, QuestionTask):
        if task.score and not (task.verdict and task.verdict.final):
            yield from (steps.AskHint(), steps.ExplainTopic())
        elif task.count and visitor.adjustments.definitions:
            yield steps.ShowDefinitions()
    elif isinstance(task.feedback, ChapterDone) and task.feedback.last:
        # The tutorial leads into a game, unless the teacher is the one to start it.
        if visitor.engaged and visitor.own_table().state.phase is Phase.WAITING:
            yield intents.StartWithBots(elsewhere=visitor.seat != HOST_SEAT)
        elif not visitor.engaged and not visitor.in_lesson:
            yield intents.QuickPlay(None if task.deck is SpecialDeck.CLASSIC else task.deck)
