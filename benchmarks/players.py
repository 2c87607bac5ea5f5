"""SSH clients at 100×30 that press keys and time the answer.

A player learns that its turn has come from the bell, and reads the position from the stored game.
A key is answered only by its own effect, never by a frame that someone else's move has caused.
"""

import asyncio
import sqlite3
from contextlib import closing
from itertools import count
from time import perf_counter

from benchmarks.glance import Glance
from insiemi_engine.bots import Level, choose_move
from insiemi_engine.storage import games
from insiemi_engine.views import view_of
from tests.support.clients import KEYS, Client
from tests.support.keyboard import move_keys

UNANSWERED_AFTER = 10
SIZE = 100, 30
# Others' doings show in the title and in the right-hand column. Only one's own keys move the rest.
_OWN_COLUMNS = 62
_numbers = count(1)


def _ask(server, name, question):
    with closing(sqlite3.connect(f"file:{server.database_of(name)}?mode=ro", uri=True)) as db:
        query = "SELECT id, winners FROM games WHERE live = 1 AND instr(seats, ?)"
        return question(db, *db.execute(query, (f'"{name}"',)).fetchone())


def stored_game(server, name):
    return _ask(server, name, lambda db, game_id, _: games.load(db, game_id)[0].game)


def _bot_is_to_move(db, game_id, _):
    state = games.load(db, game_id)[0]
    return state.game.to_move is not None and state.seats[state.game.to_move].bot is not None


def _bots_level(db, game_id, _):
    return games.load(db, game_id)[0].options.bot_level


class Player(Client):
    def __init__(self):
        super().__init__()
        self.received = self.moves = self.endings = self.unanswered = self.overtaken = 0
        self.heard_at = 0.0
        self.glance = Glance(*SIZE)
        self.my_turn = self._first_screen = False
        self._key = self._before = self._answer = self._last_game = None

    @classmethod
    async def arrive(cls, server, user=None, **login):
        """Connected, with a whole first screen."""
        name = user or f"P{next(_numbers)}x"
        terminal = {"term_type": "xterm-256color", "term_size": SIZE}
        player = await cls.open(server.port, name, login, **terminal)
        player.name, player.server = name, server
        await player.until(lambda: b"Ctrl+C" in player.raw or b"Esc" in player.raw, patience=120)
        if server.plays:
            player.glance.feed(player.raw)
        player._first_screen = True
        return player

    @property
    def hands_open(self):
        return "All hands" in self.glance.rows[1]

    @property
    def asked(self):
        return not self.my_turn and self.glance.shows("Esc skip")

    @property
    def holds_up_a_bot(self):
        """Only then is Esc sure to find the question still there."""
        return self.asked and _ask(self.server, self.name, _bot_is_to_move)

    @property
    def text(self):
        return "\n".join(self.glance.rows)

    def data_received(self, data, datatype):
        self.heard_at = perf_counter()
        self.received += len(data)
        if self._first_screen and self.server.plays:
            self.glance.feed(data)
        self.my_turn |= data.endswith(b"\a")
        if self._answer and not self._answer.done():
            if self._key == "m" and (data.endswith(b"\a") or "Game over" in self.glance.rows[0]):
                self._answer.set_result(None)  # That closes the hands too, so nothing can be told.
            elif self._state() != self._before:
                self._answer.set_result(self.heard_at)
        super().data_received(b"" if self._first_screen else data, datatype)

    async def press(self, key):
        """Seconds until the key's effect showed. None if a turn or the end overtook it."""
        self._key, self._answer = key, asyncio.get_running_loop().create_future()
        self._before, sent = self._state(), perf_counter()
        self.write(KEYS.get(key, key))
        try:
            answered = await asyncio.wait_for(self._answer, UNANSWERED_AFTER)
        except TimeoutError:
            self.unanswered += 1
            return UNANSWERED_AFTER
        if answered is None:
            self.overtaken += 1
            await asyncio.sleep(0.2)  # Until the key has been handled, whatever it did.
        return answered and answered - sent

    async def go(self, *keys, to):
        """Type ahead, and wait for a text."""
        self.write("".join(KEYS.get(key, key) for key in keys))
        await self.until(lambda: self.glance.shows(to), patience=120)

    def _state(self):
        """What the key that was pressed must change. A peer with no game sends nothing unasked."""
        if not self.server.plays:
            return self.received
        if self._key == "m":
            return self.hands_open
        # With no cursor on show, the last place written to says nothing.
        cursor = self.glance.cursor if self.glance.cursor_shown else None
        return [row[:_OWN_COLUMNS] for row in self.glance.rows[1:]], cursor

    async def type(self, *keys):
        for key in keys:
            await self.press(key)

    async def reach_a_turn(self):
        """Among bots, whose questions are skipped."""

        def in_the_way():  # An Esc that comes just after its question has gone opens the menu.
            return self.asked or self.glance.shows("Keep playing")

        while not self.my_turn or in_the_way():
            await self.until(lambda: self.my_turn or in_the_way())
            if in_the_way():
                await self.press("escape")
                await asyncio.sleep(1)  # A busy server may send that frame in pieces.

    def game(self):
        return stored_game(self.server, self.name)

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
            game_id, over = _ask(self.server, self.name, lambda _, *status: status)
            if (game_id, bool(over)) != self._last_game:
                self._last_game = game_id, bool(over)
                if over:
                    self.endings += 1
                    while not self.glance.shows("Rematch"):
                        yield None
                    yield from ("right", "left", "enter")
            elif over:
                yield None
            elif self.holds_up_a_bot:
                yield "escape"
            elif self.hands_open or not self.my_turn:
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
            await player.go(*player.name, "enter", to="Play now")
        stronger = ["down"] * 4 + ["right"] * list(Level).index(level) + ["home"]
        await host.go("down", "down", "enter", *stronger, "enter", to="Start with bots")
        for guest in guests:
            await guest.go("enter", to=f"{guest.name} (you)")
        await host.go(*["enter"] * (each < 4), to="Your hand")
        chosen = _ask(server, host.name, _bots_level)
        assert chosen is level, f"The keys of the form gave {chosen} bots, and not {level}."
    return everyone
