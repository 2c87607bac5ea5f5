"""A lesson with no list: who is taken in, who is let go, and its door."""

import asyncio
import threading
from contextlib import closing, suppress

import pytest

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.classroom.enrolment import MAX_PUPILS
from insiemi_engine.classroom.returning import Whereabouts
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import Options, joining
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.pupil import PupilPresenter
from insiemi_engine.storage import Database, classes, daily_copies
from tests.support.games import RIGHT, answer, make_move, open_lobby, refusal, start_lesson


class Room:
    def __init__(self, classroom):
        self.classroom, self.lobby, self.teacher = classroom, classroom.lobby, Teacher(classroom)

    @property
    def lesson(self):
        (running,) = self.classroom.lessons.values()
        return running

    @property
    def names(self):
        return [pupil.name for pupil in self.classroom.classes[self.lesson.state.class_id].pupils]

    async def arrive(self, *asked):
        visitor = self.lobby.connect("Volpe 12")
        visitor.presenter = PupilPresenter(self.classroom, visitor)
        for intent in asked:
            await visitor.presenter.do(intent)
        return visitor

    async def walk_in(self, name):
        return await self.arrive(intents.Introduce(name), intents.JoinLesson())

    async def a_little_later(self):
        await self.lobby.clock.advance(5, self.lobby)


@pytest.fixture
async def room(classroom):
    await Teacher(classroom).start_lesson(None, Options(learn=False))
    return Room(classroom)


@pytest.fixture
def small_classes(monkeypatch):
    monkeypatch.setattr("insiemi_engine.classroom.walk_ins.MAX_PUPILS", 4)


BY_CODE_OR_TICKET = pytest.mark.parametrize(
    "way_back", [intents.EnterCode, lambda code: intents.ComeBack(code, Whereabouts())]
)


@pytest.mark.parametrize("playing", [False, True])
@pytest.mark.parametrize("ghosts", [3, pytest.param(MAX_PUPILS + 5, marks=pytest.mark.long)])
async def test_those_who_left_having_done_nothing_take_no_room(room, ghosts, playing):
    await room.walk_in("Ada")
    if playing:
        await room.teacher.seat_everyone(room.lesson)
    for _ in range(ghosts):
        (await room.walk_in("Nessuno")).disconnect()
    await room.walk_in("Bruno")
    assert room.names == ["Ada", "Bruno"]
    seats = [seat for table in room.lobby.tables.values() for seat in table.state.seats]
    assert [seat.bot is None for seat in seats].count(True) == 2 * playing
    assert len(room.lobby.tables) == playing


async def test_they_leave_the_list_by_themselves_and_are_not_in_the_report(room):
    class_id = room.lesson.state.class_id
    _, first, last = [await room.walk_in(name) for name in ("Ada", "Bruno", "Carla")]
    first.disconnect()
    await room.a_little_later()
    assert room.names == ["Ada", "Carla"]
    last.disconnect()
    await room.teacher.end_lesson(room.lesson)
    report = await room.teacher.report(class_id)
    assert ([one.name for one in report.pupils], report.lessons[0].present) == (["Ada"], 1)


async def test_an_answer_a_move_a_dealt_seat_or_a_new_code_keeps_a_pupil(room):
    dealt = await room.walk_in("Ada")
    await room.teacher.seat_everyone(room.lesson)
    answered, moved, given_a_code = [await room.walk_in(one) for one in ("Bruno", "Carla", "Dario")]
    await answer(answered, RIGHT)
    while not moved.my_turn:
        await make_move(dealt if dealt.my_turn else answered)
    await make_move(moved)
    await room.teacher.reset_code(given_a_code.pupil)
    for one in (dealt, answered, moved):
        one.disconnect()
    await room.a_little_later()
    assert room.names == ["Ada", "Bruno", "Carla", "Dario"]


async def test_a_guest_who_is_let_go_keeps_their_code_answers_and_game(room):
    guest = await room.arrive(
        intents.Introduce("Ada"), intents.QuickPlay(), intents.StartWithBots()
    )
    await answer(guest, RIGHT)
    table, known, code = guest.table, guest.knowledge, guest.guest_code
    await guest.presenter.do(intents.JoinLesson())
    guest.disconnect()
    await room.a_little_later()
    assert room.names == []
    await room.teacher.end_lesson(room.lesson)
    back = await room.arrive(intents.EnterCode(code))
    assert (back.table, back.knowledge) == (table, known)


async def test_an_answer_that_is_stored_but_not_yet_counted_keeps_a_pupil(room):
    await answer(ada := await room.walk_in("Ada"), RIGHT)
    room.lesson.attempts.clear()
    ada.disconnect()
    await room.a_little_later()
    assert (room.names, room.lesson.state.stepped_out) == (["Ada"], ())


async def test_a_full_class_still_gets_its_tables(room, small_classes):
    inside = [await room.walk_in(name) for name in ("Ada", "Bruno", "Carla")]
    waiting = [await room.arrive(intents.Introduce(name)) for name in ("Dario", "Eva")]
    await room.teacher.seat_everyone(room.lesson)
    assert [bool(one.table) for one in (*inside, *waiting)] == [True] * 4 + [False]
    assert await refusal(room.walk_in("Fabio")) == "too_many_pupils"


async def test_a_closed_door_keeps_newcomers_out_until_it_is_opened(room):
    await room.walk_in("Ada")
    await room.teacher.set_door(room.lesson, closed=True)
    late = await room.arrive(intents.Introduce("Bruno"))
    assert await refusal(late.presenter.do(intents.JoinLesson())) == "door_closed"
    await room.teacher.seat_everyone(room.lesson)
    assert room.names == ["Ada"]
    await room.teacher.set_door(room.lesson, closed=False)
    await late.presenter.do(intents.JoinLesson())
    assert late.table.state.lesson == room.lesson.state.id


