"""The tutorial: fixed positions, each with the move that it teaches."""

from dataclasses import dataclass

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.draft import Draft, Step
from insiemi_engine.learning.positions import position
from insiemi_engine.learning.steps import Declare
from insiemi_engine.rules import NO_CARDS, Game, Move, Special, Suit, cards

_SPECIALS = (Special.UNION, Special.UNION, Special.INTERSECTION, Special.SUBSET, Special.SUBSET)


@dataclass(frozen=True, slots=True)
class Chapter:
    name: str
    game: Game
    move: Move

    def is_declared_by(self, intent: object) -> bool:
        return isinstance(intent, Declare) and (intent.special, set(intent.sets)) == (
            self.move.play,
            set(self.move.sets),
        )

    def check(self, draft: Draft) -> None:
        """Take back the latest step of a draft that has left the path, and refuse it."""
        if not self._on_path(draft):
            draft.back()
            raise Refusal("off_the_path")

    def check_finished(self, draft: Draft) -> None:
        if set(draft.finish().melds) != set(self.move.melds):
            raise Refusal("melds_left")

    def _on_path(self, draft: Draft) -> bool:
        move, wanted = draft.move, self.move
        if draft.special not in (None, wanted.play) or not set(draft.suits) <= set(wanted.sets):
            return False
        return move is None or (
            set(move.sets) == set(wanted.sets)
            and move.take == (wanted.take if draft.step > Step.COLLECT else NO_CARDS)
            and move.discard in (None, wanted.discard)
            and set(move.melds) <= set(wanted.melds)
        )


def _chapter(
    name: str, table: str, hand: str, declared: Move, discard: str, *melds: str
) -> Chapter:
    (card,) = cards(discard)
    move = Move(declared.play, declared.sets, declared.take, card, tuple(map(cards, melds)))
    return Chapter(name, position(cards(table), cards(hand), _SPECIALS), move)


# One story: each hand is what the chapter before it left.
CHAPTERS = (
    _chapter(
        "union",
        "Ah 3h 3c 4c 2d 6d 8d 5s 9s",
        "",
        Move(Special.UNION, (Suit.HEARTS, Suit.CLUBS)),
        "3c",
    ),
    _chapter(
        "intersection",
        "2h 7h 10h 7d 6c 9c 4s 7s 10s",
        "Ah 3h 4c",
        Move(Special.INTERSECTION, (Suit.HEARTS, Suit.SPADES)),
        "7s",
    ),
    _chapter(
        "subset",
        "2h 5h 4d 9d 6c 9c 2s 4s 7s",
        "Ah 3h 7h 10h 4c 10s",
        Move(Special.SUBSET, (Suit.SPADES,), cards("4s")),
        "10s",
    ),
    _chapter(
        "tris",
        "2h 5h 6h 4d 9d 6c 9c 2s 10s",
        "Ah 3h 7h 10h 4c 4s",
        Move(Special.UNION, (Suit.HEARTS, Suit.DIAMONDS)),
        "9d",
        "4d 4c 4s",
    ),
    _chapter(
        "win",
        "4h 8h 9h 4d 9d 4c 5c 6c 9c",
        "Ah 2h 3h 5h 6h 7h 10h",
        Move(Special.UNION, (Suit.HEARTS, Suit.CLUBS)),
        "9c",
        "4c 5c 6c",
    ),
)
