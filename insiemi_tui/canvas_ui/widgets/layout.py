"""Where the parts of the board go, for a terminal's size."""

from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region

from insiemi_tui.canvas_ui.widgets.cards import Grid

MIN_WIDTH, MIN_HEIGHT = 80, 24
# Rows for a card on the table, for one in the hand, and for the specials; roomiest first.
_HEIGHTS = ((5, 3, 7), (4, 3, 7), (4, 2, 7), (3, 2, 7), (3, 2, 4), (3, 1, 4), (2, 1, 4))
_FIXED_ROWS = 8


class Layout(NamedTuple):
    """`speech` is three rows: the declaration, the notation and the prompt."""

    table: Grid
    hand: Grid
    actions: Region
    players: Region
    venn: Region
    log: Region
    speech: Region


@lru_cache(maxsize=32)
def board_layout(width: int, height: int) -> Layout:
    cell = max(4, min(9, (width - 10 - min(50, 30 + (width - MIN_WIDTH) // 4)) // 10))
    label = 12 if width - 10 * cell >= 47 else 9
    left = label + 10 * cell + 1
    gap = int(width - left > 30)
    side = min(56, width - left - gap)
    x = (width - left - gap - side) // 2
    table_rows, hand_rows, action_rows = next(
        rows
        for rows in _HEIGHTS
        if rows[0] < cell and 4 * (rows[0] + rows[1]) + rows[2] + _FIXED_ROWS <= height
    )
    spare = height - _FIXED_ROWS - 4 * (table_rows + hand_rows) - action_rows
    action_rows += min(spare, 2)
    top = 1 + max(0, spare - 2) // 2
    table = Grid(x, top + 1, label, cell, table_rows)
    hand = Grid(x, table.y + 4 * table_rows + 2, label, cell, hand_rows)
    actions = Region(x, hand.y + 4 * hand_rows, left, action_rows)
    column = Region(x + left + gap, top, side, actions.bottom - top)
    players, rest = column.split_horizontal(
        20 if column.height >= 30 else 16 if column.height >= 24 else 12
    )
    venn, log = rest.split_horizontal(rest.height if rest.height < 20 else 12)
    speech = Region(x + 1, actions.bottom, left + gap + side - 2, 3)
    return Layout(table, hand, actions, players, venn, log, speech)
