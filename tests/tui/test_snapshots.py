"""The main screens as text. After a change that is meant: `make snapshots`, and read the diff."""

import os
import re
from collections import defaultdict
from pathlib import Path

import pytest

from insiemi_engine.lobby import Options, answering, joining
from insiemi_engine.rules import DECK, CardSet, SpecialDeck, cards
from insiemi_tui.styles.look import Depth, Look
from tests.support.clients import Display
from tests.support.games import (
    TABLE,
    arrange,
    finish_game,
    full_table,
    make_move,
)
from tests.support.screens import Person

SNAPSHOTS = Path(__file__).parent / "snapshots"
WIDE_NAMES = ("Massimiliano D'A", "张伟张伟张伟张伟", "[b]Maria Chiara", "Niccolò")


async def playing(classroom, look, *position, names=("Ada", "Bruno", "Carla")):
    people = await full_table(classroom.lobby, names)
    for one in people:
        await make_move(one)
    arrange(people[0].table, *position)
    return Person.pupil(classroom, people[0], look=look)


async def scenes(classroom, look):
    """Each screen's name, with whoever is looking at it."""
    person = Person.pupil(classroom, look=look)
    yield "welcome", person
    await person.press("enter")
    yield "home", person
    await person.press("down", "enter", "enter")
    yield "tutorial", person
    await person.press("escape", "right", "enter", "down", "down", "enter")
    yield "options", person
    await joining.open_table(person.visitor, Options(open_hands=False))
    yield "waiting", person
    await person.press("down", "down", "enter")
    yield "map", person
    await person.press(*["down"] * 7, "enter")
    yield "explanation", person
    await person.press("enter")
    yield "practice", person
    person = Person.pupil(classroom, look=look)
    await person.press("enter")
    await person.click(person.app.t("offer.open_laboratory"))
    yield "laboratory", person
    await person.press("(A u B) - C", "enter", "enter")
    yield "laboratory-step", person

    person = await playing(classroom, look, TABLE, cards("Ah 3h 4h 7c 9c"), cards("Ad 2d 8s"))
    yield "turn", person
    await person.press("2", "1", "4", "2", "4", "7", "0")
    yield "answer", person
    for miss in ("nudge", "reason", "worked"):
        await person.press("down", "enter")
        yield miss, person
        await person.press("enter")
    yield "discard", person
    await person.press("right", "enter")
    yield "melds", person
    await person.press("?")
    yield "help", person

    hand = CardSet(DECK[:7] + DECK[10:17] + DECK[20:27] + DECK[30:37])
    person = await playing(classroom, look, CardSet(DECK) - hand, hand, names=WIDE_NAMES)
    yield "hand-of-28", person
    await person.press("m")
    yield "hands", person
    table = CardSet(DECK[:8] + DECK[13:20] + DECK[22:27])
    person = await playing(classroom, look, table, names=WIDE_NAMES)
    await person.press("1", "1", "2", *"0123456789", "enter")
    yield "table-of-20", person

    people = await full_table(classroom.lobby, WIDE_NAMES)
    await make_move(people[0], declared=True)
    watcher = Person.pupil(classroom, classroom.lobby.connect("Eva", may_play=False), look=look)
    joining.watch(watcher.visitor, people[0].table.state.code)
    yield "spectator", watcher
    person = Person.pupil(classroom, people[2], look=look)
    yield "star-question", person
    asked = answering.open_question(people[2]).tries.asked.exercise
    await answering.answer(people[2], asked.solution)
    await finish_game(people)
    person = Person.pupil(classroom, people[0], look=look)
    yield "end", person
    await person.press("right", "enter", "enter", "down")
    yield "review", person

    first, *_ = await full_table(classroom.lobby, specials=SpecialDeck.ADVANCED)
    arrange(first.table, TABLE, cards("Ah 3h 9c"), specials=SpecialDeck.ADVANCED.kinds)
    person = Person.pupil(classroom, first, look=look)
    await person.press("left")
    yield "five-specials", person
    await person.press("4", "4", "1")
    yield "difference", person
    person = Person.pupil(classroom, look=look)
    await person.press("enter")
    await person.click(person.app.t("offer.start_puzzles"))
    await person.press("m")
    yield "advanced-puzzle", person


def masked(text):
    return re.sub(r"[2-9A-Z]{4}-[2-9A-Z]{4}", "XXXX-XXXX", text) + "\n"


def check(name, text):
    path = SNAPSHOTS / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(masked(text))
    assert masked(text) == path.read_text(), name


async def test_the_players_screens(classroom):
    async for name, person in scenes(classroom, Look()):
        check(name, await person.text())


@pytest.mark.parametrize("language", ["it", "en"])
@pytest.mark.parametrize(
    ("depth", "is_ascii"), [(Depth.TRUE, False), (Depth.BASIC, False), (Depth.NONE, True)]
)
async def test_no_text_is_cut_short_on_any_terminal(classroom, language, depth, is_ascii):
    cut = {}
    async for name, person in scenes(classroom, Look(depth, is_ascii, language)):
        for size in ((160, 48), (100, 30), (250, 80), (81, 50), (200, 24), (80, 24)):
            assert (await person.resize(*size)).isascii() == is_ascii
            if person.clipped:
                cut[name, size] = person.clipped
    assert cut == {}


async def test_the_terminal_shows_each_frame_whatever_came_before(classroom):
    """Dialogs cut the board into parts, and some of the cuts go through wide characters."""
    displays = defaultdict(lambda: Display(80, 24))
    async for name, person in scenes(classroom, Look()):
        for keys in ((), ("f1",), ("escape",)):
            await person.press(*keys)
            assert displays[person].show(person.sent.encode()) == "\n".join(await person.lines()), (
                name
            )
