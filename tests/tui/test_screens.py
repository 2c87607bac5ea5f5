"""A pupil's screens, by key and by mouse."""

import pytest

from insiemi_engine.lobby import Options, Phase, chores, joining, recovery
from insiemi_engine.rules import cards
from insiemi_text.prompts import stars_text
from insiemi_tui.ending import Ending
from insiemi_tui.local import local_lobby, local_presenter
from insiemi_tui.styles.look import Depth, Look
from tests.support.answers import first_attempts
from tests.support.games import arrange, finish_game, full_table, make_move, start_lesson
from tests.support.keyboard import number_keys
from tests.support.screens import Person

NINE_HEARTS = cards("Ah 3h 4h 5h 6h 7h 8h 9h 10h 9s")
DECLARATION = "«Effettuo l'INTERSEZIONE tra"


@pytest.fixture
async def table(classroom):
    people = await full_table(classroom.lobby)
    arrange(people[0].table)
    return [Person.pupil(classroom, one) for one in people]


@pytest.fixture
async def person(classroom):
    newcomer = Person.pupil(classroom)
    await newcomer.press("enter")
    return newcomer


async def test_three_enters_start_a_game_against_bots(person):
    await person.press("enter", "enter")
    view = person.visitor.view()
    assert (view.phase, sum(seat.bot for seat in view.seats)) == (Phase.PLAYING, 3)


async def test_keys_typed_ahead_each_reach_the_screen_they_were_meant_for(classroom):
    hasty = Person.pupil(classroom)
    assert "La tua mano" in await hasty.type("Eva\r\r\r")
    assert hasty.visitor.name == "Eva"


async def test_a_bad_name_is_explained_and_not_lost(classroom):
    shown = await Person.pupil(classroom).press("Massimiliano Rossi", "enter")
    assert "troppo lungo" in shown
    assert "Massimiliano Rossi" in shown


async def test_a_tables_number_on_the_first_screen_leads_to_it_and_is_no_name(classroom, person):
    await person.press("enter")
    code, late = person.visitor.table.state.code, Person.pupil(classroom)
    assert f"Per andare al tavolo {code}" in await late.press(code, "enter")
    await late.press("Eva", "enter")
    assert [seat.name for seat in late.visitor.view().seats] == ["Ada", "Eva"]


async def test_a_turn_by_mouse_alone_with_no_word_of_enter(table):
    first, second, third = table
    for label, row in [("INTERSEZIONE", 19), ("cuori", 0), ("picche", 0), ("7", 19), ("10", 19)]:
        await first.click(label, row)
    await first.click("Conferma", 20)
    await first.click("7", 14)
    assert "{7, 10}" not in await second.words()
    assert "premi" not in await first.click("Conferma il turno", 19)
    assert DECLARATION in await first.words()
    assert [await one.text() and "\a" in one.sent for one in (second, third)] == [True, False]


async def test_another_players_declaration_goes_when_my_turn_comes(table):
    await table[0].press("2", "1", "4", "7", "0", "enter", "enter", "f")
    assert [DECLARATION in await one.words() for one in table] == [True, False, True]


async def test_the_result_is_hidden_until_stated_and_a_mistake_is_private(table):
    first, second, _ = table
    assert "{7, 10}" not in await first.press("2", "1", "4")
    before = await second.text()
    assert "Riprova" in await first.press("7", "enter")
    assert await second.text() == before
    assert "Giusto!" in await first.press("enter", "1", "0", "7", "enter")


async def test_an_enter_meant_for_a_question_that_has_lapsed_plays_no_card(table):
    first, second, _ = table
    await first.press("2", "1", "4")
    await second.press("7", "0")
    await first.press("7", "0", "enter", "enter", "f")
    await second.press("enter", gap=0)
    assert second.app.now.place.turn.special is None


