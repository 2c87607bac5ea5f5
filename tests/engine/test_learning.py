from random import Random

import pytest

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
UNION, INTERSECTION, SUBSET, DIFFERENCE, COMPLEMENT, *_ = Special


@pytest.fixture
def stored():
    return []


@pytest.fixture
def draft(stored):
    class Umpire:
        def hear(self, move):
            pass

        async def record(self, move, attempt):
            stored.append(attempt)

    game = position(TABLE, cards("7c Ac"), EVERY_SPECIAL)
    return Draft(view_of(game, 0), learn=True, umpire=Umpire())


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
    assert [attempt.diagnosis.cause for attempt in stored] == ["swapped"]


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


def test_the_review_finds_a_win_given_away_and_a_win_missed():
    record = read_record(DATA / "examples" / "won.json")
    assert review(record, 0).turns[8].gave_away == cards("2c 3c 4c 9c")
    assert not any(step.missed_win for step in review(record, 1).turns)
    timid = Record(record.players, record.deal, (*record.moves[:9], Move(SUBSET, (C,))))
    assert review(timid, 1).turns[9].missed_win.take == cards("2c 3c 4c 9c")
    assert not any(step.after.specials or step.missed_win for step in review(timid).turns)
