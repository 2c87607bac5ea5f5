import asyncio
import re
from random import Random

import pytest

from insiemi_engine.learning.tutorial import CHAPTERS
from insiemi_engine.lobby import Options, joining
from insiemi_engine.rules import DiscardFrom, Move, Special, SpecialDeck, Suit, cards
from insiemi_text.reading.commands import COMMANDS
from insiemi_tui.plain.lines import LineSplitter
from tests.support.answers import first_attempts
from tests.support.busy_school import ON_SCREEN, ClassAtWork
from tests.support.clients import typed_move
from tests.support.fuzzing import LENGTH, ROUNDS
from tests.support.games import TABLE, arrange, finish_game, full_table, start_lesson
from tests.support.typing_in import typed


@pytest.fixture
async def people(lobby):
    seated = await full_table(lobby)
    arrange(seated[0].table, TABLE, cards("Ac 7c"))
    return seated


@pytest.mark.parametrize(
    "lines",
    [
        "intersection hearts spades|result 7 10|discard A clubs"
        "|meld 7 hearts 7 clubs 7 spades|done",
        "INTERSEZIONE Cuori Picche|Risultato 10, 7, 7|scarta asso di fiori"
        "|tris 7 cuori fiori picche|FINE",
        "«Effettuo l’INTERSEZIONE tra l'insieme dei cuori e l'insieme delle picche»|{7, 10}"
        "|tris 7♥ 7♣ 7♠|scarta 1 fiori|fine",
        "unione cuori fiori|annulla"
        "|I take the INTERSECTION of the set of hearts and the set of spades"
        "|result none|result 7 and 10|discard ace of clubs"
        "|meld 7 of hearts, 7 of clubs, 7 of spades|done",
    ],
)  # fmt: skip
async def test_one_move_however_it_is_worded(classroom, people, lines):
    printed = await typed(classroom, people[0], lines)
    suits, (ace,) = (Suit.HEARTS, Suit.SPADES), cards("Ac")
    made = Move(Special.INTERSECTION, suits, discard=ace, melds=(cards("7h 7c 7s"),))
    assert people[0].table.state.moves == (made,)
    assert "cuori ∩ picche = {7, 10}: 2 numeri, 4 carte" in printed
    assert not re.search("[♥♦♣♠\x1b]", printed)


@pytest.mark.parametrize(
    ("lines", "taken"),
    [
        ("subset hearts 2 7|discard 2 hearts", "2h 7h"),
        ("Raccolgo il CONTENUTO nell'insieme dei cuori|2 7|scarta 2 cuori", "2h 7h"),
        ("contenuto cuori vuoto", ""),
        ("subset hearts|none", ""),
    ],
)
async def test_a_subset_is_listed_or_asked_for(classroom, people, lines, taken):
    await typed(classroom, people[0], f"{lines}|done")
    assert people[0].table.state.moves[0].take == cards(taken)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("unione cuori cuori", "In matematica si può"),
        ("unione cuori", "devi indicare 2 semi"),
        ("unione cuori bastoni", "«bastoni» non è un seme"),
        ("contenuto cuori 3", "non c'è: 3 di cuori"),
        ("contenuto cuori 11", "«11» non è un numero"),
        ("contenuto cuori 2|fine", "deve scartare"),
        ("contenuto cuori 2|scarta 2", "il numero e il seme"),
        ("contenuto cuori 2|scarta 2 7 cuori", "una carta sola"),
        ("unione cuori picche|fine", "Prima di' il risultato"),
        ("fine", "Prima gioca una carta speciale"),
        ("stallo", "tra 15 minuti"),
        ("nome Ugo", "non si cambia"),
        ("nuovo 3", "già a un tavolo"),
        ("balla", "«balla»"),
        ("x" * 1001, "troppo lunga"),
    ],
    ids=lambda value: value[:24],
)
async def test_bad_input_names_its_cause_and_changes_nothing(classroom, people, lines, cause):
    before = people[0].table.state
    assert cause in (await typed(classroom, people[0], lines)).splitlines()[-1]
    assert people[0].table.state is before


async def test_a_move_out_of_turn_is_refused_and_wait_holds_it_back(classroom, people):
    assert "Non è il tuo turno" in await typed(classroom, people[1], "subset hearts none")
    patient = typed(classroom, people[1], "wait|subset clubs none|done")
    await asyncio.gather(patient, typed(classroom, people[0], "subset hearts none|done"))
    assert [move.sets for move in people[0].table.state.moves] == [(Suit.HEARTS,), (Suit.CLUBS,)]


async def test_a_table_opens_with_options_and_prints_both_codes(classroom):
    visitor = classroom.lobby.connect("x")
    printed = await typed(
        classroom, visitor, "nome D'Angelo ò|nuovo 3 rapido coperte take stallo 5"
    )
    state = visitor.table.state
    assert state.options == Options(3, False, False, True, DiscardFrom.TAKE, 5)
    assert state.seats[0].name == "D'Angelo ò"
    assert re.findall(r"\b\w{4}-\w{4}\b|\b\d{4}\b", printed) == [state.code, visitor.seat_code]


