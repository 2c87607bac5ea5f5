"""Saying who one is, and taking a seat."""

from functools import partial
from typing import assert_never

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.codes import looks_like_code, looks_like_mistyped_code, looks_like_table
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import Phase, Visitor, joining, recovery
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.detours import Detours
from insiemi_engine.presenters.keyboard import Keyboard


class Arrival:
    """`table_typed` is one whose number was typed at the first question."""

    def __init__(self, classroom: Classroom, keyboard: Keyboard, detours: Detours) -> None:
        self._classroom, self._keyboard, self._detours = classroom, keyboard, detours
        self._visitor = keyboard.owner
        self.table_typed: str | None = None

    async def arrive(self, intent: intents.Arriving) -> None:
        visitor, online = self._visitor, not self._keyboard.local
        walk_ins = self._classroom.walk_ins
        match intent:
            case intents.Introduce(text) if online and looks_like_table(text):
                self.table_typed = visitor.table_summary(text.strip()).code
            case intents.Introduce(text) if online and looks_like_code(text):
                await self.arrive(intents.EnterCode(text))
            case intents.Introduce(text) if online and looks_like_mistyped_code(text):
                raise Refusal("bad_code")
            case intents.Introduce(text):
                visitor.rename(text)
                code, self.table_typed = self.table_typed, None
                if code in visitor.lobby.tables:
                    await self._join(code)
            case intents.Rename(name) if walk_ins.may_rename(visitor):
                await walk_ins.rename(visitor, name)
            case intents.Rename(name):
                visitor.rename(name)
            case intents.EnterCode(text) if looks_like_table(text):
                await self._join(text.strip())
            case intents.EnterCode(text):
                await self._classroom.enter_code(visitor, text)
                self.table_typed = None
            case intents.JoinLesson():
                leaves_class = walk_ins.is_on_a_list(visitor) and not visitor.in_lesson
                await walk_ins.admit(visitor)
                await self._classroom.take_place(visitor)
                if leaves_class:
                    visitor.notice = "joined_as_guest"

    async def take_seat(self, intent: intents.Seating) -> None:
        holder = self._keyboard.holder
        new_table = isinstance(intent, intents.QuickPlay | intents.OpenTable)
        if new_table and self._keyboard.local and not holder.engaged:
            await self._keyboard.leave_table()  # Those who shared the last one stay behind.
        visitor = self._keyboard.holder
        match intent:
            case intents.TakePlace():
                await self._classroom.take_place(visitor, asked=True)
            case intents.QuickPlay(deck):
                await joining.quick_play(visitor, deck)
            case intents.OpenTable(options):
                await joining.open_table(visitor, options)
            case intents.JoinTable(code) | intents.ReturnToTable(code):
                await self._join(code)
            case intents.ContinueGame():
                self._keyboard.resume()
            case intents.AddPlayer(name):
                await self._keyboard.add_player(name)
            case intents.StartWithBots():
                await joining.start_with_bots(visitor)
            case intents.AskForSeat(code, name):
                recovery.ask_for_seat(visitor, code, _absent_seat(visitor, code, name))
            case _:
                assert_never(intent)

    async def _join(self, code: str) -> None:
        """Sit; or, at a table that has started without them, offer what can still be done."""
        visitor = self._visitor
        state = visitor.lobby.table(code).state
        visitor.check_free()
        if state.phase is Phase.WAITING or state.seat_of(visitor.person) is not None:
            await joining.join(visitor, code)
        else:
            self._detours.open(partial(places.FullTable, code))


def _absent_seat(visitor: Visitor, code: str, name: str) -> int:
    table = visitor.table_summary(code)
    seats = [at for at in table.away if name.casefold() in ("", table.names[at].casefold())]
    if len(seats) != 1:
        raise Refusal("name_the_seat" if seats else "seat_not_free")
    return seats[0]
