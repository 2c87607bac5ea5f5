"""«Vinci in una mossa»: positions that the engine has proved can be won at once."""

from dataclasses import dataclass
from random import Random

from insiemi_engine.bots.plans import winning_moves
from insiemi_engine.learning.positions import position
from insiemi_engine.rules import (
    DECK,
    NO_CARDS,
    OPERATIONS,
    CardSet,
    Game,
    Move,
    Special,
    SpecialDeck,
    Suit,
    collect,
)
from insiemi_engine.rules.game import SPECIALS_EACH, TABLE_SIZE
from insiemi_engine.rules.melds import MELDS
from insiemi_engine.views import view_of

GRADES = range(1, 5)


@dataclass(frozen=True, slots=True)
class Puzzle:
    """No win takes fewer than `grade - 1` melds."""

    grade: int
    game: Game
    solution: Move


def make_puzzle(grade: int, random: Random, deck: SpecialDeck = SpecialDeck.CLASSIC) -> Puzzle:
    """Every win takes one of the cards that are new in the deck."""
    taught = deck.new_kinds
    play = random.choice(taught)
    while True:
        game = _propose(grade - 1, play, deck, random)
        wins = winning_moves(view_of(game, 0)) if game else []
        if game and wins and all(move.play in taught for move in wins):
            easiest = min(wins, key=lambda move: len(move.melds))
            if len(easiest.melds) == grade - 1:
                return Puzzle(grade, game, easiest)


def _propose(meld_count: int, play: Special, deck: SpecialDeck, random: Random) -> Game | None:
    """Deal a table, then give the hand whatever a declaration on it still needs to win."""
    suit, other = random.sample(list(Suit), 2)
    table = CardSet(random.sample(DECK, TABLE_SIZE))
    run, operation = CardSet(DECK).in_suit(suit), OPERATIONS[play]
    # A card that collects from any suit takes none of the one declared.
    suits = (other,) if operation.any_suit else (suit, other)[: operation.suit_count]
    move = Move(play, suits, table & run if operation.picked else NO_CARDS)
    collected = collect(table, move)
    if not collected & run or not table & run <= collected:
        return None
    free = (CardSet(DECK) - table | collected) - run
    extras = CardSet()
    for _ in range(meld_count):
        fitting = [meld for meld in MELDS if meld <= free - extras]
        helpful = [meld for meld in fitting if meld & collected]
        if not fitting:
            return None
        extras |= random.choice(helpful or fitting)
    loose = collected - run - extras
    if len(loose) > 1:
        return None
    extras |= loose or CardSet([random.choice(list(free - extras))])
    # CONTENUTO would solve most of the puzzles that are meant for another card.
    kinds = [one for one in deck.kinds if operation.picked or not OPERATIONS[one].picked]
    specials = kinds + random.choices(kinds, k=SPECIALS_EACH - len(kinds))
    return position(table, (run | extras) - collected, specials, deck)
