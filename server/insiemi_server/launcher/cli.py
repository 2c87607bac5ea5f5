"""Serve SSH and the page together, and open the browser on the console."""

import threading
import time
import webbrowser
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from insiemi_server.config import Settings, default_keys_dir
from insiemi_server.launcher import instance
from insiemi_server.launcher.awake import Vigil
from insiemi_server.launcher.instance import Ports, Running
from insiemi_server.server import Server
from insiemi_server.serving import serve_until_stopped
from insiemi_server.sign_in_links import new_link
from insiemi_text import Translator
from insiemi_tui.arguments import Parser, run_command_line

_SECONDS_FOR_THE_BROWSER = 10


def main(argv: Sequence[str] | None = None) -> int:
    return run_command_line(_parser, argv)


def _parser(t: Translator) -> Parser:
    parser = Parser(t, prog="insiemi", description=t("command.insiemi"))
    parser.set_defaults(run=_start)
    parser.option("no-browser", action="store_true")
    parser.option("host", default="", metavar="H")
    parser.number("port", None, 0, 65535, purpose=t("option.port.stepping"))
    parser.number("web-port", None, 0, 65535, purpose=t("option.web-port.stepping"))
    parser.option("keys-dir", type=Path, metavar="K")
    parser.option("allow-host", action="append", default=[], metavar="NAME")
    return parser


def _start(arguments: Namespace, t: Translator) -> int:
    with instance.only_one(arguments.data_dir) as other:
        if other:
            print(t("start.running"))
            if opening := _show_console(t, other, arguments):
                opening.join(_SECONDS_FOR_THE_BROWSER)
            return 0
        _serve(arguments, t)
    return 0


def _serve(arguments: Namespace, t: Translator) -> None:
    data_dir, shown = arguments.data_dir, False
    last = instance.last_ports(data_dir)
    settings = Settings(
        data_dir=data_dir,
        keys_dir=arguments.keys_dir or default_keys_dir(data_dir),
        host=arguments.host,
        port=last.ssh if arguments.port is None else arguments.port,
        web_port=last.web if arguments.web_port is None else arguments.web_port,
        allowed_hosts=tuple(arguments.allow_host),
        language=t.language,
        on_desktop=True,
    )

    async def started(server: Server) -> None:
        nonlocal shown
        assert server.web_port
        school = server.school
        running = Running.at(settings.host, server.web_port, school.links.secret)
        instance.publish(data_dir, running, Ports(server.port, server.web_port))
        vigil.watch(school.classroom)
        if not shown:
            ways = {"url": school.directions.web_url, "ssh": school.directions.ssh("play")}
            print(t("start.ready", path=data_dir, **ways))
            _show_console(t, running, arguments)
        shown = True

    with Vigil() as vigil:
        serve_until_stopped(settings, started)


def _show_console(t: Translator, running: Running, arguments: Namespace) -> threading.Thread | None:
    """The browser opens from a thread: some hold their caller until they are closed."""
    link = new_link(running.site, running.secret, time.time())
    print(f"\n{t('start.link')}\n{link}", flush=True)
    if arguments.no_browser:
        return None
    opening = threading.Thread(target=webbrowser.open, args=(link,), daemon=True)
    opening.start()
    return opening
