"""Which question comes next within a topic."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count
from random import Random

from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.exercises.diagnosis import Evidence, diagnose, live_traps
from insiemi_engine.learning.exercises.model import Exercise, Question
from insiemi_engine.learning.exercises.syllabus import LEVELS, Asked, Kind, Topic
from insiemi_engine.learning.topics import syllabus_of

# Answers in a row, all right or all wrong, that change the level.
_RUN = 2
_DRAWS_OF_A_KIND = 2
_DRAWS_FOR_A_NEW_ONE = 20


def kinds_of(topic: Topic, level: int, taught: Collection[Topic] = tuple(Topic)) -> list[Kind]:
    return [
        kind
        for kind in syllabus_of(topic).kinds
        if level in kind.levels and all(needed in taught for needed in kind.needs)
    ]


def level_after(recent: Sequence[Attempt], highest: int) -> int:
    """It starts one below the class's level, and moves after two right or two wrong in a row."""
    run = [one for one in recent if one.asked.level in LEVELS][-_RUN:]
    level = run[-1].asked.level if run else highest - 1
    if len(run) == _RUN and all(one.asked.level == level for one in run):
        level += all(one.earned for one in run) - all(not one.right for one in run)
    return max(LEVELS[0], min(level, highest))


def next_question(
    topic: Topic, level: int, taught: Collection[Topic], recent: Sequence[Attempt], random: Random
) -> Asked:
    """One that settles a doubt about a mistake; or else tries one untried, in a fresh form."""
    evidence, mistakes = Evidence(one.diagnosis for one in recent), syllabus_of(topic).mistakes
    doubts = evidence.in_doubt
    forms = [_form(one.asked.question) for one in reversed(recent)]
    asked_before = {one.asked.question for one in recent}

    def merit(question: Question) -> tuple[object, ...]:
        shown, form = _singled_out(question.exercise), _form(question)
        tested = {trap.mistake for trap in live_traps(question.exercise)}
        untried = any(not evidence.tested[one] for one in tested.intersection(mistakes))
        return (
            question not in asked_before,
            bool(shown & doubts) + bool(tested & doubts),
            untried and len(recent) > 1,
            forms.index(form) if form in forms else len(forms),
        )

    kinds = kinds_of(topic, level, taught)
    # The first meeting is with the first kind, which is on cards where there is one.
    order = random.sample(kinds, len(kinds)) if recent else kinds
    drawn = (kind.question(level, random) for kind in order for _ in range(_DRAWS_OF_A_KIND))
    return Asked(topic, level, max(drawn, key=merit))


def series(topics: Sequence[Topic], levels: Sequence[int], random: Random) -> Iterator[Asked]:
    """Endless, with the topics in turn. None comes twice while a new one is easily found."""
    seen: set[tuple[object, ...]] = set()
    for at in count():
        topic, level = topics[at % len(topics)], random.choice(levels)
        for _ in range(_DRAWS_FOR_A_NEW_ONE):
            question = random.choice(kinds_of(topic, level)).question(level, random)
            posed = question.exercise
            if (gist := (posed.data, posed.figure, posed.ask, posed.solution)) not in seen:
                break
        seen.add(gist)
        yield Asked(topic, level, question)


def _form(question: Question) -> tuple[object, ...]:
    return type(question), type(question.exercise.figure)


def _singled_out(exercise: Exercise) -> set[str | None]:
    """The mistakes that would each give an answer of their own."""
    answers = (trap.answer for trap in live_traps(exercise) if trap.answer is not None)
    return {diagnose(exercise, answer).cause for answer in answers}
