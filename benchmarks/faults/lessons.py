"""The teacher takes a class through lesson after lesson, from the console."""

from typing import NamedTuple

from benchmarks.faults.class_lists import new_class
from benchmarks.faults.ledger import Kind
from benchmarks.faults.on_page import OnPage
from benchmarks.faults.school import expect
from benchmarks.faults.sockets import Console
from insiemi_engine.storage import classes
from insiemi_engine.storage.models import Stage
from tests.support.web_client import RULES

COMMANDS = Kind("lesson commands")
KINDS = (COMMANDS,)


class Standing(NamedTuple):
    """Where a class's latest lesson stands. Lessons count from 1."""

    lesson: int
    stage: Stage
    paused: bool


class Command(NamedTuple):
    """No two leave a lesson in the same `stage` and pause, so those tell which came last."""

    action: str
    stage: Stage
    paused: bool = False


_LESSON = (
    Command("start-lesson", Stage.GATHERING),
    Command("pause", Stage.GATHERING, paused=True),
    Command("seat", Stage.PLAYING),
    Command("pause", Stage.PLAYING, paused=True),
    Command("last-round", Stage.LAST_ROUND, paused=True),
    Command("resume", Stage.LAST_ROUND),
    Command("questions", Stage.QUIZ),
    Command("end-lesson", Stage.ENDED),
)
_COMMAND_AFTER = {
    (one.stage, one.paused): following
    for one, following in zip(_LESSON, (*_LESSON[1:], _LESSON[0]), strict=True)
}


async def act(school):
    own = await new_class(school, "Lessons", 1)
    console, pupil = Console(school), OnPage(school, own.pupils[0])

    async def command():
        now = school.stored(_standing, own.id)
        school.ledgers[COMMANDS].replacing([now] * bool(now.lesson))
        action, stage, paused = _COMMAND_AFTER[now.stage, now.paused]
        starting = action == "start-lesson"
        await console.go(f"/{'classe' if starting else 'lezione'}/{own.id}")
        sending = console.commit(action, class_id=own.id, grouping="random", **RULES)
        fact = Standing(now.lesson + starting, stage, paused)
        expect(await school.write(COMMANDS, [fact], sending), f"{action} to be done")

    while True:
        await school.persist(command, console, pupil)
        await school.pause(0.4)


def stored(db):
    """Each command overwrites the one before, which was read back just before that."""
    held = db.execute("SELECT DISTINCT class FROM lessons_held").fetchall()
    return {COMMANDS: [_standing(db, own) for (own,) in held]}


def _standing(db, class_id):
    (held,) = db.execute(
        "SELECT count(*) FROM lessons_held WHERE class = ?", (class_id,)
    ).fetchone()
    running = next((one for one in classes.load_lessons(db) if one.class_id == class_id), None)
    if running is None:
        return Standing(held, Stage.ENDED, paused=False)
    return Standing(held, running.stage, running.paused)
