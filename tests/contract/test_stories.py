"""The same stories through the full screen, line mode and the page, with the same outcome."""

import re
from dataclasses import replace

import pytest

from insiemi_engine.bots import Level, choose_move
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.learning import steps
from insiemi_engine.learning.hints import hint_for
from insiemi_engine.learning.tasks import Score
from insiemi_engine.learning.tutorial import ADVANCED_CHAPTERS, CHAPTERS
from insiemi_engine.lobby import Options, Phase
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.pupil import PupilPresenter
from insiemi_engine.rules import Move, Special, SpecialDeck, Status, Suit, cards
from insiemi_text import Translator
from tests.contract.faces import asked_of
from tests.support.answers import first_attempts, wrong_answer
from tests.support.games import (
    RIGHT,
    TABLE,
    arrange,
    full_table,
    make_move,
    stand_still,
    start_lesson,
)

(SEVEN,) = cards("7s")
MOVE = Move(Special.INTERSECTION, (Suit.HEARTS, Suit.SPADES), discard=SEVEN)


@pytest.fixture
async def ada(arrive):
    face = await arrive()
    await face.introduce("Ada")
    return face


async def play_chapter(face):
    chapter = CHAPTERS[face.now.place.number - 1]
    return await face.move(face.now.place.turn.game, chapter.move, guided=True)


async def solve_puzzle(face):
    game = face.now.place.turn.game
    return await face.move(game, hint_for(game).move)


async def test_a_game_against_bots_is_played_to_its_end(ada, classroom, clock):
    await ada.play()
    await ada.start_with_bots()
    made = []
    while ada.now.table.phase is Phase.PLAYING:
        if ada.visitor.my_turn:
            made.append(choose_move(ada.now.table.game, Level.MEDIUM, 0))
            await ada.move(ada.now.table.game, made[-1])
        elif ada.now.place.question:
            await ada.skip()
        await clock.advance(3, classroom.lobby)
    state = ada.visitor.table.state
    assert made
    assert list(state.moves[ada.visitor.seat :: len(state.seats)]) == made
    assert "vince con la scala completa" in await ada.told()


async def test_only_the_first_answer_of_a_turn_is_recorded(arrive, lobby):
    first, *_ = await full_table(lobby)
    arrange(first.table)
    face = await arrive(first)
    await face.declare(MOVE)
    assert "Giusto!" not in await face.answer(frozenset({2, 4, 7, 10}))
    assert "Giusto!" in await face.answer(frozenset({7, 10}))
    assert [one.diagnosis.cause for one in first_attempts(first)] == ["swapped"]


async def test_the_tutorial_goes_on_where_it_was_left_and_leads_to_a_game(ada):
    await ada.start_tutorial()
    await play_chapter(ada)
    await ada.leave()
    assert isinstance(ada.now.place, places.Home)
    await ada.start_tutorial()
    assert ada.now.place.number == 2
    told = [await play_chapter(ada) for _ in CHAPTERS[1:]]
    assert "hai vinto" in told[-1]
    assert "gioca" in told[-1].lower().rpartition("ora sai giocare")[2]
    assert ada.now.offers[0] == intents.QuickPlay()


async def test_another_players_declaration_is_worked_out_for_a_star(arrive, lobby, classroom):
    first, _, last = await full_table(lobby)
    arrange(first.table)
    face, mover = await arrive(last), PupilPresenter(classroom, first)
    await face.told()
    await mover.do(steps.Declare(MOVE.play, MOVE.sets))
    assert "INTERSEZIONE" in await face.told()
    for step in (steps.GiveAnswer(RIGHT), steps.Discard(SEVEN), steps.ConfirmTurn()):
        await mover.do(step)
    assert "Giusto!" in await face.answer(RIGHT)
    assert [seat.stars for seat in face.now.table.seats] == [1, 0, 1]
    assert face.now.table.game.turns == 1


