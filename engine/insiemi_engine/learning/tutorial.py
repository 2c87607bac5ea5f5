"""The tutorial: fixed positions, each with the move that it teaches."""

from dataclasses import dataclass

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.draft import Draft, Step
from insiemi_engine.learning.positions import position
from insiemi_engine.learning.steps import Declare
from insiemi_engine.rules import NO_CARDS, OPERATIONS, Game, Move, Special, SpecialDeck, Suit, cards
from insiemi_engine.rules.game import SPECIALS_EACH


@dataclass(frozen=True, slots=True)
class Chapter:
    name: str
    game: Game
    move: Move

    def is_declared_by(self, intent: object) -> bool:
        return (
            isinstance(intent, Declare)
            and intent.special is self.move.play
            and self._has_suits(intent.sets)
        )

    def check(self, draft: Draft) -> None:
        """Take back the latest step of a draft that has left the path, and refuse it."""
        if not self._on_path(draft):
            draft.back()
            raise Refusal("off_the_path")

    def check_finished(self, draft: Draft) -> None:
        if set(draft.finish().melds) != set(self.move.melds):
            raise Refusal("melds_left")

    def _has_suits(self, suits: tuple[Suit, ...]) -> bool:
        normal_order = OPERATIONS[self.move.play].normal_order
        return normal_order(suits) == normal_order(self.move.sets)

    def _on_path(self, draft: Draft) -> bool:
        move, wanted = draft.move, self.move
        to_come = (suit for suit in wanted.sets if suit not in draft.suits)
        if draft.special not in (None, wanted.play) or not self._has_suits(
            (*draft.suits, *to_come)
        ):
            return False
        return move is None or (
            move.take == (wanted.take if draft.step > Step.COLLECT else NO_CARDS)
            and move.discard in (None, wanted.discard)
            and set(move.melds) <= set(wanted.melds)
        )


def _chapter(
    name: str, table: str, hand: str, declared: Move, discard: str, *melds: str
) -> Chapter:
    (card,) = cards(discard)
    move = Move(declared.play, declared.sets, declared.take, card, tuple(map(cards, melds)))
    deck = move.play.deck
    held = (*deck.kinds, Special.UNION, Special.SUBSET)[:SPECIALS_EACH]
    return Chapter(name, position(cards(table), cards(hand), held, deck), move)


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
ADVANCED_CHAPTERS = (
    _chapter(
        "difference",
        "2h 7h 10h 9d 2c 4c 5c 4s 7s",
        "Ah 3h 4h 5h 6h 9s",
        Move(Special.DIFFERENCE, (Suit.HEARTS, Suit.SPADES)),
        "9s",
    ),
    _chapter(
        "complement",
        "7h 8h 9h 2d 2c 4c 5c 4s 9s",
        "Ah 2h 3h 4h 5h 6h 10h",
        Move(Special.COMPLEMENT, (Suit.CLUBS,)),
        "9s",
    ),
)
CHAPTERS_OF = {SpecialDeck.CLASSIC: CHAPTERS, SpecialDeck.ADVANCED: ADVANCED_CHAPTERS}
