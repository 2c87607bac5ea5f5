import re
from dataclasses import replace

import pytest

from insiemi_engine.learning.tutorial import CHAPTERS
from insiemi_engine.lobby import Options, Phase, joining
from insiemi_engine.rules import cards
from insiemi_tui.ending import Ending
from insiemi_tui.local import LocalPlay, local_lobby
from tests.support.games import arrange, finish_game, full_table, make_move
from tests.support.keyboard import move_keys, number_keys
from tests.support.screens import Person

NINE_HEARTS = cards("Ah 3h 4h 5h 6h 7h 8h 9h 10h 9s")


@pytest.fixture
async def table(classroom):
    people = await full_table(classroom.lobby)
    arrange(people[0].table)
    return [Person(classroom, one) for one in people]


@pytest.fixture
async def person(classroom):
    newcomer = Person(classroom)
    await newcomer.press("enter")
    return newcomer


async def test_three_enters_start_a_game_against_bots(person):
    await person.press("enter", "enter")
    view = person.visitor.view()
    assert (view.phase, sum(seat.bot for seat in view.seats)) == (Phase.PLAYING, 3)


async def test_a_bad_name_is_explained_and_not_lost(classroom):
    shown = await Person(classroom).press(*"Massimiliano Rossi", "enter")
    assert "troppo lungo" in shown
    assert "Massimiliano Rossi" in shown


async def test_a_turn_by_mouse_alone(table):
    first, second, _ = table
    for label in ("INTERSEZIONE", "cuori", "picche", "7♠", "10♠", "Conferma"):
        await first.click(label)
    await first.click("7♠", after_row=11)
    assert "Effettuo" not in second.text
    await first.click("Conferma il turno")
    assert (
        "«Effettuo l'INTERSEZIONE tra l'insieme dei cuori e l'insieme delle picche»" in second.text
    )
    assert "♥ ∩ ♠ = {7, 10}" in second.text
    assert (second.shell.bell, table[2].text and table[2].shell.bell) == (True, False)


async def test_the_result_is_hidden_until_stated_and_a_mistake_is_private(table):
    first, second, _ = table
    before = second.text
    assert "{7, 10}" not in await first.press("2", "1", "4")
    assert "Quelli che hai scelto" in await first.press("7", "enter")
    assert second.text == before
    assert "♥ ∩ ♠ = {7, 10}" in await first.press("enter", "1", "0", "enter")


async def test_a_quick_table_works_the_result_out(classroom):
    first, *_ = await full_table(classroom.lobby, learn=False)
    arrange(first.table)
    assert "♥ ∩ ♠ = {7, 10}" in await Person(classroom, first).press("2", "1", "4")


@pytest.mark.parametrize(
    "keys", [(), ("1", "1", "4", *number_keys({2, 4, 7, 10})), ("3", "1", "down")]
)
async def test_enter_held_down_makes_no_move(table, keys):
    await table[0].press(*keys, "enter")
    await table[0].press("enter", gap=0.5)
    await table[0].press(*["enter"] * 200, gap=0.03)
    assert table[0].visitor.view().game.turns == 0


async def test_escape_undoes_the_whole_turn(table):
    start = table[0].text
    await table[0].press("3", "1", "2", "enter", "enter")
    assert "Conferma il turno" in table[0].text
    await table[0].press(*["escape"] * 4)
    assert table[0].text == start


async def test_quitting_asks_first_and_shows_the_code(table):
    first = table[0]
    assert first.visitor.seat_code in await first.press("ctrl+c")
    await first.press("enter")
    assert first.shell.ending is None
    await first.press("ctrl+c", "ctrl+c")
    assert first.shell.ending is Ending.QUIT


async def test_help_explains_the_step_and_credits_the_author(table):
    shown = await table[0].press("1", "?")
    assert "Scegline due diverse" in shown
    assert "Gabriele Di Pietro" in shown
    assert "Lo scopo del gioco" in await table[0].press("right", "enter")


async def test_a_hint_gives_the_idea_and_then_the_move(table):
    arrange(table[0].visitor.table, cards("2h 3d 5c"), NINE_HEARTS)
    idea = await table[0].press("s")
    assert "Puoi vincere" in idea
    assert "Scarta" not in idea
    move = await table[0].press("right", "enter")
    assert "ti porta 1 carta di cuori che ti manca e vinci. Scarta 9♠." in move


async def test_looking_at_the_hands_does_not_hide_that_your_turn_has_come(table):
    assert "Tutte le mani" in await table[1].press("m")
    await make_move(table[0].visitor)
    assert "Tocca a te" in table[1].text


