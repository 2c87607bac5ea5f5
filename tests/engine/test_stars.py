"""At a `learn` table, a declaration is a question for everyone."""

from dataclasses import replace

import pytest

from insiemi_engine.bots import Level, choose_move
from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.learning import steps
from insiemi_engine.lobby import Options, Phase, joining, limits, recovery
from insiemi_engine.presenters.pupil import PupilPresenter
from insiemi_engine.rules import Special, SpecialDeck, Suit, cards
from tests.support.answers import first_attempts, wrong_answer
from tests.support.games import (
    NAMES,
    RIGHT,
    WRONG,
    arrange,
    full_table,
    make_move,
    open_lobby,
    refusal,
)

H, D, C, S = Suit
DECLARE = steps.Declare(Special.INTERSECTION, (H, S))
FINISH = steps.Discard(*cards("7s")), steps.ConfirmTurn()


class Player:
    def __init__(self, classroom, visitor):
        self.visitor, self.presenter = visitor, PupilPresenter(classroom, visitor)

    @property
    def place(self):
        return self.presenter.snapshot().place

    async def do(self, *intents):
        for intent in intents:
            await self.presenter.do(intent, self.presenter.snapshot().moment)

    async def answer_all(self):
        while self.visitor.table.state.phase is Phase.PLAYING and (asked := self.place.question):
            await self.do(steps.GiveAnswer(asked.exercise.solution), steps.GoOn())


async def seated(classroom, names=NAMES[:3], **options):
    return [Player(classroom, one) for one in await full_table(classroom.lobby, names, **options)]


@pytest.fixture
async def players(classroom):
    found = await seated(classroom)
    arrange(found[0].visitor.table)
    return found


def stars(player):
    return [seat.stars for seat in player.visitor.view().seats]


async def test_a_right_first_answer_earns_a_star_and_a_right_second_one_does_not(players):
    mover, sure, unsure = players
    await mover.do(DECLARE, steps.GiveAnswer(RIGHT))
    await sure.do(steps.GiveAnswer(RIGHT))
    await unsure.do(steps.GiveAnswer(WRONG), steps.GoOn(), steps.GiveAnswer(RIGHT))
    assert stars(mover) == [1, 1, 0]
    assert [len(first_attempts(one.visitor)) for one in players] == [1, 1, 1]


async def test_an_undo_earns_nobody_a_second_star_and_pads_no_report(players):
    mover, other, _ = players
    for suits in ((H, C), (C, H), (D, C), (S, C)):
        await mover.do(steps.Declare(Special.INTERSECTION, suits))
        if mover.place.turn.question:
            await mover.do(steps.GiveAnswer(frozenset()))
        await mover.do(steps.RestartTurn())
        await other.answer_all()
    assert stars(mover) == [1, 1, 0]
    assert [len(first_attempts(one.visitor)) for one in players] == [1, 1, 0]


@pytest.mark.parametrize("given", [RIGHT, WRONG])
async def test_an_answer_after_a_hint_is_kept_and_earns_nothing(players, given):
    mover = players[0]
    await mover.do(steps.AskHint(), steps.GoOn(), DECLARE, steps.GiveAnswer(given))
    (attempt,) = first_attempts(mover.visitor)
    assert (attempt.hinted, attempt.right, stars(mover)[0]) == (True, given == RIGHT, 0)


async def test_a_question_keeps_its_position_until_its_owner_comes_to_move(players):
    mover, following, last = players
    before = last.place.table.game.table
    await mover.do(DECLARE, steps.GiveAnswer(RIGHT), *FINISH)
    assert (following.place.question, following.place.turn is None) == (None, False)
    assert (last.place.table.game.table, last.place.question.seat) == (before, 0)
    await last.do(steps.SkipQuestion())
    assert last.place.table.game.table == mover.place.table.game.table != before
    assert first_attempts(following.visitor) == first_attempts(last.visitor) == []


