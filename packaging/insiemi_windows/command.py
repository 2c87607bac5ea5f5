"""Running one of the project's commands inside a program built from launcher.c."""

import asyncio
import sys
from pkgutil import resolve_name

from insiemi_windows.event_loop import KeepListeningPolicy


def run(entry_point: str) -> int:
    become_worker_if_asked()
    sys.argv[0] = sys.executable
    asyncio.set_event_loop_policy(KeepListeningPolicy())
    status: int = resolve_name(entry_point)()
    return status


def become_worker_if_asked() -> None:
    """The bots' process is this same program, started again. A worker never returns."""
    sys.frozen = True  # type: ignore[attr-defined]
    if "--multiprocessing-fork" in sys.argv:
        from multiprocessing import freeze_support

        freeze_support()
