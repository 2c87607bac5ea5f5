"""A pupil practises one topic after another."""

from itertools import count
from types import SimpleNamespace

from benchmarks.faults.class_lists import clients_of, new_class
from benchmarks.faults.ledger import Kind
from benchmarks.faults.school import expect
from insiemi_engine.learning.activities.questions import Practice
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.programme import Programme
from insiemi_engine.storage import attempts, people
from insiemi_engine.storage.history import EVER
from tests.support.answers import wrong_answer

ANSWERS = Kind("answers in practice", repeatable=True)
KINDS = (ANSWERS,)
_ROUNDS_A_PUPIL, _LONGEST_ROUND = 10, 6


async def act(school):
    for number in count(1):
        own = await new_class(school, f"P{number}", 10)
        for client in clients_of(school, own.pupils):
            for _ in range(_ROUNDS_A_PUPIL):
                await school.persist(lambda one=client: _round(school, one), client)
            client.drop()


def stored(db):
    query = """SELECT DISTINCT pupil FROM attempts
        WHERE pupil IS NOT NULL AND game IS NULL AND work IS NULL"""
    facts = [
        (pupil, one.attempt.asked.question, one.attempt.answer)
        for (pupil,) in db.execute(query).fetchall()
        for one in attempts.of_pupil(db, pupil, EVER)
    ]
    return {ANSWERS: facts}


async def _round(school, client):
    """It ends at a wrong answer, since further tries at a question are not stored."""
    topic, pupil = school.random.choice(list(Topic)), client.pupil.id
    await client.practise(topic)
    for _ in range(_LONGEST_ROUND):
        asked = school.stored(_next_question, pupil, topic)
        exercise, right = asked.exercise, school.random.random() < 0.8
        expect(client.asks(exercise), "the question that follows from the stored answers")
        answer = exercise.solution if right else wrong_answer(exercise)
        fact = pupil, asked.question, answer
        expect(await school.write(ANSWERS, [fact], client.answer(exercise, answer)), "a verdict")
        if not right:
            return
        await client.go_on()


def _next_question(db, pupil, topic):
    learner = SimpleNamespace(
        programme=Programme(),
        progress=people.load(db, pupil).progress,
        knowledge=attempts.knowledge(db, pupil),
    )
    return Practice(learner, topic).task().asked
