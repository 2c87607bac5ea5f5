"""A class's pupils, and what the teacher can do for each."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from insiemi_engine.classroom.overview import PupilStatus, pupil_statuses
from insiemi_engine.storage.models import Pupil
from insiemi_text import Translator
from insiemi_tui.canvas_ui.canvas import Action
from insiemi_tui.canvas_ui.screens.base import Choice, Dialog, MenuScreen, Prompt, confirm
from insiemi_tui.canvas_ui.screens.console.desk import Desk
from insiemi_tui.canvas_ui.widgets.menu import Item

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell


def trouble_text(t: Translator, status: PupilStatus) -> str:
    if status.trouble is None:
        return ""
    skill, mistake, count = status.trouble
    return f"{t(f'skill.{skill}')} x{count}: {t(f'mistake.{mistake}')}"


class PupilList(MenuScreen):
    """Codes are shown only on request: the teacher's screen is often the projector too."""

    browsing = True
    help_key = "help.console"
    width = 78

    def __init__(self, shell: Shell, desk: Desk, class_id: str) -> None:
        super().__init__(shell)
        self._teacher, self._class_id = desk.teacher, class_id

    def title(self) -> str:
        return self.t("console.pupils")

    def items(self) -> Sequence[Item]:
        t, classroom = self.t, self.shell.classroom
        lesson = classroom.lessons.get(self._class_id)
        school_class = classroom.classes.get(self._class_id)
        statuses = (
            {one.pupil.id: one for one in pupil_statuses(classroom, lesson)} if lesson else {}
        )
        items = []
        for pupil in school_class.pupils if school_class else ():
            status = statuses.get(pupil.id)
            value = f"{pupil.short_name} · {self._where(status)}" if status else pupil.short_name
            detail = trouble_text(t, status) if status else ""
            choose = partial(self._offer, pupil)
            items.append(Item(pupil.name, choose, value, detail=detail or " ", id=pupil.id))
        return items

    def _where(self, status: PupilStatus) -> str:
        if status.removed or not status.connected:
            return self.t("console.removed" if status.removed else "console.offline")
        return self.t("table.name", code=status.table) if status.table else self.t("console.online")

    def _offer(self, pupil: Pupil) -> None:
        t, teacher = self.t, self._teacher
        actions = {"code": partial(self._show_code, pupil), "rename": partial(self._rename, pupil)}
        items = [Item(t(f"pupil.{name}"), action) for name, action in actions.items()]
        if lesson := self.shell.classroom.lessons.get(self._class_id):
            items += [
                Item(
                    t(f"pupil.{name}"), partial(self._act, name, pupil, partial(act, lesson, pupil))
                )
                for name, act in (
                    ("bot", teacher.put_in_bot),
                    ("back", teacher.give_seat_back),
                    ("remove", teacher.remove),
                )
            ]
        items += [
            Item(t("pupil.reset"), partial(self._ask, "reset", pupil, partial(self._reset, pupil))),
            Item(
                t("pupil.delete"),
                partial(self._ask, "delete", pupil, partial(teacher.delete, pupil)),
            ),
        ]
        self.shell.open(Choice(self.shell, pupil.name, items))

    async def _act(self, name: str, pupil: Pupil, action: Action) -> None:
        await self.shell.perform(action)
        self.shell.tell(self.t(f"pupil.{name}.done", name=pupil.short_name))

    def _ask(self, name: str, pupil: Pupil, action: Action) -> None:
        t = self.t
        text = t(f"pupil.{name}.ask", name=pupil.name)
        confirm(self.shell, t(f"pupil.{name}"), text, t("button.yes"), action)

    def _show_code(self, pupil: Pupil) -> None:
        text = self.t("pupil.code.is", name=pupil.name, code=pupil.code)
        self.shell.open(Dialog(self.shell, self.t("pupil.code"), text))

    def _rename(self, pupil: Pupil) -> None:
        t, rename = self.t, partial(self._teacher.rename, pupil)
        text = t("pupil.rename.ask", name=pupil.name)
        self.shell.open(Prompt(self.shell, t("pupil.rename"), text, rename, pupil.short_name))

    async def _reset(self, pupil: Pupil) -> None:
        await self._teacher.reset_code(pupil)
        if renewed := self._teacher.lobby.pupils.get(pupil.id):
            self._show_code(renewed)
