"""The console's first screen, and a class's own."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from insiemi_engine.classroom.enrolment import checked_class_name
from insiemi_engine.lobby import Options
from insiemi_engine.storage.models import SchoolClass
from insiemi_tui.canvas_ui.canvas import Action
from insiemi_tui.canvas_ui.screens.base import Dialog, MenuScreen, Prompt, Screen, confirm
from insiemi_tui.canvas_ui.screens.console.desk import Desk
from insiemi_tui.canvas_ui.screens.console.live import LiveLesson
from insiemi_tui.canvas_ui.screens.console.names import NamesEditor
from insiemi_tui.canvas_ui.screens.console.projector import Projector
from insiemi_tui.canvas_ui.screens.console.pupils import PupilList
from insiemi_tui.canvas_ui.screens.console.report import open_report
from insiemi_tui.canvas_ui.screens.lists import TableList
from insiemi_tui.canvas_ui.screens.options import OptionsScreen, SettingsScreen
from insiemi_tui.canvas_ui.widgets.menu import Item

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell


def _item(shell: Shell, name: str, action: Action) -> Item:
    t = shell.t
    return Item(t(f"console.{name}"), action, detail=t(f"console.{name}.detail"), id=name)


def _prepare_lesson(shell: Shell, desk: Desk, class_id: str | None) -> None:
    async def start(options: Options) -> None:
        lesson = await desk.teacher.start_lesson(class_id, options)
        del shell.stack[1:]
        shell.open(LiveLesson(shell, desk, lesson))

    shell.open(OptionsScreen(shell, start, lesson=True))


class ConsoleHome(MenuScreen):
    browsing = True
    help_key = "help.console"

    def __init__(self, shell: Shell, desk: Desk) -> None:
        super().__init__(shell)
        self._desk = desk

    def title(self) -> str:
        return self.t("console.title")

    def items(self) -> Sequence[Item]:
        t, shell, desk, classroom = self.t, self.shell, self._desk, self.shell.classroom
        item = partial(_item, shell)

        def entry(key: str, name: str, value: str, screen: Callable[[], Screen]) -> Item:
            label, detail = t(f"console.{key}", name=name), t(f"console.{key}.detail")
            return Item(label, lambda: shell.open(screen()), value, detail=detail, id=label)

        running = [
            entry("running", classroom.classes[key].name, "", partial(LiveLesson, shell, desk, one))
            for key, one in classroom.lessons.items()
        ]
        listed, past = (
            [
                entry(
                    "past" if walk_in else "class",
                    one.name,
                    t("class.size", count=len(one.pupils)),
                    partial(ClassScreen, shell, desk, one),
                )
                for one in classroom.classes.values()
                if one.walk_in == walk_in
            ]
            for walk_in in (False, True)
        )
        return [
            *running,
            *listed,
            item("walk_in", partial(_prepare_lesson, shell, desk, None)),
            item("new_class", self._new_class),
            item("projector", lambda: shell.open(Projector(shell, desk))),
            Item(t("home.watch"), partial(shell.show, TableList), id="watch"),
            *reversed(past),
            Item(t("home.settings"), partial(shell.show, SettingsScreen), id="settings"),
            Item(t("home.quit"), "ctrl+c", id="quit"),
        ]

    def _new_class(self) -> None:
        shell, t = self.shell, self.t

        def named(text: str) -> None:
            shell.open(NamesEditor(shell, self._desk, checked_class_name(text)))

        shell.open(Prompt(shell, t("console.new_class"), t("console.class_name"), named))


class ClassScreen(MenuScreen):
    help_key = "help.console"

    def __init__(self, shell: Shell, desk: Desk, school_class: SchoolClass) -> None:
        super().__init__(shell)
        self._desk, self._class = desk, school_class

    def title(self) -> str:
        return self.t("console.class", name=self._class.name)

    def items(self) -> Sequence[Item]:
        shell, desk, chosen = self.shell, self._desk, self._class
        item = partial(_item, shell)
        with_list = [
            item("start", partial(_prepare_lesson, shell, desk, chosen.id)),
            item("add", lambda: shell.open(NamesEditor(shell, desk, chosen.name))),
        ]
        return [
            *([] if chosen.walk_in else with_list),
            item("pupils", lambda: shell.open(PupilList(shell, desk, chosen.id))),
            item("report", partial(open_report, shell, desk, chosen.id)),
            item("print", self._how_to_print),
            item("delete", self._ask_delete),
        ]

    def _how_to_print(self) -> None:
        ssh, name = self._desk.directions.ssh("teacher"), shlex.quote(self._class.name)
        text = self.t("console.print.how", ssh=ssh, name=name)
        self.shell.open(Dialog(self.shell, self.t("console.print"), text))

    def _ask_delete(self) -> None:
        async def delete() -> None:
            await self._desk.teacher.delete(self._class)
            self.close()

        t = self.t
        text = t("console.delete.ask", name=self._class.name)
        confirm(self.shell, t("console.delete"), text, t("console.delete.yes"), delete)
