"""`exercises`: generated exercises, with their solutions."""

import json
from argparse import Namespace
from dataclasses import replace
from itertools import islice
from random import Random

from insiemi_engine.learning.choosing import series
from insiemi_engine.learning.exercises.phrases import Phrase
from insiemi_engine.learning.exercises.syllabus import LEVELS, Asked, Topic
from insiemi_engine.sets.values import to_json
from insiemi_text import Translator
from insiemi_text.exercises import answer_text, statement, way_lines


def exercises(arguments: Namespace, t: Translator) -> int:
    t = replace(t, separator="; ")
    topics = [Topic(arguments.topic)] if arguments.topic else list(Topic)
    levels = [arguments.level] if arguments.level else LEVELS
    drawn = series(topics, levels, Random(str(arguments.seed)))  # As a number, −1 would be 1.
    for number, asked in enumerate(islice(drawn, arguments.count), 1):
        print(json.dumps(_as_json(t, asked)) if arguments.json else _as_text(t, number, asked))
    return 0


def _told(t: Translator, asked: Asked) -> list[str]:
    return [*statement(t, asked.exercise), *way_lines(t, asked.exercise.way)]


def _as_text(t: Translator, number: int, asked: Asked) -> str:
    exercise = asked.exercise
    heading = t(
        "exercises.heading", number=number, topic=t(f"topic.{asked.topic}"), level=asked.level
    )
    solution = t("exercises.solution", answer=answer_text(t, exercise.way, exercise.solution))
    return "\n   ".join((heading, *_told(t, asked), solution, *map(t.show, exercise.worked))) + "\n"


def _as_json(t: Translator, asked: Asked) -> dict[str, object]:
    exercise, solution = asked.exercise, asked.exercise.solution
    return {
        "topic": asked.topic,
        "level": asked.level,
        "text": "\n".join(_told(t, asked)),
        "given": {name: to_json(elements, t.name) for name, elements in exercise.given},
        "expression": exercise.expression and t.show(exercise.expression),
        "solution": t.show(solution) if isinstance(solution, Phrase) else to_json(solution, t.name),
    }
