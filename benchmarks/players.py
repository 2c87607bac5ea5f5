"""SSH clients at 100×30 that press keys and time the answer.

Emulating hundreds of terminals would cost more than the server does, so a player learns that its
turn has come from the bell, and reads the position from the stored game.
"""

import asyncio
import sqlite3
from contextlib import closing
from itertools import count
from time import perf_counter

from insiemi_engine.bots import Level, choose_move
from insiemi_engine.storage import games
from insiemi_engine.views import view_of
from tests.support.clients import KEYS, Client
from tests.support.keyboard import move_keys

UNANSWERED_AFTER = 10
_numbers = count(1)


class Player(Client):
    def __init__(self):
        super().__init__()
        self.received = self.moves = self.endings = self.unanswered = 0
        self.heard_at = 0.0
        self.my_turn = self._hands_open = self._first_screen = False
        self._key = self._answer = self._last_game = None

    @classmethod
    async def arrive(cls, server, user=None):
        """Connected, with a whole first screen."""
        name = user or f"P{next(_numbers)}x"
        player = await cls.open(server.port, name, term_type="xterm-256color", term_size=(100, 30))
        player.name, player.server = name, server
        await player.until(lambda: b"Ctrl+C" in player.raw or b"Esc" in player.raw, patience=120)
        player._first_screen = True
        return player

    def data_received(self, data, datatype):
        self.heard_at = perf_counter()
        self.received += len(data)
        if data.endswith(b"\a"):
            self.my_turn, self._hands_open = True, False
        if self._answer and not self._answer.done():
            self._answer.set_result(self.heard_at)
            self._hands_open ^= self._key == "m"
        super().data_received(b"" if self._first_screen else data, datatype)

    async def press(self, key):
        """Seconds until the screen changed."""
        self._key, self._answer = key, asyncio.get_running_loop().create_future()
        sent = perf_counter()
        self.write(KEYS.get(key, key))
        try:
            answered = await asyncio.wait_for(self._answer, UNANSWERED_AFTER)
        except TimeoutError:
            self.unanswered += 1
            return UNANSWERED_AFTER
        return answered - sent

    async def type(self, *keys):
        for key in keys:
            await self.press(key)

    def _ask(self, question):
        path = self.server.database_of(self.name)
        with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as db:
            query = "SELECT id, winners FROM games WHERE live = 1 AND instr(seats, ?)"
            return question(db, *db.execute(query, (f'"{self.name}"',)).fetchone())

    def game(self):
        return self._ask(lambda db, game_id, _: games.load(db, game_id)[0].game)

    def turn_keys(self):
        game = self.game()
        view = view_of(game, game.to_move)
        return move_keys(game.table, view.hand, choose_move(view, Level.MEDIUM, 0))

    def selection_keys(self):
        """What leads to a choice, and two keys that move the selection to and fro in it."""
        if not self.server.plays:
            return [], ["down", "up"]
        game = self.game()
        several = len(set(game.specials[game.to_move])) > 1
        return ([], ["right", "left"]) if several else (["enter"], ["down", "up"])

    def keys(self):
        """Endless play: turns, a look at the hands between them, and rematches."""
        while not self.server.plays:
            yield from ("down", "up")
        while True:
            game_id, over = self._ask(lambda _, *status: status)
            if (game_id, bool(over)) != self._last_game:
                self._last_game, self._hands_open = (game_id, bool(over)), False
                if over:
                    self.endings += 1
                    yield from ("right", "left", "enter")
            elif over:
                yield None
            elif self._hands_open or not self.my_turn:
                yield "m"
            else:
                lead, to_and_fro = self.selection_keys()
                *building, confirm = self.turn_keys()
                yield from ([] if lead else to_and_fro) + building
                self.my_turn = False
                self.moves += 1
                yield confirm


async def seated(server, players, each=1, level=Level.EASY):
    """Connected and, where there is a game, in tables of `each` people and bots."""
    everyone = []
    for _ in range(0, players, each):
        host, *guests = table = [await Player.arrive(server) for _ in range(each)]
        everyone += table
        if not server.plays:
            continue
        for player in table:
            await player.type(*player.name, "enter")
        stronger = ["down"] * 3 + ["right"] * list(Level).index(level) + ["home"]
        await host.type("down", "down", "enter", *stronger, "enter")
        for guest in guests:
            await guest.press("enter")
        if each < 4:
            await asyncio.sleep(0.02)
            await host.press("enter")
    return everyone
