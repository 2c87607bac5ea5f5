from random import Random

import pytest

from insiemi_tui.frame import Laid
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
    """A frame comes in patches wherever two widgets meet."""
    whole = sheet.region
    parts = whole.split_vertical(cut) if cut else [whole]
    frame = dict.fromkeys(parts, Laid(sheet))
    return painter.update(frame, None, sheet.look)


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
        assert running.show(sent).split("\n") == [row.text for row in sheet.rows]
        assert visible(running) == visible(fresh)
    painted(painter, sheet)
    assert painted(painter, sheet) == painted(painter, sheet, cut=7) == ""


def test_a_small_change_sends_only_its_own_cells():
    painter, before, after = Painter(), Sheet(30, 4, Look()), Sheet(30, 4, Look())
    before.text(0, 2, "Tocca a Ada, 7♥")
    after.text(0, 2, "Tocca a Ugo, 7♥")
    painted(painter, before)
    assert painted(painter, after) == "\x1b[3;9HUgo"


def test_a_letter_keeps_its_marks_and_its_one_cell():
    sheet = Sheet(8, 1, Look())
    sheet.text(0, 0, "aq\u0323bc")
    sheet.text(3, 0, "张")
    sheet.text(4, 0, "|")
    assert sheet.rows[0].text == "aq\u0323b |   "
    assert sheet.rows[0].width == 8


@pytest.mark.parametrize("cut", [None, 1, 2, 3])
def test_wide_characters_keep_the_columns(cut):
    sheet = Sheet(12, 2, Look())
    for row, name in enumerate(("张伟🎲|", "Abcdef|")):
        sheet.text(0, row, name)
    shown = Display(12, 2)
    shown.show(painted(Painter(), sheet, cut).encode())
    assert [shown.screen.buffer[row][6].data for row in (0, 1)] == ["|", "|"]
