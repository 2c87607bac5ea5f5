"""A class that plays a tournament in this process."""

from insiemi_engine.classroom.tournament_director import Director
from insiemi_engine.lobby import Phase, answering, chores
from insiemi_engine.storage.tournaments import Terms
from tests.support.games import make_move, start_lesson


class Contest:
    """`pupils` are the visitors who are signed in."""

    def __init__(self, teacher, lesson, pupils):
        self.teacher, self.lesson, self.pupils = teacher, lesson, pupils
        self.classroom, self.class_id = teacher.classroom, lesson.state.class_id
        self.book, self.director = self.classroom.tournaments, Director(teacher, self.class_id)

    @classmethod
    async def set_up(cls, classroom, size, present=None, **terms):
        contest = cls(*await start_lesson(classroom, size, present))
        await contest.director.set_up(Terms(**terms))
        return contest

    @property
    def tournament(self):
        return self.book.newest(self.class_id)

    @property
    def tables(self):
        return self.classroom.tables_of(self.lesson)

    @property
    def points(self):
        return {line.pupil: line.points for line in self.book.standings(self.tournament)}

    def result(self, pupil_id):
        return self.tournament.rounds[-1].outcomes[pupil_id].result

    async def come_in(self, number):
        """The pupil at this place in the register."""
        visitor = self.classroom.lobby.connect("x")
        pupil = self.classroom.classes[self.class_id].pupils[number]
        await self.classroom.enter_code(visitor, pupil.code)
        self.pupils.append(visitor)
        return visitor

    async def deal(self):
        await self.director.deal_round(self.tournament.id, len(self.tournament.rounds) + 1)

    async def close(self):
        return await self.director.close_round(self.tournament.id, len(self.tournament.rounds))

    async def play(self, laps=1, earns_a_star=lambda visitor: False):
        for table in self.tables:
            for _ in range(laps * len(table.state.seats)):
                await play_a_turn(table, earns_a_star)

    async def finish_games(self):
        for table in self.tables:
            await chores.call_last_round(table)
            while table.state.phase is Phase.PLAYING:
                await play_a_turn(table)

    async def play_round(self, laps=1, earns_a_star=lambda visitor: False):
        await self.deal()
        await self.play(laps, earns_a_star)
        await self.finish_games()
        await self.close()


async def play_a_turn(table, earns_a_star=lambda visitor: False):
    """By whoever is to move, be it a bot. The others answer, or skip, the turn's question."""
    if table.state.phase is not Phase.PLAYING:
        return
    seat = table.seat_to_move
    if mover := not seat.bot and table.players.get(seat.person):
        await make_move(mover, declared=True)
    else:
        await chores.move_for_player(table)
    for visitor in list(table.players.values()):
        while question := answering.open_question(visitor):
            if earns_a_star(visitor):
                await answering.answer(visitor, question.tries.asked.exercise.solution)
            answering.skip(visitor)
