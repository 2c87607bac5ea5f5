"""Who at a table still has a declaration to work out, and the stars that they have earned."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from insiemi_engine.learning.declarations import question_on
from insiemi_engine.learning.tries import Tries
from insiemi_engine.rules import Game, Move


@dataclass(slots=True)
class OpenQuestion:
    """`game` is the position in which `move` was declared.

    `unread` is set from an answer until its verdict has been read. One that has `lapsed` is kept
    only for that.
    """

    game: Game
    move: Move
    tries: Tries
    unread: bool = False
    lapsed: bool = False


@dataclass(frozen=True, slots=True)
class HeldMove:
    """A bot's move, declared when its turn was `since` seconds old."""

    move: Move
    since: float


class TableQuestions:
    """Only the stars outlast a restart, since they are counted from the stored answers."""

    def __init__(self, stars: Counter[str] | None = None) -> None:
        self.stars = stars or Counter()
        # The turn's first declaration, which alone counts.
        self.first: Move | None = None
        self.held: HeldMove | None = None
        # When a bot last waited for each person in vain.
        self.given_up_on: dict[str, float] = {}
        self._open: dict[str, list[OpenQuestion]] = {}

    def ask(self, game: Game, move: Move, people: Iterable[str]) -> None:
        self.first, asked = move, question_on(game.table, move)
        for person in people:
            self._open.setdefault(person, []).append(OpenQuestion(game, move, Tries(asked)))

    def open_for(self, person: str) -> OpenQuestion | None:
        """The oldest: they have not been shown the moves that came after it."""
        return next(iter(self._open.get(person, ())), None)

    def close(self, person: str, question: OpenQuestion) -> None:
        self._open[person] = [one for one in self._open.get(person, ()) if one is not question]
        self.given_up_on.pop(person, None)

    def lapse(self, person: str) -> None:
        self._open[person] = [one for one in self._open.get(person, ()) if one.unread]
        for question in self._open[person]:
            question.lapsed = True

    def begin_turn(self, movers: Iterable[str | None]) -> None:
        """The questions lapse of whoever has just moved, and of whoever comes to move."""
        self.first = self.held = None
        for person in filter(None, movers):
            self.lapse(person)
