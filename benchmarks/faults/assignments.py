"""Pupils do assignments, and miss some questions before they solve them."""

from functools import partial
from random import Random

from benchmarks.faults.giving import counted_answers, works_given
from benchmarks.faults.ledger import Kind
from benchmarks.faults.school import expect, together
from insiemi_engine.storage import works
from insiemi_engine.storage.work_models import Outcome, WorkKind
from tests.support.answers import wrong_answer

TRIES = Kind("answers in assignments", repeatable=True)
FIRST_TRIES = Kind("first tries, counted for mastery")
KINDS = TRIES, FIRST_TRIES


async def act(school):
    async for work in works_given(school, WorkKind.ASSIGNMENT):
        work.console.drop()
        await together(*(school.persist(partial(_do, work, one), one) for one in work.clients))


def stored(db):
    tries, first_tries = [], []
    for work in works.load_all(db):
        if work.terms.kind is WorkKind.ASSIGNMENT:
            for pupil, items in works.items(db, work.id).items():
                tries += [(work.id, pupil, *one) for item in items for one in _tries_at(item)]
            first_tries += counted_answers(db, work.id)
    return {TRIES: tries, FIRST_TRIES: first_tries}


def _tries_at(item):
    """Of the misses only their number is kept."""
    solved = item.answer == item.asked.exercise.solution
    return [(item.position, "missed")] * item.misses + [(item.position, "solved")] * solved


async def _do(work, client):
    school, pupil, begun = work.school, client.pupil.id, False
    while True:
        items = school.stored(works.items, work.id, pupil)[pupil]
        if not (item := next((one for one in items if one.outcome is Outcome.OPEN), None)):
            return
        if not begun:
            await client.begin_assignment(work.id)
            begun = True
        expect(client.question_number == items.index(item) + 1, "the first open question")
        exercise, first = item.asked.exercise, item.answer is None
        miss = first and Random(f"{work.id}/{pupil}/{item.position}").random() < 0.3
        answer = wrong_answer(exercise) if miss else exercise.solution
        sending = client.answer(exercise, answer)
        if first:
            fact = work.id, pupil, item.asked.question, answer
            sending = school.write(FIRST_TRIES, [fact], sending)
        fact = work.id, pupil, item.position, "missed" if miss else "solved"
        expect(await school.write(TRIES, [fact], sending), "a verdict")
        await client.go_on()