async def test_a_topic_is_mastered_and_a_miss_counts_against_the_next(ada):
    await ada.start_practice("union")
    for _ in range(4):
        assert "Giusto!" in await ada.answer(asked_of(ada).solution)
    await ada.leave()
    await ada.start_practice("problems")
    assert "Giusto!" not in await ada.answer(wrong_answer(asked_of(ada)))
    assert (ada.now.place.score, ada.now.place.marks) == (Score(4, 5), (False,))
    assert ada.visitor.knowledge["union"].mastered


async def test_puzzles_rise_in_grade_and_a_losing_move_is_tried_again(ada):
    await ada.start_puzzles()
    for grade in (1, 2):
        assert ada.now.place.grade == grade
        assert "hai vinto in una mossa" in await solve_puzzle(ada)
    await ada.leave()
    await ada.start_puzzles()
    game = ada.now.place.turn.game
    assert "6 carte superflue" in await ada.move(game, replace(hint_for(game).move, melds=()))
    assert (ada.now.place.grade, ada.now.place.turn.game) == (3, game)


async def test_a_guest_comes_back_to_their_name_language_and_progress(ada, arrive):
    await ada.start_practice("union")
    await ada.answer(asked_of(ada).solution)
    await ada.switch_to_english()
    code = ada.now.code
    await ada.close()
    again = await arrive()
    await again.enter_code(code)
    assert (again.now.name, again.now.preferences.language) == ("Ada", "en")
    assert len(first_attempts(again.visitor)) == 1
    await again.start_practice("union")
    assert again.now.place.score == Score(1, 1)
    assert Translator("en").show(asked_of(again).ask).split()[0] in await again.told()


async def test_a_pupils_language_comes_back_with_their_code(arrive, classroom):
    _, _, (pupil,) = await start_lesson(classroom, 1)
    face, code = await arrive(pupil), pupil.pupil.code
    await face.switch_to_english()
    await face.close()
    again = await arrive()
    await again.enter_code(code)
    assert again.now.preferences.language == "en"


async def test_a_tables_number_is_a_code_and_a_game_left_can_be_gone_back_to(ada, arrive, lobby):
    await ada.play()
    await ada.start_with_bots()
    code = ada.now.table.code
    await ada.leave()
    await ada.play()
    assert ada.now.table.code != code
    await ada.leave()
    assert intents.ReturnToTable(code) in ada.now.offers
    await ada.enter_code(code)
    assert (ada.now.table.code, ada.now.table.seat is None) == (code, False)


@pytest.mark.parametrize("allow", [False, True])
async def test_an_absent_seat_goes_to_a_newcomer_only_on_a_yes(ada, arrive, lobby, allow):
    absent, second, _ = await full_table(lobby, ("Bruno", "Carla", "Dario"))
    code, neighbour = absent.table.state.code, await arrive(second)
    absent.disconnect()
    await ada.ask_for_seat(code)
    await neighbour.told()
    await neighbour.answer_request(allow)
    assert (ada.now.table.seat, ada.now.table.seat_request) == (0 if allow else None, None)
    assert ("ha detto di no" in await ada.told()) is not allow


async def test_a_lesson_with_no_list_takes_the_name_that_the_pupil_gives(arrive, classroom):
    face = await arrive()
    await face.told()
    await Teacher(classroom).start_lesson(None, Options())
    await face.introduce("Giulia")
    if not face.now.lesson:
        await face.join_lesson()
    assert [pupil.name for pupil in classroom.lobby.pupils.values()] == ["Giulia"]


async def test_a_pause_holds_a_turn_and_a_message_is_told(arrive, classroom):
    teacher, lesson, pupils = await start_lesson(classroom, 3)
    await teacher.seat_everyone(lesson)
    await make_move(next(one for one in pupils if one.my_turn))
    face = await arrive(next(one for one in pupils if one.my_turn))
    game = face.now.table.game
    move = choose_move(game, Level.MEDIUM, 0)
    await teacher.pause(lesson, True)
    await face.move(game, move)
    assert face.now.table.game.turns == 1
    await teacher.pause(lesson, False)
    await face.move(game, move)
    assert face.now.table.game.turns == 2
    teacher.say(lesson, "Guardate la lavagna")
    assert "Guardate la lavagna" in await face.told()


