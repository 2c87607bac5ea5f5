"""Pupils sit tests and change some answers, while the teacher types marks and then closes each."""

from functools import partial
from random import Random

from benchmarks.faults.giving import counted_answers, works_given
from benchmarks.faults.ledger import Kind
from benchmarks.faults.school import expect, together
from insiemi_engine.storage import works
from insiemi_engine.storage.work_models import Progress, WorkKind
from tests.support.answers import wrong_answer

ANSWERS, HAND_INS = Kind("answers in tests"), Kind("tests handed in")
CLOSINGS, COUNTED = Kind("tests closed, by pupil"), Kind("answers counted by the closing")
MARKS, POINTS = Kind("marks typed"), Kind("points typed")
KINDS = ANSWERS, HAND_INS, CLOSINGS, COUNTED, MARKS, POINTS


async def act(school):
    async for work in works_given(school, WorkKind.TEST):
        sitting = (school.persist(partial(_sit, work, one), one) for one in work.clients)
        await together(school.persist(partial(_mark, work), work.console), *sitting)
        await school.persist(partial(_close, work), work.console)


def stored(db):
    facts = {kind: [] for kind in KINDS}
    tests = {one.id for one in works.load_all(db) if one.terms.kind is WorkKind.TEST}
    for work in tests:
        for pupil, items in works.items(db, work).items():
            for item in items:
                place = work, pupil, item.position
                facts[ANSWERS] += [(*place, item.answer)] * (item.answer is not None)
                facts[POINTS] += [(*place, item.awarded)] * (item.awarded is not None)
        facts[COUNTED] += counted_answers(db, work)
    for one in works.load_sittings(db):
        if one.work in tests:
            facts[HAND_INS] += [(one.work, one.pupil)] * (one.progress is Progress.HANDED_IN)
            facts[CLOSINGS] += [(one.work, one.pupil)] * (one.progress is Progress.CLOSED)
            facts[MARKS] += [(one.work, one.pupil, one.mark)] * (one.mark is not None)
    return facts


async def _sit(work, client):
    """The first pupil never hands in, so the closing does that for them."""
    school, pupil = work.school, client.pupil.id
    if school.stored(_state, work.id, pupil, "progress") == Progress.HANDED_IN:
        return
    await client.begin_test()
    for number, item in enumerate(school.stored(works.items, work.id, pupil)[pupil], 1):
        exercise, place = item.asked.exercise, (work.id, pupil, item.position)
        random = Random(str(place))
        changes_mind = random.random() < 0.2
        answers = random.sample([exercise.solution, wrong_answer(exercise)], 1 + changes_mind)
        for answer in answers[answers.index(item.answer) + 1 if item.answer in answers else 0 :]:
            kept = school.stored(works.items, work.id, pupil)[pupil][number - 1].answer
            if client.question_number != number or kept is not None:
                await client.turn_to(number)
            expect(client.question_number == number, "the question that was turned to")
            school.ledgers[ANSWERS].replacing([(*place, kept)] * (kept is not None))
            sending = client.answer(exercise, answer)
            expect(await school.write(ANSWERS, [(*place, answer)], sending), "it to be kept")
    if client is not work.clients[0]:
        expect(await school.write(HAND_INS, [(work.id, pupil)], client.hand_in()), "a receipt")


async def _mark(work):
    """Into the very rows that the pupils are writing to."""
    school, console = work.school, work.console
    await console.go(work.path)
    for pupil in (one.pupil.id for one in work.clients):
        random = Random(f"{work.id}/{pupil}")
        item = random.choice(school.stored(works.items, work.id, pupil)[pupil])
        mark, points = random.randint(16, 40) / 4, random.randint(0, 4 * item.points) / 4
        if school.stored(_state, work.id, pupil, "mark") is None:
            typing = console.commit("set-mark", pupil=pupil, mark=f"{mark:g}")
            expect(await school.write(MARKS, [(work.id, pupil, mark)], typing), "the mark")
        if item.awarded is None:
            fields = {"pupil": pupil, "position": str(item.position), "points": f"{points:g}"}
            fact = work.id, pupil, item.position, points
            expect(await school.write(POINTS, [fact], console.commit("award", **fields)), "points")


async def _close(work):
    school, papers = work.school, work.school.stored(works.items, work.id)
    progress = {one: school.stored(_state, work.id, one, "progress") for one in papers}
    if Progress.CLOSED in progress.values():
        return
    handed_in = [(work.id, one) for one in papers if progress[one] == Progress.HANDED_IN]
    school.ledgers[HAND_INS].replacing(handed_in)
    answers = [
        (work.id, pupil, item.asked.question, item.answer)
        for pupil, items in papers.items()
        for item in items
    ]
    await work.console.go(work.path)
    closing = school.write(COUNTED, answers, work.console.commit("close-work"))
    expect(await school.write(CLOSINGS, [(work.id, one) for one in papers], closing), "a closing")


def _state(db, work, pupil, field):
    query = "SELECT json_extract(state, ?) FROM sittings WHERE work = ? AND pupil = ?"
    return db.execute(query, (f"$.{field}", work, pupil)).fetchone()[0]
