"""Three pupils play game after game, and answer the question that each declaration raises."""

import asyncio
from contextlib import suppress
from itertools import count

from benchmarks.faults.class_lists import clients_of, new_class
from benchmarks.faults.ledger import Kind
from benchmarks.faults.school import Dropped, expect, together
from insiemi_engine.bots import Level, choose_move
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.declarations import question_on
from insiemi_engine.rules import Special
from insiemi_engine.storage import attempts, games
from insiemi_engine.storage.models import Phase
from insiemi_engine.views import view_of
from tests.support.answers import wrong_answer

MOVES, ANSWERS = Kind("moves"), Kind("answers in games")
KINDS = MOVES, ANSWERS
# A pupil's whole history is read whenever they sign in, so new pupils take over.
_REMATCHES = 20


async def act(school, table_number):
    for number in count(1):
        own = await new_class(school, f"G{table_number}-{number}", 3)
        table = Table(school, clients_of(school, own.pupils))
        await school.persist(table.play, *table.clients)
        for client in table.clients:
            client.drop()


def stored(db):
    moves, answers = [], []
    query = "SELECT id FROM games WHERE deal IS NOT NULL AND lesson IS NULL"
    for (game,) in db.execute(query).fetchall():
        with suppress(Refusal):  # If the referee rejects it, all that was played in it is lost.
            state, _ = games.load(db, game)
            moves += [(game, turn, move) for turn, move in enumerate(state.moves)]
    query = "SELECT DISTINCT game, person FROM attempts WHERE game IS NOT NULL"
    for game, person in db.execute(query).fetchall():
        answers += [
            (game, one.turn, person, one.answer) for one in attempts.in_game(db, game, person)
        ]
    return {MOVES: moves, ANSWERS: answers}


class Table:
    """After an interruption a turn is played again with the same move, until it is stored."""

    def __init__(self, school, clients):
        self._school, self.clients = school, clients
        self._seed, self._games_left = school.random.getrandbits(32), _REMATCHES

    async def play(self):
        """Until the last game, or one whose end was interrupted: no code leads back to that."""
        await together(*(one.take_seat() for one in self.clients))
        state = self._school.stored(self._latest)
        while state is None or state.phase is Phase.WAITING:
            state = await self._seat_the_next(state)
        while state.phase is Phase.PLAYING:
            state = await self._turn(state)
            if not all(one.is_open for one in self.clients):
                raise Dropped
            if state.phase is Phase.FINISHED and self._games_left:
                self._games_left -= 1
                await together(*(one.ask_for_rematch() for one in self.clients))
                state = self._school.stored(self._latest)

    def _latest(self, db):
        query = "SELECT id FROM games WHERE live = 1 AND instr(seats, ?)"
        found = db.execute(query, (self.clients[0].pupil.id,)).fetchone()
        return found and games.load(db, found[0])[0]

    async def _seat_the_next(self, before):
        if before is None:
            await self.clients[0].open_table()
        else:
            await self.clients[len(before.seats)].join(before.code)
        after = self._school.stored(self._latest)
        expect(after != before, "a seat to be taken")
        return after

    async def _turn(self, state):
        game, by_id = state.game, {one.pupil.id: one for one in self.clients}
        mover = by_id[state.seats[game.to_move].person]
        # Players who always do their best can block each other for ever.
        level = Level.MEDIUM if game.turns % 7 else Level.EASY
        move = choose_move(view_of(game, game.to_move), level, self._seed + game.turns)
        if not game.turns:  # Someone else's tap has begun the game.
            await mover.take_seat()
        await together(*(one.close_questions() for one in self.clients))
        await mover.declare(game.table, move)
        await together(*(self._answer(one, state, move, one is mover) for one in self.clients))
        after = state.after(move)
        finishing = self._finish(mover, after.game.last_round[-1])
        fact = state.id, game.turns, move
        expect(await self._school.write(MOVES, [fact], finishing), "the move to be told")
        return after

    async def _answer(self, client, state, move, moving):
        """Only a first answer is stored. Whoever is asked again after seeing theirs confirmed gives
        another, which would take its place if it had been lost.
        """
        exercise = question_on(state.game.table, move).exercise
        first, other = exercise.solution, wrong_answer(exercise)
        if (self._seed + state.game.turns + self.clients.index(client)) % 4 == 0:
            first, other = other, first
        fact = state.id, state.game.turns, client.pupil.id, first
        if not await client.is_asked():
            return
        if fact in self._school.ledgers[ANSWERS].confirmed:
            await client.answer_at_table(exercise, given := other)
        else:
            given = first
            await self._school.write(ANSWERS, [fact], client.answer_at_table(exercise, given))
        await client.go_on()
        if not moving or move.play is Special.SUBSET:
            if given != exercise.solution:
                await client.close_questions()
        elif given != exercise.solution and await client.is_asked():
            await client.answer_at_table(exercise, exercise.solution)
            await client.go_on()

    async def _finish(self, mover, turn):
        """Whether any of the three was shown the move. It counts even if the mover was cut off."""
        name, others = mover.pupil.short_name, [one for one in self.clients if one is not mover]
        watching = [asyncio.create_task(one.watch(name, turn)) for one in others]
        try:
            (outcome,) = await asyncio.gather(mover.finish(name, turn), return_exceptions=True)
            await asyncio.wait(watching, timeout=0.5)
        finally:
            for one in watching:
                one.cancel()
            seen = await asyncio.gather(*watching, return_exceptions=True)
        if isinstance(outcome, Exception) and True not in seen:
            raise outcome
        return True in (outcome, *seen)
