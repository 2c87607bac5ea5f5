"""The live tables, and the finished games."""

from __future__ import annotations

import time
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from insiemi_engine.lobby import Phase, joining, recovery
from insiemi_engine.lobby.archive import ListedGame, finished_games
from insiemi_text.tables import options_text, table_status
from insiemi_tui.canvas_ui.canvas import Action
from insiemi_tui.canvas_ui.screens.base import Choice, MenuScreen
from insiemi_tui.canvas_ui.screens.options import SettingsScreen
from insiemi_tui.canvas_ui.screens.replay import open_review
from insiemi_tui.canvas_ui.screens.rules import RulesScreen
from insiemi_tui.canvas_ui.widgets.menu import Item

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell


async def join_table(shell: Shell, code: str) -> None:
    """Sit; or, at a table that has started, offer what can still be done there."""
    t, visitor = shell.t, shell.visitor
    table = visitor.table_summary(code)
    if table.phase is Phase.WAITING:
        return await joining.join(visitor, code)
    offers = [Item(t("home.watch"), partial(joining.watch, visitor, code))]
    offers += [
        Item(
            t("takeover.ask", name=table.names[at]),
            partial(recovery.ask_for_seat, visitor, code, at),
        )
        for at in table.away
    ]
    full = t("error.table_full", table=code)
    return shell.open(Choice(shell, t("table.name", code=code), offers, full))


class TableList(MenuScreen):
    browsing = True
    width = 100

    def __init__(self, shell: Shell, joining: bool = False) -> None:
        super().__init__(shell)
        self._joining = joining

    def title(self) -> str:
        return self.t("home.join" if self._joining else "home.watch")

    def intro(self) -> str:
        return "" if self.shell.visitor.lobby.listing() else self.t("tables.none")

    def items(self) -> Sequence[Item]:
        t, shell = self.t, self.shell
        choose = (
            partial(join_table, shell) if self._joining else partial(joining.watch, shell.visitor)
        )
        items = [
            Item(
                f"{table.code}  {', '.join(table.names)}",
                partial(choose, table.code),
                table_status(t, table),
                detail=options_text(t, table.options),
                id=table.code,
            )
            for table in shell.visitor.tables()
        ]
        if shell.visitor.may_play:
            return items
        return [
            *items,
            Item(t("home.archive"), partial(open_archive, shell)),
            Item(t("home.rules"), partial(shell.show, RulesScreen)),
            Item(t("home.settings"), partial(shell.show, SettingsScreen)),
            Item(t("home.quit"), "ctrl+c"),
        ]

    def key(self, key: str) -> Action | None:
        return "ctrl+c" if key == "q" and not self.shell.visitor.may_play else super().key(key)


async def open_archive(shell: Shell) -> None:
    shell.open(Archive(shell, await finished_games(shell.visitor)))


class Archive(MenuScreen):
    width = 100

    def __init__(self, shell: Shell, games: list[ListedGame]) -> None:
        super().__init__(shell)
        self._games = games

    def title(self) -> str:
        return self.t("home.archive")

    def intro(self) -> str:
        return "" if self._games else self.t("archive.none")

    def items(self) -> Sequence[Item]:
        return [
            Item(
                ", ".join("★ " * (at in game.winners) + name for at, name in enumerate(game.names)),
                partial(open_review, self.shell, self.shell.visitor, game.id),
                time.strftime("%d/%m %H:%M", time.localtime(game.ended_at)),
            )
            for game in self._games
        ]
