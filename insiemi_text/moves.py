"""A move in words and in notation, always with its sets as they were."""

from collections.abc import Sequence

from insiemi_engine.rules import (
    OPERATIONS,
    TRIS,
    CardSet,
    Game,
    Move,
    Special,
    Turn,
    collect,
    result_of,
    universe,
)
from insiemi_engine.sets.expressions import UNIVERSE
from insiemi_engine.views import GameView
from insiemi_text.translator import Translator


def declaration(t: Translator, move: Move) -> str:
    return t(f"move.declare.{move.play}", first=move.sets[0], second=move.sets[-1])


def operation(t: Translator, move: Move) -> str:
    """`♥ ∩ ♠`, `∁♥`, or `⊆ ♥`."""
    *first, last = map(t.show, move.sets)
    sign = t.show(move.play, "symbol")
    spaced = first or t.words or OPERATIONS[move.play].picked
    return " ".join([*first, sign, last]) if spaced else sign + last


def given_sets(t: Translator, table: CardSet, move: Move) -> str:
    """What the names in an operation stand for, with the universe where it needs one."""
    named = [(t.show(suit), table.numbers(suit)) for suit in move.sets]
    if OPERATIONS[move.play].needs_universe:
        named.insert(0, (UNIVERSE, universe(table)))
    return t.listing(f"{name} = {t.show(numbers)}" for name, numbers in named) + "."


def universe_note(t: Translator, table: CardSet, move: Move) -> str:
    """Empty for an operation that needs no universe."""
    needed = OPERATIONS[move.play].needs_universe
    return t("move.universe", numbers=universe(table)) if needed else ""


def notation(t: Translator, table: CardSet, move: Move) -> str:
    """`♥ ∩ ♠ = {7, 10}`, or `{2, 9} ⊆ {2, 7, 9}`."""
    if OPERATIONS[move.play].picked:
        (suit,) = move.sets
        return f"{t.show(move.take.numbers(suit))} ⊆ {t.show(table.numbers(suit))}"
    return f"{operation(t, move)} = {t.show(result_of(move.play, table, *move.sets))}"


def remark(t: Translator, table: CardSet, move: Move) -> str:
    """What a teacher would point out about the result."""
    if OPERATIONS[move.play].picked:
        if not move.take:  # Schoolbooks disagree on whether ∅ is proper, so we don't say.
            return t("move.empty_subset")
        return t("move.improper" if move.take == table.in_suit(move.sets[0]) else "move.proper")
    if numbers := result_of(move.play, table, *move.sets):
        return t("move.counts", numbers=numbers, cards=collect(table, move))
    return t("move.disjoint" if move.play is Special.INTERSECTION else "move.empty")


def meld_name(t: Translator, meld: CardSet) -> str:
    return t("move.tris" if meld in TRIS else "move.run", cards=meld)


def outcome(t: Translator, table: CardSet, move: Move) -> str:
    """`raccoglie 7♥ 7♠; scarta 7♠; cala tris 4♥ 4♦ 4♣`."""
    collected = collect(table, move)
    parts = [t("move.collects", cards=collected) if collected else t("move.collects_nothing")]
    if move.discard:
        parts.append(t("move.discards", card=move.discard))
    parts += [t("move.sheds", meld=meld_name(t, meld)) for meld in move.melds]
    return "; ".join(parts)


def outcome_in_short(t: Translator, table: CardSet, move: Move) -> str:
    """`raccoglie 4 carte; scarta 7♠; ne cala 3`."""
    collected = collect(table, move)
    parts = [t("move.collects.count", count=collected) if collected else t("move.collects_nothing")]
    if move.discard:
        parts.append(t("move.discards", card=move.discard))
    if move.melds:
        parts.append(t("move.sheds.count", count=3 * len(move.melds)))
    return "; ".join(parts)


def brief(t: Translator, turn: Turn) -> str:
    """`ha preso 4 carte con ♥ ∩ ♠`."""
    if not turn.collected:
        return t("brief.nothing")
    if OPERATIONS[turn.move.play].picked:
        return t("brief.subset", count=turn.collected, suit=turn.move.sets[0])
    return t("brief.operation", count=turn.collected, operation=operation(t, turn.move))


def standing(t: Translator, game: Game | GameView, names: Sequence[str]) -> str:
    """Who has won, or who is to move."""
    seats = game.winners if game.to_move is None else (game.to_move,)
    who = t.listing(names[seat] for seat in seats)
    return t(f"end.{game.status}", names=who, count=len(seats))
