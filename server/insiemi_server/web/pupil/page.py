"""One socket of the page: it finds the person's stay, and shows it."""

from dataclasses import replace

from aiohttp import web

from insiemi_engine.classroom.returning import Whereabouts
from insiemi_engine.errors import Refusal
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Moment
from insiemi_server.budget import Budget
from insiemi_server.config import KIB
from insiemi_server.web.fields import Fields
from insiemi_server.web.live import Live, Rendering
from insiemi_server.web.pupil import views
from insiemi_server.web.pupil.door import Door
from insiemi_server.web.pupil.stay import Stay
from insiemi_server.web.pupil.tickets import Ticket
from insiemi_text import Translator
from insiemi_tui.ending import Ending

_LARGEST_MESSAGE = 16 * KIB
# A tap may cross the news of a few moves on its way, and still be meant for this place.
_MOMENTS_KEPT = 8


class PupilPage:
    """`link` is the table in the page's address. The first action must be `hello`."""

    def __init__(self, door: Door, link: str | None) -> None:
        self._door, self._link, self._gate = door, link, door.school.gate
        taps = Budget(self._gate.limits.keys, self._gate.clock.now)
        self._live = Live(door.school, self, _LARGEST_MESSAGE, taps)
        self._live.on_ping = self._note_ping
        self._stay: Stay | None = None
        self._halted: Rendering | None = None
        self._scene, self._moments = 0, dict[int, Moment]()
        self._ticket: Ticket | None = None
        self._facts: dict[str, object] = {}
        self._acted = False
        self._active_at = self._gate.clock.now()
        self._idle = self._gate.clock.call_later(self._gate.limits.login_seconds, self._check_idle)

    @property
    def t(self) -> Translator:
        return self._stay.t if self._stay else Translator(self._door.school.language)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        try:
            return await self._live.serve(request)
        except Exception:
            if stay := self._let_go():  # It may be what failed, and would fail again.
                self._door.drop(stay)
            raise
        finally:
            self._idle.cancel()
            if stay := self._let_go():
                self._door.leave(stay)

    async def allowed(self) -> bool:
        return True

    async def notices(self) -> list[str]:
        return []

    async def render(self) -> Rendering | None:
        if not (stay := self._stay):
            return self._halted
        now = await stay.look()
        if now.moment != self._moments.get(self._scene):
            self._scene += 1
            self._moments[self._scene] = now.moment
            self._moments.pop(self._scene - _MOMENTS_KEPT, None)
        self._hand_out(stay.ticket())
        view = views.view_of(stay, self._door.school.directions.web_url, self._link)
        facts = {
            **self._facts,
            "title": view.title,
            "inside": stay.may_go_back,
            "theme": now.preferences.theme,
            "calm": now.preferences.calm,
            "large_type": now.adjustments.large_type,
            "aloud": now.adjustments.read_aloud,
        }
        return Rendering(view.html, self._path(stay), self._scene, view.parts, facts, now.stale_in)

    async def do(self, action: str, fields: Fields, scene: int) -> None:
        if not (stay := self._stay):
            if action != "hello" or self._halted:
                raise Refusal("bad_request")
            return await self._greet(fields)
        self._active_at = self._gate.clock.now()
        stay.note_use()
        try:
            return await self._act(stay, action, fields, scene)
        finally:
            self._acted = True

    async def _act(self, stay: Stay, action: str, fields: Fields, scene: int) -> None:
        if action == "its-me":
            await self._be_remembered(stay)
        elif action == "not-me":
            stay.known, self._facts["device"] = None, ""
            await self._follow_link(stay)
        elif action == "quit":
            await self._quit(stay)
        elif scene in self._moments:
            await stay.do(action, fields, self._moments[scene])
        else:
            raise Refusal("too_late")

    async def _greet(self, sent: Fields) -> None:
        tab, device = (self._door.tickets.read(sent.text(name, "")) for name in ("tab", "device"))
        try:
            stay = self._take(await self._door.arrive(tab, device))
        except Refusal:  # The trouble may pass, so the page keeps its ticket and tries again.
            self._live.end(Ending.DROPPED)
            raise
        if stay.known:
            return
        # The address of the table that they were at is no request to sit there.
        if tab and tab.where.table == self._link and not isinstance(stay.now.place, places.Welcome):
            self._link = None
        await self._follow_link(stay)

    async def _be_remembered(self, asking: Stay) -> None:
        if not (known := asking.known):
            raise Refusal("too_late")
        ticket, table, asking.known = known.ticket, known.owner.table, None
        if self._link not in (None, table):
            ticket = replace(ticket, where=Whereabouts(), trail=())
        elif table and table != ticket.where.table:
            ticket = replace(ticket, where=Whereabouts(table), trail=())
        stay = await self._door.resume(ticket, insist=True)
        if stay is not asking:
            self._door.drop(asking)
        self._take(stay).note_use()
        stay.confirm_person()
        self._link = self._link or table
        await self._follow_link(stay)

    async def _quit(self, stay: Stay) -> None:
        await self._door.quit(stay)
        self._facts["device"] = ""
        self._take(self._door.begin())

    async def _follow_link(self, stay: Stay) -> None:
        code, self._link = self._link, None
        now = await stay.look()
        if code is None or now.lesson or (now.table and now.table.code == code):
            return
        naming = isinstance(now.place, places.Welcome)
        going = intents.Introduce if naming else intents.JoinTable
        try:
            await stay.presenter.do(going(code) if self._door.may_play else intents.Watch(code))
        except Refusal as refusal:
            stay.news = refusal

    def _take(self, stay: Stay) -> Stay:
        self._stay, stay.evict = stay, lambda: self._halt("elsewhere")
        self._moments.clear()
        stay.presenter.on_change(self._live.changed.set)
        return stay

    def _let_go(self) -> Stay | None:
        stay, self._stay = self._stay, None
        if stay:
            stay.evict = None
        return stay

    def _halt(self, why: str) -> Stay | None:
        """The page says why, and does not come back until it is asked to."""
        view = views.halted(self.t, why)
        self._halted = Rendering(view.html, self._home, 0, view.parts, {"halted": True})
        self._live.end(Ending.IDLE)
        return self._let_go()

    def _note_ping(self) -> None:
        if self._stay:
            self._stay.visitor.heard_at = self._gate.clock.now()

    def _check_idle(self) -> None:
        left = self._active_at + self._gate.limits.idle_seconds - self._gate.clock.now()
        if self._stay and left > 1:
            self._idle = self._gate.clock.call_later(left, self._check_idle)
        elif stay := self._halt("idle"):
            self._door.leave(stay)

    def _hand_out(self, ticket: Ticket) -> None:
        """The device remembers whoever last did something, and not a tab that was left open."""
        if ticket != self._ticket:
            self._ticket, self._facts["tab"] = ticket, self._door.tickets.write(ticket)
        if self._acted and ticket.code:
            self._facts["device"] = self._facts["tab"]
        self._acted = False

    @property
    def _home(self) -> str:
        return "/" if self._door.may_play else "/guarda"

    def _path(self, stay: Stay) -> str:
        now = stay.now
        code = now.table.code if now.table else self._link
        if isinstance(now.place, places.Welcome):
            code = now.place.table or code
        return views.table_path(code, may_play=self._door.may_play) if code else self._home
