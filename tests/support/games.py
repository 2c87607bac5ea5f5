"""Lobbies, tables and positions, set up quickly."""

from contextlib import asynccontextmanager, closing
from dataclasses import replace
from pathlib import Path
from random import Random

from insiemi_engine.bots import Level, choose_move
from insiemi_engine.bots.plans import plans_for
from insiemi_engine.classroom.enrolment import ListedName
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.declarations import question_on
from insiemi_engine.lobby import Lobby, Options, Phase, joining, memory, playing
from insiemi_engine.rules import (
    DECK,
    CardSet,
    Move,
    Special,
    SpecialDeck,
    Suit,
    cards,
    new_game,
    play,
    shuffled,
)
from insiemi_engine.storage import Database
from insiemi_engine.views import view_of
from insiemi_server.config import Limits, Settings

DATA = Path(__file__).parents[1] / "data"
NAMES = ("Ada", "Bruno", "Carla", "Dario")
EVERY_SPECIAL = (*SpecialDeck.CLASSIC.kinds, Special.UNION, Special.SUBSET)
# The worked example of the rules, and a third suit's 7.
TABLE = cards("2h 7h 10h 7d 3d 5c 4s 7s 10s")
QUESTION = question_on(TABLE, Move(Special.INTERSECTION, (Suit.HEARTS, Suit.SPADES)))
RIGHT, WRONG = frozenset({7, 10}), frozenset({2})
SWAPPED = frozenset({2, 4, 7, 10})


def server_settings(folder, language="en", web_port=None, **limits):
    return Settings(
        folder / "data",
        folder / "keys",
        "127.0.0.1",
        0,
        web_port,
        language=language,
        bot_pace=0,
        limits=Limits(**limits),
    )


@asynccontextmanager
async def open_lobby(folder, clock, seed=1):
    with closing(Database(folder / "server.db")) as database:
        lobby = Lobby(database, clock=clock, random=Random(seed))
        lobby.start()
        try:
            yield lobby
        finally:
            await lobby.stop()


async def damage_every_table(database):
    """Under a database that is open."""
    await database.run(lambda db: db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall())
    with database.path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * (database.path.stat().st_size - 4096))
    await database.run(lambda db: db.execute("PRAGMA shrink_memory").fetchall())


async def refusal(action):
    """The code that an awaitable or a function is refused with; None if it is not."""
    try:
        action() if callable(action) else await action
    except Refusal as refused:
        return refused.code
    return None


async def full_table(lobby, names=NAMES[:3], **options):
    """The visitors in the order of their seats."""
    first, *others = people = [lobby.connect(name) for name in names]
    await joining.open_table(first, Options(players=len(names), **options))
    for other in others:
        await joining.join(other, first.table.state.code)
    return sorted(people, key=lambda one: one.seat)


async def make_move(visitor, level=Level.MEDIUM, *, declared=False):
    """The others are asked about it only if it is `declared`."""
    game = visitor.view().game
    move = choose_move(game, level, game.turns)
    if declared:
        visitor.table.declare(move)
    await playing.play(visitor, move, game.turns)
    return move


async def stand_still(visitor):
    """Make the move that scores least."""
    game = visitor.view().game
    await playing.play(visitor, min(plans_for(game)).move(), game.turns)


async def finish_game(people):
    while people[0].table.state.phase is Phase.PLAYING:
        await make_move(next(one for one in people if one.my_turn))


def arrange(table, on_table=TABLE, *hands, specials=EVERY_SPECIAL):
    """Put a live game in a chosen position. What is stored no longer matches it."""
    game = table.state.game
    hands = [*hands, *[CardSet()] * (len(game.hands) - len(hands))]
    stock = CardSet(DECK) - on_table - CardSet(card for hand in hands for card in hand)
    held = (tuple(sorted(specials)),) * len(hands)
    game = replace(game, table=on_table, hands=tuple(hands), stock=tuple(stock), specials=held)
    table.state = replace(table.state, game=game)
    for visitor in table.lobby.visitors:
        visitor.draft = None
    table.refresh()


def bot_positions(seed, level=Level.EASY, turns=40, special_deck=SpecialDeck.CLASSIC, **rules):
    """Each position of a seeded game between bots."""
    random = Random(seed)
    game = new_game(shuffled(random, special_deck), random.choice([3, 4]), **rules)
    while game.to_move is not None and game.turns < turns:
        yield game
        game = play(game, choose_move(view_of(game, game.to_move), level, random.getrandbits(32)))


async def answer(visitor, *given, hinted=False):
    """First attempts at QUESTION."""
    for one in given:
        await memory.record(visitor, Attempt.of(QUESTION, one, hinted=hinted))


def pupil_names(count):
    return [
        f"Cognome{chr(97 + n // 26)}{chr(97 + n % 26)} Nome{chr(97 + n % 26)}" for n in range(count)
    ]


async def start_lesson(classroom, size, present=None, **options):
    """The teacher, the lesson, and a signed-in visitor for each pupil who is present."""
    teacher = Teacher(classroom)
    done = await teacher.enrol("1A", [ListedName(name) for name in pupil_names(size)])
    lesson = await teacher.start_lesson(done.school_class.id, Options(**options))
    pupils = [classroom.lobby.connect("x") for _ in done.listed[:present]]
    for visitor, pupil in zip(pupils, done.listed, strict=False):
        await classroom.enter_code(visitor, pupil.code)
    return teacher, lesson, pupils