@pytest.mark.parametrize("language", ["it", "en"])
async def test_the_tutorial(classroom, language):
    moves = [line for one in CHAPTERS for line in typed_move(one.game.table, one.move)]
    printed = await typed(classroom, classroom.lobby.connect("x"), ["tutorial", *moves], language)
    assert re.search("(hai vinto|you have won).*\n.*(scrivi gioca|type play).*$", printed)


async def test_practice_explains_in_three_steps_and_stores_the_first_attempt(classroom):
    visitor = classroom.lobby.connect("x")
    printed = await typed(classroom, visitor, "allenamento unione|boh|vuoto|vuoto|vuoto")
    assert re.search("(?s)boh.*guarda meglio.*Vediamo perché.*Facciamolo insieme", printed)
    assert [attempt.answer for attempt in first_attempts(visitor)] == [frozenset()]


async def test_a_pause_stops_the_questions_too(classroom):
    teacher, lesson, (pupil,) = await start_lesson(classroom, 1)
    await teacher.start_quiz(lesson)
    await teacher.pause(lesson, True)
    assert (await typed(classroom, pupil, "domande")).count("messo in pausa") == 2


async def test_a_name_with_an_initial_ends_its_sentence(classroom):
    teacher, lesson, pupils = await start_lesson(classroom, 3)
    await teacher.seat_everyone(lesson)
    assert [".." in await typed(classroom, one, "tavolo") for one in pupils] == [False] * 3


async def test_a_puzzle_gives_its_hint_in_two_steps(classroom):
    printed = await typed(classroom, classroom.lobby.connect("x"), "puzzle 2|hint|hint", "en")
    assert re.search("(?s)level 2.*You can win in this turn.*Play .*can shed", printed)


async def test_the_review_is_for_the_player_and_the_replay_for_anyone(classroom):
    people = await full_table(classroom.lobby)
    await finish_game(people)
    assert "Il tuo riepilogo" in await typed(classroom, people[0], "rivedi")
    printed = await typed(classroom, classroom.lobby.connect("x"), "partite|rivedi 1")
    assert "Turno 1/" in printed
    assert "riepilogo" not in printed


async def test_two_at_one_keyboard_ask_for_their_specials(classroom):
    lines = "nuovo 3|aggiungi Bruno|aggiungi Carla|mano"
    printed = await typed(classroom, classroom.lobby.connect("Ada"), lines, local=True)
    assert "Passa la tastiera" in printed
    assert printed.count("Le tue carte speciali") == 1


def test_lines_are_split_whatever_the_packets():
    splitter = LineSplitter()
    data = "\ufeffnome Nicolò\r\nmano\rbot\n".encode() + b"nome Nicol\xf2\n" + b"x" * 9000
    lines = [line for byte in data for line in splitter.feed(bytes([byte]))] + splitter.finish()
    assert lines == ["nome Nicolò", "mano", "bot", "nome Nicolò", "x" * 4004]


WORDS = [
    *"123457",
    "10",
    "0",
    "-1",
    "²",
    "٣",
    "hearts",
    "picche",
    "none",
    "proprio",
    "{",
    "\x1b",
    "a",
]


@pytest.mark.parametrize("seed", range(6 * ROUNDS))
async def test_random_commands_never_break_it(classroom, seed):
    random, lobby = Random(seed), classroom.lobby
    lobby.bot_pace = 0
    teacher, lesson, (pupil,) = await start_lesson(classroom, 1)
    await (teacher.start_quiz if seed % 2 else teacher.seat_everyone)(lesson)
    local = lobby.connect("y")
    commands = [word for word, name in COMMANDS.items() if name not in ("quit", "wait")]
    commands += ["subset hearts none", "done", "union hearts spades", "", "9" * 900] * 6
    for visitor in (
        lobby.connect("x"),
        pupil,
        lobby.connect("w", may_play=False),
        local,
    ):
        lines = [
            " ".join(
                [random.choice(commands), *random.choices(WORDS, k=random.choice([0, 0, 1, 3]))]
            )
            for _ in range(400)
        ]
        printed = await typed(
            classroom, visitor, [*lines, "language it", "aiuto"], local=visitor is local
        )
        assert "Per giocare" in printed[-3000:]
        assert printed.replace("\n", "").isprintable()


IN_A_WORK = [
    *["inizia", "inizia", "compiti", "compiti 1", "avanti", "salta", "cambia", "suggerimento"],
    *["domanda", "domanda", "consegna", "voto", "definizioni", "spiega", "risposta", "annulla"],
]
ANSWERS = ["1", "2", "sì", "{}", "{1, 2}", "1 2 3 4", "1 1 1 1 1 1", "(1, a)", "{{", "9" * 900]


