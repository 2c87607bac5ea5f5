"""Assignments, tests and the whiteboard's question, through each of the three faces."""

import re

from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.learning.exercises import figures, ways
from insiemi_engine.presenters import places
from insiemi_engine.storage.work_models import Outcome, Progress, WorkKind
from tests.contract.faces import asked_of
from tests.support.answers import wrong_answer
from tests.support.games import start_lesson
from tests.support.questions import question_with
from tests.support.works import Class


async def test_an_assignment_is_found_done_with_help_and_taken_up_again(arrive, classroom):
    own = await Class.of(classroom, 1)
    await own.setter.adjust(own.pupils[0], Adjustments(definitions=True))
    questions = question_with(ways.Count), question_with(ways.Pick), question_with(ways.Choose)
    work = await own.give_these(WorkKind.ASSIGNMENT, questions, title="Per lunedì")
    face = await arrive(await own.visitor())
    assert re.search("Per lunedì|Hai un compito", await face.told())
    await face.open_work("Per lunedì")
    await face.begin()
    await face.answer(asked_of(face).solution)
    assert "Insieme" in await face.definitions()
    await face.answer(wrong_answer(asked_of(face)))
    await face.close()

    face = await arrive(await own.visitor())
    await face.open_work("Per lunedì")
    assert "Domande fatte: 1 su 3" in await face.told()
    await face.begin()
    assert (face.now.place.number, face.now.place.verdict.misses) == (2, 1)
    await face.answer(asked_of(face).solution)
    await face.answer(asked_of(face).solution)
    assert "Hai risolto 3 domande su 3: 2 al primo colpo" in await face.told()
    outcomes = [one.outcome for one in (await own.result(work)).items]
    assert outcomes == [Outcome.AT_ONCE, Outcome.WITH_HELP, Outcome.AT_ONCE]
    await face.leave()
    assert isinstance(face.now.place, places.Home)


async def test_a_test_is_answered_in_every_way_changed_handed_in_and_returned(
    arrive, classroom, clock
):
    own = await Class.of(classroom, 1)
    face = await arrive(await own.visitor())
    questions = [
        *map(question_with, (ways.Count, ways.Choose, ways.Pick)),
        *(question_with(way, sets=2) for way in (ways.Shade, ways.Place, ways.Fill)),
        question_with(ways.Pick, figures.Cards),
    ]
    work = await own.give_these(WorkKind.TEST, questions, minutes=10)
    assert "Hai 10 minuti" in await face.told()
    await face.begin()
    await face.skip_in_test()
    await face.answer(wrong_answer(asked_of(face)))
    for _ in questions[2:]:
        told = await face.answer(asked_of(face).solution)
        assert not re.search("Giusto|Riprova|Soluzione", told)
    assert face.now.place.answered == (False, *[True] * 6)

    await clock.advance(301, classroom.lobby)
    assert "Ancora 5 minuti" in await face.told()
    for number in range(3, 8):
        assert re.search("Risposta salvata|Hai già risposto", await face.go_to_question(number))
    await face.go_to_question(2)
    await face.change_to(asked_of(face).solution)
    assert "1 domanda è senza risposta" in await face.hand_in()
    assert face.now.place.progress is Progress.HANDED_IN

    await own.overseer(work).close()
    assert "12 su 14" not in await face.told()
    await face.see_mark()
    assert "Punti: 12 su 14" in await face.told()
    assert re.search("(?s)Nessuna risposta.*Soluzione", await face.go_to_question(1))


async def test_the_whiteboards_question_comes_over_a_paused_game(arrive, classroom):
    teacher, lesson, (pupil,) = await start_lesson(classroom, 1)
    await teacher.seat_everyone(lesson)
    await teacher.pause(lesson, True)
    face = await arrive(pupil)
    poll = classroom.whiteboard.put(lesson, question_with(ways.Choose))
    first, second, *_ = poll.asked.exercise.way.options
    assert "Risposta salvata" in await face.answer(first)
    await face.change_answer()
    await face.change_to(second)
    assert poll.answers == {pupil.person: second}
    classroom.whiteboard.set_open(lesson, False)
    assert "guarda la lavagna" in await face.told()
    await teacher.pause(lesson, False)
    assert isinstance(face.now.place, places.Playing)
