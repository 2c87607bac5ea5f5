"""The socket of the pupil's page, with no browser: quick, and free to send what no page would."""

import asyncio
import json
from itertools import count

from insiemi_engine.lobby import joining
from insiemi_engine.rules import Special, collect, result_of
from insiemi_engine.rules.cards import card_code
from tests.support.clients import PATIENCE
from tests.support.games import make_move
from tests.support.web_client import RULES, words

SKIP = "offer", "skip_question"


def move_taps(table, move):
    """The action and the value of each tap that reaches the server."""
    subset = move.play is Special.SUBSET
    numbers = move.take.numbers(move.sets[0]) if subset else result_of(move.play, table, *move.sets)
    return [
        ("special", move.play.value),
        *(("suit", suit.name.lower()) for suit in move.sets),
        ("numbers", " ".join(map(str, numbers))),
        *[SKIP] * subset,
        *([("discard", card_code(move.discard))] if collect(table, move) else []),
        *(("shed", " ".join(map(card_code, meld))) for meld in move.melds),
        ("confirm", ""),
    ]


class PageClient:
    """`facts` has the tickets that a browser would keep. `heard` is every message, as it came."""

    def __init__(self, socket):
        self.socket, self.heard = socket, []
        self.html, self.parts, self.facts, self.notices = "", {}, {}, []
        self.scene, self.path = 0, None
        self._numbers, self._waiting = count(1), {}
        self.listening = asyncio.create_task(self._listen())

    @classmethod
    async def open(cls, http, site, path="/", **tickets):
        client = cls(await http.ws_connect(site + path, origin=site))
        await client.do("hello", **tickets)
        return client

    @property
    def markup(self):
        return " ".join((self.html, *self.parts.values()))

    async def text(self):
        await self.do("ping")
        return words(self.markup)

    def answer_to(self, number):
        return self._waiting.setdefault(number, asyncio.get_running_loop().create_future())

    async def do(self, action, value="", *, scene=None, **fields):
        """The refusal, or None."""
        scene = self.scene if scene is None else scene
        return await self.send(action, {"value": value, **fields}, scene)

    async def send(self, action, fields, scene):
        number = next(self._numbers)
        answer = self.answer_to(number)
        await self.socket.send_json({"id": number, "scene": scene, "do": action, "with": fields})
        async with asyncio.timeout(PATIENCE):
            await asyncio.wait([answer, self.listening], return_when=asyncio.FIRST_COMPLETED)
        if not answer.done():
            raise ConnectionResetError(f"{self.path} closed on {action} {fields!r:.600}")
        return answer.result()

    async def tap(self, *taps):
        for tap in taps:
            assert await self.do(*tap) is None, tap

    async def introduce(self, text):
        return await self.do("introduce", text=text, offered="Volpe")

    async def close(self):
        await self.socket.close()
        await self.listening

    def keep(self, message):
        self.heard.append(message)

    async def _listen(self):
        async for message in self.socket:
            self.keep(message.data)
            news = json.loads(message.data)
            if "parts" in news:
                self.html, self.scene, self.path = (
                    news.get("html", self.html),
                    news["scene"],
                    news["path"],
                )
                self.parts = {**({} if "html" in news else self.parts), **news["parts"]}
                self.facts |= news["facts"]
            self.notices += news.get("notices", [])
            if "id" in news and (answer := self._waiting.pop(news["id"], None)):
                answer.set_result(news.get("refused"))


async def seat_with_others(page, lobby, **rules):
    """The page's visitor, and two who are not on any screen, in a game that has begun."""
    await page.do("open-table", players="3", **{**RULES, **rules})
    table = lobby.table(page.path.rpartition("/")[2])
    (own,), others = table.players.values(), [lobby.connect(name) for name in ("Bruno", "Carla")]
    for other in others:
        await joining.join(other, table.state.code)
    while not own.my_turn:
        await make_move(next(one for one in others if one.my_turn))
    await page.do("ping")
    return own, others


async def left(page, visitor):
    """Closes the socket, and turns the clock until that is more than a reload."""
    await page.close()
    await gone(visitor)


async def gone(visitor):
    async with asyncio.timeout(PATIENCE):
        while visitor in visitor.lobby.visitors:
            await visitor.lobby.clock.advance(1, visitor.lobby)
