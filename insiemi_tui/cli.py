"""`insiemi-tui`. Each command is imported when it runs, so that none pays for another's."""

import argparse
import gc
import re
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from itertools import pairwise
from pathlib import Path

from insiemi_engine.bots import Level
from insiemi_engine.learning.exercises.syllabus import DEFAULT_LEVEL, LEVELS, Topic
from insiemi_engine.rules import SpecialDeck
from insiemi_text import Translator
from insiemi_tui.arguments import Command, Parser, run_command_line

_SEEDS = -(2**64), 2**64


def main(argv: Sequence[str] | None = None) -> int:
    words = _calc_operands_last(sys.argv[1:] if argv is None else argv)
    return run_command_line(partial(_parser, words), words)


def _calc_operands_last(words: Sequence[str]) -> Sequence[str]:
    """argparse takes `-3∈A` for an option, and loses the sets that come after a `--json`."""
    options: list[str] = []
    operands: list[str] = []
    for before, word in pairwise(["", *words]):
        if re.fullmatch(r"-h|--[a-z].*", word) or before in ("--lang", "--data-dir"):
            options.append(word)
        elif word != "--":
            operands.append(word)
    return ["calc", *options, "--", *operands[1:]] if operands[:1] == ["calc"] else words


def _parser(words: Sequence[str], t: Translator) -> Parser:
    parser = Parser(t, prog="insiemi-tui", description=t("command.insiemi-tui"))
    parser.set_defaults(run=_later("play", "play"), plain=False)
    parser.option("plain", action="store_true")

    replay = parser.command("replay", _later("play", "replay"))
    replay.option("plain", action="store_true", default=argparse.SUPPRESS)
    replay.add_argument("file", metavar="FILE")

    check = parser.command("check", _later("referee", "check"))
    hint = parser.command("hint", _later("referee", "hint"))
    for command in (check, hint):
        command.option("json", action="store_true")
        command.add_argument("files", nargs="+", metavar="FILE")
    hint.option("level", choices=[level.value for level in Level], default=Level.MEDIUM.value)
    hint.number("seed", 0, *_SEEDS)

    calc = parser.command("calc", _later("calc", "calc"))
    calc.option("json", action="store_true")
    calc.add_argument("expression", metavar="EXPRESSION", help=t("argument.expression"))
    calc.add_argument("sets", nargs="*", default=[], metavar="NAME=SET", help=t("argument.sets"))

    exercises = parser.command("exercises", _later("exercises", "exercises"))
    exercises.option("topic", choices=[topic.value for topic in Topic], metavar="TOPIC")
    exercises.number("level", None, LEVELS[0], LEVELS[-1], t("option.exercise_level"))
    exercises.number("count", 10, 1, 100_000)
    exercises.number("seed", 0, *_SEEDS)
    exercises.option("json", action="store_true")

    printing = parser.command("print")
    if "print" in words:
        _add_print(t, printing)

    simulate = parser.command("simulate", _later("simulate", "simulate"))
    simulate.option("bots", required=True, metavar="hard,medium,easy")
    decks = [deck.value for deck in SpecialDeck]
    simulate.option("specials", choices=decks, default=SpecialDeck.CLASSIC.value)
    simulate.number("games", 100, 1, 1_000_000)
    simulate.number("seed", 0, *_SEEDS)
    simulate.option("json", action="store_true")
    return parser


def _add_print(t: Translator, group: Parser) -> None:
    # Imported here: these limits bring in every topic, which other commands would wait for.
    from insiemi_engine.learning.papers import MAX_QUESTIONS
    from insiemi_engine.learning.worksheet import MAX_MINUTES, MAX_VERSIONS
    from insiemi_paper.game import GamePart

    cards = group.command("cards", _later("printing", "cards"))
    cards.option("part", choices=[part.value for part in GamePart])

    sheet = group.command("sheet", _later("printing", "sheet"))
    summary = group.command("summary", _later("printing", "summary"))
    for command in (sheet, summary):
        command.several("topics", [topic.value for topic in Topic], required=True)
        command.option("large", action="store_true")
    sheet.number("level", DEFAULT_LEVEL, LEVELS[0], LEVELS[-1], t("option.sheet_level"))
    sheet.number("count", None, 1, MAX_QUESTIONS, t("option.sheet_count"))
    sheet.number("versions", 1, 1, MAX_VERSIONS)
    sheet.number("seed", 0, *_SEEDS)
    sheet.number("minutes", None, 1, MAX_MINUTES)
    sheet.option("title", default="", metavar="TEXT")
    sheet.option("both-sides", action="store_true")
    sheet.option("key", type=Path, metavar="FILE")

    for command in (cards, sheet, summary):
        purpose = t("option.pdf")
        command.option("output", "-o", purpose=purpose, type=Path, required=True, metavar="FILE")


def _later(module: str, name: str) -> Command:
    def run(arguments: argparse.Namespace, t: Translator) -> int:
        # Importing makes many objects and no garbage, so collecting meanwhile only costs time.
        gc.disable()
        command: Command = getattr(import_module(f"insiemi_tui.commands.{module}"), name)
        gc.freeze()
        gc.enable()
        return command(arguments, t)

    return run
