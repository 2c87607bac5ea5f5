"""Random keys, clicks and pastes, by several people at once, through every screen."""

from random import Random

import pytest

from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.learning.exercises.ways import Count
from insiemi_engine.learning.tasks import QuestionTask
from insiemi_engine.lobby import Options, joining
from insiemi_engine.presenters import intents
from insiemi_engine.records import positions
from insiemi_engine.storage.models import Preferences
from insiemi_engine.storage.work_models import WorkKind
from insiemi_tui import textual_host
from insiemi_tui.screens.console.routes import CONSOLE_ROUTES
from insiemi_tui.styles.look import THEMES, Depth
from tests.support.busy_school import ON_SCREEN, ClassAtWork, class_in_a_tournament
from tests.support.fuzzing import LENGTH, ROUNDS
from tests.support.games import finish_game, full_table, start_lesson
from tests.support.questions import question_with
from tests.support.screens import Person
from tests.support.tournament import play_a_turn
from tests.support.works import Class

SEEDS = 2 * ROUNDS
KEYS = [
    *["enter"] * 14, *["down"] * 8, *["right"] * 4, *["escape"] * 3, "up", "left", "tab",
    "backspace", "f2", "f3", "f1", "pagedown", "end", "\x1b[<64;9;9M", *"12347 0?smvbtqlparudfcn[ò",
]  # fmt: skip
PASTES = ["[/", "Hu Wei\nLi Na", "\x1b[2J\u202e", "张" * 50, "AAAA-2222"]
# Steps to a screen: a label to click, or keys to press.
FROM_WELCOME = [
    *("", "enter", "enter enter"),
    *(f"enter/{label}" for label in ("Impara", "Apri un", "Unisciti", "Ho un codice", "Allenati")),
    *(f"enter/{label}" for label in ("Allenati/enter", "Vinci in", "Regole", "Partite finite")),
    *("enter/Impostazioni", "enter/Laboratorio", "enter/Laboratorio/a - b enter"),
    *(f"enter/Allenati/{topic}/enter" for topic in ("Rappresenta", "Espressioni", "Problemi")),
]
FROM_CONSOLE = [
    *("", "enter", "enter a", "enter v", "enter r", "Classe 1A", "enter a enter", "enter g"),
    *("Nuova classe/2 enter", "Nuova classe/2 enter a b down enter"),
]
AT_TABLES = ["", "m", "escape", "s", "1 1 2 1 2 3 4 5 6 enter", "", "", "Rivedi", "", "enter"]


async def mash(person, random, keys=KEYS):
    roll = random.random()
    if roll < 0.8:
        await person.press(random.choice(keys), gap=random.choice([0.05, 1]))
    elif roll < 0.97:
        width, height = person.app.size
        await person.click_at(random.randrange(width), random.randrange(height))
    elif roll < 0.985:
        await person.paste(random.choice(PASTES))
    else:
        chosen = Preferences(colours=random.choice(list(Depth)), theme=random.choice(THEMES))
        person.app.send(intents.Prefer(chosen))
        await person.resize(*random.choice([(80, 24), (80, 24), (1, 1), (131, 37), (80, 70)]))
    assert all(line.isprintable() for line in await person.lines())


async def pupils_at_work(classroom):
    """Of other classes. Nobody begins the test yet, which would shut the guests' laboratory."""
    own, polled = await Class.of(classroom, 4, "2B"), await Class.of(classroom, 1, "3C")
    await own.give(WorkKind.ASSIGNMENT)
    await own.give(to=own.pupils[2:], minutes=10)
    teacher = Teacher(classroom)
    lesson = await teacher.start_lesson(polled.id, Options())
    await teacher.pause(lesson, True)
    classroom.whiteboard.put(lesson, question_with(Count))
    routes = "Compiti e", "enter enter", "", ""
    at_work = [(await own.visitor(at), route) for at, route in enumerate(routes)]
    return [*at_work, (await polled.visitor(), "1 enter")]


