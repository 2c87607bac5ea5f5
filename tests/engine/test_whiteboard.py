import pytest

from insiemi_engine.bots import Level, choose_move
from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.classroom.enrolment import ListedName
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.programme import Programme
from insiemi_engine.presenters.intents import AskRematch, Back, CallStall, OpenLaboratory
from insiemi_engine.presenters.whiteboard import intents, places
from insiemi_engine.presenters.whiteboard.board import LEFT_UNUSED_SECONDS
from insiemi_engine.presenters.whiteboard.boards import Boards
from insiemi_engine.presenters.whiteboard.intents import Chooser
from insiemi_engine.presenters.whiteboard.places import Stage
from insiemi_engine.presenters.whiteboard.teacher import TeacherAtBoard
from insiemi_engine.rules import OPERATIONS, Special, SpecialDeck, Status, Suit, result_of
from insiemi_engine.storage import settings, team_games
from insiemi_engine.storage.models import Options
from tests.support.games import (
    RIGHT,
    SWAPPED,
    TABLE,
    WRONG,
    arrange,
    open_lobby,
    refusal,
    start_lesson,
)


class AtBoard:
    def __init__(self, classroom, boards, class_id=""):
        self.boards, self.board = boards, boards.of(class_id)
        self.presenter = TeacherAtBoard(Teacher(classroom), self.board)

    @classmethod
    async def open(cls, classroom, class_id=""):
        await (boards := Boards(classroom)).load()
        return cls(classroom, boards, class_id)

    @property
    def place(self):
        return self.presenter.snapshot().place

    async def do(self, *asked):
        for intent in asked:
            await self.presenter.do(intent, self.presenter.snapshot().moment)
        return self.place

    async def ask(self, topic=Topic.UNION):
        return await self.do(intents.Prepare(Chooser.TOPIC), intents.AskOnTopic(topic))

    async def start_teams(self, **rules):
        chosen = intents.ChooseRules(Options(**rules))
        return await self.do(intents.Prepare(Chooser.TEAMS), chosen, intents.StartTeams())

    async def declare(self):
        game = self.place.game
        move = choose_move(game, Level.MEDIUM, game.turns)
        await self.do(steps.ChooseSpecial(move.play), *map(steps.ChooseSuit, move.sets))
        if OPERATIONS[move.play].picked:
            return move, move.take.numbers(move.sets[0])
        return move, result_of(move.play, game.table, *move.sets)

    async def move(self):
        move, numbers = await self.declare()
        discard = [steps.Discard(move.discard)] if move.discard else []
        await self.do(steps.GiveAnswer(numbers), *discard, *map(steps.Shed, move.melds))
        await self.do(steps.ConfirmTurn())
        return move


@pytest.fixture
async def room(classroom):
    teacher, lesson, pupils = await start_lesson(classroom, 8)
    await teacher.seat_everyone(lesson)
    return teacher, lesson, pupils, await AtBoard.open(classroom, lesson.state.class_id)


async def ask_on_a_table(at, table):
    arrange(table, TABLE)
    return await at.do(
        intents.Prepare(Chooser.POSITION),
        intents.TakeCards(table.state.code),
        steps.ChooseSpecial(Special.INTERSECTION),
        *map(steps.ChooseSuit, (Suit.HEARTS, Suit.SPADES)),
        intents.AskOnPosition(),
    )


async def test_a_live_tables_position_is_answered_then_revealed_in_steps(classroom, room):
    _, lesson, pupils, at = room
    told = []
    pupils[0].changed = lambda: told.append(classroom.whiteboard.poll_for(pupils[0]))
    await ask_on_a_table(at, pupils[0].table)
    poll = told[-1]
    assert (poll.open, poll.asked.exercise.solution, pupils[0].table.paused) == (True, RIGHT, True)
    for pupil, answer in zip(pupils, [WRONG, *[RIGHT] * 4, SWAPPED, SWAPPED], strict=False):
        poll.answer(pupil.person, answer)
    assert (at.place.answered, at.place.present, at.place.tally.shares) == (7, 8, ())

    told.clear()
    shown = await at.do(intents.Reveal(1))
    assert (told, poll.open) == ([poll], False)
    assert (shown.tally.shares, shown.tally.others) == (((RIGHT, 4), (SWAPPED, 2)), 1)
    assert await refusal(lambda: poll.answer(pupils[7].person, RIGHT)) == "too_late"
    revealed = []
    while not shown.solved:
        exercise = shown.exercise
        revealed.append(len(exercise.hints) + len(exercise.worked))
        assert (exercise.solution, exercise.traps, exercise.worked_figure) == (
            frozenset(),
            (),
            None,
        )
        assert shown.right is None
        shown = await at.do(intents.Reveal(1))
    whole = poll.asked.exercise
    assert revealed == list(range(len(whole.hints) + len(whole.worked) + 1))
    assert (shown.stage, shown.exercise, shown.right) == (Stage.SOLUTION, whole, 4)
    assert (await at.do(intents.Reveal(1))).mistake.share == (SWAPPED, 2)

    assert isinstance(await at.do(Back()), places.Menu)
    assert (told[-1], lesson.state.paused, pupils[0].table.paused) == (None, False, False)
    assert (poll.answers, lesson.attempts) == ({}, {})


