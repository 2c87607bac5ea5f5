"""The report on screen: a row for each pupil, a column for each skill."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from insiemi_engine.classroom.reports import Report, Tally
from insiemi_engine.learning.skills import Skill
from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.screens.base import Screen
from insiemi_tui.canvas_ui.screens.console.desk import Desk
from insiemi_tui.canvas_ui.widgets.chrome import centered, header, key_bar
from insiemi_tui.canvas_ui.widgets.menu import Item, Menu

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell

_COLUMN = 8


async def open_report(
    shell: Shell, desk: Desk, class_id: str, lesson_id: str | None = None
) -> None:
    shell.open(ReportScreen(shell, await desk.teacher.report(class_id, lesson_id), bool(lesson_id)))


class ReportScreen(Screen):
    help_key = "report.method"

    def __init__(self, shell: Shell, report: Report, one_lesson: bool) -> None:
        super().__init__(shell)
        self._report, self._one_lesson = report, one_lesson
        self._rows: list[tuple[str, Mapping[Skill, Tally]]] = [
            (self.t("report.everyone"), report.skills),
            *((pupil.name, pupil.skills) for pupil in report.pupils),
        ]
        self._menu = Menu(partial(list, [Item("") for _ in self._rows]))

    def draw(self, canvas: Canvas) -> None:
        t = self.t
        span = t("report.this_lesson" if self._one_lesson else "report.all_lessons")
        header(canvas, t("report.title", name=self._report.class_name), right=span)
        area = centered(canvas, min(100, canvas.width - 2), canvas.height)
        x, y, width, height = area
        left = area.right - _COLUMN * len(Skill)
        canvas.text(x + 2, y, t("report.pupil"), Color.GOLD, bold=True)
        for at, skill in enumerate(Skill):
            heading = t(f"skill.short.{skill}")
            canvas.text(left + at * _COLUMN, y, heading, Color.GOLD, width=_COLUMN, align="center")
        listing = Region(x, y + 1, width, height - 7)
        canvas.fill(listing, Color.PANEL)
        for at, row in self._menu.draw(canvas, listing):
            name, skills = self._rows[at]
            ink = Color.INK if at == self._menu.cursor else Color.TEXT
            canvas.text(x + 2, row, name, ink, bold=not at, width=left - x - 2)
            for column, skill in enumerate(Skill):
                self._draw_tally(canvas, left + column * _COLUMN, row, skills.get(skill), ink)
        name, skills = self._rows[self._menu.cursor]
        usual = [
            f"{t(f'skill.{skill}')}: {t(f'mistake.{tally.usual_mistake}')}."
            for skill, tally in skills.items()
            if tally.usual_mistake
        ]
        told = " ".join(usual) or t("report.no_mistakes" if skills else "report.no_answers") + "."
        canvas.paragraph(Region(x + 1, listing.bottom, width - 2, 5), f"{name}. {told}")
        canvas.text(x + 1, area.bottom - 1, t("report.legend"), Color.DIM)
        key_bar(canvas, self.hints("down", "back", "help"))

    def key(self, key: str) -> Action | None:
        return self._menu.key(key) or super().key(key)

    def _draw_tally(self, canvas: Canvas, x: int, y: int, tally: Tally | None, ink: int) -> None:
        weak = tally is not None and tally.weak
        text = f"{tally.right}/{tally.total}" + "!" * weak if tally else "–"
        ink = Color.BAD if weak and ink == Color.TEXT else ink
        canvas.text(x, y, text, ink, bold=weak, width=_COLUMN, align="center")
