"""The fault run finds nothing wrong with the product, and each harm that is done to its data."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.faults import assignments, class_lists, findings, games, giving, lessons, practice
from benchmarks.faults import tests as sat
from benchmarks.faults.ledger import Kind, Ledger
from benchmarks.faults.run import fault_run
from benchmarks.faults.school import read_only

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It forks its servers.")

IN_GAMES, IN_PRACTICE = "game IS NOT NULL", "game IS NULL AND work IS NULL"
IN_ASSIGNMENTS, IN_TESTS = (
    f"work IN (SELECT id FROM works WHERE json_extract(terms, '$.kind') = '{kind}')"
    for kind in ("assignment", "test")
)
SITTINGS = "UPDATE sittings SET state = json_set(state, '$.{}', {})"


def stored_again(among):
    """With a space after the question, which the table's own rule does not see through."""
    same = "person, pupil, game, turn, work, skill, level, answer, suspects, tested, hinted, at"
    return f"""INSERT INTO attempts (question, {same})
        SELECT question || ' ', {same} FROM attempts WHERE {among}"""


HARMS = [
    (games.MOVES, "lost", "DELETE FROM moves"),
    (games.MOVES, "lost", "INSERT INTO moves SELECT game, position + 1000, action FROM moves"),
    (games.ANSWERS, "lost", f"DELETE FROM attempts WHERE {IN_GAMES}"),
    (games.ANSWERS, "doubled", stored_again(IN_GAMES)),
    (games.ANSWERS, "never sent", f"UPDATE attempts SET answer = '99' WHERE {IN_GAMES}"),
    (practice.ANSWERS, "lost", f"DELETE FROM attempts WHERE {IN_PRACTICE}"),
    (practice.ANSWERS, "doubled", stored_again(IN_PRACTICE)),
    (practice.ANSWERS, "never sent", f"UPDATE attempts SET answer = '999' WHERE {IN_PRACTICE}"),
    (assignments.TRIES, "lost", "UPDATE work_items SET answer = NULL, misses = 0"),
    (assignments.TRIES, "never sent", "UPDATE work_items SET misses = 1"),
    (assignments.FIRST_TRIES, "lost", f"DELETE FROM attempts WHERE {IN_ASSIGNMENTS}"),
    (assignments.FIRST_TRIES, "doubled", stored_again(IN_ASSIGNMENTS)),
    (sat.ANSWERS, "lost", "UPDATE work_items SET answer = NULL"),
    (sat.ANSWERS, "never sent", "UPDATE work_items SET answer = '999'"),
    (sat.HAND_INS, "never sent", SITTINGS.format("progress", "'handed_in'")),
    (sat.CLOSINGS, "lost", SITTINGS.format("progress", "'handed_in'")),
    (sat.COUNTED, "lost", f"DELETE FROM attempts WHERE {IN_TESTS}"),
    (sat.COUNTED, "doubled", stored_again(IN_TESTS)),
    (sat.MARKS, "lost", SITTINGS.format("mark", "NULL")),
    (sat.MARKS, "never sent", SITTINGS.format("mark", 1)),
    (sat.POINTS, "lost", "UPDATE work_items SET awarded = NULL"),
    (sat.POINTS, "never sent", "UPDATE work_items SET awarded = 99"),
    (giving.GIVEN, "lost", "DELETE FROM work_items WHERE position = 0"),
    (class_lists.PUPILS, "lost", "DELETE FROM pupils WHERE position = 1"),
    (
        class_lists.PUPILS,
        "doubled",
        """INSERT INTO pupils (id, class, position, name, short_name, alias, code)
        SELECT id || 'x', class, position, name, short_name, alias, code || 'x' FROM pupils""",
    ),
    (
        lessons.COMMANDS,
        "never sent",
        "INSERT INTO lessons_held SELECT id || 'x', class, 0 FROM lessons_held"
        " UNION SELECT id || 'y', class, 0 FROM lessons_held",
    ),
]


def harmed(school, folder, harm):
    copy = folder / "harmed.db"
    with closing(read_only(school.server.database)) as db, closing(sqlite3.connect(copy)) as other:
        db.backup(other)
        other.executescript(harm)
    return copy


@pytest.mark.timeout(240)
async def test_the_judges_find_nothing_but_each_harm_that_is_done(tmp_path):
    school = await fault_run(tmp_path, kills=1, tables=1, seed=1)
    database = school.server.database
    judged = findings.judgements(school, database)
    assert [*findings.faults(judged), *findings.damage(database), *school.mishaps] == []
    assert not findings.errors(school.server.log)
    assert {kind for kind, _, _ in HARMS} == set(judged)

    def is_found(kind, fault, harm):
        return findings.judgements(school, harmed(school, tmp_path, harm))[kind].faults[fault]

    assert [one for one in HARMS if not is_found(*one)] == []
    assert findings.damage(harmed(school, tmp_path, "DELETE FROM games"))


async def shown(confirmed):
    return confirmed


async def test_a_loss_counts_even_when_a_retry_makes_it_good():
    ledger = Ledger(Kind("moves"))
    for confirmed in (False, True):
        await ledger.write(["move"], shown(confirmed))
    assert not any(ledger.judge(["move"]).faults.values())
    assert ledger.judge(["move", "move"]).doubled == {"move": 1}
    await ledger.write(["move"], shown(True))
    assert ledger.judge(["move"]).lost == {"move": 1}


async def test_only_a_write_that_was_read_back_may_be_replaced():
    ledger = Ledger(Kind("commands"))
    await ledger.write(["pause", "resume", "end"], shown(True))
    ledger.replacing(["pause"])
    assert ledger.judge(["end"]).lost == {"resume": 1}


def test_a_kind_that_confirmed_nothing_is_a_fault():
    kind = Kind("marks")
    assert list(findings.faults({kind: Ledger(kind).judge([])})) == ["marks: none was confirmed"]


def test_errors_and_tracebacks_in_the_log_are_found(tmp_path):
    lines = ["2027-01-01T08:00:00 error event=storage_failed", "Traceback (most recent call last):"]
    (tmp_path / "log").write_text("\n".join(["2027-01-01T08:00:00 info event=started", *lines]))
    assert findings.errors(tmp_path / "log") == [f"the log: {one}" for one in lines]


@pytest.mark.long
@pytest.mark.timeout(400)
def test_a_whole_run_prints_its_table_and_finds_nothing():
    command = [sys.executable, "-m", "benchmarks.faults", "--kills", "10", "--seed", "2"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("| 0 | 0 | 0 |\n") == len({kind for kind, _, _ in HARMS})
