import pytest

from insiemi_engine.classroom.classroom import LESSON_HOURS
from insiemi_engine.classroom.enrolment import ListedName, short_name
from insiemi_engine.classroom.reports import Tally
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.lobby import Options, Phase, joining, playing, recovery
from insiemi_engine.lobby.archive import open_replay
from insiemi_engine.rules import Special, Suit
from tests.support.games import arrange, finish_game, make_move, refusal, start_lesson


async def answer(visitor, *numbers):
    arrange(visitor.table)
    playing.draft(visitor).declare(Special.INTERSECTION, (Suit.HEARTS, Suit.SPADES))
    await playing.draft(visitor).answer(frozenset(numbers))


def mover(pupils):
    return next(one for one in pupils if one.my_turn)


@pytest.mark.parametrize(("size", "bots"), [(1, 2), (2, 1), (3, 0), (5, 1), (6, 0), (41, 0)])
async def test_any_number_is_seated_with_bots_only_where_needed(classroom, size, bots):
    teacher, lesson, pupils = await start_lesson(classroom, size)
    await teacher.seat_everyone(lesson)
    assert all(one.view().phase is Phase.PLAYING for one in pupils)
    seats = [seat for table in classroom.tables_of(lesson) for seat in table.state.seats]
    assert len(seats) == size + bots


async def test_latecomers_take_a_bots_seat_and_then_a_new_table(classroom):
    teacher, lesson, (first, _) = await start_lesson(classroom, 4, present=2)
    await teacher.seat_everyone(lesson)
    late = [classroom.lobby.connect("x") for _ in range(2)]
    for visitor, pupil in zip(
        late, classroom.classes[lesson.state.class_id].pupils[2:], strict=True
    ):
        await classroom.enter_code(visitor, pupil.code)
    assert late[0].table is first.table
    assert sum(seat.bot for seat in late[1].view().seats) == 3


async def test_a_pause_stops_moves_bots_and_clocks(classroom, clock):
    teacher, lesson, (pupil,) = await start_lesson(classroom, 1)
    await teacher.seat_everyone(lesson)
    await teacher.pause(lesson, True)
    await clock.advance(600, classroom.lobby)
    assert await refusal(playing.call_stall(pupil)) == "paused"
    assert (pupil.view().stall_in, pupil.view().game.turns) == (900, 0)
    await teacher.pause(lesson, False)
    await clock.advance(60, classroom.lobby)
    assert (pupil.view().stall_in, pupil.my_turn) == (840, True)


async def test_an_answer_belongs_to_the_pupil_and_hinted_ones_and_bots_do_not_count(
    classroom, clock
):
    teacher, lesson, pupils = await start_lesson(classroom, 4, present=3)
    await teacher.seat_everyone(lesson)
    first, second, _ = sorted(pupils, key=lambda one: one.seat)
    removed = first.pupil
    await answer(first, 2, 4, 7, 10)
    await teacher.remove(lesson, removed)
    late = classroom.lobby.connect("x")
    await classroom.enter_code(late, classroom.classes[removed.class_id].pupils[3].code)
    await answer(late, 7, 10)
    await make_move(late)
    arrange(second.table)
    await playing.hint(second)
    await answer(second, 7, 10)
    await teacher.put_in_bot(lesson, second.pupil)
    await clock.advance(30, classroom.lobby)
    assert second.view().game.turns == 2
    report = await teacher.report(removed.class_id)
    assert {one.name: one.topics["intersection"].tally for one in report.pupils if one.topics} == {
        removed.name: Tally(0, 1, 0),
        late.pupil.name: Tally(1, 1, 0),
        second.pupil.name: Tally(0, 0, 1),
    }


async def test_a_bot_a_removal_and_a_new_code_can_each_be_come_back_from(classroom):
    teacher, lesson, pupils = await start_lesson(classroom, 3)
    await teacher.seat_everyone(lesson)
    visitor = mover(pupils)
    pupil = visitor.pupil
    await teacher.put_in_bot(lesson, pupil)
    assert await refusal(make_move(visitor)) == "benched"
    await teacher.give_seat_back(lesson, pupil)
    await make_move(visitor)
    await teacher.remove(lesson, pupil)
    assert await refusal(classroom.enter_code(visitor, pupil.code)) == "removed"
    await teacher.give_seat_back(lesson, pupil)
    await teacher.reset_code(pupil)
    assert await refusal(classroom.enter_code(visitor, pupil.code)) == "wrong_code"
    await classroom.enter_code(visitor, classroom.lobby.pupils[pupil.id].code)
    assert visitor.seat == 0


async def test_a_removal_is_undone_to_the_same_seat_with_no_code_to_type(classroom):
    teacher, lesson, (visitor,) = await start_lesson(classroom, 1)
    await teacher.seat_everyone(lesson)
    pupil, before = visitor.pupil, visitor.table.state
    await teacher.remove(lesson, pupil)
    assert visitor.table is None
    await teacher.give_seat_back(lesson, pupil)
    assert visitor.table.state == before


async def test_a_new_code_also_cancels_the_seat_codes_got_with_the_old(classroom):
    teacher, thief = Teacher(classroom), classroom.lobby.connect("x")
    (pupil,) = (await teacher.enrol("1A", [ListedName("Hu Wei")])).listed
    await classroom.enter_code(thief, pupil.code)
    await joining.quick_play(thief)
    seat_code = thief.seat_code
    await teacher.reset_code(pupil)
    assert await refusal(classroom.enter_code(thief, seat_code)) == "wrong_code"


