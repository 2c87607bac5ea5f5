"""One open page of the whiteboard: the moment that it shows, and the sheet that is open over it."""

from collections.abc import Awaitable, Callable

from insiemi_engine.errors import Refusal
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Moment, Snapshot
from insiemi_engine.presenters.whiteboard.places import TeamsPlaying
from insiemi_server.web.fields import Fields
from insiemi_server.web.live import Rendering
from insiemi_server.web.pupil.sheets import Sheet
from insiemi_server.web.whiteboard import views
from insiemi_server.web.whiteboard.actions import intent_of
from insiemi_text import Translator

Doing = Callable[[object, Moment], Awaitable[None]]


class Viewer:
    """Only the `teacher` is shown the commands, and only theirs are read."""

    def __init__(self, *, teacher: bool) -> None:
        self._teacher = teacher
        self._now: Snapshot | None = None
        self._scene = 0
        self._sheet: Sheet | None = None

    def render(self, t: Translator, now: Snapshot, path: str) -> Rendering:
        if not self._now or now.moment != self._now.moment:
            self._scene, self._sheet = self._scene + 1, None
        self._now = now
        view = views.view_of(t, now, self._sheet, teacher=self._teacher)
        facts = {"board": True, "title": view.title}
        return Rendering(view.html, path, self._scene, view.parts, facts)

    async def do(self, action: str, sent: Fields, scene: int, doing: Doing) -> None:
        if not (now := self._now) or scene != self._scene:
            raise Refusal("too_late")
        if action == "open":
            if (sheet := sent.choice("value", Sheet)) not in _sheets_at(now):
                raise Refusal("not_here")
            self._sheet = sheet
            return
        if action != "close":
            await doing(intent_of(action, sent, now, teacher=self._teacher), now.moment)
        self._sheet = None


def _sheets_at(now: Snapshot) -> tuple[Sheet, ...]:
    match now.place:
        case places.Laboratory():
            return Sheet.EXAMPLES, Sheet.SETS
        case TeamsPlaying():
            stall = (Sheet.STALL,) if now.offer(intents.CallStall) else ()
            return Sheet.HANDS, Sheet.HELP, *stall
    return ()
