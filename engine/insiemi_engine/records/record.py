"""A game as its deal and its moves, and the referee that plays them out."""

from dataclasses import dataclass

from insiemi_engine.errors import IllegalMove
from insiemi_engine.rules import (
    Action,
    Deal,
    DiscardFrom,
    Game,
    SpecialDeck,
    card_code,
    new_game,
    play,
)

FORMAT = "insiemi-record"
# A game is written in the oldest version that can hold it, which older readers still know.
VERSION_FOR = {SpecialDeck.CLASSIC: 1, SpecialDeck.ADVANCED: 2}
VERSION = max(VERSION_FOR.values())


@dataclass(frozen=True, slots=True)
class Record:
    players: tuple[str, ...]
    deal: Deal
    moves: tuple[Action, ...] = ()
    discard_from: DiscardFrom = DiscardFrom.HAND


class IllegalRecord(IllegalMove):
    """A record whose move at `index` breaks the rules."""

    def __init__(self, index: int, cause: IllegalMove) -> None:
        super().__init__(cause.code, **cause.details)
        self.index = index


def positions(record: Record) -> list[Game]:
    """The game as dealt, then after each of the record's moves."""
    games = [new_game(record.deal, len(record.players), record.discard_from)]
    for index, action in enumerate(record.moves):
        try:
            games.append(play(games[-1], action))
        except IllegalMove as cause:
            raise IllegalRecord(index, cause) from None
    return games


def verdict(game: Game) -> dict[str, object]:
    """The referee's account of a position, secrets included."""
    return {
        "status": game.status.value,
        "turns": game.turns,
        "to_move": game.to_move,
        "winners": list(game.winners),
        "scores": list(game.scores),
        "table": [card_code(card) for card in game.table],
        "hands": [[card_code(card) for card in hand] for hand in game.hands],
        "specials": [[special.value for special in held] for held in game.specials],
        "stock": [card_code(card) for card in game.stock],
    }
