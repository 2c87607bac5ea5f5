"""Random keys, clicks and pastes, by several people at once, through every screen."""

import os
from random import Random

import pytest

from insiemi_engine.learning.review import review
from insiemi_engine.lobby import Options, joining
from insiemi_engine.records import positions, read_record
from insiemi_tui.canvas_ui.screens.base import Screen
from insiemi_tui.canvas_ui.screens.lesson import PauseScreen
from insiemi_tui.canvas_ui.screens.replay import RecordScreen
from insiemi_tui.local import LocalPlay
from insiemi_tui.styles.look import Depth, Look
from tests.support.games import DATA, finish_game, full_table, start_lesson
from tests.support.screens import Person

SEEDS = int(os.environ.get("FUZZ_ROUNDS", 1)) * 4
KEYS = [
    *["enter"] * 14, *["down"] * 8, *["right"] * 4, *["escape"] * 3, "up", "left", "tab",
    "backspace", "f2", "f3", "ctrl+c", "pagedown", "end", "scroll_up", *"12347 0?smvbtqlparudf[ò",
]  # fmt: skip
PASTES = ["[/", "Hu Wei\nLi Na", "\x1b[2J\u202e", "张" * 50, "AAAA-2222"]
# Steps to a screen: a label to click, or keys to press.
FROM_WELCOME = [
    *("", "enter", "enter enter"),
    *(f"enter/{label}" for label in ("Impara", "Apri un", "Unisciti", "Ho un codice", "Allenati")),
    *(f"enter/{label}" for label in ("Allenati/enter", "Vinci in", "Regole", "Partite finite")),
    "enter/Impostazioni",
]
FROM_CONSOLE = [
    *("", "enter", "enter a", "enter v", "enter r", "Classe 1A"),
    *("Nuova classe/2 enter", "Nuova classe/2 enter a b down enter"),
]
AT_TABLES = ["", "m", "escape", "s", "1 1 2 1 2 3 4 5 6 enter", "", "", "Rivedi", "", "enter"]


def concrete_screens(kind=Screen):
    for child in kind.__subclasses__():
        if not child.__subclasses__():
            yield child
        yield from concrete_screens(child)


async def mash(person, random):
    roll = random.random()
    if roll < 0.8:
        await person.press(random.choice(KEYS), gap=random.choice([0.05, 1]))
    elif roll < 0.97:
        canvas = person.canvas
        await person.shell.click(random.randrange(canvas.width), random.randrange(canvas.height))
    elif roll < 0.985:
        await person.shell.paste(random.choice(PASTES))
    else:
        person.size = random.choice([(80, 24), (80, 24), (1, 1), (131, 37), (80, 70)])
        person.shell.look = Look(random.choice(list(Depth)))
    assert all(line.isprintable() for line in person.canvas.lines())


async def people_on_every_screen(classroom):
    lobby = classroom.lobby
    teacher, lesson, pupils = await start_lesson(classroom, 2)
    await teacher.start_quiz(lesson)
    done = await full_table(lobby)
    await finish_game(done)
    playing = [(await full_table(lobby))[0] for _ in range(5)]
    local = LocalPlay(lobby, "Eva")
    await joining.open_table(local.players[0], Options())
    await local.add_player("Ugo")
    await joining.start_with_bots(local.players[0])
    while not any(one.my_turn for one in local.players):
        await lobby.clock.advance(3, lobby)
    replay = review(read_record(DATA / "examples" / "stalled.json"))
    routes = [
        *((Person(classroom), route) for route in FROM_WELCOME),
        *((Person.teacher(classroom), route) for route in FROM_CONSOLE),
        *zip(
            (Person(classroom, one) for one in (*playing, *done, *pupils)), AT_TABLES, strict=True
        ),
        (Person(classroom, lobby.connect("w", may_play=False)), "enter"),
        (Person(local.classroom, local.players[0], local=local), ""),
        (Person(classroom, home=lambda shell: RecordScreen(shell, replay)), ""),
    ]
    for person, route in routes:
        for step in filter(None, route.split("/")):
            await (person.click(step) if step[0].isupper() else person.press(*step.split()))
    return teacher, lesson, [person for person, _ in routes]


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_nothing_breaks(classroom, clock, seed):
    lobby, random = classroom.lobby, Random(seed)
    teacher, lesson, people = await people_on_every_screen(classroom)
    seen = {type(screen) for person in people if person.canvas for screen in person.shell.stack}
    assert set(concrete_screens()) - seen == {PauseScreen}
    await (teacher.pause(lesson, True) if seed % 2 else teacher.seat_everyone(lesson))
    for _ in range(3000):
        await mash(random.choice(people), random)
        if random.random() < 0.02:
            await clock.advance(random.choice([3, 30]), lobby)
    started = [table.state for table in lobby.tables.values() if table.state.game]
    assert all(positions(state.record)[-1] == state.game for state in started)
