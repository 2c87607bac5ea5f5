"""An activity's task, and feedback on it, as lines."""

from collections.abc import Iterator

from insiemi_engine.learning import steps, tasks
from insiemi_engine.learning.questions import Ask
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_text import Translator
from insiemi_text.coaching import advice_text, hint_text, puzzle_task, puzzle_verdict
from insiemi_text.explanations import question_text
from insiemi_text.prompts import task_title
from insiemi_tui.plain.telling import hand_line, specials_line, table_line
from insiemi_tui.plain.turn import next_step, verdict_lines


def task_lines(t: Translator, task: tasks.Task) -> Iterator[str]:
    """The whole task, down to what to type."""
    match task:
        case tasks.QuestionTask(question) if question.ask is Ask.SCORE:
            yield f"{t('practice.hand')}: {t.show(question.cards)}."
        case tasks.QuestionTask(question):
            yield table_line(t, question.cards)
        case tasks.TutorialTask():
            yield task_title(t, task)
            if isinstance(task.feedback, tasks.TutorialBegun):
                yield t(f"tutorial.goal.{task.deck}")
            yield t(f"tutorial.{task.chapter}")
        case tasks.PuzzleTask(grade):
            yield from (t("puzzle.title", grade=grade), puzzle_task(t, grade))
    if isinstance(task, tasks.QuestionTask):
        yield question_text(t, task.question)
    else:
        game = task.turn.game
        yield from (table_line(t, game.table), hand_line(t, game.hand))
        yield specials_line(t, game.specials)
    yield from prompt_lines(t, task)


def prompt_lines(t: Translator, task: tasks.Task) -> Iterator[str]:
    if isinstance(task, tasks.QuestionTask):
        yield t(f"plain.answer.{task.question.ask}")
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
        case tasks.Verdict() as verdict if isinstance(place, tasks.QuestionTask):
            yield from verdict_lines(t, verdict)
            if verdict.final and place.score:
                yield t("practice.score", right=place.score.right, total=place.score.total) + "."
            elif verdict.final and place.number == place.count:
                yield t("plain.quiz_done")
        case tasks.HintGiven() as given:
            yield hint_text(t, given)
            if not given.whole:
                yield t("plain.hint_again")
        case tasks.ChapterDone(name):
            yield f"{t('tutorial.well_done')} {t(f'tutorial.{name}.done')}"
            if game := snapshot.offer(intents.QuickPlay):
                yield t("plain.tutorial_over.advanced" if game.deck else "plain.tutorial_over")
            elif snapshot.offer(intents.StartWithBots):
                yield t("plain.call_bots")
        case tasks.PuzzleTried(hand):
            yield puzzle_verdict(t, hand)
