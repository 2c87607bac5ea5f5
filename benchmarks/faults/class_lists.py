"""The teacher imports classes, and adds pupils to them. Every actor's class comes this way."""

from base64 import b64encode
from functools import partial
from itertools import count, cycle
from string import ascii_lowercase

from benchmarks.faults.in_lines import InLines
from benchmarks.faults.ledger import Kind
from benchmarks.faults.on_page import OnPage
from benchmarks.faults.school import expect
from benchmarks.faults.sockets import Console
from insiemi_engine.storage import classes

PUPILS = Kind("pupils imported or added")
KINDS = (PUPILS,)


async def act(school):
    for number in count(1):
        for first in range(0, 24, 2):
            # Each change has the server read every class again, so they must not pile up.
            await school.pause(3)
            await _add(school, f"L{number}", range(first, first + 2))


async def new_class(school, name, size):
    await _add(school, name, range(size))
    return await school.persist(partial(_find, school, name))


def clients_of(school, pupils):
    """On the page and in line mode by turns."""
    faces = cycle(school.random.sample((OnPage, InLines), 2))
    return [face(school, pupil) for face, pupil in zip(faces, pupils, strict=False)]


def stored(db):
    return {
        PUPILS: db.execute("SELECT c.name, p.name FROM pupils p JOIN classes c ON c.id = class")
    }


async def _find(school, name):
    return school.stored(classes.named, name)


async def _add(school, class_name, places):
    console, letters = Console(school), [ascii_lowercase[place] for place in places]
    text = "Cognome;Nome\n" + "".join(f"Cognome{one};Nome{one}\n" for one in letters)

    async def save():
        await console.open(f"/docente/elenco?classe={class_name}")
        await console.receive()
        if school.random.random() < 0.5:
            await console.tap("read-text", text=text)
        else:
            await console.tap("read-file", file=b64encode(text.encode()).decode())
        facts = [(class_name, f"Cognome{one} Nome{one}") for one in letters]
        expect(await school.write(PUPILS, facts, console.commit("save-names")), "names to be saved")

    await school.persist(save, console)
    console.drop()
