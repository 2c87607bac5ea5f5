"""The board: everything on a game screen that does not follow the cursor."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region

from insiemi_engine.lobby import SeatView
from insiemi_engine.rules import CardSet, Move, Special
from insiemi_engine.views import GameView
from insiemi_text import Translator
from insiemi_text.diagrams import move_diagram
from insiemi_text.moves import declaration, notation, operation, outcome, remark
from insiemi_tui.canvas_ui.canvas import Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.widgets.cards import Cards, draw_felt, draw_grid, special_face
from insiemi_tui.canvas_ui.widgets.chrome import KeyHint, header, key_bar
from insiemi_tui.canvas_ui.widgets.layout import Layout, board_layout
from insiemi_tui.canvas_ui.widgets.players import players_block
from insiemi_tui.canvas_ui.widgets.venn import venn_block
from insiemi_tui.styles.look import Look


class Spoken(NamedTuple):
    """A declaration on a table. Until `revealed`, its result is not shown."""

    speaker: str
    table: CardSet
    move: Move
    revealed: bool = True


class Board(NamedTuple):
    """`coach` takes the place of the players. `alert` is a text and the key that answers it."""

    game: GameView
    seats: tuple[SeatView, ...]
    table: Cards
    hand: Cards
    hand_title: str
    title: str
    keys: tuple[KeyHint, ...]
    status: str = ""
    clock: str = ""
    prompt: str = ""
    hand_note: str = ""
    spoken: Spoken | None = None
    coach: str = ""
    alert: tuple[str, str] = ("", "")
    my_turn: bool = False


@lru_cache(maxsize=16)
def board_canvas(board: Board, width: int, height: int, look: Look) -> Canvas:
    """A table's spectators all see the same board, so it is drawn once for them."""
    canvas, t = Canvas(width, height, look), Translator(look.language)
    layout = board_layout(width, height)
    header(canvas, board.title, board.status, board.clock, lit=board.my_turn)
    _draw_table(canvas, t, layout, board)
    hand = layout.hand
    canvas.fill(Region(hand.x, hand.y - 1, hand.width, 1), Color.PANEL)
    canvas.text(hand.x + 1, hand.y - 1, board.hand_title, bold=True, width=hand.width - 2)
    canvas.text(hand.x, hand.y - 1, board.hand_note, Color.DIM, width=hand.width - 1, align="right")
    draw_grid(canvas, hand, Color.PANEL, board.hand)
    if board.coach:
        canvas.fill(layout.players, Color.BAR)
        canvas.paragraph(
            layout.players.shrink((int(layout.players.height > 12), 1, 0, 1)), board.coach
        )
    else:
        panel = players_block(board.game, board.seats, *layout.players.size, look)
        canvas.blit(*layout.players.offset, panel)
        canvas.on_click(layout.players, "m")
    _draw_spoken(canvas, t, layout, board.spoken)
    _draw_log(canvas, t, layout.log, board)
    x, y, width, _ = layout.speech
    ink = Color.GOLD if board.my_turn else Color.DIM
    canvas.text(x, y + 2, board.prompt, ink, bold=board.my_turn, width=width)
    key_bar(canvas, board.keys)
    return canvas


def special_region(layout: Layout, special: Special) -> Region:
    x, y, width, height = layout.actions
    each, rows = min(24, (width - 2) // 3), min(7, height)
    start = x + (width - 3 * each + 1) // 2
    return Region(
        start + list(Special).index(special) * each, y + (height - rows) // 2, each - 1, rows
    )


def draw_specials(
    canvas: Canvas, layout: Layout, held: tuple[Special, ...], focus: Special | None = None
) -> None:
    for special in Special:
        x, y, width, height = special_region(layout, special)
        face = special_face(
            special, held.count(special), special is focus, width, height, canvas.look
        )
        canvas.blit(x, y, face)


def _draw_table(canvas: Canvas, t: Translator, layout: Layout, board: Board) -> None:
    grid = layout.table
    draw_felt(canvas, grid, t("board.table"), board.table)
    y = grid.y + 4 * grid.cell_height
    if len(board.seats) > 1:
        stock = f" {t('board.stock', count=board.game.stock_size)} "
        canvas.text(grid.x, y, stock, Color.FELT_INK, width=grid.width, align="right")
    text, key = board.alert
    if text:
        end = canvas.text(
            grid.x, y, f" {text} ", Color.INK, Color.GOLD, bold=True, width=grid.width
        )
        canvas.on_click(Region(grid.x, y, end - grid.x, 1), key)
    elif board.table.gone and not board.table.lit:
        canvas.text(grid.x, y, f" {t('board.legend')} ", Color.FELT_INK)


def _draw_spoken(canvas: Canvas, t: Translator, layout: Layout, spoken: Spoken | None) -> None:
    x, y, width, height = box = layout.venn
    canvas.fill(box, Color.PANEL)
    if spoken is None:
        canvas.paragraph(box.shrink((2, 2, 0, 2)), t("board.goal"), Color.DIM, align="center")
        return
    speaker, table, move, revealed = spoken
    line, row, room, _ = layout.speech
    canvas.text(line, row, declaration(t, move), bold=True, width=room)
    title = f"{speaker}: " * bool(speaker) + operation(t, move)
    canvas.text(x, y, title, bold=True, width=width, align="center")
    if not revealed:
        waiting = t("board.hidden.subset" if move.play is Special.SUBSET else "board.hidden")
        canvas.paragraph(box.shrink((2, 2, 0, 2)), waiting, Color.DIM, align="center")
        return
    canvas.blit(
        x,
        y + 1,
        venn_block(move_diagram(t, table, move), width, height - 2, Color.PANEL, canvas.look),
    )
    note = remark(t, table, move)
    if canvas.measure(note) > width:
        note = t("move.empty")
    canvas.text(x, y + height - 1, note, Color.DIM, width=width, align="center")
    formula = f"{speaker}: " * bool(speaker) + notation(t, table, move)
    whole = f"{formula} · {outcome(t, table, move)}"
    fitting = (text for text in (whole, formula) if canvas.measure(text) <= room)
    canvas.text(line, row + 1, next(fitting, notation(t, table, move)), width=room)


def _draw_log(canvas: Canvas, t: Translator, region: Region, board: Board) -> None:
    if not region.height:
        return
    canvas.fill(region, Color.PANEL)
    if board.coach or not board.game.last_round:
        return
    x, y, width, _ = region.shrink((1, 1, 0, 1))
    canvas.text(x, y, t("board.last_round"), Color.GOLD, bold=True)
    for turn in reversed(board.game.last_round):
        name, move = board.seats[turn.seat].name, turn.move
        text = f"{name}: {notation(t, turn.table, move)}; {outcome(t, turn.table, move)}"
        if y + 1 + len(canvas.wrap(text, width)) > region.bottom:
            break
        y = canvas.paragraph(Region(x, y + 1, width, region.bottom - y - 1), text, Color.DIM) - 1
