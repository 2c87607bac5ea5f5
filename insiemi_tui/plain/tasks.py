"""An activity's task, and feedback on it, as lines."""

from collections.abc import Iterator

from insiemi_engine.learning import steps, tasks
from insiemi_engine.learning.tries import Verdict
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_text import Translator
from insiemi_text.coaching import advice_text, hint_text, puzzle_task, puzzle_verdict
from insiemi_text.definitions import definitions
from insiemi_text.exercises import statement, table_line
from insiemi_text.prompts import task_title
from insiemi_text.works import correction_lines, kept_text
from insiemi_tui.plain.questions import exercise_lines, how_to_answer, topic_lines, verdict_lines
from insiemi_tui.plain.telling import hand_line, how_to_call_bots, specials_line
from insiemi_tui.plain.turn import next_step
from insiemi_tui.plain.work import setting_lines


def task_lines(t: Translator, task: tasks.Task) -> Iterator[str]:
    """The whole task, down to what to type."""
    match task:
        case tasks.TutorialTask():
            yield task_title(t, task)
            if isinstance(task.feedback, tasks.TutorialBegun):
                yield t(f"tutorial.goal.{task.deck}")
            yield t(f"tutorial.{task.chapter}")
        case tasks.PuzzleTask(grade):
            yield from (t("puzzle.title", grade=grade), puzzle_task(t, grade))
    if isinstance(task, tasks.QuestionTask):
        yield from setting_lines(t, task)
        yield from exercise_lines(t, task.asked.exercise)
        if task.given is not None:
            yield kept_text(t, task.asked.exercise.way, task.given, in_words=True)
    else:
        game = task.turn.game
        yield from (table_line(t, game.table), hand_line(t, game.hand))
        yield specials_line(t, game.specials)
    yield from prompt_lines(t, task)


def prompt_lines(t: Translator, task: tasks.Task) -> Iterator[str]:
    if isinstance(task, tasks.QuestionTask):
        yield how_to_answer(t, task.asked.exercise.way)
        return
    yield from next_step(t, task.turn)
    if isinstance(task, tasks.TutorialTask):
        yield advice_line(t, task)


def advice_line(t: Translator, task: tasks.TutorialTask) -> str:
    if isinstance(task.advice, steps.Declare):
        words = t.show(task.advice.special).lower(), *map(t.show, task.advice.sets)
        return t("plain.type", text=" ".join(words))
    return advice_text(t, task)


def feedback_lines(t: Translator, snapshot: Snapshot) -> Iterator[str]:
    """A verdict within a turn is told with its step."""
    place = snapshot.place
    match snapshot.feedback:
        case Verdict() as verdict if isinstance(place, tasks.QuestionTask):
            yield from verdict_lines(t, verdict)
            if verdict.final and place.score:
                yield t("practice.score", right=place.score.right, total=place.score.total) + "."
            elif verdict.final and place.number == place.count and not place.setting:
                yield t("plain.quiz_done")
        case Verdict() as verdict if isinstance(place, places.Playing) and place.question:
            yield from verdict_lines(t, verdict)
        case tasks.HelpGiven(given, more):
            yield t.show(given[-1])
            if more:
                yield t("plain.help_again")
        case tasks.TopicExplained() as explained if isinstance(place, tasks.QuestionTask):
            yield from topic_lines(t, explained)
            yield from task_lines(t, place)
        case tasks.DefinitionsShown(topic):
            yield from (f"{term}. {text}" for term, text in definitions(t, [topic]))
        case tasks.Corrected(_, marked) as corrected:
            yield from statement(t, marked.exercise)
            yield from correction_lines(t, corrected)
        case tasks.TopicMastered(topic):
            yield t("plain.mastered", topic=t(f"topic.{topic}"))
        case tasks.HintGiven() as given:
            yield hint_text(t, given)
            if not given.whole:
                yield t("plain.hint_again")
        case tasks.ChapterDone(name):
            yield f"{t('tutorial.well_done')} {t(f'tutorial.{name}.done')}"
            if isinstance(game := snapshot.offer(intents.QuickPlay), intents.QuickPlay):
                yield t(f"plain.tutorial_over.{game.deck}" if game.deck else "plain.tutorial_over")
            elif snapshot.table and snapshot.offer(intents.StartWithBots):
                yield how_to_call_bots(t, snapshot.table)
        case tasks.PuzzleTried(hand):
            yield puzzle_verdict(t, hand)
