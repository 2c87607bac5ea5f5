"""A game is a value; a move returns the next one."""

from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from insiemi_engine.errors import IllegalMove
from insiemi_engine.rules.cards import DECK, NO_CARDS, Card, CardSet, Special, SpecialDeck
from insiemi_engine.rules.scoring import is_winning, score
from insiemi_engine.rules.turns import (
    DiscardFrom,
    Move,
    check_discarded,
    check_special,
    collect,
    shed,
)

PLAYER_COUNTS = (3, 4)
TABLE_SIZE = 9
SPECIALS_EACH = 5
STUCK_AFTER_ROUNDS = 3


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    STALLED = "stalled"


@dataclass(frozen=True, slots=True)
class Deal:
    """The two shuffles, top card first. They fix the whole game."""

    deck: tuple[Card, ...]
    specials: tuple[Special, ...]

    @property
    def special_deck(self) -> SpecialDeck:
        return next(one for one in SpecialDeck if set(self.specials) <= set(one.kinds))


@dataclass(frozen=True, slots=True)
class StallCall:
    seat: int


Action = Move | StallCall


@dataclass(frozen=True, slots=True)
class Turn:
    """A move as everyone saw it, with the table as it was before. `number` counts from 0."""

    number: int
    seat: int
    move: Move
    table: CardSet
    collected: CardSet


@dataclass(frozen=True, slots=True)
class Game:
    """`idle_turns` have passed since anyone beat their own best score, kept in `best_scores`."""

    table: CardSet
    hands: tuple[CardSet, ...]
    specials: tuple[tuple[Special, ...], ...]
    stock: tuple[Card, ...]
    special_pile: tuple[Special, ...]
    discard_from: DiscardFrom = DiscardFrom.HAND
    turns: int = 0
    last_round: tuple[Turn, ...] = ()
    stall_caller: int | None = None
    status: Status = Status.PLAYING
    winners: tuple[int, ...] = ()
    special_deck: SpecialDeck = SpecialDeck.CLASSIC
    best_scores: tuple[int, ...] = ()
    idle_turns: int = 0

    @property
    def stuck(self) -> bool:
        """The stall need not wait for the clock, until somebody beats their best score again."""
        return self.idle_turns >= STUCK_AFTER_ROUNDS * len(self.hands)

    @property
    def to_move(self) -> int | None:
        return self.turns % len(self.hands) if self.status is Status.PLAYING else None

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(score(hand) for hand in self.hands)


def shuffled(random: Random, special_deck: SpecialDeck = SpecialDeck.CLASSIC) -> Deal:
    specials = special_deck.cards
    return Deal(
        tuple(random.sample(DECK, len(DECK))),
        tuple(random.sample(specials, len(specials))),
    )


def new_game(deal: Deal, players: int, discard_from: DiscardFrom = DiscardFrom.HAND) -> Game:
    dealt = players * SPECIALS_EACH
    return Game(
        table=CardSet(deal.deck[:TABLE_SIZE]),
        hands=(NO_CARDS,) * players,
        specials=tuple(
            tuple(sorted(deal.specials[start : start + SPECIALS_EACH]))
            for start in range(0, dealt, SPECIALS_EACH)
        ),
        stock=deal.deck[TABLE_SIZE:],
        special_pile=deal.specials[dealt:],
        discard_from=discard_from,
        special_deck=deal.special_deck,
    )


def play(game: Game, action: Action) -> Game:
    """The game after a move or a stall call. Raises IllegalMove."""
    seat = game.to_move
    if seat is None:
        raise IllegalMove("game_over")
    if isinstance(action, StallCall):
        return _end_if_stalled(_call_stall(game, action.seat))
    game = _move(game, seat, action)
    if is_winning(game.hands[seat]):
        return replace(game, status=Status.WON, winners=(seat,))
    return _end_if_stalled(_refill(game, seat))


def _move(game: Game, seat: int, move: Move) -> Game:
    check_special(game.specials[seat], move.play)
    collected = collect(game.table, move)
    check_discarded(collected, move)
    hand = shed(game.hands[seat], collected, move, game.discard_from)
    specials = list(game.specials[seat])
    specials.remove(move.play)
    turn = Turn(game.turns, seat, move, game.table, collected)
    best, points = game.best_scores or game.scores, score(hand)
    return replace(
        game,
        table=(game.table - collected) | move.returned,
        hands=(*game.hands[:seat], hand, *game.hands[seat + 1 :]),
        specials=(*game.specials[:seat], tuple(specials), *game.specials[seat + 1 :]),
        special_pile=(*game.special_pile, move.play),
        turns=game.turns + 1,
        last_round=(*game.last_round, turn)[-len(game.hands) :],
        best_scores=(*best[:seat], max(best[seat], points), *best[seat + 1 :]),
        idle_turns=0 if points > best[seat] else game.idle_turns + 1,
    )


def _refill(game: Game, seat: int) -> Game:
    missing = max(0, TABLE_SIZE - len(game.table))
    specials = tuple(sorted((*game.specials[seat], game.special_pile[0])))
    return replace(
        game,
        table=game.table | CardSet(game.stock[:missing]),
        stock=game.stock[missing:],
        specials=(*game.specials[:seat], specials, *game.specials[seat + 1 :]),
        special_pile=game.special_pile[1:],
    )


def _call_stall(game: Game, seat: int) -> Game:
    if not 0 <= seat < len(game.hands):
        raise IllegalMove("no_such_seat", seat=seat)
    if game.stall_caller is not None:
        raise IllegalMove("stall_already_called")
    return replace(game, stall_caller=seat)


def _end_if_stalled(game: Game) -> Game:
    """After a stall call the round is played out, so that all have had as many turns."""
    if game.stall_caller is None or game.to_move != 0:
        return game
    best = max(game.scores)
    winners = tuple(seat for seat, points in enumerate(game.scores) if points == best)
    return replace(game, status=Status.STALLED, winners=winners)
