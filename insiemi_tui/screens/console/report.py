"""The report on screen: by topic, by pupil and by lesson, a page each; and one pupil's."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from rich.text import Text as RichText
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from insiemi_engine.classroom.reports import PupilReport, Report, TopicResult
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.mastery import Standing
from insiemi_engine.presenters import console
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_text import Translator, reports
from insiemi_text.expiry import day_text
from insiemi_text.programmes import topics_text
from insiemi_text.reports import SIGNS, standing_word
from insiemi_text.topics import marks_text
from insiemi_tui.pictures.text import Block, Text, Title
from insiemi_tui.screens.place import PlaceScreen
from insiemi_tui.styles.palette import Color
from insiemi_tui.widgets.drawn import Drawn
from insiemi_tui.widgets.grid import Column, Grid

_INKS = {
    Standing.MASTERED: Color.GOOD_INK,
    Standing.LEARNING: Color.TEXT,
    Standing.STRUGGLING: Color.BAD_INK,
    Standing.NEW: Color.DIM,
}
_TOPIC_COLUMN = 24
_NAME_COLUMN = 18
# From this width, a pupil's cell holds the tally beside its sign.
_CELL_WITH_TALLY = 8
_SCROLL_BAR = 2
_BAR = 27


class _Row(NamedTuple):
    """`detail` is said beneath the table while the row is chosen."""

    key: str
    cells: list[Block]
    detail: str = ""


class _Table(NamedTuple):
    title: str
    columns: list[Column]
    rows: list[_Row]
    legend: str = ""


class ReportScreen(PlaceScreen):
    """It shows one pupil's report too, so that going back finds the page and the row again."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,shift+tab", "turn(-1)", show=False, priority=True),
        Binding("right", "turn(1)", "key.report.page", key_display="←→", priority=True),
        Binding("tab", "turn(1)", show=False, priority=True),
        Binding("enter", "open", "key.report.pupil", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._title, self._grid, self._detail = Drawn(id="title"), Grid(), Drawn(id="detail")
        self._table = _Table("", [], [])
        self._page = 0
        self._rows_left_at: dict[object, int] = {}

    @property
    def _place(self) -> console.ReportPage | console.PupilReportPage:
        place = self.front.now.place
        assert isinstance(place, console.ReportPage | console.PupilReportPage)
        return place

    def compose(self) -> ComposeResult:
        yield from (self._title, self._grid, self._detail, self.key_bar)

    def show(self, now: Snapshot) -> None:
        t, place, grid = self.t, self._place, self._grid
        report, width = place.report, self.app.size.width - _SCROLL_BAR
        self._rows_left_at[self.mode] = grid.cursor_row
        if isinstance(place, console.PupilReportPage):
            self.mode, table = place.pupil.id, _one_pupil(t, report, place.pupil, width)
            title = table.title
        else:
            self.mode, table = _PAGES[self._page], _PAGES[self._page](t, report, width)
            title = f"{table.title} {self._page + 1}/{len(_PAGES)}"
        self._table = table
        self._title.show(Title(report.class_name, title, reports.span_text(t, report)))
        rows = {row.key: [*map(self._cell, row.cells, table.columns)] for row in table.rows}
        grid.show(table.columns, rows)
        grid.move_cursor(row=self._rows_left_at.get(self.mode, 0))
        self.set_focus(grid, scroll_visible=False)
        self.on_data_table_row_highlighted()

    def help(self) -> str:
        t, place = self.t, self._place
        keys = t("report.help" if isinstance(place, console.ReportPage) else "report.marks")
        return f"{keys}\n\n{reports.method_text(t, place.report.span)}"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "open":
            return self.mode is _by_pupil and bool(self._table.rows)
        if action == "turn":
            return self.mode in _PAGES
        return super().check_action(action, parameters)

    def action_turn(self, step: int) -> None:
        self._page = (self._page + step) % len(_PAGES)
        self.show(self.front.now)

    def action_open(self) -> None:
        self.front.send(console.OpenPupil(self._table.rows[self._grid.cursor_row].key))

    def _cell(self, block: Block, column: Column) -> RichText:
        """What is cut short says so, and is given in full beneath the table."""
        cell, dots = (self._grid.cell(one, block.ink) for one in (block.text, "…"))
        if cell.cell_len > column.width:
            cell.truncate(column.width - dots.cell_len, overflow="crop")
            cell.append(dots)
        return cell

    def on_resize(self) -> None:
        self.show(self.front.now)

    def on_data_table_row_selected(self) -> None:
        if self.check_action("open", ()):
            self.action_open()

    def on_data_table_row_highlighted(self) -> None:
        rows, legend = self._table.rows, self._table.legend
        detail = rows[self._grid.cursor_row].detail if rows else f"{self.t('report.no_answers')}."
        blocks = (Block(legend, Color.DIM), Block(detail, joined=True))
        self._detail.show(Text(tuple(one for one in blocks if one.text)))


def _by_topic(t: Translator, report: Report, width: int) -> _Table:
    def rows() -> Iterator[_Row]:
        for topic, result in report.topics.items():
            counts = [
                Block(
                    f"{result.standings[one]:>2}",
                    _INKS[one] if result.standings[one] else Color.DIM,
                )
                for one in SIGNS
            ]
            first = [
                f"({pupils}) {t(f'mistake.{mistake}')}"
                for mistake, pupils in result.usual_mistakes.most_common(1)
            ]
            cells = [Block(f" {t(f'topic.{topic}')}"), *counts, Block("".join(first))]
            usual = reports.usual_mistakes_text(t, result) or t("report.no_mistakes")
            yield _Row(topic, cells, f"{t('report.usual_mistakes')}: {usual}.")

    columns = [Column(f" {t('report.topic')}", _TOPIC_COLUMN)]
    columns += [Column(f" {sign}", 4) for sign in SIGNS.values()]
    columns.append(Column(f" {t('report.usual_mistakes')}", _rest(width, columns)))
    legend = f"{t('offer.open_pupils')}:  {_legend(t, report)}"
    return _Table(t("report.by_topic"), columns, list(rows()), legend)


def _by_pupil(t: Translator, report: Report, width: int) -> _Table:
    each = min(_CELL_WITH_TALLY + 1, (width - _NAME_COLUMN) // max(1, len(report.topics)))

    def cell(pupil: PupilReport, topic: Topic) -> Block:
        standing, result = pupil.standing_in(topic), pupil.topics.get(topic)
        tally = _tally(result) if each >= _CELL_WITH_TALLY else ""
        return Block(f" {SIGNS[standing]} {tally}".rstrip(), _INKS[standing])

    def row(pupil: PupilReport) -> _Row:
        hard = [topic for topic in pupil.topics if pupil.standing_in(topic) is Standing.STRUGGLING]
        told = [f"{pupil.name.removesuffix('.')}."]
        told.append(reports.attendance_text(t, pupil, len(report.lessons)))
        if hard:
            told.append(t("report.struggles_with", topics=topics_text(t, hard)))
        cells = [Block(f" {pupil.name}"), *(cell(pupil, topic) for topic in report.topics)]
        return _Row(pupil.id, cells, " ".join(filter(None, told)))

    topics = [Column(t(f"report.short.{topic}"), each) for topic in report.topics]
    columns = [Column(f" {t('report.pupil')}", min(32, _rest(width, topics))), *topics]
    return _Table(t("report.by_pupil"), columns, list(map(row, report.pupils)), _legend(t, report))


def _by_lesson(t: Translator, report: Report, width: int) -> _Table:
    def rows() -> Iterator[_Row]:
        for at, one in enumerate(report.lessons):
            well = t("report.tally", right=one.doing_well, total=one.answered)
            cells = [
                Block(f" {day_text(one.started_at)} {reports.hour_text(one.started_at)}"),
                Block(t("report.tally", right=one.present, total=len(report.pupils))),
                Block(well if one.answered else "–"),
                Block("■" * (_BAR * one.doing_well // max(1, one.answered)), Color.GOOD_INK),
            ]
            yield _Row(str(at), cells, t("report.trend.method"))

    columns = [Column(f" {t('report.lessons')}", 20), Column(t("report.attendance"), 12)]
    columns.append(Column(t("report.doing_well"), 14))
    columns.append(Column("", _rest(width, columns)))
    return _Table(t("report.by_lesson"), columns, list(rows()))


_PAGES = _by_topic, _by_pupil, _by_lesson


def _one_pupil(t: Translator, report: Report, pupil: PupilReport, width: int) -> _Table:
    def row(topic: Topic) -> _Row:
        standing, result = pupil.standing_in(topic), pupil.topics.get(topic)
        mistake = t(f"mistake.{usual}") if (usual := pupil.usual_mistakes.get(topic)) else ""
        cells = [
            Block(f" {SIGNS[standing]} {t(f'topic.{topic}')}", _INKS[standing]),
            Block(marks_text(result.marks) if result else ""),
            Block(_tally(result)),
            Block(mistake),
        ]
        told = [f"{t(f'topic.{topic}')}: {standing_word(t, standing, report.span)}."]
        if result and result.tally.hinted:
            told.append(f"{t('report.hinted', count=result.tally.hinted)}.")
        if mistake:
            told.append(f"{t('report.mistake').capitalize()}: {mistake}.")
        return _Row(topic, cells, " ".join(told))

    columns = [Column(f" {t('report.topic')}", _TOPIC_COLUMN + 2)]
    columns += [Column(t("report.last"), 11), Column(t("report.right").capitalize(), 8)]
    columns.append(Column(t("report.mistake").capitalize(), _rest(width, columns)))
    return _Table(pupil.name, columns, list(map(row, report.topics)), _legend(t, report))


def _legend(t: Translator, report: Report) -> str:
    return "  ".join(f"{sign} {standing_word(t, one, report.span)}" for one, sign in SIGNS.items())


def _tally(result: TopicResult | None) -> str:
    return f"{result.tally.right}/{result.tally.total}" if result and result.tally.total else ""


def _rest(width: int, columns: list[Column]) -> int:
    return width - sum(one.width for one in columns)
