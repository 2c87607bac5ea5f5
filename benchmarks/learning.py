"""How much mathematics a game asks, and how well mistakes are named. All pupils are simulated."""

import argparse
import asyncio
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from insiemi_engine.bots import Level, choose_move
from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.learning import steps
from insiemi_engine.learning.exercises.syllabus import LEVELS, Topic
from insiemi_engine.learning.topics import syllabus_of
from insiemi_engine.lobby import chores
from insiemi_engine.presenters.pupil import PupilPresenter
from insiemi_engine.rules import OPERATIONS, SpecialDeck
from tests.support.clock import HandClock
from tests.support.games import NAMES, full_table, open_lobby
from tests.topics.pupils import share_named

STALL_AFTER_TURNS = 60
# The chance that a pupil has not answered by the time that the next move is made.
PACES = {"all in time": 0, "half too late": 0.5}


async def answers_in_a_game(classroom, level, deck, late, random):
    """For each of four pupils, the first answers that were stored."""
    people = await full_table(classroom.lobby, NAMES, specials=deck)
    presenters = {one: PupilPresenter(classroom, one) for one in people}

    async def answer_open_questions(visitor):
        while asked := presenters[visitor].snapshot().place.question:
            await presenters[visitor].do(steps.GiveAnswer(asked.exercise.solution))
            await presenters[visitor].do(steps.GoOn())

    while mover := next((one for one in people if one.my_turn), None):
        game, do = mover.view().game, presenters[mover].do
        if game.stall_caller is None and (game.stuck or game.turns >= STALL_AFTER_TURNS):
            await chores.call_last_round(mover.table)
            continue
        move = choose_move(game, level, random.getrandbits(32))
        take = move.take.numbers(move.sets[0]) if OPERATIONS[move.play].picked else None
        await do(steps.Declare(move.play, move.sets, take))
        for visitor in people:
            if visitor is mover or random.random() >= late:
                await answer_open_questions(visitor)
        if question := presenters[mover].snapshot().place.turn.question:
            await do(steps.GiveAnswer(question.solution))
        ending = [steps.Discard(move.discard)] if move.discard else []
        for step in (*ending, *map(steps.Shed, move.melds), steps.ConfirmTurn()):
            await do(step)
    for visitor in people:
        visitor.disconnect()
    return [Counter({topic: one.count for topic, one in v.knowledge.items()}) for v in people]


async def print_answers(games):
    print("| Deck | Play | Answers | Median a pupil | Quartiles | Shares by topic |")
    for deck in SpecialDeck:
        for level in (Level.EASY, Level.MEDIUM):
            for pace, late in PACES.items():
                with TemporaryDirectory() as folder:
                    async with open_lobby(Path(folder), HandClock()) as lobby:
                        classroom, random, pupils = Classroom(lobby), Random(1), []
                        for _ in range(games):
                            pupils += await answers_in_a_game(classroom, level, deck, late, random)
                totals, topics = [one.total() for one in pupils], sum(pupils, Counter())
                low, _, high = quantiles(totals)
                shares = ", ".join(f"{k} {n / topics.total():.0%}" for k, n in topics.most_common())
                print(f"| {deck} | {level} | {pace} | {median(totals)} | {low}–{high} | {shares} |")


def print_diagnoses(pupils):
    print("| Level | Mistakes | Named rightly: mean | Least | Slips named: mean | Most |")
    for level in LEVELS:
        named = {
            f"{topic}: {belief}": share_named(topic, belief, level, pupils)
            for topic in Topic
            for belief in syllabus_of(topic).mistakes
        }
        wrongly = {topic: share_named(topic, None, level, pupils) for topic in Topic}
        least, most = min(named, key=named.get), max(wrongly, key=wrongly.get)
        print(
            f"| {level} | {len(named)} | {sum(named.values()) / len(named):.1%} "
            f"| {named[least]:.0%} ({least}) | {sum(wrongly.values()) / len(wrongly):.1%} "
            f"| {wrongly[most]:.0%} ({most}) |",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each row; 0 leaves them out")
    parser.add_argument("--pupils", type=int, default=100, help="for each mistake; 0 likewise")
    arguments = parser.parse_args()
    if arguments.games:
        asyncio.run(print_answers(arguments.games))
    if arguments.pupils:
        print_diagnoses(arguments.pupils)


if __name__ == "__main__":
    main()
