"""The rules, as pure functions over immutable values."""

from insiemi_engine.rules.cards import (
    DECK,
    NO_CARDS,
    NUMBERS,
    SPECIAL_DECK,
    Card,
    CardSet,
    Numbers,
    Special,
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
from insiemi_engine.rules.scoring import best_suit, is_winning, score
from insiemi_engine.rules.turns import DiscardFrom, Move, collect, result_of

__all__ = [
    "DECK",
    "NO_CARDS",
    "NUMBERS",
    "PLAYER_COUNTS",
    "SPECIAL_DECK",
    "TRIS",
    "Action",
    "Card",
    "CardSet",
    "Deal",
    "DiscardFrom",
    "Game",
    "Move",
    "Numbers",
    "Special",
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
    "new_game",
    "play",
    "result_of",
    "score",
    "shuffled",
]
