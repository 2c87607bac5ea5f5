import sqlite3
from contextlib import closing
from shutil import copy

from insiemi_engine.classroom.reports import class_report
from insiemi_engine.lobby import Options
from insiemi_engine.storage import Database, classes, database, migration, schema
from insiemi_engine.storage.calendar import DAY
from insiemi_engine.storage.history import Span
from tests.support.clock import START
from tests.support.games import DATA, RIGHT, WRONG, answer, start_lesson


def scores(trend):
    return [tally and (tally.right, tally.total) for tally in trend]


async def test_a_pupil_who_only_used_hints_or_only_came_is_present(classroom):
    teacher, lesson, (helped, _) = await start_lesson(classroom, 3, present=2)
    await answer(helped, RIGHT, RIGHT, hinted=True)
    report = await teacher.report(lesson.state.class_id, Span(lesson.state.id))
    assert [(one.attended, one.hints, one.skills) for one in report.pupils] == [
        (1, 2, {}),
        (1, 0, {}),
        (0, 0, {}),
    ]
    assert [(one.present, one.tally) for one in report.lessons] == [(2, None)]


async def test_a_span_takes_whole_lessons_and_the_practice_between_them(classroom, clock):
    teacher, first, (ada, bruno) = await start_lesson(classroom, 2)
    class_id = first.state.class_id
    await answer(ada, WRONG)
    await answer(bruno, RIGHT)
    clock.seconds += 3600
    await answer(ada, WRONG)
    await teacher.end_lesson(first)
    bruno.disconnect()
    clock.seconds += DAY
    await answer(ada, RIGHT)
    await teacher.start_lesson(class_id, Options())
    await answer(ada, RIGHT, WRONG)

    whole = await teacher.report(class_id)
    assert scores(one.tally for one in whole.lessons) == [(1, 3), (1, 2)]
    assert [(one.attended, scores(one.trend)) for one in whole.pupils] == [
        (2, [(0, 2), (1, 2)]),
        (1, [(1, 1), None]),
    ]
    early = await teacher.report(class_id, Span(until=START + 60))
    late = await teacher.report(class_id, Span(since=START + 60))
    assert scores(one.skills["intersection"] for one in (early, late)) == [(1, 3), (2, 3)]
    assert [one.attended for one in late.pupils] == [1, 0]


def test_lessons_and_attendance_are_recovered_from_the_answers_of_schema_2(tmp_path, monkeypatch):
    path = tmp_path / copy(DATA / "format-1" / "server.db", tmp_path)
    with monkeypatch.context() as patch:
        for module in (database, migration):
            patch.setattr(module, "MIGRATIONS", schema.MIGRATIONS[:2])
        Database(path).close()
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM lessons")
        db.execute("UPDATE attempts SET lesson = 'old' WHERE pupil IS NOT NULL")
        counts = "SELECT count(DISTINCT pupil), count(*) FROM attempts WHERE lesson = 'old'"
        pupils, answers = db.execute(counts).fetchone()
    with closing(Database(path)) as opened:
        (lesson,) = opened.call(class_report, opened.call(classes.load_all)[0]).lessons
    assert (lesson.present, lesson.tally.total) == (pupils, answers)


def test_a_finished_lesson_of_the_first_release_is_recovered_from_its_games(tmp_path):
    path = tmp_path / copy(DATA / "format-1" / "server.db", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM lessons")
    with closing(Database(path)) as opened:
        report = opened.call(class_report, opened.call(classes.load_all)[0])
    assert [lesson.present for lesson in report.lessons] == [1]
    assert [one.attended for one in report.pupils if one.skills] == [1]
