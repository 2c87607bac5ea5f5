"""One whole lesson for 27, through the commands and the console, as a teacher would run it."""

import asyncio
import csv
import json
import re
from collections import Counter
from random import Random

from insiemi_engine.rules import Special, Suit, result_of
from tests.support.clients import (
    Client,
    LineClient,
    Terminal,
    parse_cards,
    parse_table,
    typed_move,
    typed_numbers,
)
from tests.support.games import pupil_names
from tests.support.process import PASSWORD, ServerProcess, run

TEACHER = {"password": PASSWORD}


class Pupil:
    """Keeps its own count of the first attempts that it gives."""

    def __init__(self, process, name, code):
        self.process, self.name, self.code = process, name, code
        self.given = Counter()
        self.random = Random(name)

    async def connect(self):
        self.line = await LineClient.open(self.process.port)
        await self.line.ask(f"resume {self.code}", "Lesson · 1A")

    async def play_a_turn(self):
        if not (turn := await self.line.next_turn()):
            return
        table, move = turn
        lines = typed_move(table, move)
        if self.random.random() < 0.15:
            lines.insert(0, "hint")
        elif move.play is not Special.SUBSET:
            right = self.random.random() < 0.6
            self.given[move.play.capitalize(), right] += 1
            wrong = result_of(move.play, table, *move.sets) ^ {1}
            lines[1:1] = [] if right else [f"result {typed_numbers(wrong)}"]
        await self.line.ask("\n".join(lines), r"“I [^\n]*\n[^\n]*\n[^\n]* collects")

    async def answer_the_questions(self):
        await self.line.hears("type quiz")
        self.line.say("quiz")
        for _ in range(5):
            cards, asked = (
                await self.line.hears(r"((?:On the table\.|Hand M).*)\n(.*)\n")
            ).groups()
            self.line.say(right_answer(cards, asked))
            await self.line.hears("Right!")
            self.given["quiz", True] += 1


def right_answer(cards, asked):
    named = [Suit[name.upper()] for name in re.findall("hearts|diamonds|clubs|spades", asked)]
    if cards.startswith("Hand"):
        hand = parse_cards(cards)
        return str(2 * len(hand.in_suit(named[0])) - len(hand))
    sets = [parse_table(cards).numbers(suit) for suit in named]
    if len(sets) == 1:
        subject = {int(number) for number in re.findall(r"\d+", asked)}
        if "sign" in asked:
            return "neither" if subject - sets[0] else "included" if "{" in asked else "belongs"
        return "no" if subject - sets[0] else "improper" if subject == sets[0] else "proper"
    result = sets[0] | sets[1] if "∪" in asked else sets[0] & sets[1]
    if "How many" not in asked:
        return typed_numbers(result)
    return str(len(result) if "elements" in asked else sum(len(one & result) for one in sets))


async def open_console(process):
    console = await Terminal.open(process.port, "teacher", login=TEACHER)
    await console.shows("Teacher's console")
    return console


async def test_a_lesson_for_27(tmp_path):
    process = ServerProcess(tmp_path, "--bot-pace", "0")
    data = "--data-dir", process.data_dir
    (tmp_path / "1A.csv").write_text("Alunno\n" + "\n".join(pupil_names(27)))
    run("insiemi-server", "teacher", "password", *data, stdin=PASSWORD)
    async with process:
        listed = run(
            "insiemi-server", "class", "import", *data, "1A", tmp_path / "1A.csv", "--json"
        )
        pupils = [Pupil(process, **one) for one in json.loads(listed.stdout)["pupils"]]
        console = await open_console(process)
        await console.shows("► Class 1A")
        await console.after("enter", "enter", "enter", shows="0 of 27 here")
        await asyncio.gather(*(one.connect() for one in pupils))
        await console.after("t", shows="Tables: 7")
        await asyncio.gather(*(one.play_a_turn() for one in pupils))
        sizes = Counter(re.search(r"at table (\d+)", one.line.text)[1] for one in pupils)
        assert sorted(sizes.values()) == [3] + [4] * 6

        await console.after("p", shows="Paused")
        await pupils[0].line.hears("paused")
        pupils[1].line.drop()
        await console.shows("Away: 1")
        await pupils[1].connect()
        await console.shows("Away: 0")

        await process.kill()
        await process.start()
        await asyncio.gather(*(one.connect() for one in pupils))
        await pupils[0].line.ask("stall", "paused the game. ?\n")
        for one in pupils:
            one.line.rewind()
        console = await open_console(process)
        await console.after("enter", shows="(?s)Paused.*27 of 27 here")
        await console.after("p", shows="Playing")
        await asyncio.gather(*(one.play_a_turn() for one in pupils))

        await console.after("u", "right", "enter", shows="Last round")
        await asyncio.gather(
            *(one.line.until(lambda one=one: "Game over" in one.line.text) for one in pupils)
        )
        await console.after("d", "right", "enter", shows="Questions answered")
        await asyncio.gather(*(one.answer_the_questions() for one in pupils))
        await console.after("f", "right", "enter", "v", shows="The commonest mistakes")

        fetched = await Client.open(process.port, "teacher", login=TEACHER, command="report 1A csv")
        rows = list(csv.DictReader((await fetched.ended())[1:].splitlines(), delimiter=";"))
    assert [row["Pupil"] for row in rows] == [one.name for one in pupils]
    for row, pupil in zip(rows, pupils, strict=True):
        for skill in ("Union", "Intersection"):
            right, wrong = pupil.given[skill, True] + 1, pupil.given[skill, False]
            assert (row[f"{skill}: right"], row[f"{skill}: answers"]) == (
                f"{right}",
                f"{right + wrong}",
            )
        assert (
            sum(int(row[key] or 0) for key in row if key.endswith("answers")) == pupil.given.total()
        )
    assert any(one.given["Union", False] for one in pupils)
