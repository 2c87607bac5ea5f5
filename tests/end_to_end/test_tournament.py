"""A tournament of three rounds through the real server, which is killed in the second.

The pupils play over SSH and keep their own hands and stars, from which the points are worked out.
"""

import asyncio
import csv
import json
import re
from collections import Counter
from contextlib import AsyncExitStack
from fractions import Fraction
from itertools import count
from math import ceil
from random import Random

from insiemi_engine.rules import Special, collect, result_of
from tests.support.clients import LineClient, typed_move, typed_numbers
from tests.support.games import pupil_names
from tests.support.killed_school import KilledSchool
from tests.support.process import run
from tests.support.web_client import RULES

POINTS = {3: (8, 5, 2), 4: (8, 6, 4, 2)}
FOR_NO_PLACE = 2
MOVES = count()


class Pupil:
    def __init__(self, name, code):
        self.name, self.code, self.random = name, code, Random(name)
        self.points, self.all_stars = [], 0

    async def connect(self, port):
        self.line = await LineClient.open(port)
        self.line.say("language en")
        await self.line.ask(f"resume {self.code}", "Lesson · 1A")

    async def sit_down(self, number):
        self.hand, self.stars, self.moves = set(), 0, 0
        so_far = f"round {number} of 3: you have {sum(self.points)} points so far"
        self.table = (await self.line.hears(rf"(?s){so_far}.*?at table (\d+)"))[1]

    async def play_a_turn(self):
        if not (turn := await self.line.next_turn()):
            return
        table, move = turn
        self.moved_at = next(MOVES)
        lines = typed_move(table, move)
        if move.play is not Special.SUBSET and self.random.random() < 0.3:
            lines.insert(
                1, f"result {typed_numbers(result_of(move.play, table, *move.sets) ^ {1})}"
            )
        elif move.play is not Special.SUBSET:
            self.stars += 1
        await self.line.ask("\n".join(lines), r"“I [^\n]*\n[^\n]*\n[^\n]* collects")
        self.moves += 1
        self.hand = (self.hand | set(collect(table, move))) - {move.discard}
        self.hand -= {card for meld in move.melds for card in meld}

    async def play_an_extra_turn(self):
        """The others will not get theirs, so its cards do not count unless they win the game."""
        before = self.hand
        await self.play_a_turn()
        if self.score < 10:
            self.hand = before

    @property
    def score(self):
        best = max(Counter(card.suit for card in self.hand).values(), default=0)
        return best - (len(self.hand) - best)


def tables_of(pupils):
    """Each in the order of play, once all have moved."""
    order = sorted(pupils, key=lambda one: one.moved_at)
    return [[one for one in order if one.table == code] for code in {one.table for one in order}]


def give_points(pupils, playing):
    for table in tables_of(playing):
        scores, turns = (
            sorted((one.score for one in table), reverse=True),
            sum(one.moves for one in table),
        )
        for pupil in table:
            shared = [
                worth
                for worth, score in zip(POINTS[len(table)], scores, strict=True)
                if score == pupil.score
            ]
            for_place = ceil(Fraction(sum(shared), len(shared)))
            pupil.points.append(for_place + ceil(Fraction(8 * pupil.stars, turns)))
            pupil.all_stars += pupil.stars
    for pupil in set(pupils) - set(playing):
        pupil.points.append(FOR_NO_PLACE)


async def together(pupils, action, *arguments):
    await asyncio.gather(*(action(pupil, *arguments) for pupil in pupils))


class School(KilledSchool):
    """With the lesson's page open in the teacher's browser."""

    async def kill_and_start(self):
        await super().kill_and_start()
        self.page = await self.teacher.open(self.page.path)

    async def do(self, action, **fields):
        assert await self.page.do(action, **fields) is None

    async def round(self, action, number):
        key = re.search(r'name="id" value="(\w+)"', self.page.html)[1]
        await self.do(action, id=key, round=str(number))


async def test_three_rounds_with_a_latecomer_absentees_and_a_kill(tmp_path):
    (tmp_path / "1A.csv").write_text("Alunno\n" + "\n".join(pupil_names(13)))
    data = "--data-dir", tmp_path / "data"
    listed = run("insiemi-server", "class", "import", *data, "1A", tmp_path / "1A.csv", "--json")
    *pupils, never = [Pupil(**one) for one in json.loads(listed.stdout)["pupils"]]
    late, ill, *others = pupils
    async with AsyncExitStack() as running:
        school = School(tmp_path, running)
        await school.start()
        school.page = await school.teacher.open()
        class_id = re.search(r"/docente/classe/(\w+)", school.page.html)[1]
        await school.do("language", language="en")
        await school.do("start-lesson", class_id=class_id, **RULES)
        await school.do("set-up-tournament", rounds="3", star_points="8")

        playing = [ill, *others]
        await together(playing, Pupil.connect, school.server.port)
        await school.round("deal-round", 1)
        await together(playing, Pupil.sit_down, 1)
        await late.connect(school.server.port)
        await late.line.until(lambda: "not for a place" in late.line.text)
        await together(playing, Pupil.play_a_turn)
        await school.do("last-round")
        await school.round("close-round", 1)
        give_points(pupils, playing)

        ill.line.drop()
        await school.page.shows("11 of 13 here")
        playing = [late, *others]
        await school.round("deal-round", 2)
        await together(playing, Pupil.sit_down, 2)
        await together(playing, Pupil.play_a_turn)
        first, *waiting = tables_of(playing)[0]
        await first.play_a_turn()
        await school.do("last-round")
        await school.kill_and_start()  # All games but one are over, and none is counted yet.
        await together(playing, Pupil.connect, school.server.port)
        await together(waiting, Pupil.play_a_turn)
        await school.round("close-round", 2)
        give_points(pupils, playing)

        await ill.connect(school.server.port)
        await school.round("deal-round", 3)
        await together(pupils, Pupil.sit_down, 3)
        await together(pupils, Pupil.play_a_turn)
        await together([table[0] for table in tables_of(pupils)], Pupil.play_an_extra_turn)
        await school.round("close-round", 3)
        give_points(pupils, pupils)

        for pupil in pupils:
            await pupil.line.hears(f"The tournament is over: you scored {sum(pupil.points)} points")
        sheet = await school.teacher.request("GET", f"/docente/classe/{class_id}/torneo.csv")

    *rows, last = csv.DictReader(sheet.body.decode("utf-8-sig").splitlines(), delimiter=";")
    merits = {one.name: (sum(one.points), one.all_stars) for one in pupils}
    assert {
        row["Pupil"]: [
            int(row[key])
            for key in ("Rank", "Points", "Stars", *(f"Round {n}: points" for n in (1, 2, 3)))
        ]
        for row in rows
    } == {
        one.name: [
            1 + sum(other > merits[one.name] for other in merits.values()),
            *merits[one.name],
            *one.points,
        ]
        for one in pupils
    }
    by_name = {row["Pupil"]: row for row in rows}
    assert by_name[late.name]["Round 1: place"] == "late"
    assert by_name[ill.name]["Round 2: place"] == "absent"
    assert (last["Pupil"], last["Points"]) == (never.name, "")
