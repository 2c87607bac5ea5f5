"""What all the connections of one server share."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.classroom.directions import Directions
from insiemi_server.credentials import Credentials
from insiemi_server.gate import Gate


@dataclass(slots=True)
class School:
    classroom: Classroom
    gate: Gate
    credentials: Credentials
    language: str
    directions: Directions = field(default_factory=Directions)
    tasks: set[asyncio.Task[None]] = field(default_factory=set)

    def keep(self, task: asyncio.Task[None]) -> None:
        """The server waits for it before it stops."""
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
