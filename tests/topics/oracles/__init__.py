"""A second route to every answer, with plain sets and none of the product's mathematics.

An oracle takes a question and a belief, and lists what a pupil who holds it could answer. With no
belief, or one that has no bearing on the question, that is the right answer alone.
"""

from importlib import import_module
from pkgutil import iter_modules

ORACLES = {}
ANYTHING_WRONG = object()


def oracle(kind):
    def register(function):
        ORACLES[kind] = function
        return function

    return register


def answers(question, belief=None):
    return ORACLES[type(question)](question, belief)


for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
