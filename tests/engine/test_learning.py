from random import Random

import pytest
from insiemi_engine.learning.diagnosis import Attempt, diagnose
from insiemi_engine.learning.practice import make_question, next_skill, quiz
from insiemi_engine.learning.questions import Ask, Question, Relation
from insiemi_engine.learning.skills import Mistake, Skill

from insiemi_engine.bots.plans import winning_moves
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.draft import Draft, Step
from insiemi_engine.learning.hints import hand_after
from insiemi_engine.learning.positions import position
from insiemi_engine.learning.puzzles import GRADES, make_puzzle
from insiemi_engine.learning.review import review
from insiemi_engine.learning.tutorial import ADVANCED_CHAPTERS, CHAPTERS
from insiemi_engine.records import Record, read_record
from insiemi_engine.rules import (
    CardSet,
    Move,
    Special,
    SpecialDeck,
    Status,
    Suit,
    cards,
    collect,
    play,
)
from insiemi_engine.views import view_of
from tests.support.games import DATA, EVERY_SPECIAL, TABLE

H, D, C, S = Suit
UNION, INTERSECTION, SUBSET, DIFFERENCE, COMPLEMENT = Special


def about(special, *suits):
    return Question.about(TABLE, Move(special, suits))


def of_hearts(ask, *subject):
    return Question(Skill.SUBSET, ask, TABLE, (H,), subject=frozenset(subject))


SCORE = Question(Skill.DIFFERENCE, Ask.SCORE, cards("Ah 2h 3h 4h 5h 9s 9c"), (H,))
DIAGNOSES = [
    (about(UNION, H, S), {7, 10}, Mistake.SWAPPED),
    (about(INTERSECTION, H, S), {2, 4, 7, 10}, Mistake.SWAPPED),
    (about(UNION, H, S), {2, 4}, Mistake.SHARED_LEFT_OUT),
    (about(UNION, H, S), {2, 7, 10}, Mistake.ONE_SET_ONLY),
    (about(INTERSECTION, H, S), {4, 7, 10}, Mistake.ONE_SET_ONLY),
    (about(UNION, H, S), {2, 3, 4, 7, 10}, Mistake.THIRD_SUIT),
    (about(INTERSECTION, H, S), {10}, Mistake.SOME_MISSED),
    (about(INTERSECTION, H, C), {2}, Mistake.EMPTY_MISSED),
    (about(INTERSECTION, H, S), set(), Mistake.EMPTY_CLAIMED),
    (about(UNION, H, S), {1, 2, 9}, Mistake.OTHER),
    (of_hearts(Ask.INCLUSION, 2, 3), Relation.PROPER, Mistake.NOT_INCLUDED),
    (of_hearts(Ask.INCLUSION, 2, 7), Relation.NOT_SUBSET, Mistake.INCLUSION_DENIED),
    (of_hearts(Ask.INCLUSION, 2, 7, 10), Relation.PROPER, Mistake.PROPER_IMPROPER),
    (of_hearts(Ask.SET_SIGN, 7), Relation.BELONGS, Mistake.ELEMENT_OR_SET),
    (Question(Skill.COUNTING, Ask.ELEMENTS, TABLE, (H, S), UNION), 6, Mistake.CARDS_OR_ELEMENTS),
    (SCORE, 5, Mistake.EXTRAS_IGNORED),
    (SCORE, 7, Mistake.EXTRAS_ADDED),
]


@pytest.mark.parametrize(("question", "answer", "mistake"), DIAGNOSES)
def test_each_mistake_is_told_apart(question, answer, mistake):
    assert diagnose(question, frozenset(answer) if isinstance(answer, set) else answer) is mistake


def test_every_mistake_has_a_case_above():
    assert {mistake for *_, mistake in DIAGNOSES} == set(Mistake)


@pytest.fixture
def stored():
    return []


@pytest.fixture
def draft(stored):
    async def record(attempt):
        stored.append(attempt)

    game = position(TABLE, cards("7c Ac"), EVERY_SPECIAL)
    return Draft(view_of(game, 0), learn=True, record=record)


