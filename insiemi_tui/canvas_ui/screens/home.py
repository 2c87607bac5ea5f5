"""The lobby's main menu."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from insiemi_engine.lobby import Options, joining, recovery
from insiemi_engine.rules import Special
from insiemi_text.tables import table_status
from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.screens.base import MenuScreen, Prompt
from insiemi_tui.canvas_ui.screens.lists import TableList, join_table, open_archive
from insiemi_tui.canvas_ui.screens.options import OptionsScreen, SettingsScreen
from insiemi_tui.canvas_ui.screens.practice import PracticeMenu
from insiemi_tui.canvas_ui.screens.rules import RulesScreen
from insiemi_tui.canvas_ui.screens.solo import PuzzleScreen, TutorialScreen
from insiemi_tui.canvas_ui.widgets.big_type import WORDMARK, big_text
from insiemi_tui.canvas_ui.widgets.cards import special_face
from insiemi_tui.canvas_ui.widgets.chrome import centered, header, key_bar, panel
from insiemi_tui.canvas_ui.widgets.menu import Item

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell


def item(shell: Shell, name: str, action: Action) -> Item:
    return Item(shell.t(f"home.{name}"), action, detail=shell.t(f"home.{name}.detail"), id=name)


def pastimes(shell: Shell) -> list[Item]:
    """What can be done alone, also while waiting."""
    screens = {
        "tutorial": TutorialScreen,
        "practice": PracticeMenu,
        "puzzles": PuzzleScreen,
        "rules": RulesScreen,
    }
    return [item(shell, name, partial(shell.show, screen)) for name, screen in screens.items()]


def ask_code(shell: Shell) -> None:
    async def enter(text: str) -> None:
        if text.strip().isdigit() and len(text.strip()) < 8:
            await join_table(shell, text.strip())
        else:
            await shell.classroom.enter_code(shell.visitor, text)
        shell.greeted = True

    shell.open(Prompt(shell, shell.t("home.code"), shell.t("home.code.ask"), enter))


class HomeScreen(MenuScreen):
    browsing = True
    help_key = "help.home"

    def items(self) -> Sequence[Item]:
        shell, visitor = self.shell, self.shell.visitor
        entry = partial(item, shell)
        items = []
        lesson = shell.classroom.walk_in_lesson
        if lesson and visitor.removed_as not in lesson.state.removed:
            items.append(entry("lesson", partial(shell.classroom.walk_in, visitor)))
        if shell.local and shell.local.interrupted():
            items.append(entry("continue", shell.local.resume))
        elif visitor.seat_code and not shell.local:
            items.append(entry("return", self._return))
        tutorial, *others = pastimes(shell)
        items += [entry("play", partial(joining.quick_play, visitor)), tutorial]
        items.append(entry("new_local" if shell.local else "new", self._choose_options))
        if not shell.local:
            items += [
                entry("join", lambda: shell.open(TableList(shell, joining=True))),
                entry("watch", lambda: shell.open(TableList(shell, joining=False))),
                entry("code", partial(ask_code, shell)),
            ]
        return [
            *items,
            *others,
            entry("archive", partial(open_archive, shell)),
            *([] if visitor.pupil else [entry("rename", self._rename)]),
            entry("settings", partial(shell.show, SettingsScreen)),
            entry("quit", "ctrl+c"),
        ]

    def draw(self, canvas: Canvas) -> None:
        t, shell = self.t, self.shell
        header(canvas, "Insiemi", t("home.greeting", name=shell.visitor.name))
        count = len(self.menu.refresh())
        spacing = 2 if canvas.height >= 2 * count + 9 else 1
        area = centered(canvas, 78 if canvas.width < 110 else 104, max(20, spacing * count + 4))
        left, right = area.split_vertical(31 if canvas.width < 110 else 40)
        inside = panel(canvas, left, t("home.title"))
        self.menu.draw(canvas, inside.shrink((1, 0, 0, 0)), spacing)
        felt, below = right.shrink((0, 0, 0, 1)).split_horizontal(10)
        canvas.fill(felt, Color.FELT)
        big_text(canvas, felt.x, felt.y + 1, felt.width, WORDMARK, Color.GOLD)
        for at, special in enumerate(Special):
            face = special_face(special, None, False, 14, 4, canvas.look)
            canvas.blit(felt.x + (felt.width - 44) // 2 + at * 15, felt.y + 5, face)
        assert self.menu.current
        canvas.paragraph(
            Region(below.x + 1, below.y + 1, below.width - 2, 3), self.menu.current.detail
        )
        if not shell.local:
            self._draw_tables(canvas, below.shrink((4, 0, 0, 0)))
        key_bar(canvas, self.hints("down", "enter", "help", "quit"))

    def key(self, key: str) -> Action | None:
        return self.menu.key(key)

    def _draw_tables(self, canvas: Canvas, region: Region) -> None:
        t, visitor = self.t, self.shell.visitor
        x, y, width, height = panel(
            canvas, region, t("home.tables", count=len(visitor.lobby.listing()))
        )
        tables = visitor.tables(height)
        if not tables:
            canvas.paragraph(Region(x, y, width, height), t("tables.none"), Color.DIM)
        for row, table in enumerate(tables, y):
            status = table_status(t, table)
            canvas.text(x, row, table.code, Color.GOLD)
            canvas.text(x + 6, row, ", ".join(table.people), width=width - 8 - len(status))
            canvas.text(x, row, status, Color.DIM, width=width, align="right")
            canvas.on_click(Region(x, row, width, 1), partial(join_table, self.shell, table.code))

    def _choose_options(self) -> None:
        def start(options: Options) -> Action:
            return partial(joining.open_table, self.shell.visitor, options)

        self.shell.open(OptionsScreen(self.shell, start))

    def _rename(self) -> None:
        shell, t = self.shell, self.t
        shell.open(
            Prompt(
                shell, t("home.rename"), t("welcome.ask"), shell.visitor.rename, shell.visitor.name
            )
        )

    async def _return(self) -> None:
        visitor = self.shell.visitor
        # Forgotten first: if the seat is gone, so is the offer to return to it.
        code, visitor.seat_code = visitor.seat_code, None
        await recovery.resume(visitor, code or "")
