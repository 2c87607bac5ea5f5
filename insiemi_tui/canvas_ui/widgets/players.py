"""Each player's progress, last move and hand."""

from functools import lru_cache

from textual.geometry import Region

from insiemi_engine.lobby import SeatView
from insiemi_engine.rules import NUMBERS, CardSet, Suit, Turn, best_suit, score
from insiemi_engine.views import GameView
from insiemi_text import Translator
from insiemi_text.moves import operation
from insiemi_tui.canvas_ui.canvas import Canvas
from insiemi_tui.canvas_ui.palette import SUIT_COLORS, Color
from insiemi_tui.canvas_ui.widgets.cards import Face, draw_card, draw_chips
from insiemi_tui.styles.look import Look


def last_turn(game: GameView, seat: int) -> Turn | None:
    return next((turn for turn in game.last_round if turn.seat == seat), None)


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


@lru_cache(maxsize=128)
def players_block(
    game: GameView, seats: tuple[SeatView, ...], columns: int, rows: int, look: Look
) -> Canvas:
    """Three rows each; with more room, a blank one between and the extra cards too."""
    canvas, t = Canvas(columns, rows, look, Color.PANEL), Translator(look.language)
    region = canvas.region
    pitch = region.height // len(seats)
    x, width = region.x + 2, region.width - 3
    for at, seat in enumerate(seats):
        y, hand = region.y + at * pitch, game.hands[at]
        moving = at == game.to_move
        canvas.fill(Region(region.x, y, region.width, 1), Color.GOLD if moving else Color.BAR)
        ink = Color.INK if moving else Color.TEXT
        canvas.text(region.x, y, "►" * moving, ink)
        points = "" if hand is None else signed(score(hand))
        end = canvas.text(x, y, seat.name, ink, bold=True, width=min(17, width - 4))
        tag = "stand_in" if seat.stand_in else "away" if seat.away else "you" * (at == game.seat)
        canvas.text(end + 1, y, t(f"seat.{tag}") if tag else "", ink)
        canvas.text(x, y, points, ink, bold=True, width=width, align="right")
        _draw_progress(canvas, t, x, y + 1, hand, game.hand_sizes[at])
        if turn := last_turn(game, at):
            canvas.text(x, y + 2, _brief(t, turn), Color.DIM, width=width + 1)
        if hand and pitch > 4:
            extras = hand - hand.in_suit(best_suit(hand))
            room = Region(x - 1, y + 3, width + 1, pitch - 4)
            if len(extras) <= room.width // 4 * room.height:
                draw_chips(canvas, room, extras)
    return canvas


def draw_hand_row(canvas: Canvas, t: Translator, region: Region, hand: CardSet) -> None:
    """The run being built at the right of the first row, and the extra cards below."""
    suit = best_suit(hand)
    canvas.blit(region.right - 40, region.y, _run_block(suit, hand.in_suit(suit), canvas.look))
    if extras := hand - hand.in_suit(suit):
        canvas.text(region.x + 2, region.y + 1, t("hand.extras"), Color.DIM)
        draw_chips(canvas, Region(region.x + 12, region.y + 1, region.width - 12, 2), extras)


@lru_cache(maxsize=512)
def _run_block(suit: Suit, held: CardSet, look: Look) -> Canvas:
    block = Canvas(40, 1, look, Color.PANEL)
    for card in CardSet.of(suit, NUMBERS):
        cell = Region(4 * card.number - 4, 0, 4, 1)
        draw_card(block, cell, card, Face.PLAIN if card in held else Face.EMPTY)
    return block


def _draw_progress(
    canvas: Canvas, t: Translator, x: int, y: int, hand: CardSet | None, size: int
) -> None:
    if not hand:
        canvas.text(x, y, t("hand.size", count=size), Color.DIM)
        return
    suit = best_suit(hand)
    held = hand.numbers(suit)
    pips = "".join("■" if number in held else "·" for number in NUMBERS)
    end = canvas.text(x, y, f"{t.show(suit)} {pips} {len(held)}", SUIT_COLORS[suit], bold=True)
    if extra := size - len(held):
        canvas.text(end + 1, y, t("hand.extra_count", count=extra), Color.DIM)


def _brief(t: Translator, turn: Turn) -> str:
    move = turn.move
    text = operation(t, move).replace(" ", "")
    if not move.discard:
        text = t("brief.nothing", operation=text)
    else:
        text = t("brief.move", operation=text, count=len(turn.collected), card=move.discard)
    return text + (t("brief.melds", count=3 * len(move.melds)) if move.melds else "")