async def test_stars_are_shown_by_each_name_and_the_most_at_the_end(table):
    first, _, third = table
    await first.press("2", "1", "4")
    assert "Giusto! ★" in await third.press("7", "0", "enter")
    assert "(tu) ★1" in await third.press("enter")
    await finish_game([one.visitor for one in table])
    assert stars_text(third.app.t, third.visitor.view()) in await first.words()
    assert third.visitor.name in stars_text(third.app.t, third.visitor.view())


async def test_nothing_looks_chosen_at_first_and_both_sevens_choose_the_seven(table):
    first = table[0]
    await first.press("2", "1", "4")
    assert "✓" not in "".join((await first.lines())[18:])
    for row in (2, 11):
        await first.click("7", row)
    assert "♥ ∩ ♠ = {7}" in await first.words()
    assert "{7}" not in await first.click("7", 20)


async def test_a_quick_table_works_the_result_out(classroom):
    first, *_ = await full_table(classroom.lobby, learn=False)
    arrange(first.table)
    assert "♥ ∩ ♠ = {7, 10}" in await Person.pupil(classroom, first).press("2", "1", "4")


@pytest.mark.parametrize(
    "keys", [(), ("1", "1", "4", *number_keys({2, 4, 7, 10})), ("3", "1", "down")]
)
async def test_enter_held_down_makes_no_move(table, keys):
    await table[0].press(*keys, "enter")
    await table[0].press("enter", gap=0.5)
    await table[0].press(*["enter"] * 200, gap=0.03)
    assert table[0].visitor.view().game.turns == 0


async def test_a_double_click_counts_once(person):
    place = await person.find("Gioca subito")
    await person.click_at(*place)
    await person.click_at(*place, gap=0.2)
    assert person.visitor.view().phase is Phase.WAITING
    await person.click_at(*place)
    assert person.visitor.view().phase is Phase.PLAYING


@pytest.mark.parametrize("label", ["Gioca subito", "Impara a giocare", "Vinci in una mossa"])
@pytest.mark.parametrize("times", [3, 4])
async def test_no_number_of_escapes_leaves_without_a_yes(person, label, times):
    await person.click(label)
    place = type(person.app.now.place)
    await person.press(*["escape"] * times)
    assert type(person.app.now.place) is place
    if "Resta" not in await person.words():
        await person.press("escape")
    assert "Gioca subito" in await person.press("right", "enter")


async def test_escape_undoes_the_whole_turn(table):
    start = await table[0].text()
    assert "Conferma il turno" in await table[0].press("3", "1", "2", "enter", "escape", "enter")
    await table[0].press(*["escape"] * 4)
    assert await table[0].text() == start


async def test_the_secret_code_is_shown_only_when_asked_for(table):
    first, code = table[0], table[0].visitor.seat_code
    assert code not in await first.words() + await first.press("escape")
    assert code in await first.click("codice segreto")
    assert code not in await first.press("enter")
    assert code in await first.press("c")


async def test_the_shortcuts_of_a_table(table, clock):
    first, second, _ = table
    assert "Suggerimento" in await first.press("H")
    await first.press("escape")
    sent = len(first.sent)
    await first.press("\x0c")
    assert "Tocca a te" in first.sent[sent:]
    await clock.advance(15 * 60, first.visitor.lobby)
    await second.press("b")
    await clock.advance(0, first.visitor.lobby)
    assert second.visitor.my_turn
    await second.press("v", "right", "enter")
    assert second.visitor.view().game.stall_caller == 1


async def test_t_answers_a_request_for_a_seat(table, classroom):
    absent, second, _ = table
    code, newcomer = absent.visitor.table.state.code, classroom.lobby.connect("Eva")
    absent.visitor.disconnect()
    recovery.ask_for_seat(newcomer, code, 0)
    assert "Eva chiede di giocare" in await second.press("t")
    await second.press("right", "enter")
    assert newcomer.my_turn


async def test_quitting_asks_first(table):
    first = table[0]
    assert "Vuoi uscire" in await first.press("ctrl+c")
    await first.press("enter")
    assert first.app.ending is None
    await first.press("ctrl+c", "ctrl+c")
    assert first.app.ending is Ending.QUIT


