from random import Random

import pytest

from insiemi_tui.canvas_ui.canvas import Canvas
from insiemi_tui.canvas_ui.painter import ENTER, Painter
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.styles.look import Depth, Look, detect_look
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


@pytest.mark.parametrize("depth", Depth)
def test_changed_cells_leave_the_terminal_as_a_whole_frame_would(depth):
    random, painter, sent = Random(1), Painter(), ENTER.encode()
    running = Display(30, 4)
    for _ in range(60):
        canvas = Canvas(30, 4, Look(depth))
        for _ in range(5):
            text = random.choice(["7♥", "Niccolò", "[b]x[/", "\x1b[2J", "♠ ∩ ♦ = ∅"])
            ink, paper = random.sample(list(Color), 2)
            canvas.text(random.randrange(30), random.randrange(4), text, ink, paper)
        sent += painter.update(canvas).encode()
        fresh = Display(30, 4)
        fresh.show((ENTER + Painter().update(canvas)).encode())
        assert running.show(sent).split("\n") == canvas.lines()
        assert visible(running) == visible(fresh)
    assert painter.update(canvas) == ""


def test_wide_characters_keep_the_columns():
    canvas = Canvas(12, 2, Look())
    for row, name in enumerate(("张伟🎲", "Abcdef")):
        canvas.text(canvas.text(0, row, name), row, "|")
    shown = Display(12, 2)
    shown.show(Painter().update(canvas).encode())
    assert [shown.screen.buffer[row][6].data for row in (0, 1)] == ["|", "|"]
