"""The people at one keyboard: one on a server, and up to a whole table in local play."""

from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import Lobby, Phase, Visitor, joining, recovery
from insiemi_engine.lobby.table import Table


class Keyboard:
    """`owner` is whoever started it. Others join them for one table, in `local` play only."""

    def __init__(self, lobby: Lobby, owner: Visitor, *, local: bool) -> None:
        self.owner, self.local = owner, local
        self._lobby = lobby
        self._guests: list[Visitor] = []
        self._holder = owner

    @property
    def players(self) -> list[Visitor]:
        return [one for one in (self.owner, *self._guests) if one.table] or [self.owner]

    @property
    def shared(self) -> bool:
        return len(self.players) > 1

    @property
    def holder(self) -> Visitor:
        """Whoever is to move, or else whoever moved last."""
        if self._guests:
            players = self.players
            last = self._holder if self._holder in players else players[0]
            self._holder = next((one for one in players if one.my_turn), last)
            return self._holder
        return self.owner

    def interrupted(self) -> Table | None:
        """The local game that was left most recently."""
        left = (
            table
            for table in (self._lobby.tables.values() if self.local else ())
            if table.state.phase is Phase.PLAYING and not table.players
        )
        return max(left, key=lambda table: table.deserted_since, default=None)

    def resume(self) -> None:
        self._check_local()
        table = self.interrupted()
        if table is None or self.holder.table:
            raise Refusal("nothing_to_continue")
        for at, seat in enumerate(table.state.seats):
            if seat.person == self.owner.person:
                self.owner.sit_at(table)
            elif seat.person:
                self._guests.append(self._newcomer())
                recovery.reclaim(self._guests[-1], table, at)
        self.owner.shares_keyboard = bool(self._guests)

    async def add_player(self, name: str) -> None:
        self._check_local()
        table, player = self.holder.own_table(), self._newcomer()
        try:
            player.rename(name)
            await joining.join(player, table.state.code)
        except Refusal:
            player.disconnect()
            raise
        self._guests.append(player)
        self.owner.shares_keyboard = True

    async def leave_table(self) -> None:
        while self._guests:
            await joining.leave(self._guests[-1])
            self._guests.pop().disconnect()
        self.owner.shares_keyboard = False
        await joining.leave(self.owner)

    def _check_local(self) -> None:
        if not self.local:
            raise Refusal("local_only")

    def _newcomer(self) -> Visitor:
        visitor = self._lobby.connect("")
        visitor.changed, visitor.shares_keyboard = lambda: self.owner.changed(), True
        return visitor
