"""A teacher's question, from the sets and the expression that they typed."""

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises.figures import Named
from insiemi_engine.learning.exercises.syllabus import Asked
from insiemi_engine.learning.exercises.ways import Pick
from insiemi_engine.learning.own_questions import own_expression
from insiemi_engine.names import clean_text
from insiemi_engine.sets.values import Set
from insiemi_text.reading.answers import can_be_told_apart
from insiemi_text.reading.expressions import read_expression
from insiemi_text.reading.literals import read_definition

MAX_TYPED = 1000


def typed_question(definitions: str, expression: str) -> Asked:
    """`definitions` has a set on each line."""
    if max(len(definitions), len(expression)) > MAX_TYPED:
        raise Refusal("own_too_long", limit=MAX_TYPED)
    sets: dict[str, Set] = {}
    for line in filter(None, map(clean_text, definitions.splitlines())):
        name, elements = read_definition(line)
        if name in sets:
            raise Refusal("own_set_twice", name=name)
        sets[name] = elements
    read = read_expression(clean_text(expression), sets)
    asked = own_expression(read, [Named(name, elements) for name, elements in sets.items()])
    if isinstance(way := asked.exercise.way, Pick) and not can_be_told_apart(way.offered):
        raise Refusal("own_alike_elements")
    return asked
