"""A tiny round of each bounded run, so that none can rot. Nothing here depends on a time."""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.compare import ROWS
from benchmarks.glance import Glance
from benchmarks.soak import LESSON_SECONDS, Weight, soak, still_growing
from tests.support.clients import Terminal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="They read /proc.")


def rows_printed(*arguments):
    command = [sys.executable, "-m", "benchmarks.compare", "--tiny", "--repeats", "1", *arguments]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return re.findall(r"(?m)^\| (.*?) \| [\d.]+ \(", done.stdout)


def test_the_comparison_drives_a_terminal_and_a_page():
    printed = rows_printed("--servers", "ours", "floor", "--only", "classroom", "crowd")
    assert printed == [row[1] for row in ROWS if row[0].startswith(("room", "crowd"))]


@pytest.mark.long
@pytest.mark.timeout(300)
def test_the_comparison_prints_every_row():
    assert rows_printed("--servers", "ours", "floor", "process each") == [row[1] for row in ROWS]


@pytest.mark.parametrize("piece", [1, 7, 4095])
async def test_a_glance_sees_what_a_terminal_does_wherever_frames_are_cut(server, piece):
    terminal = await Terminal.open(server.port, size=(100, 30))
    await terminal.after("enter", "enter", shows="Start with bots")
    await terminal.after("enter", shows="Your hand")
    glance = Glance(100, 30)
    for start in range(0, len(terminal.raw), piece):
        glance.feed(terminal.raw[start : start + piece])
    assert glance.rows == terminal.text.split("\n")


@pytest.mark.parametrize("seconds", [1, pytest.param(LESSON_SECONDS, marks=pytest.mark.long)])
async def test_the_soak_leaves_nothing_behind(tmp_path, seconds):
    _, left = await soak(tmp_path, visits=6, seconds=seconds, parts=1)
    assert left == {"errors logged": 0, "tasks left": 0}


def test_the_soak_tells_a_creep_from_a_step():
    def weights(*kept):
        return [Weight(200, 2 * one, one, Counter()) for one in kept]

    assert still_growing(weights(100, 900, 950, 951, 2000, 2001, 2001, 2002)) == []
    assert still_growing(weights(*range(1000, 1160, 20))) == ["blocks kept"]
    leaping = [Weight(megabytes, 2, 1, Counter()) for megabytes in (*[250] * 8, 280, 280)]
    assert still_growing(leaping) == ["resident memory"]