async def test_a_step_back_lets_the_class_answer_again(classroom, room):
    _, _, pupils, at = room
    await at.ask()
    await at.do(intents.Reveal(1), intents.Reveal(-1))
    assert classroom.whiteboard.poll_for(pupils[0]).open


@pytest.mark.parametrize("paused", [False, True])
async def test_after_several_questions_the_lesson_is_as_it_was(classroom, room, paused):
    teacher, lesson, pupils, at = room
    await teacher.pause(lesson, paused, cards_in_sight=paused)
    before = lesson.state
    await at.ask()
    await at.do(intents.AskAnother(), intents.AnswerBy(hands=True))
    assert (lesson.state.paused, classroom.whiteboard.poll_for(pupils[0])) == (True, None)
    await at.do(Back())
    assert lesson.state == before


@pytest.mark.parametrize(
    "move_on",
    [
        lambda teacher, lesson: teacher.pause(lesson, False),
        lambda teacher, lesson: teacher.start_quiz(lesson),
        lambda teacher, lesson: teacher.end_lesson(lesson),
        lambda teacher, lesson: teacher.delete(teacher.school_class(lesson.state.class_id)),
    ],
)
async def test_a_question_goes_when_its_lesson_moves_on(classroom, room, move_on):
    teacher, lesson, pupils, at = room
    await at.ask()
    await move_on(teacher, lesson)
    assert classroom.whiteboard.poll_for(pupils[0]) is None
    assert (classroom.whiteboard.polls, at.boards.projected()) == ({}, None)
    assert isinstance(at.place, places.Menu)


async def test_only_what_was_taught_is_asked_and_at_the_class_level(classroom, room):
    teacher, lesson, pupils, at = room
    taught = Programme(1, (Topic.UNION, Topic.MEMBERSHIP))
    await teacher.change_programme(lesson.state.class_id, lambda _: taught)
    choice = await at.do(intents.Prepare(Chooser.TOPIC))
    assert (choice.topics, choice.level) == ((Topic.MEMBERSHIP, Topic.UNION), 1)
    assert await refusal(at.do(intents.AskOnTopic(Topic.PRODUCT))) == "topic_not_taught"
    await at.do(intents.AskOnTopic(Topic.UNION))
    asked = []
    for _ in range(8):
        asked.append(classroom.whiteboard.poll_for(pupils[0]).asked)
        await at.do(intents.AskAnother())
    assert {(one.topic, one.level) for one in asked} == {(Topic.UNION, 1)}
    assert len(set(asked)) == 8


async def test_with_no_class_hands_are_counted_and_can_be_corrected(classroom):
    at = await AtBoard.open(classroom)
    options = [one.answer for one in (await at.ask(Topic.DIFFERENCE)).tally.shares]
    await at.do(intents.CountHands(0))
    for option in range(len(options)):
        assert at.place.counting == option
        await at.do(intents.SetHands(option, 5 + option))
    assert await refusal(at.do(intents.SetHands(0, 36))) == "too_many_hands"
    assert await refusal(at.do(intents.SetHands(4, 1))) == "too_late"
    shown = await at.do(intents.SetHands(0, 2), intents.RevealSolution())
    counts = [2, 6, 7, 8][: len(options)]
    assert [one.pupils for one in shown.tally.shares] == counts
    assert shown.right == counts[options.index(shown.exercise.solution)]


async def test_two_devices_that_press_together_reveal_one_step(classroom):
    at = await AtBoard.open(classroom)
    await at.ask()
    seen = at.presenter.snapshot().moment
    await at.presenter.do(intents.Reveal(1), seen)
    assert await refusal(at.presenter.do(intents.Reveal(1), seen)) == "too_late"
    assert len(at.place.exercise.hints) == 1