@pytest.mark.parametrize("kind", ON_SCREEN)
@pytest.mark.parametrize("seed", range(ROUNDS))
async def test_random_lines_never_break_a_work(classroom, clock, seed, kind):
    random = Random(seed)
    at_work = await ClassAtWork.given(classroom, kind, random)
    others = [word for word, name in COMMANDS.items() if name not in ("quit", "wait")]

    def line():
        first = random.choice(random.choices((ANSWERS, IN_A_WORK, others), (9, 9, 2))[0])
        return " ".join([first, *random.choices(WORDS, k=random.choice([0, 0, 0, 1, 1, 3]))])

    for sitting in range(4 * LENGTH):
        visitor = await at_work.own.visitor(sitting % len(at_work.own.pupils))
        lines = ["compiti 1", "inizia", *(line() for _ in range(40)), "language it", "aiuto"]
        printed = await typed(classroom, visitor, lines)
        assert "Per giocare" in printed[-3000:]
        assert printed.replace("\n", "").isprintable()
        await (at_work.close() if sitting == 3 * LENGTH - 1 else at_work.meddle(random))
        await clock.advance(90, classroom.lobby)
    assert await at_work.answers() > 0


async def test_the_secret_code_is_told_on_request(classroom):
    visitor = classroom.lobby.connect("x")
    printed = await typed(classroom, visitor, "nome Gigi|codice")
    assert f"Il tuo codice è {visitor.guest_code}" in printed


async def test_a_script_types_the_tutorial_from_the_start_wherever_it_was_left(classroom):
    first, second = (typed_move(one.game.table, one.move) for one in CHAPTERS[:2])
    visitor = classroom.lobby.connect("x")
    await typed(classroom, visitor, ["tutorial", *first, *second])
    await typed(classroom, visitor, ["tutorial", *first])
    assert visitor.profile.progress.chapter == 1
    await typed(classroom, visitor, ["tutorial", second[0], "undo", first[0], *second])
    assert visitor.profile.progress.chapter == 2


@pytest.mark.parametrize(
    ("declared", "collected"),
    [
        ("difference hearts spades", "2h"),
        ("differenza picche cuori", "4s"),
        ("♠ − ♥", "4s"),
        ("cuori-picche", "2h"),
        ("differenza picche meno cuori", "4s"),
        ("«Effettuo la DIFFERENZA tra l'insieme dei cuori e l'insieme delle picche»", "2h"),
        ("complement hearts", "3d 5c 4s"),
        ("∁♥", "3d 5c 4s"),
        ("C(cuori)", "3d 5c 4s"),
        ("U − ♥", "3d 5c 4s"),
        ("«Raccolgo il COMPLEMENTARE dell'insieme dei cuori»", "3d 5c 4s"),
    ],
)
async def test_an_advanced_declaration_however_it_is_worded(classroom, declared, collected):
    first, *_ = await full_table(classroom.lobby, learn=False, specials=SpecialDeck.ADVANCED)
    arrange(first.table, TABLE, cards("Ac"), specials=SpecialDeck.ADVANCED.kinds)
    await typed(classroom, first, [declared, "scarta 1 fiori", "fine"])
    assert first.view().game.last_round[-1].collected == cards(collected)


@pytest.mark.parametrize("line", ["new 3 advanced", "nuovo 3 avanzato", "nuovo 3 mazzo avanzato"])
async def test_a_table_is_opened_with_the_advanced_deck(classroom, line):
    assert "mazzo avanzato" in await typed(classroom, classroom.lobby.connect("Ada"), line)


async def test_a_classic_table_says_that_it_has_no_difference(classroom, people):
    assert "mazzo avanzato" in await typed(classroom, people[0], "differenza cuori picche")


async def test_play_takes_any_waiting_table_unless_a_deck_is_named(classroom):
    ada, bruno, carla = (classroom.lobby.connect(name) for name in ("Ada", "Bruno", "Carla"))
    await typed(classroom, ada, "gioca avanzato")
    await typed(classroom, bruno, "gioca")
    await typed(classroom, carla, "play classic")
    assert ada.table.state.options.specials is SpecialDeck.ADVANCED
    assert bruno.table is ada.table
    assert carla.table.state.options.specials is SpecialDeck.CLASSIC


@pytest.mark.parametrize("command", ["impara", "rompicapo", "gioca"])
async def test_a_mistyped_deck_is_not_taken_for_the_classic_one(classroom, command):
    told = await typed(classroom, classroom.lobby.connect("Ada"), f"{command} avanzto")
    assert "Volevi scrivere avanzato?" in told


async def test_play_and_bots_give_a_game_at_once_without_starting_anothers_table(classroom):
    await joining.quick_play(opener := classroom.lobby.connect("Ada"))
    printed = await typed(classroom, classroom.lobby.connect("Bruno"), "play|bots", "en")
    assert "Only Ada can call the bots here" in printed
    assert "Bot Venn" in printed
    assert [seat.name for seat in opener.view().seats] == ["Ada"]
