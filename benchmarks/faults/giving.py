"""The teacher drafts an assignment or a test, and gives it to a class."""

import json
from itertools import count

from benchmarks.faults.class_lists import clients_of, new_class
from benchmarks.faults.ledger import Kind
from benchmarks.faults.school import expect
from benchmarks.faults.sockets import Console
from insiemi_engine.learning.exercises.codec import decode
from insiemi_engine.learning.exercises.syllabus import Topic

GIVEN = Kind("works given, by pupil")
KINDS = (GIVEN,)
_PUPILS, _QUESTIONS, _WORKS_A_CLASS = 3, 3, 20


class GivenWork:
    """`console` is the teacher's tab, and `clients` are the pupils'."""

    def __init__(self, school, own, clients, console):
        self.school, self.clients, self.console, self._own = school, clients, console, own
        self.id = None

    @property
    def path(self):
        return f"/classe/{self._own.id}/lavoro?n={self.id}"

    async def give(self, kind):
        school, console, pupils = self.school, self.console, [one.id for one in self._own.pupils]
        if not self.id:
            topics = {f"topic-{one}": "true" for one in school.random.sample(list(Topic), 2)}
            terms = {
                "level": "1",
                "count": str(_QUESTIONS),
                "opens": "",
                "due": "",
                "minutes": "60",
            }
            await console.go(f"/classe/{self._own.id}/lavori")
            await console.tap("draft-work", kind=kind, title="Sets", **terms, **topics)
            self.id = console.path.rpartition("=")[2]
        if not school.stored(self._has_sittings):
            await console.go(self.path)
            giving = console.commit("give-work", **{f"pupil-{one}": "true" for one in pupils})
            facts = [(self.id, one) for one in pupils]
            expect(await school.write(GIVEN, facts, giving), "the work to be given")

    def _has_sittings(self, db):
        return db.execute("SELECT 1 FROM sittings WHERE work = ?", (self.id,)).fetchone()


async def works_given(school, kind):
    """One after another, for ever."""
    console = Console(school)
    for number in count(1):
        own = await new_class(school, f"{kind}-{number}", _PUPILS)
        clients = clients_of(school, own.pupils)
        for _ in range(_WORKS_A_CLASS):
            work = GivenWork(school, own, clients, console)
            await school.persist(lambda one=work: one.give(kind), console)
            yield work
        for client in clients:
            client.drop()


def stored(db):
    """A sitting without all its questions is not what was given."""
    query = "SELECT work, pupil FROM work_items GROUP BY work, pupil HAVING count(*) = ?"
    return {GIVEN: db.execute(query, (_QUESTIONS,))}


def counted_answers(db, work):
    """Those that count for the pupils' mastery. The work's items must have been read first, which
    makes their kinds of question known.
    """
    rows = db.execute("SELECT pupil, question, answer FROM attempts WHERE work = ?", (work,))
    return [(work, pupil, *(decode(json.loads(one)) for one in row)) for pupil, *row in rows]
