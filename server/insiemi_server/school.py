"""What all the connections of one server share."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.classroom.directions import Directions
from insiemi_server.config import Settings
from insiemi_server.credentials import Credentials
from insiemi_server.daily_copier import DailyCopier
from insiemi_server.gate import Gate
from insiemi_server.sign_in_links import SignInLinks


@dataclass(slots=True)
class School:
    """`addresses` are those that the teacher may choose from, for `directions`."""

    settings: Settings
    classroom: Classroom
    gate: Gate
    credentials: Credentials
    links: SignInLinks
    copier: DailyCopier
    directions: Directions = field(default_factory=Directions)
    addresses: tuple[str, ...] = ()
    tasks: set[asyncio.Task[None]] = field(default_factory=set)
    closing: asyncio.Event = field(default_factory=asyncio.Event)
    restarting: bool = False

    @property
    def language(self) -> str:
        return self.settings.language

    def anyone_playing(self) -> bool:
        return any(visitor.may_play for visitor in self.classroom.lobby.visitors)

    def keep(self, task: asyncio.Task[None]) -> None:
        """The server waits for it before it stops."""
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    def close(self, *, restart: bool) -> None:
        self.restarting = restart
        self.closing.set()