async def test_a_turn_is_built_and_undone_a_step_at_a_time(draft):
    draft.declare(INTERSECTION, (H, S))
    with pytest.raises(Refusal, match="result_first"):
        draft.finish()
    await draft.answer(frozenset({10, 7}))
    draft.discard(*cards("Ac"))
    assert draft.melds_offered == [cards("7h 7c 7s")]
    draft.meld(cards("7h 7c 7s"))
    assert draft.hand == cards("10h 10s")
    steps = [draft.back() or draft.step for _ in range(4)]
    assert steps == [Step.FINISH, Step.DISCARD, Step.SETS, Step.SPECIAL]


async def test_starting_over_is_no_second_first_attempt(draft, stored):
    draft.declare(UNION, (H, S))
    await draft.answer(frozenset({7, 10}))
    draft.reset()
    draft.declare(UNION, (S, H))
    await draft.answer(frozenset({2, 4, 7, 10}))
    assert [attempt.mistake for attempt in stored] == [Mistake.SWAPPED]


async def test_the_third_miss_moves_the_turn_on(draft):
    draft.declare(UNION, (H, S))
    steps = [await draft.answer(frozenset()) and draft.step for _ in range(3)]
    assert steps == [Step.COLLECT, Step.COLLECT, Step.DISCARD]


def test_the_tutorial_is_one_legal_story_that_ends_in_a_win():
    hand = CardSet()
    for chapter in CHAPTERS:
        assert chapter.game.hands[0] == hand
        hand = hand_after(view_of(chapter.game, 0), chapter.move)
        after = play(chapter.game, chapter.move)
    assert after.status is Status.WON
    assert collect(CHAPTERS[1].game.table, CHAPTERS[1].move) == cards("7h 7s 10h 10s")


@pytest.mark.parametrize("grade", GRADES)
def test_a_puzzle_is_won_by_its_solution_with_the_melds_of_its_grade(grade):
    for seed in range(15):
        puzzle = make_puzzle(grade, Random(seed))
        assert not puzzle.game.table & puzzle.game.hands[0]
        assert play(puzzle.game, puzzle.solution).status is Status.WON
        assert len(puzzle.solution.melds) == grade - 1


def test_the_advanced_tutorial_is_one_story_too():
    first, last = ADVANCED_CHAPTERS
    assert hand_after(view_of(first.game, 0), first.move) == last.game.hands[0]
    assert play(last.game, last.move).status is Status.WON


@pytest.mark.parametrize("grade", GRADES)
def test_an_advanced_puzzle_is_won_only_with_a_card_of_the_advanced_deck(grade):
    winners = set()
    for seed in range(8):
        puzzle = make_puzzle(grade, Random(seed), SpecialDeck.ADVANCED)
        assert play(puzzle.game, puzzle.solution).status is Status.WON
        assert len(puzzle.solution.melds) == grade - 1
        winners |= {move.play for move in winning_moves(view_of(puzzle.game, 0))}
    assert winners == {DIFFERENCE, COMPLEMENT}


def test_practice_returns_to_a_missed_skill_until_it_is_right_twice():
    random, history = Random(1), []
    for number in range(12):
        question = make_question(next_skill(history, random), random)
        history.append(Attempt(question, 0, Mistake.OTHER if number == 0 else None))
    asked = [attempt.question.skill for attempt in history]
    assert [at for at, skill in enumerate(asked) if skill is asked[0]] == [0, 2, 4]
    assert set(asked) == set(Skill)


def test_a_class_gets_the_same_five_skills_on_different_cards():
    first, second = quiz(1, "a"), quiz(1, "b")
    assert [one.skill for one in first] == [one.skill for one in second]
    assert len({one.skill for one in first}) == 5
    assert first != second


def test_the_review_finds_a_win_given_away_and_a_win_missed():
    record = read_record(DATA / "examples" / "won.json")
    assert review(record, 0).turns[8].gave_away == cards("2c 3c 4c 9c")
    assert not any(step.missed_win for step in review(record, 1).turns)
    timid = Record(record.players, record.deal, (*record.moves[:9], Move(SUBSET, (C,))))
    assert review(timid, 1).turns[9].missed_win.take == cards("2c 3c 4c 9c")
    assert not any(step.after.specials or step.missed_win for step in review(timid).turns)
