"""`insiemi-server`."""

from collections.abc import Sequence
from pathlib import Path

from insiemi_engine.lobby.limits import BOT_PACE
from insiemi_server.commands import classes, expiry, export, restore, serve, teacher
from insiemi_server.config import Limits
from insiemi_server.documents import Document
from insiemi_text import Translator
from insiemi_tui.arguments import Parser, run_command_line


def main(argv: Sequence[str] | None = None) -> int:
    return run_command_line(_parser, argv)


def _parser(t: Translator) -> Parser:
    parser = Parser(t, prog="insiemi-server", description=t("command.insiemi-server"))
    parser.set_defaults(run=serve.serve)
    parser.option("host", default="", metavar="H")
    parser.number("port", 2222, 0, 65535)
    parser.number("web-port", None, 0, 65535)
    parser.option("web-host", metavar="H")
    parser.option("keys-dir", type=Path, metavar="K")
    parser.option("announce", metavar="HOST[:PORT]")
    parser.option("announce-web", metavar="URL")
    parser.option("allow-host", action="append", default=[], metavar="NAME")
    parser.number("bot-pace", int(BOT_PACE * 1000), 0, 60_000)
    parser.number("max-connections", Limits().connections, 1, 100_000)

    parser.command("export-games", export.export_games).add_argument(
        "out", metavar="OUT", type=Path
    )
    _add_class_commands(parser.command("class"))

    expiring = parser.command("expiry", expiry.show_expiry)
    expiring.option("confirm-date", action="store_true")
    expiring.option("keep", action="store_true")

    parser.command("restore", restore.restore).number("copy", None, 1, 10**9)

    group = parser.command("teacher", teacher.show)
    group.command("password", teacher.set_password)
    group.command("add-key", teacher.add_key).add_argument("file", metavar="FILE", type=Path)
    group.command("list", teacher.show)
    group.command("clear", teacher.clear)
    return parser


def _add_class_commands(group: Parser) -> None:
    importing = group.command("import", classes.import_list)
    listing = group.command("list", classes.list_classes)
    exporting = group.command("export", classes.export)
    deleting = group.command("delete", classes.delete)
    for command in (importing, exporting, deleting):
        command.add_argument("name", metavar="CLASS")
    importing.add_argument("file", metavar="FILE", type=Path)
    importing.option("json", action="store_true")
    listing.add_argument("name", metavar="CLASS", nargs="?")
    listing.option("json", action="store_true")
    exporting.option("format", choices=[kind.value for kind in Document], default="html")
    exporting.option("output", "-o", type=Path, metavar="FILE")
    deleting.option("pupil", metavar="NAME")
    deleting.option("yes", action="store_true")
