"""The card of definitions: a sentence for each topic, with its sign and no worked example."""

from collections.abc import Iterable
from typing import NamedTuple

from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.topics import syllabus_of
from insiemi_text.translator import Translator


class Definition(NamedTuple):
    term: str
    text: str


def definitions(t: Translator, topics: Iterable[Topic]) -> list[Definition]:
    """Of these topics and of all that they rest on, in the order of teaching."""
    needed = {one for topic in topics for one in _with_foundations(topic)}
    return [definition(t, topic) for topic in Topic if topic in needed]


def definition(t: Translator, topic: Topic) -> Definition:
    return Definition(t(f"definitions.{topic}.term"), t(f"definitions.{topic}.text"))


def _with_foundations(topic: Topic) -> set[Topic]:
    return {topic}.union(*map(_with_foundations, syllabus_of(topic).after))
