from random import Random

import pytest

from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.storage import calendar
from tests.support.answers import answer_keys, first_attempts
from tests.support.games import DATA, SWAPPED, answer, start_lesson
from tests.support.screens import Person
from tests.support.simulated_class import practise


@pytest.fixture
async def room(classroom):
    """The console on a lesson that is playing, and each pupil's screens in seat order."""
    await start_lesson(classroom, 3)
    console = await Person.teacher(classroom)
    await console.press("enter", "t")
    pupils = sorted((one for one in classroom.lobby.visitors if one.pupil), key=lambda v: v.seat)
    return console, [Person.pupil(classroom, one) for one in pupils]


async def a_second_later(console):
    """The live pages look again once a second."""
    await console.app.presenter.clock.advance(1, console.visitor.lobby)
    return await console.words()


async def new_class(classroom):
    console = await Person.teacher(classroom)
    await console.click("Nuova classe")
    await console.press("1A", "enter")
    return console


async def test_a_pasted_list_is_shown_before_it_is_kept(classroom):
    console = await new_class(classroom)
    await console.paste("x" * 100)
    assert "Riga 1" in await console.press("down", "enter")
    await console.press("up", "\x15")
    await console.paste((DATA / "rosters" / "register.csv").read_text("cp1252"))
    assert "Maria Chiara D." in await console.press("down", "enter")
    assert not classroom.classes
    assert "6 alunni nell'elenco, 6 nuovi" in await console.press("enter")


async def test_the_preview_has_the_names_that_classmates_will_see(classroom):
    console = await new_class(classroom)
    shown = await console.press("Ricci Marco\rRizzo Marco", "down", "enter")
    assert "Ricci Marco Marco Ric. Rizzo Marco Marco Riz." in shown
    assert "Rizzo Marco" in await console.press("escape", "escape", "enter")


async def test_ten_tables_fit_with_who_is_away(classroom):
    _, lesson, _ = await start_lesson(classroom, 41, present=40)
    console = await Person.teacher(classroom)
    await console.press("enter", "t")
    for key in ("", "v"):
        shown = await console.press(*key)
        assert sum(table.state.code in shown for table in classroom.tables_of(lesson)) == 10
        assert not any(pupil.code in shown for pupil in classroom.lobby.pupils.values())
        assert console.clipped == []
    assert "Assenti: 1" in await console.press("escape")


async def test_a_lesson_with_no_list_waits_for_a_name_to_be_finished(classroom):
    child, console = Person.pupil(classroom), await Person.teacher(classroom)
    await child.press("Giu")
    await console.press("enter", "enter")
    await child.press("lia", "enter", "enter")
    assert "✓ Giulia" in await a_second_later(console)


async def test_a_table_opens_and_the_console_comes_back(room):
    console, pupils = room
    assert f"Tocca a {pupils[0].visitor.name}" in await console.press("enter")
    assert "Chi sbaglia che cosa" in await console.press("escape")


async def test_a_message_and_a_pause_reach_the_pupils(room):
    console, (pupil, *_) = room
    await console.press("m", "[b]Ascoltate?", "enter")
    assert "[b]Ascoltate?" in await pupil.words()
    await pupil.press("enter", "1")
    await console.press("p")
    assert "La tua mano" not in await pupil.press("enter", "escape")
    await console.press("p")
    assert "Scegli il primo seme" in await pupil.words()


async def test_a_pause_may_leave_the_cards_in_sight_and_still_stops_play(room):
    console, (pupil, *_) = room
    await console.press("escape")
    await console.click("carte in vista")
    shown = await pupil.press("1")
    assert "La tua mano" in shown
    assert "ha messo in pausa" in shown
    assert "Scegli il primo seme" not in shown
    await console.press("p")
    assert "Scegli il primo seme" in await pupil.press("1")


async def test_the_menu_seats_by_results(room):
    console, (pupil, *_) = room
    before = pupil.visitor.table
    await console.press("escape")
    await console.click("Tavoli misti")
    await console.press("right", "enter")
    assert pupil.visitor.table not in (before, None)


async def test_an_unread_message_outlasts_new_tables_and_is_not_shown_twice(room):
    console, (pupil, *_) = room
    await console.press("m", "Ascoltate", "enter", "t", "right", "enter")
    assert "Ascoltate" in await pupil.words()
    assert "Ascoltate" not in await pupil.press("enter")
    await console.press("p")
    assert "Ascoltate" not in await pupil.words()


async def test_a_pupil_is_renamed_given_a_bot_and_removed(room):
    console, pupils = room
    pupil = next(one for one in pupils if one.visitor.name == "Nomea C.")
    await console.press("a", "enter", "down", "enter", "Anna C.", "enter")
    assert ["Anna C." in await one.words() for one in pupils] == [True] * 3
    await console.press("enter")
    await console.click("Metti un bot")
    assert pupil.visitor.view().benched
    assert "tolto dalla lezione" not in await pupil.words()
    await console.press("enter")
    await console.click("Togli dalla lezione")
    assert "ti ha tolto dalla lezione" in await pupil.words()
    await console.press("enter")
    await console.click("Restituisci il posto")
    assert pupil.visitor.table
    assert "tolto dalla lezione" not in await pupil.words()


async def test_mistakes_reach_the_console_by_name_and_the_projector_without(room):
    console, (pupil, other, _) = room
    await answer(pupil.visitor, SWAPPED, SWAPPED, SWAPPED)
    await answer(other.visitor, SWAPPED)
    told = await a_second_later(console)
    assert f"{pupil.visitor.name} · unione e intersezione scambiate" in told
    shown = await console.press("f", "right", "enter", "v")
    assert "Unione e intersezione scambiate" in shown
    assert "♥ ∩ ♠ = {7, 10}" in shown
    assert "Nome" not in shown
    assert "Intersezione" in await console.press("escape", "r")


async def test_the_five_questions_are_asked_once_each(room, classroom):
    console, (pupil, *_) = room
    await console.press("d", "right", "enter")
    await pupil.click("Rispondi alle domande")
    for number, asked in enumerate(classroom.quiz_left(pupil.visitor), 1):
        assert f"Domanda {number} di 5" in await pupil.words()
        await pupil.press(*answer_keys(asked.exercise.way, asked.exercise.solution), "enter")
    assert "Hai risposto a tutte" in await pupil.words()
    assert len(first_attempts(pupil.visitor)) == 5
    assert f"✓ {pupil.visitor.name}" in await a_second_later(console)


async def test_a_topic_is_ticked_in_the_middle_of_a_lesson(room, classroom):
    console, _ = room
    await console.press("g")
    assert "[✓] Appartenenza" in await console.press("down", "enter")
    assert [one.programme.ticked for one in classroom.classes.values()] == [("membership",)]


async def test_a_report_of_fifteen_topics_fits_the_smallest_screen(classroom):
    _, _, pupils = await start_lesson(classroom, 5)
    await practise(pupils, Topic, Random(1), most=4)
    console = await Person.teacher(classroom)
    shown = await console.press("enter", "r")
    assert [topic for topic in Topic if console.app.t(f"topic.{topic}") not in shown] == []
    assert console.clipped == []


async def test_a_jump_of_the_date_is_put_to_the_teacher(classroom, clock):
    await start_lesson(classroom, 1)
    database = classroom.lobby.database
    await database.run(calendar.confirm, clock.date())
    clock.days_wrong = 730
    console = await Person.teacher(classroom)
    assert "Secondo questo computer" in await console.words()
    assert "Secondo questo computer" not in await console.click("La data di oggi è giusta")
    assert not await database.run(calendar.is_doubtful, clock.date())