async def test_a_pupil_who_drops_after_the_end_comes_back_to_the_result(classroom):
    teacher, lesson, pupils = await start_lesson(classroom, 3)
    await teacher.seat_everyone(lesson)
    await finish_game(pupils)
    pupils[0].disconnect()
    await classroom.enter_code(back := classroom.lobby.connect("x"), pupils[0].pupil.code)
    assert back.table is pupils[1].table


async def test_outsiders_see_aliases_in_games_and_in_replays(classroom):
    teacher, lesson, pupils = await start_lesson(classroom, 3)
    await teacher.seat_everyone(lesson)
    outsider, state = classroom.lobby.connect("x"), pupils[0].table.state
    joining.watch(outsider, state.code)
    assert {seat.name for seat in pupils[0].view().seats} == {"Nomea C.", "Nomeb C.", "Nomec C."}
    assert await refusal(lambda: recovery.ask_for_seat(outsider, state.code, 0)) == "lesson_table"
    await finish_game(pupils)
    seen = repr((outsider.view(), outsider.tables(), await open_replay(outsider, state.id)))
    assert pupils[0].pupil.alias in seen
    assert "Nome" not in seen


async def test_a_lesson_with_no_list_takes_whoever_is_in_the_lobby(classroom):
    ada, bruno = (classroom.lobby.connect(name) for name in ("Ada", "Bruno"))
    watcher = classroom.lobby.connect("w", may_play=False)
    await joining.quick_play(bruno)
    await joining.start_with_bots(bruno)
    teacher = Teacher(classroom)
    await teacher.seat_everyone(await teacher.start_lesson(None, Options()))
    assert ada.table is bruno.table
    assert (ada.view().in_lesson, watcher.table) == (True, None)


async def test_a_forgotten_lesson_ends_by_itself(classroom, clock):
    teacher, lesson, (pupil,) = await start_lesson(classroom, 1)
    await teacher.seat_everyone(lesson)
    clock.seconds += LESSON_HOURS * 3600
    await clock.advance(10, classroom.lobby)
    assert (classroom.lessons, classroom.lobby.tables, pupil.in_lesson) == ({}, {}, False)


@pytest.mark.parametrize("whole_class", [False, True])
async def test_deleting_leaves_no_byte_of_the_pupil(tmp_path, classroom, whole_class):
    teacher, lesson, pupils = await start_lesson(classroom, 3)
    await teacher.seat_everyone(lesson)
    pupil = mover(pupils).pupil
    await answer(mover(pupils), 7)

    def traces():
        stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
        marks = pupil.name, pupil.short_name, pupil.code, pupil.id, pupil.alias
        return [mark for mark in marks if mark.encode() in stored]

    assert len(traces()) == 5
    await teacher.delete(classroom.classes[pupil.class_id] if whole_class else pupil)
    assert traces() == []


async def test_importing_again_keeps_codes_however_the_names_are_spelled(classroom):
    teacher = Teacher(classroom)
    before = ["De Luca Nicolò", "Rossi Luca", "Rossi Luca", "Hu Wei"]
    after = ["Verdi Anna", "Rossi Luca", "NICOLO' DE LUCA", "Rossi Luca"]
    first = await teacher.enrol("1A", list(map(ListedName, before)))
    second = await teacher.enrol("1a", list(map(ListedName, after)))
    assert second.listed[1:] == tuple(first.listed[at] for at in (1, 0, 2))
    assert (second.added, second.unlisted) == (1, first.listed[3:])


@pytest.mark.parametrize(
    ("listed", "shown"),
    [
        (ListedName("De Luca Maria Chiara"), "Maria Chiara D."),
        (ListedName("Rossi Bianchi Anna"), "Anna R."),
        (ListedName("Wei Hu", "Wei"), "Wei H."),
        (ListedName("Neri Massimiliano Alessandro", "Massimiliano Alessandro"), "Massimiliano N."),
    ],
)
def test_classmates_see_a_first_name_and_an_initial(listed, shown):
    assert short_name(listed) == shown


async def test_two_with_one_first_name_and_initial_get_more_of_their_surnames(classroom):
    async def shown(*names):
        await Teacher(classroom).enrol("1A", list(map(ListedName, names)))
        return {pupil.name: pupil.short_name for pupil in classroom.lobby.pupils.values()}

    assert await shown("Ricci Marco") == {"Ricci Marco": "Marco R."}
    await shown("Rizzo Marco", "Rossi Marco", "De Luca Anna", "De Rosa Anna")
    anna = next(one for one in classroom.lobby.pupils.values() if one.short_name == "Anna De L.")
    await Teacher(classroom).rename(anna, "Annina")
    assert await shown("Riva Marco") == {
        "Ricci Marco": "Marco Ric.",
        "Rizzo Marco": "Marco Riz.",
        "Riva Marco": "Marco Riv.",
        "Rossi Marco": "Marco Ro.",
        "De Luca Anna": "Annina",
        "De Rosa Anna": "Anna D.",
    }


async def test_true_namesakes_are_numbered(classroom):
    done = await Teacher(classroom).enrol("1A", [ListedName("Rossi Luca")] * 2)
    assert [pupil.short_name for pupil in done.listed] == ["Luca R.", "Luca R. 2"]
