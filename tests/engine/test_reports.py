import sqlite3
from contextlib import closing
from itertools import product
from random import Random
from shutil import copy

from insiemi_engine.classroom.reports import Tally, class_report
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.declarations import question_on
from insiemi_engine.learning.exercises.diagnosis import live_traps
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.mastery import Standing
from insiemi_engine.lobby import Options, memory
from insiemi_engine.rules import DECK, CardSet, Move, Special, Suit, cards, result_of
from insiemi_engine.storage import Database, classes, database, migration, schema
from insiemi_engine.storage.calendar import DAY
from insiemi_engine.storage.history import Span
from tests.support.answers import wrong_answer
from tests.support.clock import START
from tests.support.games import DATA, RIGHT, SWAPPED, WRONG, answer, start_lesson
from tests.support.simulated_class import questions


def scores(trend):
    return [tally and (tally.right, tally.total) for tally in trend]


async def test_a_pupil_who_only_used_hints_or_only_came_is_present(classroom):
    teacher, lesson, (helped, _) = await start_lesson(classroom, 3, present=2)
    await answer(helped, RIGHT, RIGHT, hinted=True)
    report = await teacher.report(lesson.state.class_id, Span(lesson.state.id))
    assert [(one.attended, one.hints) for one in report.pupils] == [(1, 2), (1, 0), (0, 0)]
    assert [(one.present, one.answered) for one in report.lessons] == [(2, 0)]


async def test_help_hides_no_wrong_answer_and_earns_no_mastery(classroom):
    teacher, lesson, (hiding, helped) = await start_lesson(classroom, 2)
    await answer(hiding, WRONG, WRONG, WRONG, hinted=True)
    await answer(helped, *[RIGHT] * 5, hinted=True)
    report = await teacher.report(lesson.state.class_id)
    results = [one.topics[Topic.INTERSECTION] for one in report.pupils]
    assert [one.tally for one in results] == [Tally(0, 3, 3), Tally(0, 0, 5)]
    assert report.topics[Topic.INTERSECTION].standings == {Standing.STRUGGLING: 2}


async def test_three_hundred_junk_answers_count_as_one_pupil(classroom):
    teacher, lesson, (junk, *others) = await start_lesson(classroom, 5)
    for pupil in others:
        await answer(pupil, *[RIGHT] * 4)
    random = Random(1)
    for asked in questions(Topic.INTERSECTION, 300, random):
        wrong = [trap.answer for trap in live_traps(asked.exercise) if trap.answer is not None]
        given = random.choice([*wrong, wrong_answer(asked.exercise)])
        await memory.record(junk, Attempt.of(asked, given))
    report = await teacher.report(lesson.state.class_id)
    standings = report.topics[Topic.INTERSECTION].standings
    assert standings == {Standing.MASTERED: 4, Standing.STRUGGLING: 1}
    assert [(one.doing_well, one.answered) for one in report.lessons] == [(4, 5)]
    assert report.commonest == ()


async def test_the_commonest_mistake_is_that_of_most_pupils_and_not_of_most_answers(classroom):
    teacher, lesson, pupils = await start_lesson(classroom, 5)
    for pupil in pupils[:2]:
        await answer(pupil, *[frozenset()] * 50)
    for pupil in pupils[2:]:
        await answer(pupil, SWAPPED)
    commonest = (await teacher.report(lesson.state.class_id)).commonest
    assert [(one.example.answer, one.pupils) for one in commonest] == [(SWAPPED, 3), (set(), 2)]


async def test_answers_that_are_each_in_doubt_can_together_show_a_common_mistake(classroom):
    teacher, lesson, pupils = await start_lesson(classroom, 2)
    table, suits = cards("2h 7h 4s"), (Suit.HEARTS, Suit.SPADES)
    swapped = [(Special.UNION, frozenset()), (Special.INTERSECTION, frozenset({2, 4, 7}))] * 2
    attempts = [Attempt.of(question_on(table, Move(play, suits)), given) for play, given in swapped]
    assert not any(one.diagnosis.cause for one in attempts)
    for pupil, attempt in product(pupils, attempts):
        await memory.record(pupil, attempt)
    report = await teacher.report(lesson.state.class_id)
    assert [(one.mistake, one.pupils) for one in report.commonest] == [("swapped", 2)]


async def test_the_slip_of_a_pupil_with_a_usual_mistake_is_not_shown_as_another(classroom):
    teacher, lesson, pupils = await start_lesson(classroom, 2)
    disjoint = question_on(
        cards("2h 7h 4s"), Move(Special.INTERSECTION, (Suit.HEARTS, Suit.SPADES))
    )
    slip = Attempt.of(disjoint, frozenset({9}))
    assert slip.diagnosis.cause == "empty_missed"
    for pupil in pupils:
        await answer(pupil, *[SWAPPED] * 4)
        await memory.record(pupil, slip)
    report = await teacher.report(lesson.state.class_id)
    assert [one.mistake for one in report.commonest] == ["swapped"]


async def test_a_pupil_who_always_swaps_the_operations_in_games_is_reported_as_that(classroom):
    teacher, lesson, pupils = await start_lesson(classroom, 2)
    swap = {Special.UNION: Special.INTERSECTION, Special.INTERSECTION: Special.UNION}
    for seed, pupil in enumerate(pupils):
        random = Random(seed)
        for play in [*swap] * 7:
            table, suits = CardSet(random.sample(DECK, 9)), tuple(random.sample(list(Suit), 2))
            given = result_of(swap[play], table, *suits)
            await memory.record(pupil, Attempt.of(question_on(table, Move(play, suits)), given))
    report = await teacher.report(lesson.state.class_id)
    assert [set(one.usual_mistakes.values()) for one in report.pupils] == [{"swapped"}] * 2
    assert [one.mistake for one in report.commonest] == ["swapped"]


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
    assert [(one.doing_well, one.answered) for one in whole.lessons] == [(1, 2), (0, 1)]
    assert [(one.attended, scores(one.trend)) for one in whole.pupils] == [
        (2, [(0, 2), (1, 2)]),
        (1, [(1, 1), None]),
    ]
    early = await teacher.report(class_id, Span(until=START + 60))
    late = await teacher.report(class_id, Span(since=START + 60))
    adas = (one.pupils[0].topics[Topic.INTERSECTION].tally for one in (early, late))
    assert scores(adas) == [(0, 2), (2, 3)]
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
        report = opened.call(class_report, opened.call(classes.load_all)[0])
    assert [lesson.present for lesson in report.lessons] == [pupils]
    assert sum(one.trend[0].total for one in report.pupils if one.topics) == answers


def test_a_finished_lesson_of_the_first_release_is_recovered_from_its_games(tmp_path):
    path = tmp_path / copy(DATA / "format-1" / "server.db", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("DELETE FROM lessons")
    with closing(Database(path)) as opened:
        report = opened.call(class_report, opened.call(classes.load_all)[0])
    assert [lesson.present for lesson in report.lessons] == [1]
    assert [one.attended for one in report.pupils if one.topics] == [1]
