"""The report on screen: a row for each pupil, a column for each skill."""

from rich.text import Text as RichText
from textual.app import ComposeResult

from insiemi_engine.classroom.reports import PupilReport
from insiemi_engine.learning.exercises.syllabus import Topic as Skill
from insiemi_engine.presenters import console
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_text.reports import attendance_text, span_text
from insiemi_tui.pictures.text import Block, Text, Title
from insiemi_tui.screens.place import PlaceScreen
from insiemi_tui.styles.palette import Color
from insiemi_tui.widgets.drawn import Drawn
from insiemi_tui.widgets.grid import Column, Grid

_COLUMN = 8


class ReportScreen(PlaceScreen):
    HELP_KEY = "report.method"

    def __init__(self) -> None:
        super().__init__()
        self._title, self._grid, self._detail = Drawn(id="title"), Grid(), Drawn(id="detail")
        self._reports: list[PupilReport] = []
        self._lessons = 0

    def compose(self) -> ComposeResult:
        yield from (self._title, self._grid, self._detail, self.key_bar)

    def show(self, now: Snapshot) -> None:
        assert isinstance(now.place, console.ReportPage)
        t, report = self.t, now.place.report
        self._title.show(
            Title(t("report.title", name=report.class_name), right=span_text(t, report))
        )
        everyone = PupilReport(t("report.everyone"), report.skills, {}, 0, ())
        self._reports, self._lessons = [everyone, *report.pupils], len(report.lessons)
        names = Column(
            f" {t('report.pupil')}", min(40, self.app.size.width - _COLUMN * len(Skill) - 2)
        )
        columns = [names, *(Column(t(f"skill.short.{skill}"), _COLUMN) for skill in Skill)]
        rows = {
            str(at): [self._grid.cell(f" {row.name}"), *(self._cell(row, skill) for skill in Skill)]
            for at, row in enumerate(self._reports)
        }
        self._grid.show(columns, rows)
        self.set_focus(self._grid, scroll_visible=False)
        self.on_data_table_row_highlighted()

    def on_data_table_row_highlighted(self) -> None:
        t, row = self.t, self._reports[self._grid.cursor_row]
        usual = [
            f"{t(f'skill.{skill}')}: {t(f'mistake.{tally.usual_mistake}')}."
            for skill, tally in row.skills.items()
            if tally.usual_mistake
        ]
        told = (
            " ".join(usual) or t("report.no_mistakes" if row.skills else "report.no_answers") + "."
        )
        if self._grid.cursor_row:
            told = f"{attendance_text(t, row, self._lessons)} {told}".strip()
        self._detail.show(
            Text((Block(t("report.legend"), Color.DIM), Block(f"{row.name}. {told}")))
        )

    def _cell(self, row: PupilReport, skill: Skill) -> RichText:
        if tally := row.skills.get(skill):
            ink = Color.BAD_INK if tally.weak else Color.TEXT
            return self._grid.cell(f"{tally.right}/{tally.total}" + "!" * tally.weak, ink)
        hinted = row.hinted.get(skill)
        return self._grid.cell(f"({hinted})" if hinted else "–", Color.DIM)
