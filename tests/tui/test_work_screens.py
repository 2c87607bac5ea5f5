"""A test in the smallest terminal, with the longest things that a teacher may write."""

import re

import pytest

from insiemi_engine.classroom.work_setting import MAX_TITLE
from insiemi_engine.learning import own_questions
from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.storage.work_models import WorkKind
from insiemi_text.reading.own_questions import typed_question
from insiemi_tui.styles.look import Depth, Look
from tests.support.screens import Person
from tests.support.works import Class


def longest_questions():
    text = ("parola " * 50)[: own_questions.MAX_TEXT]
    options = [f"{one} {text}"[: own_questions.MAX_OPTION] for one in "abcd"]
    words = [f"fior{letter}" for letter in "abcdefghilmnopqrstuv"]
    sets = {"U": words, "A": words[:14], "B": words[6:], "C": words[3:17]}
    typed = "\n".join(f"{name} = {', '.join(some)}" for name, some in sets.items())
    return [
        own_questions.own_choice(text, options, 0, text),
        typed_question(typed, "((A ∪ B) ∩ C) ∪ ((A − B) ∪ C')"),
    ]


@pytest.mark.parametrize("airy", [False, True])
@pytest.mark.parametrize("look", [Look(), Look(Depth.NONE, True, "en")], ids=["colour", "ascii"])
async def test_nothing_is_cut_short_from_the_cover_to_the_correction(classroom, look, airy):
    own = await Class.of(classroom, 1)
    await own.setter.adjust(own.pupils[0], Adjustments(definitions=True, large_type=airy))
    work = await own.give_these(
        WorkKind.TEST, longest_questions(), title="t" * MAX_TITLE, minutes=180
    )
    person, cut = Person.pupil(classroom, await own.visitor(), look=look), {}

    async def walk(*steps):
        for number, keys in enumerate(steps):
            await person.press(*keys.split())
            if person.clipped:
                cut[number, keys] = person.clipped

    await walk("", "enter", "d", "escape n", "enter", "escape", "enter", "right enter")
    await own.overseer(work).close()
    await walk("", "up enter")
    # Letters in large type are drawn with blocks, so this is the mark in small type.
    assert re.search(r"(Voto|Mark) 4\.", await person.text())
    await walk("enter", "escape down enter")
    assert re.search("(?s)1/2.*(Leggi il resto|Read the rest)", await person.text())
    await walk("enter")
    assert re.search("(?s)2/2.* OK ", await person.text())
    await walk("enter")
    assert person.app.presenter.snapshot().feedback is None
    assert cut == {}
