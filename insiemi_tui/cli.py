"""`insiemi-tui`. Each command is imported when it runs, so that none pays for another's."""

import argparse
import gc
from collections.abc import Sequence
from importlib import import_module

from insiemi_engine.bots import Level
from insiemi_text import Translator
from insiemi_tui.arguments import Command, Parser, run_command_line

_SEEDS = -(2**64), 2**64


def main(argv: Sequence[str] | None = None) -> int:
    return run_command_line(_parser, argv)


def _parser(t: Translator) -> Parser:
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

    simulate = parser.command("simulate", _later("simulate", "simulate"))
    simulate.option("bots", required=True, metavar="hard,medium,easy")
    simulate.option("specials", choices=["classic", "advanced"], default="classic")
    simulate.number("games", 100, 1, 1_000_000)
    simulate.number("seed", 0, *_SEEDS)
    simulate.option("json", action="store_true")
    return parser


def _later(module: str, name: str) -> Command:
    def run(arguments: argparse.Namespace, t: Translator) -> int:
        # Importing makes many objects and no garbage, so collecting meanwhile only costs time.
        gc.disable()
        command: Command = getattr(import_module(f"insiemi_tui.commands.{module}"), name)
        gc.freeze()
        gc.enable()
        return command(arguments, t)

    return run
