"""Everyone's stays, and the way back into one."""

import asyncio
from typing import NamedTuple

from insiemi_engine.classroom.returning import NotRecognised, owner_of
from insiemi_engine.clock import Timer
from insiemi_engine.codes import new_id
from insiemi_engine.presenters import intents, places
from insiemi_server.school import School
from insiemi_server.web.pupil.stay import Known, Stay
from insiemi_server.web.pupil.tickets import Ticket, Tickets

# For how long a device offers the last name that was used on it.
REMEMBERED_SECONDS = 8 * 24 * 3600
RELOAD_SECONDS = 5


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
        # A page that has tired of waiting may ask again, and must find what it first asked for.
        self._resuming = asyncio.Lock()

    def begin(self, stay_id: str | None = None) -> Stay:
        school = self.school
        stay = Stay(school.classroom, stay_id or new_id(), school.language, may_play=self.may_play)
        self._stays[stay.id] = stay
        return stay

    async def arrive(self, tab: Ticket | None, device: Ticket | None) -> Stay:
        """The tab's own stay if it is recent; or else a new one, which may offer the last name."""
        refusal = None
        if tab and self._leads_straight_back(tab):
            try:
                return await self.resume(tab, insist=False)
            except NotRecognised as refused:
                refusal = refused
        last = tab if tab and tab.code else device
        known = None
        if last and last.code and self._age(last) < REMEMBERED_SECONDS:
            owner = await owner_of(self.school.classroom, last.code)
            known = owner and Known(owner, last)
        stay = self.begin()
        stay.known, stay.news = known, refusal
        if tab:
            stay.visitor.prefer(tab.preferences)
        return stay

    async def resume(self, ticket: Ticket, *, insist: bool) -> Stay:
        """To `insist` takes the person from wherever else they are."""
        async with self._resuming:
            stay, parked = self._stays.get(ticket.stay), self._parked.get(ticket.stay)
            if stay and ticket.code not in (
                None,
                (parked.ticket if parked else stay.ticket()).code,
            ):
                stay = self.begin()  # That stay is someone else's by now.
            elif stay and stay.evict:
                stay.evict()
                stay.visitor.reconnect()
                return stay
            elif stay and parked:
                self._parked.pop(stay.id).expiry.cancel()
                ticket = ticket if insist else parked.ticket
            else:
                stay = self.begin(ticket.stay)
            try:
                await stay.come_back(ticket, insist=insist)
            except BaseException:
                self.drop(stay)
                raise
            return stay

    def leave(self, stay: Stay) -> None:
        """Its socket has gone. Nobody is told of a reload, which would cost a vote or a seat."""
        if isinstance(stay.now.place, places.Welcome):
            self.drop(stay)
        else:
            stay.evict = self.school.gate.clock.call_later(
                RELOAD_SECONDS, lambda: self._park(stay)
            ).cancel

    async def quit(self, stay: Stay) -> None:
        await stay.presenter.do(intents.Quit())
        self.drop(stay)

    def drop(self, stay: Stay) -> None:
        stay.visitor.disconnect()
        self._stays.pop(stay.id, None)
        if parked := self._parked.pop(stay.id, None):
            parked.expiry.cancel()

    def _park(self, stay: Stay) -> None:
        gate, stay.evict = self.school.gate, None
        expiry = gate.clock.call_later(gate.limits.idle_seconds, lambda: self.drop(stay))
        stay.catch_up()
        self._parked[stay.id] = _Parked(stay.ticket(), expiry)
        stay.visitor.disconnect()
        if len(self._parked) > gate.limits.connections:
            self.drop(self._stays[next(iter(self._parked))])

    def _leads_straight_back(self, tab: Ticket) -> bool:
        if tab.code:
            return self._age(tab) < self.school.gate.limits.idle_seconds
        return tab.stay in self._stays or not self.may_play

    def _age(self, ticket: Ticket) -> float:
        """A ticket from the future, after a clock was put right, is as doubtful as an old one."""
        return abs(self.school.gate.clock.date() - ticket.used_at)