@pytest.mark.parametrize(("players", "deck"), [(3, SpecialDeck.CLASSIC), (4, SpecialDeck.ADVANCED)])
async def test_teams_play_to_a_win_across_a_restart(tmp_path, clock, players, deck):
    async with open_lobby(tmp_path, clock) as lobby:
        at = await AtBoard.open(Classroom(lobby))
        await at.start_teams(players=players, specials=deck)
        moves = [await at.move() for _ in range(4)]
        before = at.place
        assert sum(before.stars) == sum(one.play is not Special.SUBSET for one in moves) > 0
    async with open_lobby(tmp_path, clock) as lobby:
        at = await AtBoard.open(Classroom(lobby))
        assert (at.place, at.boards.projected()) == (before, at.board)
        while at.place.turn:
            await at.move()
        assert (at.place.game.status, at.place.game.special_deck) == (Status.WON, deck)
        again = await at.do(AskRematch())
        assert again.teams == (*before.teams[1:], before.teams[0])
        assert (again.game.turns, again.stars) == (0, (0,) * players)


async def test_a_game_that_was_put_away_waits_to_be_continued(classroom):
    at = await AtBoard.open(classroom)
    await at.start_teams()
    await at.move()
    before = at.place
    await at.do(Back())
    at = await AtBoard.open(classroom)
    assert (at.place.unfinished_game, at.boards.projected()) == (True, None)
    assert await at.do(intents.Prepare(Chooser.TEAMS), intents.ResumeTeams()) == before


async def test_a_question_on_the_teams_cards_leads_back_to_their_turn(classroom):
    at = await AtBoard.open(classroom)
    await at.start_teams()
    await at.declare()
    before = at.place
    shown = await at.do(
        intents.Prepare(Chooser.POSITION),
        steps.ChooseSpecial(Special.COMPLEMENT),
        steps.ChooseSuit(Suit.CLUBS),
        intents.AskOnPosition(),
    )
    assert shown.exercise.figure.cards == before.game.table
    assert await at.do(Back()) == before


@pytest.mark.parametrize("first", [steps.AskHint(), steps.GiveAnswer(frozenset(range(1, 11)))])
async def test_a_hint_or_a_miss_costs_the_star_even_across_a_restart(classroom, first):
    at = await AtBoard.open(classroom)
    await at.start_teams()
    move, _ = await at.declare()
    assert move.play is not Special.SUBSET
    await at.do(first)
    at = await AtBoard.open(classroom)
    await at.move()
    assert at.place.stars == (0, 0, 0, 0)


async def test_a_move_that_cannot_be_stored_is_not_made(classroom, monkeypatch):
    at = await AtBoard.open(classroom)
    await at.start_teams(learn=False)
    move = choose_move(at.place.game, Level.MEDIUM, 0)
    await at.do(steps.Declare(move.play, move.sets), steps.Discard(move.discard))
    before = at.place

    def full(*_):
        raise Refusal("disk_full")

    monkeypatch.setattr(team_games, "save", full)
    assert (await refusal(at.do(steps.ConfirmTurn())), at.place) == ("disk_full", before)
    monkeypatch.undo()
    assert (await at.do(steps.ConfirmTurn())).game.turns == 1


async def test_only_the_teacher_calls_an_early_stall_and_the_round_is_played_out(classroom):
    at = await AtBoard.open(classroom)
    await at.start_teams(players=3)
    await at.move()
    assert await refusal(at.board.touch(CallStall(), at.board.snapshot().moment)) == "not_here"
    await at.do(CallStall())
    for _ in range(2):
        await at.move()
    assert (at.place.game.status, at.place.turn) == (Status.STALLED, None)


@pytest.mark.parametrize("stored", ["{", "[1]", '{"": 3}', '{"": {"record": "{}"}}'])
async def test_a_stored_game_that_cannot_be_read_keeps_nobody_from_playing(classroom, stored):
    await classroom.lobby.database.run(settings.put, "team_games", stored)
    at = await AtBoard.open(classroom)
    assert not at.place.unfinished_game
    await at.start_teams()
    assert (await AtBoard.open(classroom)).place == at.place


async def test_each_class_has_its_board_and_a_forgotten_one_leaves_the_projector(
    classroom, room, clock
):
    teacher, lesson, _, at = room
    other = (await teacher.enrol("2B", [ListedName("Olmo Pia")])).school_class.id
    await at.do(OpenLaboratory())
    projected = at.boards.projected
    assert (projected(), projected(lesson.state.class_id)) == (at.board, at.board)
    assert projected(other) is None
    clock.seconds += 1
    await teacher.start_lesson(other, Options())
    assert (projected(), projected(lesson.state.class_id)) == (None, at.board)
    clock.seconds += LEFT_UNUSED_SECONDS
    assert projected(lesson.state.class_id) is None
