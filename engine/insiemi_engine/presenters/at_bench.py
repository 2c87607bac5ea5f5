"""One person's bench in the laboratory. It lasts as long as their visit, and is never stored."""

from dataclasses import replace

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.laboratory import Compare, Request, WorkOut
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.places import Laboratory, RefusedLine


class AtBench:
    def __init__(self) -> None:
        self._now = Laboratory()

    def place(self) -> Laboratory:
        return self._now

    def do(self, intent: intents.AtBench) -> None:
        if isinstance(intent, intents.TurnPanel):
            self._now = replace(self._now, panel=intent.number)
        elif not isinstance(intent, intents.TryLine):
            self._meet(intent)
        elif isinstance(intent.reading, Refusal):
            self._refuse(intent.line, intent.reading)
        else:
            try:
                self._meet(intent.reading, intent.line)
            except Refusal as refusal:
                self._refuse(intent.line, refusal)

    def _meet(self, request: Request, line: str = "") -> None:
        """The last expression outlasts a change to the sets, so that it can be tried on them."""
        now = self._now
        expression = line if isinstance(request, WorkOut | Compare) else now.expression
        self._now = Laboratory(now.bench.after(request), expression, tries=now.tries + 1)

    def _refuse(self, line: str, refusal: Refusal) -> None:
        refused = RefusedLine(line, refusal.with_traceback(None))
        self._now = replace(self._now, refused=refused, tries=self._now.tries + 1)
