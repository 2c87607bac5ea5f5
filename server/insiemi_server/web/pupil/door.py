"""Everyone's stays, and the way back into one."""

from typing import NamedTuple

from insiemi_engine.classroom.returning import owner_of
from insiemi_engine.clock import Timer
from insiemi_engine.errors import Refusal
from insiemi_engine.presenters import intents, places
from insiemi_server.school import School
from insiemi_server.web.pupil.stay import Stay
from insiemi_server.web.pupil.tickets import Ticket, Tickets

# For how long a device offers the last name that was used on it.
REMEMBERED_SECONDS = 8 * 24 * 3600


class _Parked(NamedTuple):
    """The ticket is as it was then: a code that the teacher gives meanwhile is not the device's."""

    ticket: Ticket
    expiry: Timer


class Door:
    """There is one for players and one for spectators."""

    def __init__(self, school: School, *, may_play: bool) -> None:
        self.school, self.may_play = school, may_play
        self.tickets = Tickets(school.classroom.lobby.salt + bytes([may_play]))
        self._stays: dict[str, Stay] = {}
        self._parked: dict[str, _Parked] = {}

    def begin(self) -> Stay:
        stay = Stay(self.school.classroom, self.school.language, may_play=self.may_play)
        self._stays[stay.id] = stay
        return stay

    async def arrive(self, tab: Ticket | None, device: Ticket | None) -> Stay:
        """The tab's own stay if it is recent; or else a new one, which may offer the last name."""
        refusal = None
        if tab and (tab.stay in self._stays or tab.code or not self.may_play):
            try:
                if not tab.code or self._age(tab) < self.school.gate.limits.idle_seconds:
                    return await self.resume(tab, insist=False)
            except Refusal as refused:
                refusal = refused
        last = tab if tab and tab.code else device
        recent = last if last and self._age(last) < REMEMBERED_SECONDS else None
        known = recent and recent.code and await owner_of(self.school.classroom, recent.code)
        stay = self.begin()
        stay.known, stay.remembered, stay.news = known or None, recent if known else None, refusal
        if tab:
            stay.visitor.prefer(tab.preferences)
        return stay

    async def resume(self, ticket: Ticket, *, insist: bool) -> Stay:
        """To `insist` is to be the ticket's person, whoever their stay has since become."""
        stay = self._stays.get(ticket.stay)
        if stay and insist and stay.ticket().code != ticket.code:
            stay = None
        if stay and stay.evict:
            stay.evict()
            return stay
        if stay and stay.id in self._parked:
            parked = self._parked.pop(stay.id)
            parked.expiry.cancel()
            ticket = ticket if insist else parked.ticket
        else:
            stay = self.begin()
        try:
            await stay.come_back(ticket, insist=insist)
        except BaseException:
            self.drop(stay)
            raise
        return stay

    def park(self, stay: Stay) -> None:
        """Its socket has gone: to everyone else the person is away."""
        if isinstance(stay.now.place, places.Welcome):
            return self.drop(stay)
        stay.evict = None
        stay.visitor.disconnect()
        gate = self.school.gate
        expiry = gate.clock.call_later(gate.limits.idle_seconds, lambda: self.drop(stay))
        self._parked[stay.id] = _Parked(stay.ticket(), expiry)
        if len(self._parked) > gate.limits.connections:
            self.drop(self._stays[next(iter(self._parked))])
        return None

    async def quit(self, stay: Stay) -> None:
        await stay.presenter.do(intents.Quit())
        self.drop(stay)

    def drop(self, stay: Stay) -> None:
        stay.visitor.disconnect()
        self._stays.pop(stay.id, None)
        if parked := self._parked.pop(stay.id, None):
            parked.expiry.cancel()

    def _age(self, ticket: Ticket) -> float:
        """A ticket from the future, after a clock was put right, is as doubtful as an old one."""
        return abs(self.school.gate.clock.date() - ticket.used_at)
