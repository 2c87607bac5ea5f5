"""Cards, moves and games as lines of text."""

from collections.abc import Iterator, Sequence

from insiemi_engine.learning.review import Replay
from insiemi_engine.lobby import TableSummary, TableView
from insiemi_engine.rules import CardSet, Move, Special, Turn, best_suit, score
from insiemi_engine.storage.models import HOST_SEAT
from insiemi_engine.views import GameView
from insiemi_text import Translator
from insiemi_text.coaching import review_notes, review_summary
from insiemi_text.exercises import table_line
from insiemi_text.moves import declaration, notation, outcome, remark, standing, universe_note
from insiemi_text.tables import table_status


def specials_line(t: Translator, held: Sequence[Special]) -> str:
    return t("plain.specials", cards=", ".join(map(t.show, held)))


def hand_line(t: Translator, hand: CardSet) -> str:
    return t("plain.hand", cards=hand)


def declaration_lines(t: Translator, table: CardSet, move: Move) -> list[str]:
    return list(filter(None, (declaration(t, move), universe_note(t, table, move))))


def move_lines(t: Translator, name: str, turn: Turn) -> list[str]:
    table, move = turn.table, turn.move
    declared, *universe = declaration_lines(t, table, move)
    return [
        f"{name}: {declared}",
        *universe,
        f"{notation(t, table, move)}: {remark(t, table, move)}.",
        f"{name} {outcome(t, table, move)}.",
    ]


def player_lines(t: Translator, game: GameView, names: Sequence[str]) -> Iterator[str]:
    for name, hand, size in zip(names, game.hands, game.hand_sizes, strict=True):
        if not hand:
            yield f"{name}: {t('hand.size', count=size)}."
            continue
        suit = best_suit(hand)
        held = len(hand.in_suit(suit))
        yield t("plain.player", name=name, cards=hand, suit=suit, held=held, points=score(hand))


def standing_lines(t: Translator, game: GameView, names: Sequence[str]) -> list[str]:
    """Who won, or who is to move, and every hand."""
    status = standing(t, game, names)
    return [t("plain.to_you") if game.my_turn else status, *player_lines(t, game, names)]


def table_list(t: Translator, tables: Sequence[TableSummary]) -> list[str]:
    return [
        f"{t('table.name', code=one.code)}: {t.listing(one.names)} ({table_status(t, one)})."
        for one in tables
    ] or [t("plain.no_tables")]


def seat_names(view: TableView) -> list[str]:
    return [seat.name for seat in view.seats]


def replay_lines(t: Translator, replay: Replay) -> Iterator[str]:
    for step in replay.turns:
        turn = step.turn
        yield t("review.title", number=turn.number + 1, count=len(replay.turns))
        yield table_line(t, turn.table)
        yield from move_lines(t, replay.names[turn.seat], turn)
        yield from (note.lstrip("✓✗★ ") for note in review_notes(t, step))
    yield from standing_lines(t, replay.end, replay.names)
    if replay.seat is not None:
        yield f"{t('review.summary')}:"
        yield from review_summary(t, replay)


def how_to_call_bots(t: Translator, view: TableView) -> str:
    if view.seat == HOST_SEAT:
        return t("plain.call_bots")
    return t("plain.call_bots.elsewhere", name=view.seats[HOST_SEAT].name)
