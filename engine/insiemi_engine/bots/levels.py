"""The three strengths."""

from enum import StrEnum
from random import Random

from insiemi_engine.bots.plans import plans_for
from insiemi_engine.bots.search import search
from insiemi_engine.rules import Move
from insiemi_engine.views import GameView

# The easy bot misjudges each move by up to this many points.
_EASY_BLUR = 9


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def choose_move(view: GameView, level: Level, seed: int) -> Move:
    """The same view, level and seed give the same move."""
    random = Random(seed)
    if level is Level.HARD:
        return search(view, random)
    blur = _EASY_BLUR if level is Level.EASY else 0
    return max(
        plans_for(view),
        key=lambda plan: (plan.score + blur * random.random(), plan.useful, random.random()),
    ).move()
