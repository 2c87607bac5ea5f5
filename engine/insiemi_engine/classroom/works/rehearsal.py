"""The teacher tries a work as a pupil would get it, in a register that stores nothing."""

from collections.abc import Callable
from dataclasses import replace
from sqlite3 import Connection
from typing import Concatenate, ParamSpec

from insiemi_engine.classroom.works.register import Register, Script
from insiemi_engine.lobby import Lobby, Visitor
from insiemi_engine.storage.work_models import Item, Progress, Sitting, Work, WorkKind

_P = ParamSpec("_P")


class Rehearsal(Register):
    """A test is closed as soon as it is handed in, so that its marking can be seen too."""

    def __init__(self, lobby: Lobby, work: Work, visitor: Visitor) -> None:
        super().__init__(lobby, lambda _: False)
        kind = WorkKind.TEST if work.terms.kind.marked else work.terms.kind
        self.works[work.id] = replace(work, terms=replace(work.terms, kind=kind, opens=""))
        self._only = Script([Item(at, one.model, one.points) for at, one in enumerate(work.slots)])
        self._scripts[work.id, visitor.person] = self._only
        count, minutes = len(work.slots), work.terms.minutes
        self.put([Sitting(work.id, visitor.person, Progress.DUE, count, minutes=minutes)])

    async def store(
        self, query: Callable[Concatenate[Connection, _P], None], *args: _P.args, **named: _P.kwargs
    ) -> None:
        """Nothing is."""

    def handed_in(self, sitting: Sitting) -> Sitting:
        return replace(super().handed_in(sitting), progress=Progress.CLOSED)
