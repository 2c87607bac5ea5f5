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

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.review import review
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.record import RecordPresenter
from insiemi_engine.presenters.snapshot import Presenter
from insiemi_engine.records import read_record
from insiemi_engine.storage.models import Preferences
from insiemi_text import Translator
from insiemi_text.tables import offered_name
from insiemi_tui.app import InsiemiApp
from insiemi_tui.arguments import complain
from insiemi_tui.commands.referee import refusal_text
from insiemi_tui.ending import Ending, failure_trace
from insiemi_tui.local import local_lobby, local_presenter
from insiemi_tui.plain.telling import replay_lines
from insiemi_tui.styles.look import Look, detect_look


def play(arguments: Namespace, t: Translator) -> int:
    return asyncio.run(_play(arguments, t))


def replay(arguments: Namespace, t: Translator) -> int:
    try:
        game = review(read_record(Path(arguments.file)))
    except Refusal as refusal:
        complain(refusal_text(t, arguments.file, refusal))
        return 1
    if _wants_lines(arguments):
        lines = replay_lines(Translator(t.language, words=True), game)
        print(*map(detect_look(os.environ, t.language).fold, lines), sep="\n")
        return 0
    return asyncio.run(_visit(RecordPresenter(game), t, plain=False))


def _wants_lines(arguments: Namespace) -> bool:
    terminal = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return bool(arguments.plain) or not terminal


async def _play(arguments: Namespace, t: Translator) -> int:
    # The player is told of each failure in words; a log line would only scribble on the screen.
    logging.getLogger().addHandler(logging.NullHandler())
    async with local_lobby(arguments.data_dir) as lobby:
        presenter = await local_presenter(lobby, offered_name(t))
        if "lang" in arguments:
            await presenter.do(intents.Prefer(Preferences(language=t.language)))
        return await _visit(presenter, t, plain=_wants_lines(arguments))


async def _visit(presenter: Presenter, t: Translator, *, plain: bool) -> int:
    terminal = detect_look(os.environ, t.language)
    if not plain:
        app = InsiemiApp(presenter, terminal)
        with _on_signals(lambda: app.end(Ending.QUIT)):
            await app.run_async()
        if app.failure:
            complain(f"{app.t('farewell.crash')} ({failure_trace(app.failure)})")
            return 1
        plain = app.ending is Ending.LINE_MODE
    if plain:
        await _line_mode(presenter, terminal)
    look = terminal.preferring(presenter.snapshot().preferences)
    print(look.fold(Translator(look.language)("farewell.quit")))
    return 0


async def _line_mode(presenter: Presenter, look: Look) -> None:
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