async def test_the_review_shows_a_mistake_only_to_the_one_who_made_it(classroom):
    people = await full_table(classroom.lobby)
    first, second, _ = (Person(classroom, one) for one in people)
    await first.press("enter", "1", "2", "down", "enter")
    await finish_game(people)
    reviews = [await one.press("right", "enter", "enter", "right") for one in (first, second)]
    assert ["risposto ∅" in shown for shown in reviews] == [True, False]


async def test_a_small_window_says_so_and_the_game_goes_on(table):
    table[1].size = 60, 20
    assert "Allarga la finestra" in table[1].text
    await make_move(table[0].visitor)
    table[1].size = 80, 24
    assert "Tocca a te" in table[1].text


async def test_a_spectator_switches_tables_and_an_empty_list_is_harmless(classroom, person):
    await person.click("Guarda una partita")
    assert "nessun tavolo" in await person.press("enter", "down", "enter")
    codes = [(await full_table(classroom.lobby))[0].table.state.code for _ in range(2)]
    first, second = sorted(codes)
    assert f"Tavolo {first}" in await person.press("enter")
    assert f"Tavolo {second}" in await person.press("right")
    assert "Guarda una partita" in await person.press("escape")


async def test_an_absent_seat_is_asked_for_and_granted(table, person):
    absent, second, _ = table
    code = absent.visitor.table.state.code
    absent.visitor.disconnect()
    await person.click("Ho un codice")
    await person.press(*code, "enter")
    await person.click("Chiedi il posto")
    await second.click("chiede un posto")
    await second.click("Sì")
    assert "Tocca a te" in person.text


async def test_the_tutorial_is_played_to_its_win(person):
    await person.click("Impara a giocare")
    assert "Qui segui il passo indicato" in await person.press("enter", "2")
    for chapter in CHAPTERS:
        assert person.canvas.clipped == []
        shown = await person.press(
            *move_keys(chapter.game.table, chapter.game.hands[0], chapter.move)
        )
        await person.press("enter")
    assert "hai vinto" in shown
    assert "Gioca subito" in person.text


async def test_puzzles_rise_in_grade_and_a_losing_move_is_tried_again(person):
    await person.click("Vinci in una mossa")
    for grade in (1, 2, 3, 4):
        assert f"livello {grade}" in person.text
        puzzle = person.shell.stack[-1].puzzle
        assert "hai vinto in una mossa" in await person.press(
            *move_keys(puzzle.game.table, puzzle.game.hands[0], puzzle.solution)
        )
        await person.press("enter")
    puzzle = person.shell.stack[-1].puzzle
    timid = replace(puzzle.solution, melds=())
    assert "9 carte superflue" in await person.press(
        *move_keys(puzzle.game.table, puzzle.game.hands[0], timid)
    )


async def test_practice_while_waiting_gives_way_to_the_game(classroom, person):
    await joining.open_table(person.visitor, Options(players=3))
    await person.click("Allenati")
    assert "Quali numeri" in await person.press("enter")
    await person.press("down", "enter")
    assert [attempt.mistake for attempt in person.visitor.history] == ["empty_claimed"]
    for name in "bc":
        await joining.quick_play(classroom.lobby.connect(name))
    assert "La tua mano" in person.text


async def test_the_player_can_override_language_symbols_and_colours(person):
    await person.click("Impostazioni")
    await person.press("right", "down", "right", "right", "down", "right")
    assert person.shell.look == ("none", True, "en", "dark")
    assert "Colours" in person.text


def at_keyboard(lobby):
    local = LocalPlay(lobby, "Ada")
    return Person(local.classroom, local.players[0], local=local)


async def test_a_shared_keyboard_hides_specials_until_the_hand_over(lobby):
    both = at_keyboard(lobby)
    await both.press("enter")
    await joining.open_table(both.visitor, Options(players=3))
    for name in ("Bruno", "Carla"):
        await both.click("Aggiungi una persona")
        await both.press(*name, "enter")
    for seat in both.visitor.view().seats:
        assert f"Passa la tastiera a {seat.name}" in both.text
        assert not re.search(r"x\d", both.text)
        assert re.search(r"x\d", await both.press("enter"))
        await make_move(both.shell.visitor)


async def test_a_local_game_is_continued_by_one_copy_only(tmp_path):
    async with local_lobby(tmp_path) as lobby:
        people = await full_table(lobby)
        await make_move(people[0])
        seen = people[1].view().game
        async with local_lobby(tmp_path) as other:
            assert not other.tables
            await joining.quick_play(other.connect("x"))
    async with local_lobby(tmp_path) as lobby:
        local = LocalPlay(lobby, "x")
        local.resume()
        assert local.players[1].view().game == seen
