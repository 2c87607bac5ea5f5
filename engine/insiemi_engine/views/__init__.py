"""What one seat, or a spectator, may know. Built by listing, never by deleting."""

from dataclasses import dataclass

from insiemi_engine.rules import CardSet, DiscardFrom, Game, Special, SpecialDeck, Status, Turn


@dataclass(frozen=True, slots=True)
class GameView:
    """`seat` is None for a spectator, who has no `specials`. A closed hand is None."""

    seat: int | None
    specials: tuple[Special, ...]
    table: CardSet
    hands: tuple[CardSet | None, ...]
    hand_sizes: tuple[int, ...]
    stock_size: int
    special_deck: SpecialDeck
    discard_from: DiscardFrom
    turns: int
    to_move: int | None
    last_round: tuple[Turn, ...]
    stuck: bool
    stall_caller: int | None
    status: Status
    winners: tuple[int, ...]

    @property
    def hand(self) -> CardSet:
        """The viewer's own hand."""
        hand = None if self.seat is None else self.hands[self.seat]
        return hand or CardSet()

    @property
    def my_turn(self) -> bool:
        return self.seat is not None and self.seat == self.to_move


def view_of(game: Game, seat: int | None, *, open_hands: bool = True) -> GameView:
    shown = open_hands or game.status is not Status.PLAYING
    return GameView(
        seat=seat,
        specials=() if seat is None else game.specials[seat],
        table=game.table,
        hands=tuple(hand if shown or at == seat else None for at, hand in enumerate(game.hands)),
        hand_sizes=tuple(len(hand) for hand in game.hands),
        stock_size=len(game.stock),
        special_deck=game.special_deck,
        discard_from=game.discard_from,
        turns=game.turns,
        to_move=game.to_move,
        last_round=game.last_round,
        stuck=game.stuck,
        stall_caller=game.stall_caller,
        status=game.status,
        winners=game.winners,
    )