async def people_on_every_screen(classroom):
    lobby = classroom.lobby
    teacher, lesson, pupils = await start_lesson(classroom, 2)
    await teacher.start_quiz(lesson)
    done = await full_table(lobby)
    await finish_game(done)
    playing = [(await full_table(lobby))[0] for _ in range(5)]
    local = Person.pupil(classroom, local=True)
    await joining.open_table(local.visitor, Options())
    await local.app.presenter.do(intents.AddPlayer("Ugo"))
    await joining.start_with_bots(local.visitor)
    full = f"enter/Ho un codice/{playing[0].table.state.code} enter"
    at_work = await pupils_at_work(classroom)
    seated = (Person.pupil(classroom, one) for one in (*playing, *done, *pupils))
    routes = [
        *((Person.pupil(classroom), route) for route in (*FROM_WELCOME, full)),
        *[(await Person.teacher(classroom), route) for route in FROM_CONSOLE],
        *zip(seated, AT_TABLES, strict=True),
        (Person.pupil(classroom, lobby.connect("w", may_play=False)), "enter"),
        (local, ""),
        *((Person.pupil(classroom, visitor), route) for visitor, route in at_work),
    ]
    for person, route in routes:
        for step in filter(None, route.split("/")):
            await (person.click(step) if step[0].isupper() else person.press(*step.split()))
    return teacher, lesson, [person for person, _ in routes]


async def check_shared_layouts(people, monkeypatch):
    """Screens of one shape are arranged once for everyone. Each must be as it would be alone."""

    async def regions(person):
        await person.lines()
        return [widget.region for widget in person.app.screen.walk_children()]

    shared = [await regions(person) for person in people]
    monkeypatch.setattr(textual_host, "_outline", lambda *_: None)
    for person in people:
        width, height = person.app.terminal_size
        await person.resize(width + 90, height)
        await person.resize(width, height)
    assert [await regions(person) for person in people] == shared


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_nothing_breaks(classroom, clock, seed, monkeypatch):
    lobby, random = classroom.lobby, Random(seed)
    teacher, lesson, people = await people_on_every_screen(classroom)
    assert {type(one.app.screen_stack[0]) for one in people} == set(CONSOLE_ROUTES.values())
    await (teacher.pause(lesson, True) if seed % 2 else teacher.seat_everyone(lesson))
    for _ in range(1000):
        await mash(random.choice(people), random)
        if random.random() < 0.02:
            await clock.advance(random.choice([3, 30]), lobby)
    await check_shared_layouts([one for one in people if not one.app.ending], monkeypatch)
    started = [table.state for table in lobby.tables.values() if table.state.game]
    assert all(positions(state.record)[-1] == state.game for state in started)


@pytest.mark.parametrize("seed", range(ROUNDS))
async def test_two_consoles_in_one_tournament(classroom, clock, seed):
    """Each acts on what the other has just changed. One whose teacher quits is opened again."""
    lobby, random, screens = classroom.lobby, Random(seed), set()
    contest = await class_in_a_tournament(classroom)
    await ClassAtWork.given(classroom, WorkKind.TEST, random)
    pupil = Person.pupil(classroom, contest.pupils[0])
    consoles = [await Person.teacher(classroom) for _ in range(2)]
    for step in range(100 * LENGTH):
        if consoles[at := random.randrange(2)].app.ending:
            consoles[at] = await Person.teacher(classroom)
        await mash(consoles[at], random, [*KEYS, *"tpmagvudrf", *["escape"] * 3])
        screens.update(map(type, consoles[at].app.screen_stack[:1]))
        if step % 20 == 19:
            for table in filter(lambda one: one.running, contest.tables):
                await play_a_turn(table)
            await clock.advance(3, lobby)
            await pupil.lines()
    assert len(screens) >= 3


@pytest.mark.parametrize("kind", ON_SCREEN)
@pytest.mark.parametrize("seed", range(ROUNDS))
async def test_pupils_in_a_work(classroom, clock, seed, kind):
    """Whoever has strayed from it comes in again, as from a new terminal."""
    random, pupils, asked = Random(seed), {}, set()
    at_work = await ClassAtWork.given(classroom, kind, random, size=2)
    for step in range(60 * LENGTH):
        person = pupils.get(at := random.randrange(len(at_work.own.pupils)))
        if not person or person.app.ending or not at_work.is_at(person.app.presenter):
            pupils[at] = person = Person.pupil(classroom, await at_work.own.visitor(at))
            await at_work.open_on(person.app.presenter)
        await mash(person, random, [*KEYS, *"123456{},ndh", *["right", "enter"] * 4])
        if isinstance(place := person.app.presenter.snapshot().place, QuestionTask):
            asked.add(place.asked)
        if step % 20 == 19:
            await at_work.meddle(random)
            await clock.advance(45, classroom.lobby)
        if step == 50 * LENGTH:
            await at_work.close()
    assert asked
