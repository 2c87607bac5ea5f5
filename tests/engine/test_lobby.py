import asyncio
import gc

import pytest

from insiemi_engine.bots import Level, choose_move
from insiemi_engine.lobby import Options, Phase, joining, limits, playing, recovery
from insiemi_engine.lobby.archive import finished_games, open_replay
from insiemi_engine.rules import Special, Suit
from insiemi_engine.storage import attempts
from tests.support.fuzzing import logged_errors
from tests.support.games import arrange, finish_game, full_table, make_move, refusal


@pytest.fixture
async def people(lobby):
    return await full_table(lobby)


async def test_play_now_sits_at_the_fullest_waiting_table(lobby):
    ada, bruno, carla, dario = (lobby.connect(name) for name in "abcd")
    await joining.quick_play(ada)
    await joining.open_table(bruno, Options())
    await joining.join(carla, bruno.table.state.code)
    await joining.quick_play(dario)
    assert dario.table is bruno.table is not ada.table


async def test_two_who_race_for_the_last_seat_do_not_both_get_it(lobby):
    host, *others = (lobby.connect("Luca") for _ in range(4))
    await joining.open_table(host, Options(players=3))
    code = host.table.state.code
    refused = await asyncio.gather(*(refusal(joining.join(one, code)) for one in others))
    assert refused == [None, None, "table_full"]
    assert sorted(seat.name for seat in host.view().seats) == ["Luca", "Luca 2", "Luca 3"]


async def test_a_repeat_does_nothing_and_a_stale_or_early_move_is_refused(people):
    first, second, _ = people
    move = choose_move(first.view().game, Level.MEDIUM, 0)
    assert await refusal(playing.play(second, move, 0)) == "not_your_turn"
    await asyncio.gather(playing.play(first, move, 0), playing.play(first, move, 0))
    assert await refusal(playing.play(second, move, 0)) == "stale_move"
    assert first.table.state.moves == (move,)


async def test_a_refusal_that_nobody_waits_for_is_no_error(lobby, people, caplog):
    first, second, _ = people
    move = choose_move(first.view().game, Level.MEDIUM, 0)
    async with first.table.lock:
        connection = asyncio.create_task(playing.play(second, move, 0))
        await asyncio.sleep(0)
        connection.cancel()
        await asyncio.wait([connection])
    async with first.table.lock:  # Once the command has had it.
        del connection
    await asyncio.sleep(0)
    gc.collect()
    assert logged_errors(caplog) == []


async def test_a_spectator_cannot_act_and_a_seated_name_is_fixed(lobby, people):
    watcher, code = lobby.connect("w", may_play=False), people[0].table.state.code
    joining.watch(watcher, code)
    acts = (
        playing.call_stall(watcher),
        joining.join(watcher, code),
        recovery.resume(watcher, people[0].seat_code),
    )
    assert [await refusal(act) for act in acts] == ["spectators_only"] * 3
    assert watcher.view().game.specials == ()
    assert await refusal(lambda: people[0].rename("x")) == "name_fixed"


async def test_bots_move_at_their_pace(lobby, clock):
    people = await full_table(lobby, learn=False)
    for bot in people[1:]:
        bot.disconnect()
    await clock.advance(limits.STAND_IN_AFTER, lobby)
    await make_move(people[0])
    await clock.advance(limits.BOT_PACE - 0.1, lobby)
    assert people[0].view().game.turns == 1
    await clock.advance(0.2, lobby)
    assert people[0].view().game.turns == 2


async def test_a_bot_stands_in_after_a_minute_and_until_the_player_is_back(lobby, clock):
    first, second, third = await full_table(lobby, learn=False)
    code = first.seat_code
    first.disconnect()
    await clock.advance(59, lobby)
    assert second.view().game.turns == 0
    await clock.advance(2, lobby)
    assert second.view().game.turns == 1
    await recovery.resume((back := lobby.connect("x")), code.lower().replace("-", ""))
    await make_move(second)
    await make_move(third)
    await clock.advance(100, lobby)
    assert (back.my_turn, back.name, back.view().game.turns) == (True, first.name, 3)


async def test_the_code_takes_the_seat_from_a_connection_that_looks_alive(lobby, people):
    await recovery.resume((back := lobby.connect("x")), people[0].seat_code)
    assert (back.seat, people[0].table, people[0].notice) == (0, None, "seat_taken_back")


async def test_each_seat_shows_its_own_code(lobby):
    visitor, codes = lobby.connect("x"), {}
    for _ in range(2):
        await joining.quick_play(visitor)
        await joining.start_with_bots(visitor)
        codes[visitor.table.state.code] = visitor.seat_code
        await joining.leave(visitor)
    await joining.join(visitor, first := next(iter(codes)))
    assert visitor.seat_code == codes[first]


async def test_a_name_with_digits_is_not_taken_for_a_code_but_a_code_is(lobby, people):
    visitor = lobby.connect("x")
    assert await refusal(lambda: visitor.rename("Andrea23")) is None
    assert await refusal(lambda: visitor.rename(people[0].seat_code.lower())) == "name_is_code"