async def test_contenuto_asks_about_the_part_taken_and_never_holds_up_the_turn(players):
    mover, other, last = players
    await mover.do(steps.Declare(Special.SUBSET, (H,), frozenset({2, 7})))
    exercise = mover.place.question.exercise
    assert other.place.question.exercise == exercise
    await other.do(steps.GiveAnswer(wrong_answer(exercise)))
    await last.do(steps.GiveAnswer(exercise.solution))
    await mover.do(steps.Discard(*cards("2h")), steps.ConfirmTurn())
    assert (mover.visitor.view().game.turns, stars(mover)) == (1, [0, 0, 1])


async def test_a_quick_table_asks_nothing(classroom):
    mover, other, _ = await seated(classroom, learn=False)
    arrange(mover.visitor.table)
    await mover.do(DECLARE)
    assert other.place.question is None
    assert await refusal(other.do(steps.SkipQuestion())) == "no_question_open"


async def against_bots(classroom, clock):
    """Until the first bot has declared."""
    player = Player(classroom, classroom.lobby.connect("Ada"))
    await joining.open_table(player.visitor, Options(players=4))
    await joining.start_with_bots(player.visitor)
    if player.visitor.my_turn:
        await make_move(player.visitor)
    await clock.advance(limits.BOT_PACE + 0.5, classroom.lobby)
    assert player.place.question
    return player, player.visitor.view().game.turns


async def test_a_bot_moves_as_soon_as_its_declaration_is_answered(classroom, clock):
    player, turns = await against_bots(classroom, clock)
    await clock.advance(10, classroom.lobby)
    assert player.visitor.view().game.turns == turns
    await player.answer_all()
    await clock.advance(0.5, classroom.lobby)
    assert player.visitor.view().game.turns == turns + 1


async def test_a_bot_waits_no_longer_than_its_limit(classroom, clock):
    player, turns = await against_bots(classroom, clock)
    await clock.advance(limits.BOT_WAITS_FOR_ANSWERS, classroom.lobby)
    assert player.visitor.view().game.turns == turns + 1
    assert first_attempts(player.visitor) == []


async def test_stars_outlast_a_restart_which_earns_no_second_one(tmp_path, clock):
    async with open_lobby(tmp_path, clock) as lobby:
        (classroom := Classroom(lobby)).start()
        mover, *_ = await seated(classroom)
        game = mover.visitor.view().game
        special = next(one for one in game.specials if one is not Special.SUBSET)
        declare, code = replace(DECLARE, special=special), mover.visitor.seat_code
        await mover.do(declare)
        answer = steps.GiveAnswer(mover.place.turn.question.solution)
        await mover.do(answer)
    async with open_lobby(tmp_path, clock) as lobby:
        (classroom := Classroom(lobby)).start()
        await recovery.resume(back := lobby.connect("x"), code)
        await (mover := Player(classroom, back)).do(declare, answer)
        assert (stars(mover), len(first_attempts(back))) == ([1, 0, 0], 1)


@pytest.mark.parametrize("deck", SpecialDeck)
async def test_everyone_answers_on_every_turn_of_a_game(classroom, deck):
    players = await seated(classroom, NAMES, specials=deck)
    while mover := next((one for one in players if one.visitor.my_turn), None):
        move = choose_move(mover.place.turn.game, Level.MEDIUM, 0)
        take = move.take.numbers(move.sets[0]) if move.play is Special.SUBSET else None
        await mover.do(steps.Declare(move.play, move.sets, take))
        for one in players:
            await one.answer_all()
        if question := mover.place.turn.question:
            await mover.do(steps.GiveAnswer(question.solution))
        ending = [steps.Discard(move.discard)] if move.discard else []
        await mover.do(*ending, *map(steps.Shed, move.melds), steps.ConfirmTurn())
    table = players[0].visitor.view()
    assert stars(players[0]) == [table.game.turns] * 4
    assert len(table.most_stars) == 4
