"""A tiny round of each bounded run, so that none can rot. Nothing here depends on a time."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.compare import ROWS
from benchmarks.faults import FAULTS, fault_run
from benchmarks.soak import soak

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="They read /proc.")


def test_the_comparison_prints_every_row():
    command = [sys.executable, "-m", "benchmarks.compare", "--tiny", "--repeats", "1", "--servers"]
    done = subprocess.run(
        [*command, "ours", "floor", "process each"],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert re.findall(r"(?m)^\| (.*?) \| [\d.]+ \(", done.stdout) == [row[1] for row in ROWS]


async def test_the_fault_run_finds_nothing(tmp_path):
    counts = await fault_run(tmp_path, kills=2, tables=3)
    assert (counts["kills"], [counts[fault] for fault in FAULTS]) == (2, [0, 0, 0])
    assert counts["moves seen"] > 0


async def test_the_soak_leaves_nothing_behind(tmp_path):
    _, left = await soak(tmp_path, connections=12, seconds=1)
    assert left == {"connections made": 12, "tasks left": 0, "visitors left": 0, "apps left": 0}