async def test_the_terminals_cursor_follows_the_selection(person, table):
    await person.press("down")
    assert (await person.at_cursor()).startswith("► Impara a giocare")
    await person.press("down", "enter", "down")
    assert (await person.at_cursor()).startswith("► Giocatori")
    await table[0].press("right")
    assert "INTERSEZIONE" in (await table[0].at_cursor())[:15]
    await table[0].press("enter", "down")
    assert "♦" in (await table[0].at_cursor())[:3]
    await table[0].press("ctrl+c", "right")
    assert (await table[0].at_cursor()).startswith("Esci")


async def test_help_explains_the_step_and_credits_the_author(table):
    shown = await table[0].press("1", "?")
    assert "Scegline due" in shown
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
    assert "Scegli una carta speciale" in await table[1].words()


async def test_the_review_shows_a_mistake_only_to_the_one_who_made_it(classroom):
    people = await full_table(classroom.lobby)
    first, second, _ = (Person.pupil(classroom, one) for one in people)
    await first.press("enter", "1", "2", "down", "enter")
    await finish_game(people)
    reviews = [await one.press("right", "enter", "enter", "right") for one in (first, second)]
    assert ["risposto ∅" in shown for shown in reviews] == [True, False]


async def test_a_small_window_says_so_and_the_game_goes_on(table):
    assert "Allarga la finestra" in await table[1].resize(60, 20)
    await make_move(table[0].visitor)
    assert "Tocca a te" in await table[1].resize(80, 24)


async def test_a_spectator_switches_tables_and_an_empty_list_is_harmless(classroom, person):
    await person.click("Guarda una partita")
    assert "nessun tavolo" in await person.press("enter", "down", "enter")
    codes = [(await full_table(classroom.lobby))[0].table.state.code for _ in range(2)]
    first, second = sorted(codes)
    await classroom.lobby.clock.advance(1, classroom.lobby)
    assert f"Tavolo {first}" in await person.press("enter")
    assert f"Tavolo {second}" in await person.press("right")
    assert "Guarda una partita" in await person.press("escape")


async def test_a_long_list_scrolls_and_a_click_lands_on_what_it_shows(classroom, person):
    codes = sorted([(await full_table(classroom.lobby))[0].table.state.code for _ in range(25)])
    assert codes[-1] not in await person.click("Guarda una partita")
    assert codes[0] not in await person.press("end")
    await person.click(codes[-3])
    assert person.visitor.table.state.code == codes[-3]


async def test_ones_own_table_in_the_list_is_not_full(table):
    first = table[0]
    await first.press("q", "right", "enter")
    await first.click("Unisciti")
    assert "Tocca a te" in await first.press("enter")


async def test_practice_while_waiting_gives_way_to_the_game(classroom, person):
    await joining.open_table(person.visitor, Options(players=3))
    await person.click("Allenati")
    await person.click("Unione")
    assert "Quali numeri" in await person.press("enter")
    await person.press("down", "enter")
    assert [attempt.answer for attempt in first_attempts(person.visitor)] == [frozenset()]
    for name in "bc":
        await joining.quick_play(classroom.lobby.connect(name))
    assert "La tua mano" in await person.words()


async def test_the_player_can_override_language_theme_colours_and_symbols(person):
    await person.click("Impostazioni")
    shown = await person.press("right", "down", "right", "down", "right", "right", "down", "right")
    assert person.app.look == Look(Depth.NONE, True, "en", "light")
    assert "Colours" in shown
    assert {laid.sheet.look for laid in person.app.painter.frame.values()} == {person.app.look}
    await person.press("escape")
    assert {laid.sheet.look for laid in person.app.painter.frame.values()} == {person.app.look}


