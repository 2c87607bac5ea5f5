"""The five questions that close a lesson."""

from itertools import cycle, islice
from random import Random

from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.learning.choosing import kinds_of
from insiemi_engine.learning.exercises.syllabus import LEVELS, Asked, Topic
from insiemi_engine.learning.programme import Programme

QUIZ_LENGTH = 5
_LATEST_TOPICS = 3
_DRAWS_FOR_A_NEW_ONE = 20


def quiz_length(adjustments: Adjustments) -> int:
    """Those that are spared are the last, which are on earlier topics."""
    return adjustments.questions(QUIZ_LENGTH)


def latest_topics(programme: Programme) -> tuple[Topic, ...]:
    """Those that every pupil is sure to be asked about."""
    return programme.taught[-_LATEST_TOPICS:]


def quiz(programme: Programme, seed: int, pupil: str) -> list[Asked]:
    """The same kinds of question for a whole class, with other elements for each pupil.

    They are on the three topics ticked last and two earlier ones. A class with no ticks has only
    played the game, so its questions are a first meeting.
    """
    for_all, own = Random(seed), Random(f"{seed}/{pupil}")
    taught, level = programme.taught, programme.level if programme.ticked else LEVELS[0]
    earlier = taught[:-_LATEST_TOPICS]
    topics = [*latest_topics(programme), *for_all.sample(earlier, len(earlier))]
    kinds = {topic: kinds_of(topic, level, taught) for topic in topics}
    in_turn = {topic: cycle(for_all.sample(some, len(some))) for topic, some in kinds.items()}
    questions: list[Asked] = []
    for topic in islice(cycle(topics), QUIZ_LENGTH):
        kind = next(in_turn[topic])
        for _ in range(_DRAWS_FOR_A_NEW_ONE):
            if (asked := Asked(topic, level, kind.question(level, own))) not in questions:
                break
        questions.append(asked)
    return questions
