"""One whole lesson for 27, through the commands and the console, as a teacher would run it."""

import asyncio
import csv
import json
import re
import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

from insiemi_engine.learning.closing import quiz
from insiemi_engine.rules import Special, result_of
from insiemi_engine.storage import classes
from insiemi_text import Translator
from tests.support.answers import typed_answer
from tests.support.clients import Client, LineClient, Terminal, typed_move, typed_numbers
from tests.support.games import pupil_names
from tests.support.process import PASSWORD, ServerProcess, run
from tests.topics.oracles import answers

TEACHER = {"password": PASSWORD}
ENGLISH = Translator("en")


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
        for asked in closing_questions(self.process, self.code):
            (solution,) = answers(asked.question)
            await self.line.ask(typed_answer(asked.exercise.way, solution, ENGLISH), "Right!")
            self.given[asked.topic.capitalize(), True] += 1


def closing_questions(process, code):
    """A pupil reads them off the screen; this works them out from the lesson's seed."""
    with closing(sqlite3.connect(f"file:{process.data_dir / 'server.db'}?mode=ro", uri=True)) as db:
        (lesson,), (school_class,) = classes.load_lessons(db), classes.load_all(db)
    pupil = next(one for one in school_class.pupils if one.code == code)
    return quiz(lesson.quiz_programme, lesson.quiz_seed, pupil.id)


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
        for topic in ("Union", "Intersection"):
            right, wrong = pupil.given[topic, True], pupil.given[topic, False]
            assert (row[f"{topic}: right"], row[f"{topic}: answers"]) == (
                f"{right}",
                f"{right + wrong}",
            )
        assert (
            sum(int(row[key] or 0) for key in row if key.endswith("answers")) == pupil.given.total()
        )
    assert any(one.given["Union", False] for one in pupils)
