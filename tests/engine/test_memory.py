"""Name, settings, progress and seats stay with the person."""

from dataclasses import replace

from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.progress import Progress
from insiemi_engine.lobby import Options, joining, memory, recovery
from insiemi_engine.storage.models import Preferences
from tests.support.answers import first_attempts
from tests.support.games import QUESTION, open_lobby, refusal, start_lesson

MISS = Attempt.of(QUESTION, frozenset())


async def learn_something(visitor):
    visitor.prefer(Preferences(language="en", theme="light"))
    visitor.profile = replace(visitor.profile, progress=Progress(chapter=3))
    await memory.record(visitor, MISS)
    await memory.keep(visitor)


async def test_a_guest_comes_back_after_a_restart_with_no_seat_to_return_to(tmp_path, clock):
    async with open_lobby(tmp_path, clock) as lobby:
        (guest := lobby.connect("Volpe 12")).rename("Ada")
        await learn_something(guest)
    assert guest.guest_code.encode() not in (tmp_path / "server.db").read_bytes()
    async with open_lobby(tmp_path, clock) as lobby:
        await recovery.resume(back := lobby.connect("Gufo 34"), guest.guest_code)
        assert (back.name, back.profile, first_attempts(back)) == ("Ada", guest.profile, [MISS])


async def test_what_is_chosen_before_the_code_outweighs_what_was_kept(classroom):
    _, _, (pupil,) = await start_lesson(classroom, 1)
    await learn_something(pupil)
    code = pupil.pupil.code
    (back := classroom.lobby.connect("x")).prefer(Preferences(language="it"))
    await classroom.enter_code(back, code)
    assert back.profile.preferences == Preferences(language="it", theme="light")
    assert (back.profile.progress.chapter, first_attempts(back)) == (3, [MISS])
    assert (pupil.profile.progress, first_attempts(pupil)) == (Progress(), [])


async def test_a_guest_keeps_one_code_unless_two_seats_need_telling_apart(lobby):
    guest = lobby.connect("Ada")
    await memory.keep(guest)
    seats = {}
    for _ in range(2):
        await joining.open_table(guest, Options())
        await joining.start_with_bots(guest)
        seats[guest.seat_code] = guest.table
        await joining.leave(guest)
    assert (len(seats), next(iter(seats))) == (2, guest.guest_code)
    for code, table in seats.items():
        await recovery.resume(back := lobby.connect("x"), code)
        assert (back.table, len(lobby.tables_of(back.person))) == (table, 2)


async def test_a_pupils_seat_code_never_becomes_a_lasting_one(classroom):
    teacher, lesson, (pupil,) = await start_lesson(classroom, 1)
    await teacher.end_lesson(lesson)
    await joining.quick_play(pupil)
    await memory.keep(pupil)
    code = pupil.seat_code
    await teacher.reset_code(pupil.pupil)
    assert await refusal(classroom.enter_code(pupil, code)) == "wrong_code"


async def test_deleting_a_class_with_no_list_takes_the_names_that_guests_had(tmp_path, classroom):
    (guest := classroom.lobby.connect("x")).rename("Zenobia")
    await memory.keep(guest)
    teacher = Teacher(classroom)
    lesson = await teacher.start_lesson(None, Options())
    await memory.keep(guest)
    await teacher.delete(classroom.classes[lesson.state.class_id])
    assert not any(b"Zenobia" in file.read_bytes() for file in tmp_path.iterdir())


async def guest_with_two_games(lobby):
    (guest := lobby.connect("x")).rename("Zenobia")
    await learn_something(guest)
    seats = {}
    for _ in range(2):
        await joining.leave(guest)
        await joining.open_table(guest, Options())
        await joining.start_with_bots(guest)
        await memory.keep(guest)
        seats[guest.seat_code] = guest.table
    return guest, seats


async def test_a_lesson_with_no_list_leaves_a_guest_their_code_games_and_progress(classroom):
    lobby, teacher = classroom.lobby, Teacher(classroom)
    guest, seats = await guest_with_two_games(lobby)
    code, profile = guest.guest_code, guest.profile
    lesson = await teacher.start_lesson(None, Options())
    assert (classroom.view(guest).code, guest.table) == (code, None)
    await teacher.end_lesson(lesson)
    assert set(lobby.tables_of(guest.person)) == set(seats.values())
    await classroom.enter_code(back := lobby.connect("y"), code)
    assert (back.profile, back.table in seats.values()) == (profile, True)


async def test_no_code_that_a_guest_had_undoes_a_removal_or_outlives_the_class(tmp_path, classroom):
    lobby, teacher = classroom.lobby, Teacher(classroom)
    guest, seats = await guest_with_two_games(lobby)
    lesson = await teacher.start_lesson(None, Options())
    await teacher.remove(lesson, guest.pupil)
    for code in seats:
        assert await refusal(classroom.enter_code(guest, code)) == "removed"
        assert (guest.pupil, guest.table) == (None, None)
    await teacher.delete(classroom.classes[lesson.state.class_id])
    assert not any(b"Zenobia" in file.read_bytes() for file in tmp_path.iterdir())


async def test_a_guest_on_two_connections_is_one_pupil_and_frees_a_waiting_seat(classroom):
    lobby = classroom.lobby
    await memory.keep(guest := lobby.connect("Ada"))
    await recovery.resume(twin := lobby.connect("x"), guest.guest_code)
    await joining.quick_play(lobby.connect("Eva"))
    await Teacher(classroom).start_lesson(None, Options())
    assert sorted(pupil.name for pupil in lobby.pupils.values()) == ["Ada", "Eva"]
    assert (guest.in_lesson + twin.in_lesson, lobby.tables) == (1, {})


async def test_a_lesson_with_no_list_keeps_what_a_listed_pupil_had_learnt(classroom):
    teacher, lesson, (pupil,) = await start_lesson(classroom, 1)
    await learn_something(pupil)
    code = pupil.pupil.code
    await teacher.end_lesson(lesson)
    await teacher.start_lesson(None, Options())
    await classroom.enter_code(back := classroom.lobby.connect("x"), code)
    assert back.profile.progress.chapter == 3
