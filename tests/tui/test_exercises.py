"""Exercises on the screen and in line mode: every topic fits, and every way can be answered."""

from contextlib import ExitStack
from dataclasses import replace
from random import Random

import pytest

from insiemi_engine.learning import tasks
from insiemi_engine.learning.choosing import kinds_of
from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.syllabus import LEVELS, Topic
from insiemi_engine.learning.marking import MarkedAnswer
from insiemi_engine.learning.topics import syllabus_of
from insiemi_engine.learning.tries import Verdict
from insiemi_engine.sets.regions import regions
from insiemi_text import LANGUAGES, Translator
from insiemi_text.reading.answers import answer_to
from insiemi_tui.pictures.explained import (
    SMALLEST_PAGE,
    correction_explained,
    definitions_card,
    topic_explained,
    verdict_explained,
)
from insiemi_tui.screens.exercise import worksheet
from insiemi_tui.sheet import Sheet, wrap
from insiemi_tui.styles.look import Depth, Look
from tests.support.answers import answer_keys, first_attempts, typed_answer, wrong_answer
from tests.support.questions import asking, question_with
from tests.support.screens import Person
from tests.support.typing_in import typed

# What a terminal of 80 by 24 leaves for an exercise.
FOR_EXERCISE = 80, 22
WAYS = (ways.Choose, ways.Pick, ways.Count, ways.Shade, ways.Place, ways.Fill)


def one_of_each_kind(topic, random):
    return [k.question(level, random).exercise for level in LEVELS for k in kinds_of(topic, level)]


def drawn(picture, size, look):
    sheet = Sheet(*size, look, picture.paper)
    picture.draw(sheet)
    return sheet


def cut_short(picture, size, look):
    return drawn(picture, size, look).clipped


@pytest.mark.parametrize("look", [Look(Depth.TRUE), Look(Depth.NONE, True, "en")], ids=["it", "en"])
@pytest.mark.parametrize("topic", Topic)
def test_an_exercise_and_all_that_is_said_of_it_fit_a_small_screen(topic, look):
    t = Translator(look.language)
    explained = tasks.TopicExplained(topic, syllabus_of(topic).example.exercise)
    page = topic_explained(t, explained)
    assert cut_short(page, SMALLEST_PAGE, look) == []
    assert (
        drawn(page, SMALLEST_PAGE, look).rows
        != drawn(replace(page, figure=None), SMALLEST_PAGE, look).rows
    )
    for exercise in one_of_each_kind(topic, Random(1)):
        assert cut_short(worksheet(t, exercise), FOR_EXERCISE, look) == []
        for misses in (2, 3):
            verdict = Verdict(exercise, wrong_answer(exercise), misses)
            assert cut_short(verdict_explained(t, verdict), SMALLEST_PAGE, look) == []
        corrected = tasks.Corrected(1, MarkedAnswer(exercise, 2, wrong_answer(exercise)))
        for whole in (correction_explained(t, corrected), definitions_card(t, topic)):
            assert not any(cut_short(page, SMALLEST_PAGE, look) for page in whole.pages(look))


@pytest.mark.parametrize("topic", Topic)
def test_every_answer_can_be_typed_as_it_is_shown(topic):
    for exercise in (one for seed in range(4) for one in one_of_each_kind(topic, Random(seed))):
        for answer in (exercise.solution, wrong_answer(exercise)):
            for t in map(Translator, LANGUAGES):
                assert answer_to(exercise, typed_answer(exercise.way, answer, t)) == answer


@pytest.fixture
def always_ask():
    """Makes practice ask one question, the first of the unit that is answered in a given way."""
    with ExitStack() as patches:

        def ask(way):
            patches.enter_context(asking(asked := question_with(way)))
            return asked.exercise

        yield ask


async def practising(classroom):
    person = Person.pupil(classroom)
    await person.press("enter")
    await person.click("Allenati")
    await person.press("enter", "enter")
    return person


@pytest.mark.parametrize("way", WAYS)
async def test_each_way_is_answered_with_keys_and_in_line_mode(classroom, always_ask, way):
    exercise = always_ask(way)
    person = await practising(classroom)
    assert "Giusto!" in await person.press(*answer_keys(exercise.way, exercise.solution))
    lines = ["allenamento", typed_answer(exercise.way, exercise.solution)]
    assert "Giusto!" in await typed(classroom, classroom.lobby.connect("x"), lines)


async def test_regions_are_shaded_with_the_mouse_and_kept_after_a_miss(classroom, always_ask):
    exercise = always_ask(ways.Shade)
    person = await practising(classroom)

    async def click(region):
        await person.lines()
        sheet = person.app.screen.query_one("#whole")
        drawn, (width, height) = sheet.drawing(), sheet.size
        cells = ((x, y) for y in range(height) for x in range(width))
        cell = next(at for at in cells if (spot := drawn.spot_at(*at)) and spot.value == region)
        await person.click_at(*(sheet.region.offset + cell))

    needless = next(one for one in regions(exercise.way.names) if one not in exercise.solution)
    for region in (*exercise.solution, needless):
        await click(region)
    assert "Riprova" in await person.click("Conferma", 20)
    await person.click("Riprova", 20)
    await click(needless)
    assert "Giusto!" in await person.click("Conferma", 20)


async def test_a_typed_answer_that_is_not_understood_is_kept_and_is_no_attempt(
    classroom, always_ask
):
    exercise = always_ask(ways.Pick)
    person = await practising(classroom)
    await person.click(person.app.t("pick.type"), 4)
    assert (await person.press("[b]zzz", "enter")).count("zzz") >= 1
    assert first_attempts(person.visitor) == []
    await person.press(*["backspace"] * 6)
    await person.paste(person.app.t.show(exercise.solution))
    assert "Giusto!" in await person.press("enter")


async def test_the_map_states_the_rule_and_line_mode_lists_it(classroom):
    person = Person.pupil(classroom)
    await person.press("enter")
    assert "delle ultime 5 risposte" in await person.click("Allenati")
    printed = await typed(classroom, classroom.lobby.connect("x"), "livello 3|argomenti")
    assert all(person.app.t(f"topic.{topic}") in printed for topic in Topic)
    assert "Superiori" in printed


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("vanno (9; a), (9; g)", 17, ("vanno (9; a),", "(9; g)")),
        ("a) {1, 2}. b) {3, 4}", 14, ("a) {1, 2}.", "b) {3, 4}")),
    ],
)
def test_a_pair_and_a_lettered_item_stay_on_one_line(text, width, lines):
    assert wrap(text, width) == lines


async def test_the_laboratory_is_worked_with_the_mouse_alone(classroom):
    person = Person.pupil(classroom)
    await person.press("enter")
    await person.click("Laboratorio")
    for key in (" P( ", " A ", "∩", " B ", " ) "):
        await person.click(key, 20)
    assert "P(A ∩ B) = {∅; {3}; {4}; {3; 4}}" not in await person.click("Calcola", 20)
    assert "{∅; {3}; {4}; {3; 4}}" in await person.click("Avanti")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("topic", Topic)
async def test_line_mode_takes_a_topic_by_the_name_that_the_map_shows(classroom, topic, language):
    title = Translator(language)(f"topic.{topic}")
    printed = await typed(classroom, classroom.lobby.connect("x"), [f"practice {title}"], language)
    assert f"\n{title}.\n" in printed