async def test_each_wrong_code_waits_and_only_that_visitor_runs_out(lobby, clock, people):
    guesser = lobby.connect("x")
    refused = [
        await refusal(recovery.resume(guesser, "AAAA-2222")) for _ in range(limits.WRONG_CODES + 1)
    ]
    assert refused == ["wrong_code"] * limits.WRONG_CODES + ["too_many_wrong_codes"]
    assert clock.slept == [limits.WRONG_CODE_DELAY] * limits.WRONG_CODES
    assert await refusal(recovery.resume(lobby.connect("y"), people[0].seat_code)) is None


async def test_the_table_can_give_an_absent_seat_away_which_cancels_its_code(lobby, people):
    first, second, _ = people
    old_code, code, asker = first.seat_code, first.table.state.code, lobby.connect("Eva")
    assert await refusal(lambda: recovery.ask_for_seat(asker, code, 0)) == "seat_not_free"
    first.disconnect()
    recovery.ask_for_seat(asker, code, 0)
    await recovery.answer_request(second, second.view().seat_request, False)
    assert (asker.seat, asker.notice) == (None, "request_denied")
    recovery.ask_for_seat(asker, code, 0)
    await recovery.answer_request(second, second.view().seat_request, True)
    assert asker.seat == 0
    assert await refusal(recovery.resume(lobby.connect("x"), old_code)) == "wrong_code"


async def test_the_others_can_move_an_idle_player_on_after_two_minutes(lobby, clock, people):
    await clock.advance(100, lobby)
    people[0].touch()
    await clock.advance(119, lobby)
    assert await refusal(playing.nudge(people[1])) == "not_idle"
    await clock.advance(1, lobby)
    await asyncio.gather(refusal(playing.nudge(people[1])), refusal(playing.nudge(people[2])))
    assert people[1].view().game.turns == 1


async def test_a_stall_waits_for_the_clock_and_spoils_no_half_built_turn(lobby, clock, people):
    await make_move(people[0])
    draft = playing.draft(people[1])
    await clock.advance(15 * 60 - 1, lobby)
    assert await refusal(playing.call_stall(people[2])) == "stall_too_early"
    await clock.advance(1, lobby)
    await playing.call_stall(people[2])
    assert playing.draft(people[1]) is draft
    await make_move(people[1])
    await make_move(people[2])
    assert people[0].view().game.status == "stalled"


async def test_abandoned_tables_go_away(lobby, clock, people):
    await joining.quick_play(waiting := lobby.connect("x"))
    for one in (*people, waiting):
        one.disconnect()
    await clock.advance(limits.WAITING_SEAT_KEPT + 1, lobby)
    assert [table.state.phase for table in lobby.tables.values()] == [Phase.PLAYING]
    await clock.advance(limits.ABANDONED_AFTER, lobby)
    assert not lobby.tables


async def test_one_visitor_opens_only_so_many_tables(lobby):
    visitor = lobby.connect("x")
    for _ in range(limits.TABLES_PER_VISITOR):
        await joining.open_table(visitor, Options())
        await joining.leave(visitor)
    assert await refusal(joining.open_table(visitor, Options())) == "too_many_tables_opened"
    assert await refusal(joining.open_table(lobby.connect("y"), Options())) is None


async def test_a_rematch_moves_the_first_seat_on(people):
    await finish_game(people)
    for one in people:
        await playing.ask_rematch(one)
    assert [one.seat for one in people] == [2, 0, 1]
    assert people[0].view().game.turns == 0


async def test_a_rematch_starts_without_whoever_does_not_answer(lobby, clock, people):
    await finish_game(people)
    await playing.ask_rematch(people[0])
    await clock.advance(limits.REMATCH_WAIT, lobby)
    assert [seat.bot for seat in people[0].view().seats] == [True, True, False]
    assert people[1].notice == "rematch_without_you"


async def test_only_a_finished_game_can_be_replayed(lobby, people):
    stranger, game_id = lobby.connect("x"), people[0].table.state.id
    assert await refusal(open_replay(stranger, game_id)) == "not_finished"
    assert await finished_games(stranger) == []
    await finish_game(people)
    assert [game.id for game in await finished_games(stranger)] == [game_id]
    assert len((await open_replay(stranger, game_id)).turns) == people[0].view().game.turns


async def test_a_hint_marks_the_answer_even_after_a_reconnection(lobby, people):
    arrange(people[0].table)
    await playing.hint(people[0])
    await recovery.resume((back := lobby.connect("x")), people[0].seat_code)
    playing.draft(back).declare(Special.UNION, (Suit.HEARTS, Suit.SPADES))
    await playing.draft(back).answer(frozenset({7}))
    (stored,) = await lobby.database.run(attempts.in_game, back.table.state.id, back.person)
    assert (stored.asked.topic, stored.right, stored.hinted) == ("union", False, True)


async def test_hints_can_be_turned_off(lobby):
    first, *_ = await full_table(lobby, hints=False)
    assert await refusal(playing.hint(first)) == "hints_off"