async def test_a_shared_keyboard_hides_specials_until_the_hand_over(classroom):
    both = Person.pupil(classroom, local=True)
    await both.press("enter")
    await joining.open_table(both.visitor, Options(players=3))
    for name in ("Bruno", "Carla"):
        await both.click("Aggiungi una persona")
        await both.press(name, "enter")
    for seat in both.visitor.view().seats:
        shown = await both.words()
        assert f"Passa la tastiera a {seat.name}" in shown
        assert "ne hai" not in shown
        assert "speciali:" not in shown
        assert "ne hai" in await both.press("enter")
        await make_move(next(one for one in classroom.lobby.visitors if one.my_turn))


async def test_local_play_remembers_the_person_and_one_copy_continues_the_game(classroom, tmp_path):
    async with local_lobby(tmp_path) as lobby:
        person = Person(await local_presenter(lobby, "x"))
        await person.press("f3", "Eva", "enter", "enter", "enter")
        game = person.app.now.table.game_id
        async with local_lobby(tmp_path) as other:
            assert not other.tables
        await person.close()
    async with local_lobby(tmp_path) as lobby:
        person = Person(await local_presenter(lobby, "x"))
        assert "Hello, Eva!" in await person.press("enter")
        await person.press("enter")
        assert person.app.now.table.game_id == game
        await person.close()


@pytest.mark.parametrize("help_key", ["?", "f1"])
@pytest.mark.parametrize(("before", "after"), [("", "Gino"), ("Gi", "no")])
async def test_help_on_the_first_screen_leaves_the_name_alone(classroom, help_key, before, after):
    newcomer = Person.pupil(classroom)
    assert "Aiuto" in await newcomer.press(before, help_key)
    assert "Ciao, Gino!" in await newcomer.press("escape", after, "enter")


@pytest.mark.parametrize("text", ["K27T-5M3", "k27-5m3y", "K27T-5M3YY", "K27T-5MOY", "K27T5M3"])
async def test_a_mistyped_code_is_not_taken_for_a_name(classroom, text):
    newcomer = Person.pupil(classroom)
    assert "Un codice ha 8" in await newcomer.press(text, "enter")
    assert newcomer.visitor.name == "Ada"


@pytest.mark.parametrize("name", ["Ada2013", "Anna-Rita", "Andrea23", "M4rco99", "Leo-2013"])
async def test_a_name_with_digits_or_a_dash_is_still_a_name(classroom, name):
    assert f"Ciao, {name}!" in await Person.pupil(classroom).press(name, "enter")


async def test_the_ace_is_typed_as_its_card_shows_it(table):
    assert "♥ ∪ ♠ = {1, 10}" in await table[0].press("1", "1", "4", "A", "0")


async def test_tab_moves_in_a_menu(person):
    await person.press("\t", "\t", "\x1b[Z")
    assert (await person.at_cursor()).startswith("► Impara a giocare")


async def test_c_shows_the_code_at_a_waiting_table_too(person):
    assert "Il tuo codice è" not in await person.press("c")
    await person.press("enter")
    assert person.visitor.seat_code in await person.press("c")


async def test_picked_numbers_outlast_a_pause_and_the_hands_but_not_an_undo(classroom):
    teacher, lesson, pupils = await start_lesson(classroom, 3)
    await teacher.seat_everyone(lesson)
    mover = next(one for one in pupils if one.my_turn)
    arrange(mover.table)
    person, picked = Person.pupil(classroom, mover), "♥ ∪ ♠ = {2, 7}"
    assert picked in await person.press("1", "1", "4", "2", "7")
    await teacher.pause(lesson, True)
    assert picked not in await person.words()
    await teacher.pause(lesson, False)
    assert picked in await person.words()
    assert picked in await person.press("m", "m")
    assert "♥ ∪ ♠ = { … }" in await person.press("escape", "1", "1", "4")


async def test_a_win_shared_by_long_names_is_told_whole(classroom):
    names = ("Massimiliano Ri.", "Maria Vittoria C", "Pierfrancesco D.")
    first, *_ = await full_table(classroom.lobby, names)
    await chores.call_last_round(first.table)
    person = Person.pupil(classroom, first)
    assert "vincono per stallo." in await person.words()
    assert not person.clipped
    assert "All'inizio" in await person.press("right", "enter", "enter")
