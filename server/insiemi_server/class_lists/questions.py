"""Asking the teacher what a file leaves open."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import islice

from insiemi_engine.classroom.listing import Choice, Doubt
from insiemi_engine.errors import Refusal

_SAMPLE_SIZE, _SAMPLE_LENGTH = 3, 60


class About(StrEnum):
    SHEET = auto()
    CLASS = auto()
    SURNAME = auto()
    FIRST_NAME = auto()


@dataclass
class Unanswered(Exception):
    """Stops the reading, which starts again when there is an answer."""

    doubt: Doubt
    objection: Refusal


def ask(
    answers: Mapping[str, str], about: About, choices: Iterable[Choice], objection: Refusal
) -> str:
    """The value of the choice that was made."""
    doubt = Doubt(about.value, tuple(choices))
    if all(choice.value != answers.get(doubt.about) for choice in doubt.choices):
        raise Unanswered(doubt, objection)
    return answers[doubt.about]


def sample(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(text[:_SAMPLE_LENGTH] for text in islice(filter(None, texts), _SAMPLE_SIZE))
