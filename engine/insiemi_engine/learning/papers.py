"""A paper is a row of questions. Its versions are alike in kind and size, and differ in numbers."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import cycle, islice
from random import Random

from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.learning.choosing import kinds_of
from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.syllabus import Asked, Topic
from insiemi_engine.learning.marking import usual_points
from insiemi_engine.learning.topics import syllabus_of
from insiemi_engine.sets.expressions import Apply, Expression, Literal, parts

MAX_QUESTIONS = 30
USUAL_COUNT = 10
_MODELS_TRIED = 9
_DRAWS_FOR_A_TWIN = 80


@dataclass(frozen=True, slots=True)
class Slot:
    """A place in a paper. Every version has there a twin of the `model`.

    `kind` is its position in the topic's syllabus. A teacher's own question has none, and is the
    same for all.
    """

    model: Asked
    kind: int | None
    points: int


@dataclass(frozen=True, slots=True)
class Posed:
    """One version's question, for the slot at `position` from 0."""

    position: int
    asked: Asked
    points: int


Version = tuple[Posed, ...]


def usual_count(topics: Collection[Topic]) -> int:
    """Enough for each to be asked."""
    return max(USUAL_COUNT, len(topics))


def plan(
    topics: Sequence[Topic],
    level: int,
    count: int,
    random: Random,
    taught: Collection[Topic] = tuple(Topic),
) -> tuple[Slot, ...]:
    """The topics share the questions evenly, in their order, and each takes its kinds in turn."""
    shares = Counter(islice(cycle(topics), count))
    slots: list[Slot] = []
    for topic, share in shares.items():
        kinds = kinds_of(topic, level, {*taught, *topics})
        for kind in islice(cycle(random.sample(kinds, len(kinds))), share):
            slots.append(new_slot(topic, level, syllabus_of(topic).kinds.index(kind), random))
    return tuple(slots)


def new_slot(topic: Topic, level: int, kind: int, random: Random) -> Slot:
    """The model has the commonest form of a few draws, so that it has twins for a whole class."""
    drawn = [syllabus_of(topic).kinds[kind].question(level, random) for _ in range(_MODELS_TRIED)]
    models = [Asked(topic, level, one) for one in drawn]
    forms = Counter(map(form_of, models))
    model = max(models, key=lambda one: forms[form_of(one)])
    return Slot(model, kind, usual_points(model.exercise.way))


def versions(slots: Sequence[Slot], count: int, random: Random) -> list[Version]:
    """No two that follow each other share a question, unless its kind has too few to give."""
    twins = [_twins(slot, random) for slot in slots]
    drawn: list[Version] = []
    for _ in range(count):
        own: list[Posed] = []
        for position, slot in enumerate(slots):
            taken = {_gist(one.asked.exercise) for one in own}
            some = islice(twins[position], 3)
            asked = next((one for one in some if _gist(one.exercise) not in taken), None)
            own.append(Posed(position, asked or next(twins[position]), slot.points))
        drawn.append(tuple(own))
    return drawn


def adjusted(version: Version, adjustments: Adjustments) -> Version:
    """Questions go from the topics that have the most, the last first, so that all stay covered."""
    kept = list(version)
    while len(kept) > adjustments.questions(len(version)):
        shares = Counter(one.asked.topic for one in kept)
        kept.remove(max(kept, key=lambda one: (shares[one.asked.topic], one.position)))
    return tuple(kept)


def form_of(asked: Asked) -> tuple[object, ...]:
    """What makes two questions equally hard: the task, the operations, and how much is asked."""
    exercise = asked.exercise
    return (
        type(asked.question),
        exercise.ask.key,
        tuple(_is_about_a_set(fact) for _, fact in exercise.ask.facts),
        len(exercise.data),
        type(exercise.figure),
        len(exercise.given),
        _operations(asked),
        _extent(exercise),
    )


def _twins(slot: Slot, random: Random) -> Iterator[Asked]:
    """Endless. Once no new one is found, those found come round again."""
    model, kinds = slot.model, syllabus_of(slot.model.topic).kinds
    found, form = {_gist(model.exercise): model}, form_of(model)
    yield model
    misses = 0
    # A later release may have other kinds: then none has the model's form, and it is asked again.
    while slot.kind is not None and slot.kind < len(kinds) and misses < _DRAWS_FOR_A_TWIN:
        if model.level not in (kind := kinds[slot.kind]).levels:
            break
        twin = Asked(model.topic, model.level, kind.question(model.level, random))
        misses += 1
        if form_of(twin) == form and (gist := _gist(twin.exercise)) not in found:
            found[gist], misses = twin, 0
            yield twin
    yield from cycle(found.values())


def _gist(exercise: Exercise) -> Hashable:
    options = exercise.way.options if isinstance(exercise.way, ways.Choose) else ()
    return exercise.data, exercise.figure, exercise.ask, frozenset(options), exercise.solution


def _is_about_a_set(fact: object) -> bool:
    """«{3} … A» is harder than «3 … A»."""
    return isinstance(fact.value if isinstance(fact, Literal) else fact, frozenset)


def _operations(asked: Asked) -> tuple[str, ...]:
    held = (getattr(asked.question, one.name) for one in fields(asked.question))  # type: ignore[arg-type]
    expressions: list[Expression] = [one for one in held if isinstance(one, Apply)]
    signs = (part for one in expressions for part in parts(one) if isinstance(part, Apply))
    return tuple(sorted(part.sign for part in signs))


def _extent(exercise: Exercise) -> object:
    """A set to list is empty, or of up to three elements, or up to six, and so on."""
    match way := exercise.way:
        case ways.Choose(options):
            return ways.Choose, len(options)
        case ways.Pick() if isinstance(exercise.solution, frozenset):
            return ways.Pick, -(-len(exercise.solution) // 3)
        case ways.Shade(names) | ways.Place(names) | ways.Fill(names):
            return type(way), len(names)
    return type(way)
