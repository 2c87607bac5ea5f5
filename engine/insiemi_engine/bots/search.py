"""The hard bot: play each candidate out in worlds resampled from its own view."""

from collections import Counter
from dataclasses import dataclass
from operator import itemgetter
from random import Random

from insiemi_engine.bots.plans import ROWS, WINNING_SCORE, Plan, plans, plans_for, single_bits
from insiemi_engine.rules import DECK, CardSet, DiscardFrom, Move, Special, score
from insiemi_engine.rules.game import SPECIALS_EACH, TABLE_SIZE
from insiemi_engine.views import GameView

# The budget is work, not time, so that a seed fixes the move: plans weighed in play-outs.
WORK = 110_000
_CANDIDATES = 32
_HALVINGS = 4
_HORIZON = 14
_greedy = itemgetter(0, 1)


@dataclass(slots=True)
class _World:
    """One guess at everything hidden. Both piles have their top card last."""

    hands: list[int]
    specials: list[list[Special]]
    stock: list[int]
    special_pile: list[Special]


def search(view: GameView, random: Random) -> Move:
    candidates = _candidates(view)
    if candidates[0].score == WINNING_SCORE:
        return candidates[0].move()
    wins = dict.fromkeys(candidates, 0.0)
    for _ in range(_HALVINGS):
        spent = 0
        while spent < WORK // _HALVINGS and len(candidates) > 1:
            world = _resample(view, random)
            for plan in candidates:
                share, work = _play_out(view, world, plan)
                wins[plan] += share
                spent += work
        candidates.sort(key=wins.__getitem__, reverse=True)
        del candidates[(len(candidates) + 1) // 2 :]
    return candidates[0].move()


def _candidates(view: GameView) -> list[Plan]:
    """The best plans, and for the first few, other discards and keeping the melds back."""
    distinct = {(plan.play, plan.collected): plan for plan in plans_for(view)}
    ranked = sorted(distinct.values(), key=_greedy, reverse=True)[: _CANDIDATES // 3]
    variants = []
    for plan in ranked:
        kept = (view.hand.bits | plan.collected) - plan.discard - sum(plan.melds)
        spare = kept & ~max(ROWS, key=lambda row: (kept & row).bit_count())
        if view.discard_from is DiscardFrom.TAKE:
            spare &= plan.collected
        if plan.melds:
            variants.append(plan._replace(melds=()))
        if plan.discard:
            variants += [plan._replace(discard=card) for card in single_bits(spare)]
    return (ranked + variants)[:_CANDIDATES]


def _resample(view: GameView, random: Random) -> _World:
    hands = [hand.bits if hand else 0 for hand in view.hands]
    for turn in view.last_round:
        hands[turn.seat] |= (turn.collected - turn.move.returned).bits
    seen = view.table.bits | sum(hands)
    stock = [card.bit for card in DECK if not card.bit & seen]
    random.shuffle(stock)
    for seat, size in enumerate(view.hand_sizes):
        while hands[seat].bit_count() < size:
            hands[seat] |= stock.pop()
    pile = list((Counter(view.special_deck.cards) - Counter(view.specials)).elements())
    random.shuffle(pile)
    specials = [
        list(view.specials) if seat == view.seat else [pile.pop() for _ in range(SPECIALS_EACH)]
        for seat in range(len(hands))
    ]
    return _World(hands, specials, stock, pile)


def _play_out(view: GameView, world: _World, plan: Plan) -> tuple[float, int]:
    """Our share of the win when everyone plays greedily after `plan`, and the work it took."""
    table, hands = view.table.bits, world.hands[:]
    specials = [held[:] for held in world.specials]
    stock, pile = world.stock[:], world.special_pile[:]
    me = seat = view.turns % len(hands)
    stalling = view.stall_caller is not None
    work = 10
    for turn in range(len(hands) - me if stalling else _HORIZON):
        if turn:
            options = plans(table, hands[seat], specials[seat], view.discard_from)
            plan = max(options, key=_greedy)
            work += len(options)
            if plan.score == WINNING_SCORE:
                return float(seat == me), work
        returned = plan.discard + sum(plan.melds)
        hands[seat] = (hands[seat] | plan.collected) - returned
        table = table - plan.collected | returned
        while stock and table.bit_count() < TABLE_SIZE:
            table |= stock.pop()
        specials[seat].remove(plan.play)
        pile.insert(0, plan.play)
        specials[seat].append(pile.pop())
        seat = (seat + 1) % len(hands)
    scores = [score(CardSet.from_bits(hand)) for hand in hands]
    lead = (scores[me] == max(scores)) / scores.count(max(scores))
    return lead if stalling else lead / 2, work
