"""What the commands share: arguments and errors in the user's language, never a traceback."""

import argparse
import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from platformdirs import user_data_path

from insiemi_engine.errors import Refusal
from insiemi_engine.names import is_printable
from insiemi_text import LANGUAGES, Translator

Command = Callable[[argparse.Namespace, Translator], int]

_USAGE_ERRORS = {
    "required": r"the following arguments are required: (?P<name>.*)",
    "unknown": r"unrecognized arguments: (?P<name>.*)",
    "no_value": r"argument (?P<name>\S+): expected .*",
    "choice": r"argument (?P<name>\S+): invalid choice: (?P<value>.*) \(choose from (?P<of>.*)\)",
}


class Parser(argparse.ArgumentParser):
    """`--lang` and `--data-dir` are accepted before and after any subcommand."""

    def __init__(self, t: Translator, **settings: Any) -> None:
        super().__init__(add_help=False, allow_abbrev=False, **settings)
        self._t = t
        self._commands: Any = None
        self.option("help", "-h", action="help")
        self.option("lang", choices=LANGUAGES, default=argparse.SUPPRESS)
        self.option("data-dir", type=Path, metavar="D", default=argparse.SUPPRESS)

    def option(self, name: str, *aliases: str, purpose: str = "", **settings: Any) -> None:
        purpose = purpose or self._t(f"option.{name}")
        self.add_argument(*aliases, f"--{name}", help=purpose, **settings)

    def number(
        self, name: str, default: int | None, low: int, high: int, purpose: str = ""
    ) -> None:
        def convert(text: str) -> int:
            if not re.fullmatch(r"-?[0-9]{1,30}", text) or not low <= int(text) <= high:
                self.error(self._t("usage.number", name=f"--{name}", low=low, high=high))
            return int(text)

        self.option(name, type=convert, default=default, metavar="N", purpose=purpose)

    def several(self, name: str, choices: Sequence[str], **settings: Any) -> None:
        """One or more of the choices, with commas between them."""
        listed = ", ".join(choices)

        def convert(text: str) -> list[str]:
            chosen = [one.strip() for one in text.split(",")]
            for one in chosen:
                if one not in choices:
                    self.error(
                        self._t("usage.choice", name=f"--{name}", value=repr(one), of=listed)
                    )
            return chosen

        purpose = self._t(f"option.{name}", choices=listed)
        self.option(name, purpose=purpose, type=convert, metavar="T,T", **settings)

    def command(self, name: str, run: Command | None = None) -> "Parser":
        """With no `run`, it is a group of further commands."""
        if self._commands is None:
            self._commands = self.add_subparsers(
                dest=self._t("usage.command"), required=self.get_default("run") is None
            )
        purpose = self._t(f"command.{self.prog.split()[-1]}.{name}")
        parser: Parser = self._commands.add_parser(
            name, t=self._t, help=purpose, description=purpose
        )
        if run:
            parser.set_defaults(run=run)
        return parser

    def error(self, message: str) -> NoReturn:
        for kind, pattern in _USAGE_ERRORS.items():
            if match := re.fullmatch(pattern, message, re.DOTALL):
                message = self._t(f"usage.{kind}", **match.groupdict())
        complain(f"{self.prog}: {message} {self._t('usage.see', command=self.prog)}")
        raise SystemExit(2)


def run_command_line(build: Callable[[Translator], Parser], argv: Sequence[str] | None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    asked = re.findall(rf"--lang[= ]({'|'.join(LANGUAGES)})\b", " ".join(words))
    t = Translator(*asked[-1:])
    _set_up(sys.stdin, errors="surrogateescape")
    _set_up(sys.stdout, errors="replace")
    _set_up(sys.stderr, errors="replace")
    try:
        defaults = argparse.Namespace(data_dir=default_data_dir())
        arguments = build(t).parse_args(words, defaults)
        status: int = arguments.run(arguments, t)
        sys.stdout.flush()
    except Refusal as refusal:
        complain(t.error(refusal))
    except BrokenPipeError:
        # Python would complain again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        complain(t("error.system", path=error.filename or "-", reason=error.strerror))
    except KeyboardInterrupt:
        return 130
    else:
        return status
    return 1


def _set_up(stream: object, errors: str) -> None:
    """Windows gives a redirected stream a code page, which has no ∪ or ♥ and not every name."""
    if isinstance(stream, io.TextIOWrapper):
        is_code_page = stream.encoding.startswith("cp")
        stream.reconfigure(encoding="utf-8" if is_code_page else None, errors=errors)


def default_data_dir() -> Path:
    return user_data_path("insiemi", appauthor=False)


def printable(text: str) -> str:
    """File names and arguments may hold escape codes."""
    return "".join(c if is_printable(c) or c == "\n" else "?" for c in text)


def complain(text: str) -> None:
    print(printable(text), file=sys.stderr)