async def test_the_closing_questions_stop_in_a_pause_and_start_afresh(arrive, classroom):
    teacher, lesson, (pupil,) = await start_lesson(classroom, 1)
    face = await arrive(pupil)
    await teacher.start_quiz(lesson)
    await face.start_questions()
    await teacher.pause(lesson, True)
    await face.answer(asked_of(face).solution)
    assert not first_attempts(pupil)
    await teacher.pause(lesson, False)
    await face.answer(asked_of(face).solution)
    assert face.now.place.number == 2
    await teacher.start_quiz(lesson)
    await face.start_questions()
    for number, question in enumerate(classroom.quiz_left(pupil), 1):
        assert (face.now.place.number, face.now.place.asked) == (number, question)
        await face.answer(question.exercise.solution)
    assert [one.right for one in first_attempts(pupil)] == [True] * 6
    assert "Hai risposto a tutte" in await face.told()


async def test_a_difference_keeps_its_order_and_a_complement_tells_its_universe(arrive, lobby):
    first, *others = await full_table(lobby, specials=SpecialDeck.ADVANCED)
    face, hand = await arrive(first), cards("Ah")
    (four,) = cards("4s")
    difference = Move(Special.DIFFERENCE, (Suit.SPADES, Suit.HEARTS), discard=four)
    arrange(first.table, TABLE, hand, specials=SpecialDeck.ADVANCED.kinds)
    await face.move(first.view().game, difference)
    assert first.view().game.last_round[-1].collected == cards("4s")
    for other in others:
        await make_move(other)
    arrange(first.table, TABLE, hand, specials=SpecialDeck.ADVANCED.kinds)
    await face.declare(Move(Special.COMPLEMENT, (Suit.HEARTS,)))
    assert re.search(r"U\b[^{]{1,12}\{2,\s3,\s4,\s5,\s7,\s10\}", await face.told())
    assert "Giusto!" not in await face.answer(frozenset({2, 7, 10}))
    assert "Giusto!" in await face.answer(frozenset({3, 4, 5}))
    assert face.now.place.turn.collected == cards("3d 5c 4s")


async def test_the_advanced_tutorial_ends_in_a_win_and_keeps_the_classic_bookmark(ada):
    await ada.start_advanced_tutorial()
    for chapter in ADVANCED_CHAPTERS:
        told = await ada.move(ada.now.place.turn.game, chapter.move, guided=True)
    assert "Scala completa, hai vinto!" in told
    assert ada.visitor.profile.progress.chapter == 0


async def test_a_player_is_told_why_the_stall_comes_early(arrive, lobby):
    people = await full_table(lobby)
    face = await arrive(people[0])
    while not (people[0].view().game.stuck and people[0].my_turn):
        await stand_still(next(one for one in people if one.my_turn))
    assert "Da tre giri nessuno batte il suo record di punti" in await face.call_stall()
    assert people[0].view().game.status is Status.STALLED


async def test_the_laboratory_works_out_compares_and_says_what_it_cannot_read(ada):
    await ada.open_laboratory()
    assert re.search(r"Ora D =[^{]{1,12}\{1; 9\}", await ada.try_line("D = 9, 1"))
    told = await ada.try_line("(A unione B) meno D")
    assert told.index("{1; 2; 3; 4; 5; 6}") < told.index("{2; 3; 4; 5; 6}")
    assert "Controesempio" in await ada.try_line("A - B = B - A")
    assert "parentesi" in await ada.try_line("A ∪ B ∩ C")
    await ada.leave()
    await ada.open_laboratory()
    assert ada.now.place.bench.sets["D"] == {1, 9}
