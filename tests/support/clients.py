"""Real SSH clients: one that reads a screen, and one that reads lines."""

import asyncio
import codecs
import re

import asyncssh
import pyte

from insiemi_engine.bots.plans import plans
from insiemi_engine.rules import Card, CardSet, DiscardFrom, Special, Suit, result_of

PATIENCE = 20
CUT_OFF = (OSError, asyncssh.Error)
SEAT_CODE = r"[2-9A-Z]{4}-[2-9A-Z]{4}"
KEYS = {
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D", "enter": "\r",
    "escape": "\x1b", "f2": "\x1bOQ", "f3": "\x1bOR", "f4": "\x1bOS", "ctrl+c": "\x03",
    "home": "\x1b[H", "backspace": "\x7f", "end": "\x1b[F", "tab": "\t", "f1": "\x1bOP",
    "pagedown": "\x1b[6~", "delete": "\x1b[3~",
}  # fmt: skip


def connect(port, user="play", **options):
    quiet = {"client_keys": None, "agent_path": None, "gss_host": None, "x509_trusted_certs": None}
    return asyncssh.connect(
        "127.0.0.1", port, username=user, known_hosts=None, config=None, **quiet | options
    )


class Client(asyncssh.SSHClientSession):
    """`raw` is every byte received."""

    def __init__(self):
        self.raw = bytearray()
        self.closed = False
        self._news = asyncio.Event()

    @classmethod
    async def open(cls, port, user="play", login=None, **session):
        connection = await connect(port, user, **login or {})
        try:
            _, client = await connection.create_session(cls, encoding=None, **session)
        except BaseException:
            connection.abort()
            raise
        client.connection = connection
        return client

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        self.raw += data
        self._news.set()

    def connection_lost(self, exc):
        self.closed = True
        self._news.set()

    def write(self, data):
        self.channel.write(data.encode() if isinstance(data, str) else data)

    async def until(self, found, patience=PATIENCE):
        """What `found` returns, once that is true."""
        try:
            async with asyncio.timeout(patience):
                while not (result := found()):
                    if self.closed:
                        raise ConnectionResetError(f"Closed, showing:\n{self._ending()}")
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise TimeoutError(f"Still showing:\n{self._ending()}") from None
        return result

    def _ending(self):
        return "\n".join(line.rstrip() for line in self.text.rstrip().split("\n")[-40:])

    async def ended(self):
        await self.until(lambda: self.closed)
        self.connection.close()
        return self.raw.decode()

    def drop(self):
        self.connection.abort()

    @property
    def text(self):
        return self.raw.decode(errors="replace")


class Display:
    """A terminal emulator, fed lazily."""

    def __init__(self, width, height):
        self.screen = pyte.Screen(width, height)
        self._stream, self._fed = pyte.ByteStream(self.screen), 0

    def show(self, raw):
        self._stream.feed(bytes(raw[self._fed :]))
        self._fed = len(raw)
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)


class Terminal(Client):
    @classmethod
    async def open(cls, port, user="play", size=(80, 24), term="xterm-256color", **session):
        terminal = await super().open(port, user, term_type=term, term_size=size, **session)
        terminal.display = Display(min(size[0] or 80, 300), min(size[1] or 24, 100))
        await terminal.until(lambda: terminal.raw)
        return terminal

    @property
    def text(self):
        return self.display.show(self.raw)

    def press(self, *keys):
        self.write("".join(KEYS.get(key, key) for key in keys))

    async def shows(self, pattern):
        return await self.until(lambda: re.search(pattern, self.text))

    async def after(self, *keys, shows):
        self.press(*keys)
        return await self.shows(shows)

    async def click(self, label):
        found = await self.shows(re.escape(label))
        before = found.string[: found.start()].split("\n")
        place = f"\x1b[<0;{len(before[-1]) + 1};{len(before)}"
        self.write(f"{place}M{place}m")


class LineClient(Client):
    """It knows the game only from the text, which must be in English."""

    def __init__(self):
        super().__init__()
        self._text, self._read = "", 0
        self._decoder = codecs.getincrementaldecoder("utf-8")()

    def data_received(self, data, datatype):
        self._text += self._decoder.decode(data)
        super().data_received(data, datatype)

    @property
    def text(self):
        return self._text

    def say(self, *lines):
        self.write("".join(f"{line}\n" for line in lines))

    async def hears(self, pattern):
        """The next match in what has not been heard yet."""
        found = await self.until(lambda: re.compile(pattern).search(self._text, self._read))
        self._read = found.end()
        return found

    async def ask(self, line, pattern):
        self.say(line)
        return await self.hears(pattern)

    async def seated(self, line):
        """The table's code and the seat's."""
        return (await self.ask(line, rf"at table (\d{{4}}).*\n.*({SEAT_CODE})")).groups()

    def rewind(self):
        self._read = 0

    async def next_turn(self):
        """The table and a good move; None once the game is over."""
        told = await self.hears(
            r"Game over|Your turn.*\nOn the table\. (.*)\nYour hand: (.*)\nYour special.*: (.*)\n"
        )
        if told[0] == "Game over":
            return None
        table = parse_table(told[1])
        specials = [Special(word.lower()) for word in re.findall(r"\w+", told[3])]
        found = plans(table.bits, parse_cards(told[2]).bits, specials, DiscardFrom.HAND)
        return table, max(found, key=lambda plan: plan[:2]).move()

    async def play_to_the_end(self):
        """Greedy players can block each other for 1,000 turns, so a long game is stalled."""
        turns = 0
        while turn := await self.next_turn():
            turns += 1
            self.say(*typed_move(*turn), *["stall"] * (turns > 12))


def parse_table(text):
    rows = re.findall(r"(hearts|diamonds|clubs|spades): ([^;.]*)", text)
    return CardSet(
        _card(rank, suit) for suit, ranks in rows for rank in re.findall(r"ace|\d+", ranks)
    )


def parse_cards(text):
    return CardSet(_card(*card) for card in re.findall(r"(ace|\d+) of (\w+)", text))


def _card(rank, suit):
    return Card(Suit[suit.upper()], 1 if rank == "ace" else int(rank))


def typed_numbers(numbers):
    return " ".join(map(str, sorted(numbers))) or "none"


def typed_move(table, move):
    """The lines that make a move at a `learn` table."""

    def cards(listed):
        return " ".join(f"{card.number} {card.suit.name}" for card in listed)

    lines = [" ".join([move.play, *(suit.name for suit in move.sets)])]
    if move.play is Special.SUBSET:
        lines[0] += f" {typed_numbers(move.take.numbers(move.sets[0]))}"
    else:
        lines.append(f"result {typed_numbers(result_of(move.play, table, *move.sets))}")
    lines += [f"discard {cards([move.discard])}"] if move.discard else []
    return [*lines, *(f"meld {cards(meld)}" for meld in move.melds), "done"]
