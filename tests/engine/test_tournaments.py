"""A tournament in a classroom, with all that can happen to a round."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from insiemi_engine.classroom.classroom import LESSON_HOURS, Classroom
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.classroom.tournaments.views import lesson_scoreboard
from insiemi_engine.lobby import Options, Phase, playing
from insiemi_engine.storage import classes
from insiemi_engine.storage.models import Stage
from insiemi_engine.storage.tournaments import Terms
from tests.support.games import open_lobby, refusal
from tests.support.tournament import Contest, play_a_turn


def everyone(visitor):
    return True


def execute(folder, sql):
    with closing(sqlite3.connect(folder / "server.db")) as db, db:
        return db.execute(sql).fetchall()


@asynccontextmanager
async def started_again(folder, clock):
    async with open_lobby(folder, clock) as lobby:
        classroom = Classroom(lobby)
        classroom.start()
        yield classroom


async def test_a_round_counts_once_closed_and_as_each_pupil_was_told(classroom):
    contest = await Contest.set_up(classroom, 7)
    await contest.deal()
    await contest.play(2, lambda visitor: visitor is contest.pupils[0])
    await contest.finish_games()
    told = {one.person: classroom.view(one).tournament.gained for one in contest.pupils}
    assert contest.points == {}
    assert await contest.close()
    assert contest.points == {pupil: gained.points for pupil, gained in told.items()}
    assert [one.for_stars > 0 for one in told.values()] == [True] + [False] * 6
    assert (contest.lesson.state.stage, contest.tables) == (Stage.GATHERING, [])


async def test_a_pupil_is_told_a_rank_only_if_the_projector_names_them(classroom):
    contest = await Contest.set_up(classroom, 12)
    await contest.play_round(2, lambda visitor: visitor in contest.pupils[::2])
    named = lesson_scoreboard(contest.book, contest.lesson.state).leaders
    told = {one.name: classroom.view(one).tournament.rank for one in contest.pupils}
    assert 0 < len(named) <= 6
    assert {name: rank for name, rank in told.items() if rank} == {
        one.name: one.rank for one in named
    }


async def test_a_second_click_deals_and_closes_nothing_more(classroom):
    contest = await Contest.set_up(classroom, 4)
    director, key = contest.director, contest.tournament.id
    twice = await asyncio.gather(*(refusal(director.deal_round(key, 1)) for _ in range(2)))
    assert twice == [None, "too_late"]
    assert await refusal(director.deal_round(key, 2)) == "too_late"
    await contest.finish_games()
    twice = await asyncio.gather(*(refusal(director.close_round(key, 1)) for _ in range(2)))
    assert twice == [None, "too_late"]
    await contest.deal()
    assert await refusal(director.close_round(key, 1)) == "too_late"
    assert await refusal(director.annul_round(key, 1)) == "too_late"
    assert await refusal(director.set_up(Terms())) == "tournament_running"
    assert list(contest.points.values()) == [5] * 4


async def test_a_round_has_no_rematch_and_no_other_tables_but_both_come_back_after(classroom):
    contest = await Contest.set_up(classroom, 5, present=4)
    await contest.deal()
    late = await contest.come_in(4)
    assert not late.view().rematch_allowed
    await contest.finish_games()
    for pupil in (contest.pupils[0], late):
        assert await refusal(playing.ask_rematch(pupil)) == "no_rematch_in_tournament"
    assert await refusal(contest.teacher.seat_everyone(contest.lesson)) == "round_in_play"
    await contest.close()
    points = contest.points
    await contest.teacher.seat_everyone(contest.lesson)
    await contest.play()
    await contest.finish_games()
    assert await refusal(playing.ask_rematch(late)) is None
    await contest.teacher.end_lesson(contest.lesson)
    assert (contest.points, len(contest.tournament.rounds)) == (points, 1)


async def test_a_latecomer_plays_for_stars_and_holds_nobody_up(classroom):
    contest = await Contest.set_up(classroom, 6, present=4)
    await contest.deal()
    (dealt,) = contest.tables
    late = await contest.come_in(4)
    assert (late.table is not dealt, late.notice) == (True, "late_for_round")
    await contest.play(2, lambda visitor: visitor is late)
    assert lesson_scoreboard(contest.book, contest.lesson.state).playing == 1
    stars = late.table.questions.stars[late.person]
    await contest.close()
    result = contest.result(late.person)
    assert (result.place, result.for_place, result.stars) == (None, 2, stars)
    assert result.for_stars == -(-4 * stars // 8) > 0
    assert len(contest.points) == 5

    newcomer = await contest.come_in(5)
    assert (newcomer.table, classroom.view(newcomer).tournament.points) == (None, 2)
    await contest.play_round(0)
    assert contest.points[newcomer.person] == 2 + 5


async def test_a_bot_moves_last_takes_a_place_and_is_in_no_standings(classroom):
    contest = await Contest.set_up(classroom, 2)
    await contest.deal()
    (table,) = contest.tables
    assert [seat.person is None for seat in table.state.seats] == [False, False, True]
    await contest.play(2)
    scores = table.state.game.scores
    await contest.close()
    assert len(contest.points) == 2
    for at, seat in enumerate(table.state.seats[:2]):
        assert contest.result(seat.person).place == 1 + sum(one > scores[at] for one in scores)


async def test_a_dropped_connection_keeps_its_place_and_one_replaced_only_the_stars(classroom):
    contest = await Contest.set_up(classroom, 5, present=4)
    teacher, lesson = contest.teacher, contest.lesson
    dropped, benched, removed, restored = (one.pupil for one in contest.pupils)
    await contest.deal()
    await contest.play(1, everyone)
    stars = dict(contest.tables[0].questions.stars)
    contest.pupils[0].disconnect()
    await teacher.put_in_bot(lesson, benched)
    await teacher.put_in_bot(lesson, restored)
    await teacher.give_seat_back(lesson, restored)
    await teacher.remove(lesson, removed)
    late = await contest.come_in(4)
    assert len(contest.tables) == 1  # In the seat of the one who was removed.
    await contest.finish_games()
    await contest.close()
    placed = {one.id: contest.result(one.id).place is not None for one in (dropped, restored)}
    assert placed == {dropped.id: True, restored.id: True}
    for pupil in (benched, removed, late.pupil):
        result = contest.result(pupil.id)
        assert (result.place, result.for_place, result.stars) == (None, 2, stars.get(pupil.id, 0))
    assert stars[removed.id]


async def test_one_who_is_removed_after_their_game_keeps_its_points(classroom):
    contest = await Contest.set_up(classroom, 3)
    await contest.deal()
    await contest.finish_games()
    leaver = contest.pupils[0].pupil
    await contest.teacher.remove(contest.lesson, leaver)
    await contest.close()
    assert contest.points[leaver.id] == 5


@pytest.mark.parametrize("by", ["closing", "questions", "ending", "forgetting"])
async def test_a_round_cut_short_counts_the_hands_when_all_had_as_many_turns(classroom, clock, by):
    contest = await Contest.set_up(classroom, 4)
    await contest.deal()
    (table,) = contest.tables
    await contest.play()
    scores = table.state.game.scores
    for _ in range(3):
        await play_a_turn(table)
    if by == "forgetting":
        clock.seconds += LESSON_HOURS * 3600
    await {
        "closing": contest.close,
        "questions": lambda: contest.teacher.start_quiz(contest.lesson),
        "ending": lambda: contest.teacher.end_lesson(contest.lesson),
        "forgetting": lambda: clock.advance(6, classroom.lobby),
    }[by]()

    def places(hands):
        return [1 + sum(other > own for other in hands) for own in hands]

    counted = [contest.result(seat.person).place for seat in table.state.seats]
    assert counted == places(scores) != places(table.state.game.scores)


async def test_a_round_that_had_hardly_begun_or_is_annulled_is_played_again(classroom):
    contest = await Contest.set_up(classroom, 4, rounds=1)
    key = contest.tournament.id
    await contest.deal()
    await play_a_turn(contest.tables[0])
    assert not await contest.close()
    await contest.deal()
    await contest.play()
    await contest.director.annul_round(key, 1)
    assert (contest.tournament.rounds, contest.tables) == ((), [])
    await contest.play_round()
    assert contest.tournament.finished
    await contest.director.annul_round(key, 1)
    assert (contest.tournament.finished, contest.points) == (False, {})


async def test_it_can_end_early_go_on_again_and_give_way_to_the_next(classroom):
    contest = await Contest.set_up(classroom, 3, rounds=5)
    director, key = contest.director, contest.tournament.id
    for _ in range(2):
        await contest.play_round(0)
    assert await refusal(director.change_length(key, 1)) == "rounds_played"
    await director.change_length(key, 2)
    assert await refusal(contest.deal()) == "too_late"
    await director.change_length(key, 3)
    await contest.play_round(0)
    await director.set_up(Terms())
    assert await refusal(director.change_length(key, 4)) == "too_late"
    assert [one.finished for one in contest.book.of_class(contest.class_id)] == [False, True]
    await contest.deal()
    await director.delete(key)
    assert len(contest.tables) == 1
    await director.delete(contest.tournament.id)
    assert (contest.tournament, contest.tables) == (None, [])
    assert await refusal(director.delete(key)) == "tournament_gone"


async def test_it_goes_on_in_a_later_lesson_and_is_old_news_in_the_one_after(classroom):
    contest = await Contest.set_up(classroom, 3, rounds=2)

    async def next_lesson():
        await contest.teacher.end_lesson(contest.lesson)
        assert await refusal(contest.deal()) == "no_lesson"
        contest.lesson = await contest.teacher.start_lesson(contest.class_id, Options())
        return lesson_scoreboard(contest.book, contest.lesson.state)

    await contest.play_round(0)
    board = await next_lesson()
    assert (board.closed, board.today) == (1, False)
    await contest.play_round(0)
    assert list(contest.points.values()) == [10] * 3
    assert await next_lesson() is None
    assert classroom.view(contest.pupils[0]).tournament is None


@pytest.mark.parametrize("rounds", [0, 1])
async def test_with_no_list_it_takes_in_the_lobby_and_ends_with_the_lesson(classroom, rounds):
    teacher = Teacher(classroom)
    contest = Contest(teacher, await teacher.start_lesson(None, Options()), [])
    await contest.director.set_up(Terms())
    assert await refusal(contest.deal()) == "nobody_present"
    for name in ("Ada", "Bruno", "Carla"):
        classroom.lobby.connect(name)
    for _ in range(rounds):
        await contest.deal()
        await contest.play()
    await teacher.end_lesson(contest.lesson)
    kept = contest.book.of_class(contest.class_id)
    assert [(one.finished, len(contest.points)) for one in kept] == [(True, 3)] * rounds
    assert await refusal(contest.director.set_up(Terms())) == "tournament_needs_lesson"


async def test_deleting_a_pupil_deletes_all_that_is_theirs_and_changes_nobody_s_points(
    classroom, tmp_path
):
    contest = await Contest.set_up(classroom, 8)
    await contest.play_round(1, everyone)
    await contest.deal()
    await contest.play(1, everyone)
    gone, before = contest.pupils[0].pupil, contest.points
    stored = str(execute(tmp_path, "SELECT state FROM tournaments"))
    assert not any(one.id in stored for one in classroom.lobby.pupils.values())
    stored += str(execute(tmp_path, "SELECT * FROM tournament_seats"))
    assert not any(word in stored for word in ("Nome", "Cognome", gone.alias))

    await contest.teacher.delete(gone)
    del before[gone.id]
    assert contest.points == before
    await contest.close()
    assert len(contest.tournament.rounds[-1].outcomes) == 7
    assert gone.id not in repr(contest.tournament)
    assert not any(gone.id.encode() in file.read_bytes() for file in tmp_path.glob("server.db*"))

    await contest.teacher.delete(classroom.classes[contest.class_id])
    assert contest.tournament is None
    for table in ("tournaments", "tournament_seats"):
        assert execute(tmp_path, f"SELECT * FROM {table}") == []


async def test_a_pupil_whom_a_command_has_just_deleted_does_not_stop_a_round_closing(classroom):
    contest = await Contest.set_up(classroom, 4)
    await contest.deal()
    await contest.finish_games()
    await classroom.lobby.database.run(classes.delete, contest.pupils[0].pupil)
    await contest.close()
    await classroom.reload()
    assert list(contest.points.values()) == [5] * 3


async def test_a_failed_write_closes_no_table_and_the_next_try_counts_once(classroom, tmp_path):
    contest = await Contest.set_up(classroom, 4)
    await contest.deal()
    await contest.finish_games()
    failing = (
        "TRIGGER failing BEFORE INSERT ON tournament_seats BEGIN SELECT RAISE(FAIL, 'no'); END"
    )
    execute(tmp_path, f"CREATE {failing}")
    assert await refusal(contest.close()) == "storage_failed"
    assert execute(tmp_path, "SELECT live FROM games") == [(1,)]
    assert (contest.tournament.in_play, contest.tables[0].state.phase) == (True, Phase.FINISHED)
    execute(tmp_path, "DROP TRIGGER failing")
    await contest.close()
    assert list(contest.points.values()) == [5] * 4


@pytest.mark.parametrize("lesson_is_readable", [True, False])
async def test_an_open_round_outlasts_a_restart(tmp_path, clock, lesson_is_readable):
    async with started_again(tmp_path, clock) as classroom:
        contest = await Contest.set_up(classroom, 7)
        await contest.play_round(1, everyone)
        await contest.deal()
        await contest.play(2, everyone)
        await contest.finish_games()
        own = {one.person: classroom.view(one).tournament for one in contest.pupils}
    if not lesson_is_readable:
        execute(tmp_path, "UPDATE lessons SET state = '{'")
    async with started_again(tmp_path, clock) as classroom:
        contest = Contest(Teacher(classroom), contest.lesson, [])
        if lesson_is_readable:
            assert not any(table.rematch_allowed for table in contest.tables)
            await contest.close()
        await clock.advance(6, classroom.lobby)
    async with started_again(tmp_path, clock) as classroom:
        points = Contest(Teacher(classroom), contest.lesson, []).points
    assert points == {pupil: one.points + one.gained.points for pupil, one in own.items()}


async def test_a_tournament_that_cannot_be_read_keeps_nothing_else_from_starting(tmp_path, clock):
    async with started_again(tmp_path, clock) as classroom:
        contest = await Contest.set_up(classroom, 3)
    execute(tmp_path, "UPDATE tournaments SET state = '[]'")
    async with started_again(tmp_path, clock) as classroom:
        assert classroom.tournaments.of_class(contest.class_id) == []
        assert contest.class_id in classroom.lessons
