"""What the teacher has chosen so far for one board. It is kept from one question to the next."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from random import Random

from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps
from insiemi_engine.learning.choosing import kinds_of
from insiemi_engine.learning.exercises.model import Question
from insiemi_engine.learning.exercises.syllabus import Asked, Topic
from insiemi_engine.presenters.whiteboard.intents import Chooser
from insiemi_engine.presenters.whiteboard.places import Position
from insiemi_engine.rules import OPERATIONS
from insiemi_engine.storage.models import Options

_REMEMBERED = 20
_DRAWS_OF_A_KIND = 3
OnPosition = steps.ChooseSpecial | steps.ChooseSuit | steps.UndoStep


@dataclass(slots=True)
class Preparation:
    """With no `level`, it is the class's own."""

    chooser: Chooser | None = None
    level: int | None = None
    by_hands: bool = False
    rules: Options = field(default_factory=Options)
    position: Position | None = None
    _recent: deque[Question] = field(default_factory=lambda: deque(maxlen=_REMEMBERED))

    def draw(self, topic: Topic, level: int, taught: Collection[Topic], random: Random) -> Asked:
        """One that has not been asked lately, of the kind that was asked longest ago."""
        kinds, forms = kinds_of(topic, level, taught), [type(one) for one in self._recent]

        def freshness(question: Question) -> tuple[bool, int]:
            form = type(question)
            return question not in self._recent, forms.index(form) if form in forms else len(forms)

        order = random.sample(kinds, len(kinds)) * _DRAWS_OF_A_KIND
        question = max((kind.question(level, random) for kind in order), key=freshness)
        self._recent.appendleft(question)
        return Asked(topic, level, question)


def declared(position: Position, step: OnPosition) -> Position:
    """A suit too many starts the choice again."""
    match step:
        case steps.ChooseSpecial(special) if not OPERATIONS[special].picked:
            suits = position.suits[: OPERATIONS[special].suit_count]
            return replace(position, special=special, suits=suits)
        case steps.ChooseSuit(suit) if suit not in position.suits:
            return replace(
                position, suits=(suit,) if position.complete else (*position.suits, suit)
            )
        case steps.UndoStep():
            return replace(position, suits=())
    raise Refusal("not_here")
