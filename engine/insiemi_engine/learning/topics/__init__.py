"""The unit on sets. Each topic is a module of this package, with a `SYLLABUS`."""

from functools import cache
from importlib import import_module

from insiemi_engine.learning.exercises.syllabus import Syllabus, Topic


@cache
def syllabus_of(topic: Topic) -> Syllabus:
    found: Syllabus = import_module(f"{__name__}.{topic}").SYLLABUS
    return found
