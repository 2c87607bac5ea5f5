from random import Random

import pytest

from insiemi_tui.painter import ENTER, Painter
from insiemi_tui.sheet import Sheet
from insiemi_tui.styles.look import Depth, Look, detect_look
from insiemi_tui.styles.palette import Color
from tests.support.clients import Display


@pytest.mark.parametrize(
    ("environment", "depth", "is_ascii"),
    [
        ({"TERM": "xterm"}, Depth.INDEXED, False),
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, Depth.TRUE, False),
        ({"TERM": "xterm-256color", "LANG": "en_US.UTF-8"}, Depth.INDEXED, False),
        ({"TERM": "linux", "LANG": "it_IT.utf8"}, Depth.BASIC, False),
        ({"TERM": "xterm", "LANG": "C"}, Depth.INDEXED, True),
        ({"TERM": "xterm", "LANG": "C.UTF-8", "LC_ALL": "it_IT@euro"}, Depth.INDEXED, True),
        ({"TERM": "xterm", "COLORTERM": "truecolor", "NO_COLOR": "1"}, Depth.NONE, False),
        ({"TERM": "vt100"}, Depth.NONE, True),
    ],
)
def test_the_look_follows_the_client_but_the_language_does_not(environment, depth, is_ascii):
    assert detect_look(environment) == Look(depth, is_ascii, "it")


def visible(display):
    """A blank has no ink to see."""
    cells = (display.screen.buffer[y][x] for y in range(4) for x in range(30))
    return [cell._replace(fg="", bold=False) if cell.data == " " else cell for cell in cells]


def painted(painter, sheet, cut=None):
    """A row comes in pieces wherever two widgets meet."""
    rows = [
        (row.between(0, cut), row.between(cut, None)) if cut else (row,) for row in sheet.rows()
    ]
    return painter.update(rows, None, sheet.look)


@pytest.mark.parametrize("depth", Depth)
def test_changed_cells_leave_the_terminal_as_a_whole_frame_would(depth):
    random, painter, sent = Random(1), Painter(), ENTER.encode()
    running = Display(30, 4)
    for _ in range(60):
        sheet = Sheet(30, 4, Look(depth))
        for _ in range(5):
            text = random.choice(["7♥", "Niccolò", "[b]x[/", "\x1b[2J", "♠ ∩ ♦ = ∅"])
            ink, paper = random.sample(list(Color), 2)
            sheet.text(random.randrange(30), random.randrange(4), text, ink, paper)
        sent += painted(painter, sheet, random.choice([None, 7, 7, 20])).encode()
        fresh = Display(30, 4)
        fresh.show((ENTER + painted(Painter(), sheet)).encode())
        assert running.show(sent).split("\n") == [row.text for row in sheet.rows()]
        assert visible(running) == visible(fresh)
    assert painted(painter, sheet) == ""


@pytest.mark.parametrize("cut", [None, 1, 2, 3])
def test_wide_characters_keep_the_columns(cut):
    sheet = Sheet(12, 2, Look())
    for row, name in enumerate(("张伟🎲|", "Abcdef|")):
        sheet.text(0, row, name)
    shown = Display(12, 2)
    shown.show(painted(Painter(), sheet, cut).encode())
    assert [shown.screen.buffer[row][6].data for row in (0, 1)] == ["|", "|"]
