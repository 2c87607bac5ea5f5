"""What each part of the board shows, for a turn being built and for a move already made."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from insiemi_engine.learning import steps
from insiemi_engine.learning.draft import Step
from insiemi_engine.learning.tasks import TurnView
from insiemi_engine.rules import NO_CARDS, NUMBERS, OPERATIONS, Card, CardSet, Move, Special, Suit
from insiemi_engine.views import GameView
from insiemi_server.web.pupil.drawing import Button, draw, offer_button
from insiemi_server.web.pupil.sheets import Sheet
from insiemi_text import Translator, moves, prompts


class Rows(NamedTuple):
    """While `choosing`, a row is a button; while `picking`, a `lit` row's cards pick numbers.

    `mover` is the seat that cards travel to and from, having `declared` these rows. `ordered` rows
    are numbered, and with `everywhere` the cards of every row pick numbers.
    """

    lit: tuple[Suit, ...] = ()
    choosing: bool = False
    picking: bool = False
    advised: Suit | None = None
    mover: int | None = None
    declared: tuple[Suit, ...] = ()
    ordered: bool = False
    everywhere: bool = False

    @classmethod
    def of(cls, special: Special, suits: tuple[Suit, ...]) -> "Rows":
        operation = OPERATIONS[special]
        return cls(suits, ordered=operation.ordered, everywhere=operation.any_suit)


class Cards(NamedTuple):
    """`gone` and `left` are what a move took and put down; `taken` are about to go."""

    table: CardSet
    caption: str
    taken: CardSet = NO_CARDS
    gone: CardSet = NO_CARDS
    left: CardSet = NO_CARDS


class Hand(NamedTuple):
    """`cards` is None for a closed hand. `spare` is the `choosable` card that gets the focus."""

    cards: CardSet | None
    title: str
    new: CardSet = NO_CARDS
    specials: tuple[Special, ...] = ()
    choosable: CardSet = NO_CARDS
    spare: Card | None = None
    advised: bool = False


class Picker(NamedTuple):
    """The set being picked goes between `before` and `after`. `cards` tell two alike apart."""

    cards: CardSet
    before: str
    after: str = ""
    offered: tuple[int, ...] = tuple(NUMBERS)


# The HTML of each part of the board, by the id of its slot.
Board = dict[str, str]
EMPTY_BOARD = dict.fromkeys(("seats", "felt", "hand", "prompt", "controls", "aside", "tools"), "")


def felt(t: Translator, rows: Rows, cards: Cards) -> Board:
    """A board with only its table. Its own slots come after it, so that they are there to fill."""
    return {**EMPTY_BOARD, "felt": draw(t, "board.felt", rows), **_places(t, cards)}


def traces(t: Translator, game: GameView) -> tuple[Rows, Cards]:
    """The table, with what the latest move did to it."""
    cards = untouched(t, game)
    if not game.last_round:
        return Rows(), cards
    turn = game.last_round[-1]
    declared = () if turn.seat == game.seat else turn.move.sets
    rows = Rows(mover=turn.seat, declared=declared, ordered=OPERATIONS[turn.move.play].ordered)
    return rows, cards._replace(gone=turn.collected, left=turn.move.returned & game.table)


def latest_move(t: Translator, game: GameView, names: Sequence[str]) -> str:
    if not game.last_round:
        return draw(t, "dock.goal")
    turn = game.last_round[-1]
    return draw(t, "dock.story", names[turn.seat], turn.table, turn.move)


def resting(t: Translator, game: GameView, names: Sequence[str]) -> Board:
    """After the latest move, with the viewer's hand or else the mover's."""
    turn = game.last_round[-1] if game.last_round else None
    shown = game.seat if game.seat is not None else turn.seat if turn else 0
    title = t("board.my_hand") if shown == game.seat else t("board.hand", name=names[shown])
    took = turn.collected if turn and turn.seat == shown else NO_CARDS
    rows, cards = traces(t, game)
    return felt(t, rows._replace(lit=rows.declared), cards) | {
        "hand": draw(t, "board.hand", Hand(game.hands[shown], title, took, game.specials)),
        "aside": latest_move(t, game, names),
    }


def building(
    t: Translator, turn: TurnView, advice: steps.TaskIntent | None = None, hand_title: str = ""
) -> Board:
    """`advice` is the step that the tutorial asks for, which is pointed out."""
    hand = Hand(turn.hand, hand_title or t("board.my_hand"), turn.collected)
    if turn.move is None:
        board = _declaring(t, turn, advice)
    elif turn.step is Step.COLLECT:
        board = _collecting(t, turn, turn.move)
    else:
        board = _tidying(t, turn, turn.move, advice)
    if turn.step is Step.DISCARD:
        hand = hand._replace(choosable=turn.discardable, spare=turn.spare, advised=bool(advice))
    return board | {"hand": draw(t, "board.hand", hand)}


def turn_tools(
    t: Translator, turn: TurnView | None, offered: Sequence[Button]
) -> tuple[Button, ...]:
    """A hint is about the move, so while a result is asked for, help takes its place."""
    if not turn or turn.step is Step.SPECIAL:
        return tuple(offered)
    if turn.question:
        hint, helping = (
            offer_button(t, steps.AskHint()),
            Button(t("help.title"), "open", Sheet.HELP, "question"),
        )
        offered = [helping, *(one for one in offered if one != hint)]
    return Button(t("play.undo"), "undo", icon="undo"), *offered


def turn_said(t: Translator, turn: TurnView, prompt: str) -> str:
    """With what someone who sees the board would have before their eyes."""
    if turn.step is Step.COLLECT and turn.move:
        return f"{moves.given_sets(t, turn.game.table, turn.move)} {prompt}"
    if turn.step is Step.DISCARD:
        return f"{prompt} {t('step.collected', cards=turn.collected)}"
    return prompt


def _declaring(t: Translator, turn: TurnView, advice: steps.TaskIntent | None) -> Board:
    game, special = turn.game, turn.special
    advised = advice.special if isinstance(advice, steps.Declare) else None
    controls = {
        "controls": draw(t, "dock.specials", game.special_deck, game.specials, special, advised)
    }
    if special is None:
        return felt(t, *traces(t, game)) | controls
    suit = advice.suit if isinstance(advice, steps.ChooseSuit) else None
    rows = Rows.of(special, turn.suits)._replace(choosing=True, advised=suit)
    board = felt(t, rows, untouched(t, game))
    return board | controls | {"aside": draw(t, "dock.remark", t(f"special.{special}.guide"))}


def _collecting(t: Translator, turn: TurnView, move: Move) -> Board:
    table, operation = turn.game.table, moves.operation(t, move)
    if turn.question:
        picker = Picker(table, f"{operation} =")
        how = f"{moves.universe_note(t, table, move)} {t('step.result')}".lstrip()
    else:
        offered = tuple(sorted(table.numbers(move.sets[0])))
        picker, how = Picker(table, "", operation, offered), t("step.take.how")
    rows = Rows.of(move.play, move.sets)._replace(picking=True)
    return felt(t, rows, untouched(t, turn.game)) | {
        "controls": draw(t, "dock.picker", picker),
        "aside": draw(t, "dock.remark", how, moves.declaration(t, move)),
    }


def _tidying(t: Translator, turn: TurnView, move: Move, advice: steps.TaskIntent | None) -> Board:
    """The cards have been collected: there may be a discard and melds to go."""
    game, left = turn.game, move.returned
    table = (game.table - turn.collected) | left
    cards = untouched(t, game)._replace(table=table, gone=turn.collected, left=left)
    board = felt(t, Rows.of(move.play, move.sets), cards)
    board["aside"] = draw(t, "dock.story", "", game.table, Move(move.play, move.sets, move.take))
    if turn.step is Step.FINISH:
        safe, risky = turn.melds[: turn.safe_melds], turn.melds[turn.safe_melds :]
        if advice:
            safe, risky = (advice.cards,) if isinstance(advice, steps.Shed) else (), ()
        board["controls"] = draw(t, "dock.finishing", safe, prompts.finish_label(t, turn), risky)
    return board


def untouched(t: Translator, game: GameView) -> Cards:
    return Cards(game.table, t("board.title", count=game.stock_size))


@lru_cache(maxsize=1024)
def _places(t: Translator, cards: Cards) -> Board:
    marked = cards.table, cards.taken, cards.gone, cards.left
    rows = {
        f"places-{suit.name.lower()}": draw(
            t, "board.places", suit, *(m.in_suit(suit) for m in marked)
        )
        for suit in Suit
    }
    some_gone = bool(cards.gone - cards.table)
    return rows | {"caption": draw(t, "board.caption", cards.caption, some_gone, bool(cards.left))}
