"""The rules, as pure functions over immutable values."""

from insiemi_engine.rules.cards import (
    DECK,
    NO_CARDS,
    NUMBERS,
    Card,
    CardSet,
    Numbers,
    Special,
    SpecialDeck,
    Suit,
    card_code,
    cards,
)
from insiemi_engine.rules.game import (
    PLAYER_COUNTS,
    Action,
    Deal,
    Game,
    StallCall,
    Status,
    Turn,
    new_game,
    play,
    shuffled,
)
from insiemi_engine.rules.melds import TRIS, melds_in
from insiemi_engine.rules.operations import OPERATIONS, Operation, named_sets, result_of, universe
from insiemi_engine.rules.scoring import best_suit, is_winning, score
from insiemi_engine.rules.turns import DiscardFrom, Move, collect

__all__ = [
    "DECK",
    "NO_CARDS",
    "NUMBERS",
    "OPERATIONS",
    "PLAYER_COUNTS",
    "TRIS",
    "Action",
    "Card",
    "CardSet",
    "Deal",
    "DiscardFrom",
    "Game",
    "Move",
    "Numbers",
    "Operation",
    "Special",
    "SpecialDeck",
    "StallCall",
    "Status",
    "Suit",
    "Turn",
    "best_suit",
    "card_code",
    "cards",
    "collect",
    "is_winning",
    "melds_in",
    "named_sets",
    "new_game",
    "play",
    "result_of",
    "score",
    "shuffled",
    "universe",
]