@BY_CODE_OR_TICKET
async def test_after_a_restart_it_is_closed_but_for_those_who_were_in(tmp_path, clock, way_back):
    async with open_lobby(tmp_path, clock) as lobby:
        (room := Room(Classroom(lobby))).classroom.start()
        await room.teacher.start_lesson(None, Options())
        ada, bruno = await room.walk_in("Ada"), await room.walk_in("Bruno")
        await answer(ada, RIGHT)
        await room.teacher.set_door(room.lesson, closed=True)
        codes = {one.name: one.pupil.code for one in (ada, bruno)}
    async with open_lobby(tmp_path, clock) as lobby:
        (room := Room(Classroom(lobby))).classroom.start()
        await room.a_little_later()
        assert (room.names, await refusal(room.walk_in("Carla"))) == (["Ada"], "door_closed")
        for name, code in codes.items():
            back = await room.arrive(way_back(code))
            assert (back.name, back.in_lesson, back.pupil.code) == (name, True, code)


@BY_CODE_OR_TICKET
async def test_a_removed_pupil_cannot_return_by_reconnecting(room, way_back):
    pupil = (await room.walk_in("Ada")).pupil
    await room.teacher.remove(room.lesson, pupil)
    await room.a_little_later()
    assert await refusal(room.walk_in("Ada")) == "door_closed"
    assert await refusal(room.arrive(way_back(pupil.code))) == "removed"
    await room.teacher.give_seat_back(room.lesson, pupil)
    assert list(room.classroom.connected(pupil.class_id)) == [pupil.id]


async def test_a_lesson_with_a_list_has_no_door(classroom):
    teacher, lesson, _ = await start_lesson(classroom, 1)
    assert await refusal(teacher.set_door(lesson, closed=True)) == "not_here"


def stored_in(folder):
    return b"".join(file.read_bytes() for file in folder.iterdir())


@pytest.mark.parametrize("joins", [False, True])
async def test_a_name_from_a_class_list_is_never_copied_into_it(tmp_path, classroom, joins):
    teacher, lesson, (visitor,) = await start_lesson(classroom, 1)
    listed, presenter = visitor.pupil, PupilPresenter(classroom, visitor)
    await teacher.end_lesson(lesson)
    await presenter.do(intents.ListGames())
    await presenter.do(intents.Back())
    await teacher.draw_up_tables(await teacher.start_lesson(None, Options()), "random")
    assert (visitor.pupil, visitor.in_lesson) == (listed, False)
    if joins:
        await presenter.do(presenter.snapshot().offer(intents.JoinLesson))
        assert presenter.snapshot().offer(intents.Rename)
        await presenter.do(intents.Rename("Lupo"))
        assert (visitor.name, visitor.in_lesson) == ("Lupo", True)
    await teacher.delete(classroom.classes[listed.class_id])
    assert listed.short_name.encode() not in stored_in(tmp_path)


async def test_the_name_of_one_who_was_let_go_goes_with_the_class(tmp_path, room):
    (await room.walk_in("Zenobia")).disconnect()
    await room.a_little_later()
    assert b"Zenobia" in stored_in(tmp_path)
    await room.teacher.delete(room.classroom.classes[room.lesson.state.class_id])
    assert b"Zenobia" not in stored_in(tmp_path)


async def test_a_deleted_pupils_open_screen_does_not_store_their_name_again(tmp_path, room):
    guest = await room.arrive(
        intents.Introduce("Zenobia"), intents.QuickPlay(), intents.StartWithBots()
    )
    await joining.leave(guest)
    guest.disconnect()
    back = await room.arrive(intents.EnterCode(guest.guest_code), intents.JoinLesson())
    await room.teacher.delete(room.classroom.classes[back.pupil.class_id])
    await back.presenter.do(intents.ReadNotice())
    assert b"Zenobia" not in stored_in(tmp_path)


@pytest.mark.parametrize("whole_class", [False, True])
async def test_a_newcomer_does_not_bring_back_what_a_command_has_just_deleted(room, whole_class):
    ada, database = await room.walk_in("Ada"), room.lobby.database
    doomed = room.classroom.classes[ada.pupil.class_id] if whole_class else ada.pupil
    with closing(Database(database.path)) as command:
        command.call(classes.delete, doomed)
    with suppress(Refusal):
        await room.walk_in("Bruno")
    stored = [[one.name for one in own.pupils] for own in await database.run(classes.load_all)]
    assert stored == ([] if whole_class else [["Bruno"]])


async def test_deleting_reaches_a_copy_made_while_they_had_stepped_out(room):
    pupil, database = await room.walk_in("Quirino"), room.lobby.database
    code = pupil.guest_code
    pupil.disconnect()
    await room.a_little_later()
    await database.read(daily_copies.make, database.path, room.lobby.clock.date())
    (copy,) = daily_copies.files(database.path).values()
    assert b"Quirino" in copy.read_bytes()
    await room.teacher.delete((await room.arrive(intents.EnterCode(code))).pupil)
    assert b"Quirino" not in copy.read_bytes()


async def test_forming_tables_does_not_wait_for_a_long_read(room):
    await room.walk_in("Ada")
    seated = threading.Event()
    reading = asyncio.ensure_future(room.lobby.database.read(lambda _: seated.wait(10)))
    await room.teacher.seat_everyone(room.lesson)
    seated.set()
    assert await reading
