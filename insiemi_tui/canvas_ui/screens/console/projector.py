"""For the whole room: large type, no codes, and no name beside a mistake."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.geometry import Region

from insiemi_engine.classroom.classroom import Lesson
from insiemi_engine.classroom.overview import TableStatus, table_statuses
from insiemi_engine.classroom.reports import CommonMistake, commonest_mistakes
from insiemi_engine.storage.models import Stage
from insiemi_text.diagrams import attempt_diagram
from insiemi_text.explanations import mistake_story
from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.screens.base import Screen
from insiemi_tui.canvas_ui.screens.console.desk import Desk
from insiemi_tui.canvas_ui.widgets.big_type import ROWS, WORDMARK, big_text, largest_scale
from insiemi_tui.canvas_ui.widgets.chrome import header, key_bar
from insiemi_tui.canvas_ui.widgets.venn import venn_block

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell

_JOIN, _TABLES, _MISTAKES = range(3)
_OPENS_AT = {Stage.PLAYING: _TABLES, Stage.LAST_ROUND: _TABLES, Stage.ENDED: _MISTAKES}


class Projector(Screen):
    """It turns its own pages as the lesson goes on. With no lesson, it follows the newest."""

    help_key = "help.projector"

    def __init__(self, shell: Shell, desk: Desk, lesson: Lesson | None = None) -> None:
        super().__init__(shell)
        self._desk, self._lesson, self._follows = desk, lesson, lesson is None
        self._stage: Stage | None = None
        self._page = _JOIN

    def redraw_in(self) -> float:
        return 1

    def draw(self, canvas: Canvas) -> None:
        t, lesson = self.t, self._current_lesson()
        made = [one for own in lesson.attempts.values() for one in own] if lesson else []
        mistakes = commonest_mistakes(made)
        pages = _MISTAKES + max(1, len(mistakes))
        self._page %= pages
        area = Region(0, 1, canvas.width, canvas.height - 2)
        if lesson and lesson.state.paused and self._page < _MISTAKES:
            title = t("live.paused")
            self._draw_large(canvas, area, [t("lesson.pause")], lesson.message[1])
        elif self._page == _JOIN:
            title = t("projector.join")
            self._draw_join(canvas, area, lesson)
        elif self._page == _TABLES:
            title = t("live.last_round" if self._stage is Stage.LAST_ROUND else "projector.tables")
            self._draw_tables(canvas, area, lesson)
        else:
            title = t("report.commonest")
            if mistakes:
                self._draw_mistake(canvas, area, mistakes[self._page - _MISTAKES])
            else:
                self._draw_large(canvas, area, [WORDMARK], t("live.no_troubles"))
        header(canvas, "Insiemi", title, f"{self._page + 1}/{pages}")
        key_bar(canvas, self.hints("previous", "next", "back"))

    def key(self, key: str) -> Action | None:
        steps = {"left": -1, "pageup": -1, "right": 1, "pagedown": 1, "enter": 1, " ": 1}
        self._page += steps.get(key, 0)
        return super().key(key)

    def _current_lesson(self) -> Lesson | None:
        if self._follows:
            running = self.shell.classroom.lessons.values()
            self._lesson = max(running, key=lambda one: one.state.started_at, default=self._lesson)
        stage = self._lesson.state.stage if self._lesson else None
        if stage is not self._stage and stage:
            self._stage, self._page = stage, _OPENS_AT.get(stage, _JOIN)
        return self._lesson

    def _draw_large(self, canvas: Canvas, area: Region, lines: list[str], caption: str) -> None:
        canvas.fill(area, Color.FELT)
        captions = len(canvas.wrap(caption, area.width - 4))
        room = (area.height - captions - 2) // len(lines)
        scale = min(largest_scale(line, area.width - 2, room - 1) for line in lines)
        y = area.y + (area.height - captions - len(lines) * (ROWS * scale + 1)) // 2
        for line in lines:
            y = big_text(canvas, 0, y, area.width, line, Color.GOLD, scale) + 1
        canvas.paragraph(Region(2, y, area.width - 4, captions), caption, bold=True, align="center")

    def _draw_join(self, canvas: Canvas, area: Region, lesson: Lesson | None) -> None:
        t, directions, classroom = self.t, self._desk.directions, self.shell.classroom
        if self._stage is Stage.QUIZ:
            return self._draw_large(
                canvas, area, t("projector.quiz").split("|"), t("home.quiz.detail")
            )
        command = directions.ssh("play")
        school_class = classroom.classes.get(lesson.state.class_id) if lesson else None
        steps = [command, "", t("projector.trust")]
        steps += [t("projector.web", url=directions.web_url)] * bool(directions.web_url)
        if school_class:
            steps.append(t("projector.name" if school_class.walk_in else "projector.code"))
            here = len(classroom.connected(school_class.id))
            steps += ["", t("live.present", count=here, total=len(school_class.pupils))]
        return self._draw_large(canvas, area, command.rsplit(" ", 1), "\n".join(steps))

    def _draw_tables(self, canvas: Canvas, area: Region, lesson: Lesson | None) -> None:
        tables = table_statuses(self.shell.classroom, lesson) if lesson else []
        if not tables:
            return self._draw_large(canvas, area, [WORDMARK], self.t("plain.no_tables"))
        across = min(len(tables), max(4, min(area.width // 20, -(-len(tables) // 2))))
        down = min(-(-len(tables) // across), area.height // 5)
        width, height = area.width // across, min(18, area.height // down)
        top = area.y + (area.height - down * height) // 2
        for at, table in enumerate(tables[: across * down]):
            box = Region(at % across * width, top + at // across * height, width - 1, height)
            self._draw_table(canvas, box.shrink((int(height > 5), 0, 0, 0)), table)
        return None

    def _draw_table(self, canvas: Canvas, box: Region, table: TableStatus) -> None:
        canvas.fill(box, Color.FELT)
        x, y, width, height = box
        if height >= ROWS + 4:
            scale = largest_scale("0000", width - 2, height - 6)
            y += (height - ROWS * scale - 4) // 2
            y = big_text(canvas, x, y, width, table.code, Color.GOLD, scale)
        else:
            canvas.text(x, y, table.code, Color.GOLD, bold=True, width=width, align="center")
            y += 1
        x += max(0, (width - 21) // 2)
        for row, seat in enumerate(table.seats, y):
            ink = Color.GOLD if seat.winner or seat.to_move else Color.TEXT
            canvas.text(x, row, "★" if seat.winner else "►" * seat.to_move, ink)
            canvas.text(x + 1, row, seat.name, ink, bold=True, width=16)
            progress = "" if seat.progress is None else str(seat.progress)
            canvas.text(x, row, progress, Color.FELT_INK, width=min(width, 21), align="right")

    def _draw_mistake(self, canvas: Canvas, area: Region, common: CommonMistake) -> None:
        t, attempt = self.t, common.example
        story = "\n".join(mistake_story(t, attempt))
        rows = len(canvas.wrap(story, area.width - 4))
        title = t(
            "report.mistake_count", mistake=t(f"mistake.{attempt.mistake}"), count=common.count
        )
        canvas.text(0, area.y + 1, title.upper(), Color.GOLD, bold=True, align="center")
        height = area.height - rows - 5
        width = min(area.width - 4, 6 * height)
        diagram = attempt_diagram(t, attempt, judged=True)
        block = venn_block(diagram, width, height, Color.BASE, canvas.look)
        canvas.blit((area.width - width) // 2, area.y + 3, block)
        if isinstance(attempt.answer, frozenset):
            legend = t("explain.legend.judged")
            canvas.text(0, area.y + 3 + height, legend, Color.DIM, align="center")
        text = Region(2, area.bottom - rows - 1, area.width - 4, rows)
        canvas.paragraph(text, story, bold=True, align="center")
