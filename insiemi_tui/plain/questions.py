"""Exercises, the questions that a table asks, and the map of topics, as lines."""

from collections.abc import Iterator

from insiemi_engine.learning import tasks
from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.mastery import Standing
from insiemi_engine.learning.tries import Verdict
from insiemi_engine.lobby import TableView
from insiemi_engine.presenters import places
from insiemi_engine.rules import NUMBERS
from insiemi_text import Translator
from insiemi_text.exercises import asked_lines, figure_text, statement, way_lines
from insiemi_text.prompts import declared_text, way_name
from insiemi_text.topics import map_summary, mastery_rule, standing_text
from insiemi_text.verdicts import explanation, verdict_title


def open_exercise(place: object) -> Exercise | None:
    """The one that a line may answer, other than by a step of a turn."""
    if isinstance(place, tasks.QuestionTask):
        return place.asked.exercise
    return place.question.exercise if isinstance(place, places.Playing) and place.question else None


def exercise_lines(t: Translator, exercise: Exercise) -> Iterator[str]:
    yield from statement(t, exercise)
    if not _has_words_of_its_own(exercise.way):
        yield from way_lines(t, exercise.way)


def how_to_answer(t: Translator, way: ways.Way) -> str:
    if own := _has_words_of_its_own(way):
        return t(f"plain.answer.{own}")
    unnumbered = isinstance(way, ways.Choose) and not way.numbered
    return t(f"plain.answer.{'count' if unnumbered else way_name(way)}")


def _has_words_of_its_own(way: ways.Way) -> str | None:
    """The name of the message that says how to answer, where that makes a list needless."""
    match way:
        case ways.YES_OR_NO:
            return "true_or_false"
        case ways.Choose(options) if options == (ways.PROPER, ways.IMPROPER, ways.NOT_SUBSET):
            return "inclusion"
        case ways.Choose(options) if options == (ways.BELONGS, ways.INCLUDED, ways.NEITHER):
            return "sign"
        case ways.Pick(offered) if offered == tuple(NUMBERS):
            return "numbers"
    return None


def table_question_lines(
    t: Translator, table: TableView, question: places.TableQuestion
) -> Iterator[str]:
    exercise, mine = question.exercise, question.seat == table.seat
    if not mine:
        yield declared_text(t, table, question)
        yield from statement(t, exercise)[:-1]
    yield t("plain.star", question=asked_lines(t, exercise)[-1])
    yield f"{how_to_answer(t, exercise.way)} {t('plain.star.mine' if mine else 'plain.star.skip')}"


def verdict_lines(t: Translator, verdict: Verdict) -> list[str]:
    title = verdict_title(t, verdict).removesuffix(" ★")
    earned = [t("plain.star.earned")] * verdict.star
    return [title if verdict.right else f"{title}.", *explanation(t, verdict), *earned]


def topic_lines(t: Translator, explained: tasks.TopicExplained) -> Iterator[str]:
    example = explained.example
    yield t(f"topic.{explained.topic}") + "."
    yield from t(f"topic.{explained.topic}.text").split("\n\n")
    yield t("map.example")
    yield from statement(t, example)
    yield from map(t.show, example.worked)
    if example.worked_figure and example.worked_figure != example.figure:
        yield figure_text(t, example.worked_figure)
    yield t("plain.your_go")


def map_lines(t: Translator, shown: places.TopicMap) -> Iterator[str]:
    yield f"{map_summary(t, shown)}. {t('map.level.is', level=t(f'level.{shown.level}'))}"
    for number, one in enumerate(shown.topics, 1):
        line = f"{number}. {t(f'topic.{one.topic}')}: {standing_text(t, one)}"
        counted = one.marks and one.standing in (Standing.LEARNING, Standing.STRUGGLING)
        tally = t("plain.map.tally", right=sum(one.marks), count=len(one.marks))
        yield f"{line} ({tally})." if counted else f"{line}."
    yield mastery_rule(t)
    yield t("plain.map.next", topic=t(f"topic.{shown.suggested}"))
