import pytest

from insiemi_engine.lobby import playing
from insiemi_engine.rules import Special, Suit
from tests.support.games import DATA, arrange, start_lesson
from tests.support.screens import Person


@pytest.fixture
async def room(classroom):
    """The console on a lesson that is playing, and each pupil's screens in seat order."""
    await start_lesson(classroom, 3)
    console = Person.teacher(classroom)
    await console.press("enter", "t")
    pupils = sorted((one for one in classroom.lobby.visitors if one.pupil), key=lambda v: v.seat)
    return console, [Person(classroom, one) for one in pupils]


async def test_a_pasted_list_is_shown_before_it_is_kept(classroom):
    console = Person.teacher(classroom)
    await console.click("Nuova classe")
    await console.press("1", "A", "enter")
    await console.shell.paste("x" * 100)
    assert "Riga 1" in await console.press("down", "enter")
    await console.press("up", "delete")
    await console.shell.paste((DATA / "rosters" / "register.csv").read_text("cp1252"))
    assert "Maria Chiara D." in await console.press("down", "enter")
    assert not classroom.classes
    assert "6 alunni nel file, 6 nuovi" in await console.press("enter")


async def test_ten_tables_fit_with_who_is_away(classroom):
    _, lesson, _ = await start_lesson(classroom, 41, present=40)
    console = Person.teacher(classroom)
    await console.press("enter", "t")
    for key in ("", "v"):
        shown = await console.press(*key)
        assert sum(table.state.code in shown for table in classroom.tables_of(lesson)) == 10
        assert not any(pupil.code in shown for pupil in classroom.lobby.pupils.values())
    assert "Assenti: 1" in await console.press("escape")


async def test_a_lesson_with_no_list_waits_for_a_name_to_be_finished(classroom):
    child, console = Person(classroom), Person.teacher(classroom)
    await child.press(*"Giu")
    await console.press("enter", "enter")
    await child.press(*"lia", "enter", "enter")
    assert "✓ Giulia" in console.text


async def test_a_table_opens_and_the_console_comes_back(room):
    console, pupils = room
    assert f"Tocca a {pupils[0].visitor.name}" in await console.press("enter")
    assert "Chi sbaglia che cosa" in await console.press("escape")


async def test_a_message_and_a_pause_reach_the_pupils(room):
    console, (pupil, *_) = room
    await console.press("m", *"[b]Ascoltate?", "enter")
    assert "[b]Ascoltate?" in pupil.text
    await pupil.press("enter", "1")
    await console.press("p")
    assert "La tua mano" not in await pupil.press("enter", "escape")
    await console.press("p")
    assert "Scegli il primo seme" in pupil.text


async def test_a_pupil_is_renamed_and_removed(room):
    console, pupils = room
    pupil = next(one for one in pupils if one.visitor.name == "Nomea C.")
    await console.press("a", "enter", "down", "enter", *"Anna C.", "enter")
    assert all("Anna C." in one.text for one in pupils)
    await console.press("enter")
    await console.click("Togli dalla lezione")
    assert "ti ha tolto dalla lezione" in pupil.text


async def test_mistakes_reach_the_console_by_name_and_the_projector_without(room):
    console, (pupil, *_) = room
    arrange(pupil.visitor.table)
    playing.draft(pupil.visitor).declare(Special.UNION, (Suit.HEARTS, Suit.SPADES))
    await playing.draft(pupil.visitor).answer(frozenset({2, 4}))
    assert f"{pupil.visitor.name} Unione x1: unione senza i numeri comuni" in console.text
    shown = await console.press("f", "right", "enter", "v")
    assert "UNIONE SENZA I NUMERI COMUNI" in shown
    assert "♥ ∪ ♠ = {2, 4, 7, 10}" in shown
    assert "Nome" not in shown
    assert f"{pupil.visitor.pupil.name} 0/1! –" in await console.press("escape", "r")


async def test_the_five_questions_are_asked_once_each(room):
    console, (pupil, *_) = room
    await console.press("d", "right", "enter")
    await pupil.click("Rispondi alle domande")
    for number in range(1, 6):
        assert f"Domanda {number} di 5" in pupil.text
        while f"Domanda {number} di 5" in pupil.text:
            await pupil.press("down", "enter", "enter")
    assert "Hai risposto a tutte" in pupil.text
    assert len(pupil.visitor.history) == 5
    assert f"✓ {pupil.visitor.name}" in console.text
