"""What must hold of every exercise of every topic."""

import json
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from insiemi_engine.learning.choosing import kinds_of
from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.codec import decode, encode
from insiemi_engine.learning.exercises.diagnosis import diagnose
from insiemi_engine.learning.exercises.syllabus import LEVELS, Topic
from insiemi_engine.learning.topics import syllabus_of
from insiemi_engine.learning.tries import Verdict
from insiemi_engine.sets.values import to_json
from insiemi_text import LANGUAGES, Translator
from insiemi_text.ascii import to_ascii
from insiemi_text.exercises import statement, way_lines
from insiemi_text.verdicts import explanation, explanation_phrases
from tests.support.fuzzing import ROUNDS
from tests.topics.oracles import ANYTHING_WRONG, answers
from tests.topics.plain_sets import value_of
from tests.topics.pupils import slipped
from tests.topics.truth import falsehoods

pytestmark = pytest.mark.parametrize("topic", Topic)
SEEDS = st.integers(0, 2**32)
# What a screen of 80 by 24 holds beside a figure.
LONGEST_STATEMENT, LONGEST_SENTENCE, MOST_OFFERED = 330, 190, 16


def one_of_each_kind(topic, random):
    yield syllabus_of(topic).example
    for level in LEVELS:
        yield from (kind.question(level, random) for kind in kinds_of(topic, level))


def likely_answers(question, beliefs, random):
    exercise = question.exercise
    found = [one for belief in beliefs for one in answers(question, belief)]
    found += [slipped(exercise.way, exercise.solution, random) for _ in range(2)]
    return [one for one in dict.fromkeys(found) if one is not ANYTHING_WRONG]


@settings(max_examples=12 * ROUNDS, deadline=None)
@given(SEEDS)
def test_the_solution_is_the_one_that_another_route_finds(topic, seed):
    for question in one_of_each_kind(topic, Random(seed)):
        exercise = question.exercise
        assert answers(question) == [exercise.solution], question
        assert exercise.way.admits(exercise.solution)
        if exercise.expression:
            value = value_of(exercise.expression, dict(exercise.given))
            assert json.dumps(to_json(value)) == json.dumps(to_json(exercise.solution))
        assert decode(json.loads(json.dumps(encode(question)))) == question


@settings(max_examples=12 * ROUNDS, deadline=None)
@given(SEEDS)
def test_no_exercise_is_degenerate(topic, seed):
    for question in one_of_each_kind(topic, Random(seed)):
        exercise = question.exercise
        assert exercise.hints and exercise.worked
        assert len({elements for _, elements in exercise.given}) > 1 or len(exercise.given) < 3
        match exercise.way:
            case ways.Choose(options):
                assert 2 <= len(set(options)) == len(options) <= 4
            case ways.Pick(offered):
                assert 3 <= len(set(offered)) == len(offered) <= MOST_OFFERED
                picked = (one.answer or frozenset() for one in exercise.traps)
                assert exercise.solution.union(*picked) <= set(offered), question
            case ways.Place(_, elements):
                assert 4 <= len(elements) <= 10


@settings(max_examples=7 * ROUNDS, deadline=None)
@given(SEEDS)
def test_a_mistake_is_suspected_exactly_when_it_gives_the_answer(topic, seed):
    random = Random(seed)
    for question in one_of_each_kind(topic, random):
        exercise = question.exercise
        beliefs = {*syllabus_of(topic).mistakes, *(trap.mistake for trap in exercise.traps)}
        for answer in likely_answers(question, sorted(beliefs), random):
            assert exercise.way.admits(answer), (question, answer)
            fitting = {
                belief
                for belief in beliefs
                if answer != exercise.solution
                and {answer, ANYTHING_WRONG} & set(answers(question, belief))
            }
            assert diagnose(exercise, answer).suspects == fitting, (question, answer)


@settings(max_examples=5 * ROUNDS, deadline=None)
@given(SEEDS)
def test_what_is_said_to_an_answer_is_true_of_it(topic, seed):
    random = Random(seed)
    for question in one_of_each_kind(topic, random):
        exercise = question.exercise
        reasons = (one.why for one in exercise.reasons)
        assert falsehoods((*exercise.data, *exercise.hints, *reasons), exercise) == []
        for answer in likely_answers(question, syllabus_of(topic).mistakes, random):
            cause = diagnose(exercise, answer).cause
            not_its_own = {one.why for one in exercise.traps if one.mistake != cause}
            not_its_own -= {one.why for one in exercise.traps if one.mistake == cause}
            for misses in (1, 2, 3):
                verdict = Verdict(exercise, answer, misses)
                said = explanation_phrases(verdict)
                assert said and falsehoods(said, exercise) == []
                assert not not_its_own.intersection(said), (question, answer)
                assert verdict.final or exercise.worked[-1] not in said, question
                if verdict.final and isinstance(exercise.way, ways.Pick):
                    listed = {one.key: dict(one.facts).get("parts") for one in said}
                    assert listed.get("explain.missing", set()) == exercise.solution - answer
                    assert listed.get("explain.extra", set()) == answer - exercise.solution


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_of_it_has_short_words_that_any_terminal_shows(topic, language):
    t, random = Translator(language), Random(1)
    for part in ("", ".can", ".text"):
        assert 3 < len(t(f"topic.{topic}{part}")) <= {"": 22, ".can": 70, ".text": 420}[part]
    for question in (one for _ in range(6) for one in one_of_each_kind(topic, random)):
        exercise = question.exercise
        asked = " ".join(map(t.show, (*exercise.data, exercise.ask)))
        assert len(asked) <= LONGEST_STATEMENT, asked
        lines = [t(f"mistake.{trap.mistake}") for trap in exercise.traps]
        lines += map(t.show, (*exercise.hints, *(one.why for one in exercise.reasons)))
        for answer in likely_answers(question, syllabus_of(topic).mistakes, random):
            lines += explanation(t, Verdict(exercise, answer, 3))
        assert [line for line in lines if len(line) > LONGEST_SENTENCE] == []
        text = " ".join((*statement(t, exercise), *way_lines(t, exercise.way), *lines))
        assert to_ascii(text, language).count("?") == text.count("?"), text


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_has_several_kinds_and_they_vary(topic, level):
    """Drawn with no regard to what came before, which the product does have."""
    t, random, kinds = Translator(), Random(level), kinds_of(topic, level)
    assert len(kinds) >= 3
    assert kinds_of(topic, level, taught=[topic])
    drawn = iter(lambda: random.choice(kinds).question(level, random), None)
    texts = {"".join(statement(t, one.exercise)) for one in islice(drawn, 300)}
    assert len(texts) >= (60 if topic is Topic.DEFINITION else 200)
