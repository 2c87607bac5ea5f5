"""Playing, and replaying a record, in this process's own terminal."""

import asyncio
import logging
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.review import review
from insiemi_engine.presenters.pupil import PupilPresenter
from insiemi_engine.records import read_record
from insiemi_text import Translator
from insiemi_text.tables import offered_name
from insiemi_tui.arguments import complain
from insiemi_tui.canvas_ui.screens.replay import RecordScreen
from insiemi_tui.canvas_ui.shell import ScreenMaker, Shell
from insiemi_tui.canvas_ui.textual_host import InsiemiApp
from insiemi_tui.commands.referee import refusal_text
from insiemi_tui.ending import Ending, failure_trace
from insiemi_tui.local import LocalPlay, local_lobby
from insiemi_tui.plain.telling import replay_lines
from insiemi_tui.styles.look import Look, detect_look


def play(arguments: Namespace, t: Translator) -> int:
    return asyncio.run(_visit(arguments.data_dir, t, plain=_wants_lines(arguments)))


def replay(arguments: Namespace, t: Translator) -> int:
    try:
        game = review(read_record(Path(arguments.file)))
    except Refusal as refusal:
        complain(refusal_text(t, arguments.file, refusal))
        return 1
    if _wants_lines(arguments):
        print(*replay_lines(Translator(t.language, words=True), game), sep="\n")
        return 0
    with TemporaryDirectory() as scratch:
        return asyncio.run(_visit(Path(scratch), t, home=lambda shell: RecordScreen(shell, game)))


def _wants_lines(arguments: Namespace) -> bool:
    terminal = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return bool(arguments.plain) or not terminal


async def _visit(
    data_dir: Path, t: Translator, *, plain: bool = False, home: ScreenMaker | None = None
) -> int:
    # The player is told of each failure in words; a log line would only scribble on the screen.
    logging.getLogger().addHandler(logging.NullHandler())
    look = detect_look(os.environ, t.language)
    async with local_lobby(data_dir) as lobby:
        local = LocalPlay(lobby, offered_name(t))
        if not plain:
            shell = Shell(local.classroom, local.players[0], look, home=home, local=local)
            app = InsiemiApp(shell)
            with _on_signals(lambda: app.end(Ending.QUIT)):
                await app.run_async()
            if app.failure:
                complain(f"{shell.t('farewell.crash')} ({failure_trace(app.failure)})")
                return 1
            look, plain = shell.look, shell.ending is Ending.LINE_MODE
        if plain:
            presenter = PupilPresenter(local.classroom, local.players[0], local=True)
            await _line_mode(presenter, look)
            look = look.preferring(presenter.snapshot().preferences)
        print(look.fold(Translator(look.language)("farewell.quit")))
    return 0


async def _line_mode(presenter: PupilPresenter, look: Look) -> None:
    # Imported here, so that the first screen does not wait for it.
    from insiemi_tui.plain.stdio import talk_in_lines

    talking = asyncio.ensure_future(talk_in_lines(presenter, look))
    with _on_signals(talking.cancel):
        await asyncio.wait([talking])
    if not talking.cancelled():
        talking.result()


@contextmanager
def _on_signals(stop: Callable[[], object]) -> Iterator[None]:
    loop = asyncio.get_running_loop()
    before = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
