"""Line mode on this process's own input and output."""

import asyncio
import sys
import threading
from collections import deque
from concurrent.futures import Future
from io import BufferedReader
from typing import cast

from insiemi_engine.presenters.snapshot import Presenter
from insiemi_tui.plain.lines import LineSplitter
from insiemi_tui.plain.session import LineSession
from insiemi_tui.styles.look import Look


async def talk_in_lines(presenter: Presenter, terminal: Look) -> None:
    splitter, waiting = LineSplitter(), deque[str | None]()

    async def next_line() -> str | None:
        while not waiting:
            data = await _read_input()
            waiting.extend(splitter.feed(data) if data else [*splitter.finish(), None])
        return waiting.popleft()

    await LineSession(presenter, terminal, lambda text: print(text, flush=True)).run(next_line)


async def _read_input() -> bytes:
    """On a daemon thread and unbuffered, so that a read still waiting never holds up the exit."""
    data: Future[bytes] = Future()
    # From a Windows console this reads UTF-8, where `os.read` gives a code page with no ∪ or ∩.
    source = cast(BufferedReader, sys.stdin.buffer).raw

    def read() -> None:
        if data.set_running_or_notify_cancel():
            try:
                data.set_result(source.read(4096) or b"")
            except OSError:
                data.set_result(b"")

    threading.Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(data)
