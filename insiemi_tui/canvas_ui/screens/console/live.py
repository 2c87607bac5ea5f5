"""A lesson in progress, on one screen: the tables, who is away, who keeps missing what."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from insiemi_engine.classroom.classroom import Lesson
from insiemi_engine.classroom.overview import (
    PupilStatus,
    TableStatus,
    pupil_statuses,
    table_statuses,
)
from insiemi_engine.classroom.teacher import MAX_MESSAGE
from insiemi_engine.learning.practice import QUIZ_LENGTH
from insiemi_engine.lobby import joining
from insiemi_engine.storage.models import Stage
from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.screens.base import Choice, Prompt, Screen, confirm
from insiemi_tui.canvas_ui.screens.console.desk import Desk
from insiemi_tui.canvas_ui.screens.console.projector import Projector
from insiemi_tui.canvas_ui.screens.console.pupils import PupilList, trouble_text
from insiemi_tui.canvas_ui.screens.console.report import open_report
from insiemi_tui.canvas_ui.widgets.chrome import centered, header, key_bar, panel
from insiemi_tui.canvas_ui.widgets.menu import Item, Menu

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell

_SLOW_TURN = 90
_ACTIONS = ("seat", "pause", "message", "pupils", "projector", "last", "quiz", "report", "end")


class LiveLesson(Screen):
    help_key = "help.live"

    def __init__(self, shell: Shell, desk: Desk, lesson: Lesson) -> None:
        super().__init__(shell)
        self._desk, self._lesson = desk, lesson
        self._tables: list[TableStatus] = []
        self._menu = Menu(self._table_items)

    def redraw_in(self) -> float:
        return 1

    def draw(self, canvas: Canvas) -> None:
        t, classroom, state = self.t, self.shell.classroom, self._lesson.state
        pupils = pupil_statuses(classroom, self._lesson)
        self._tables = table_statuses(classroom, self._lesson)
        school_class = classroom.classes.get(state.class_id)
        stage = "paused" if state.paused else state.stage
        present = t("live.present", count=sum(one.connected for one in pupils), total=len(pupils))
        title = t("lesson.title", name=school_class.name if school_class else "")
        header(canvas, title, t(f"live.{stage}"), present, lit=state.paused)
        area = centered(canvas, 120, canvas.height).shrink((0, 0, 1, 0))
        advice = t(f"live.{stage}.next", ssh=self._desk.directions.ssh("play"))
        canvas.text(area.x + 1, area.y, advice, Color.GOLD, bold=True, width=area.width - 2)
        rows = len(self._tables) or -(-len(pupils) // (area.width // 19))
        above, below = area.shrink((1, 0, 0, 0)).split_horizontal(
            max(5, min(rows + 2, area.height - 8))
        )
        if self._tables:
            self._draw_tables(canvas, above)
        else:
            self._draw_roll(canvas, above, pupils)
        away, troubles = below.split_vertical(22)
        self._draw_away(canvas, away, pupils)
        self._draw_troubles(canvas, troubles, pupils)
        keys = self.hints(*self._action_names())
        key_bar(canvas, keys[:5], canvas.height - 2)
        key_bar(canvas, [*keys[5:], *self.hints("menu", "help")])

    def key(self, key: str) -> Action | None:
        shell, desk, lesson = self.shell, self._desk, self._lesson
        teacher, state = desk.teacher, lesson.state
        playing = any(not table.finished for table in table_statuses(shell.classroom, lesson))
        actions: dict[str, Action] = {
            "t": self._checked(
                "seat", partial(teacher.seat_everyone, lesson), playing or state.stage is Stage.QUIZ
            ),
            "p": partial(teacher.pause, lesson, not state.paused),
            "m": self._ask_message,
            "a": lambda: shell.open(PupilList(shell, desk, state.class_id)),
            "v": lambda: shell.open(Projector(shell, desk, lesson)),
            "u": self._checked("last", partial(teacher.call_last_round, lesson), playing),
            "d": self._checked("quiz", partial(teacher.start_quiz, lesson), True),
            "r": partial(open_report, shell, desk, state.class_id, state.id),
            "f": self._checked("end", partial(teacher.end_lesson, lesson), True),
            "escape": self._open_menu,
        }
        if key == "enter" and not self._tables:
            return self._open_menu
        return actions.get(key.lower()) or self._menu.key(key)

    def _action_names(self) -> list[str]:
        state = self._lesson.state
        if state.stage is Stage.ENDED:
            return ["live.projector", "live.report"]
        return [f"live.{'resume' if n == 'pause' and state.paused else n}" for n in _ACTIONS]

    def _checked(self, name: str, action: Action, ask_first: bool) -> Action:
        t = self.t
        title, text = t(f"live.{name}.title"), t(f"live.{name}.ask")
        asking = ask_first and self._lesson.state.stage is not Stage.ENDED
        return (
            partial(confirm, self.shell, title, text, t("button.yes"), action) if asking else action
        )

    def _open_menu(self) -> None:
        t, names = self.t, self._action_names()
        items = [
            Item(t(f"{name}.title"), key, label)
            for name, (label, _, key) in zip(names, self.hints(*names), strict=True)
        ]
        self.shell.open(
            Choice(self.shell, t("console.title"), [*items, Item(t("live.back"), self.close)])
        )

    def _ask_message(self) -> None:
        t, say = self.t, partial(self._desk.teacher.say, self._lesson)
        title, text = t("live.message.title"), t("live.message.ask")
        self.shell.open(Prompt(self.shell, title, text, say, limit=MAX_MESSAGE))

    def _table_items(self) -> Sequence[Item]:
        watch = partial(joining.watch, self.shell.visitor)
        return [Item(one.code, partial(watch, one.code), id=one.code) for one in self._tables]

    def _draw_tables(self, canvas: Canvas, box: Region) -> None:
        t = self.t
        inside = panel(canvas, box, t("live.tables", count=len(self._tables)))
        legend = f" {t('live.legend')} "
        canvas.text(box.right - 2 - canvas.measure(legend), box.bottom - 1, legend, Color.DIM)
        inside = inside.grow((0, 1, 0, 1))
        each = (inside.width - 14) // 4
        for at, y in self._menu.draw(canvas, inside):
            table, chosen = self._tables[at], at == self._menu.cursor
            for place, seat in enumerate(table.seats):
                x = inside.x + 7 + place * each
                mark = "★" if seat.winner else "✗" if seat.away else "►" * seat.to_move
                mark = "►✗" if seat.away and seat.to_move else mark
                ink = Color.BAD if seat.away else Color.DIM if seat.bot else Color.TEXT
                ink = Color.INK if chosen else Color.GOLD if mark in ("★", "►") else ink
                progress = "" if seat.progress is None else f" {seat.progress}"
                room = each - 2 - len(progress) - len(mark or " ")
                end = canvas.text(x, y, mark or " ", ink, bold=True)
                end = canvas.text(end, y, seat.name, ink, bold=seat.to_move, width=room + 1)
                canvas.text(end, y, progress, ink if chosen else Color.DIM)
            minutes, seconds = divmod(table.turn_seconds, 60)
            slow = table.turn_seconds >= _SLOW_TURN and not table.finished
            clock = t("live.over") if table.finished else "!" * slow + f"{minutes}:{seconds:02}"
            ink = Color.INK if chosen else Color.BAD if slow else Color.DIM
            canvas.text(inside.x, y, clock, ink, bold=slow, width=inside.width - 1, align="right")

    def _draw_roll(self, canvas: Canvas, box: Region, pupils: list[PupilStatus]) -> None:
        quiz = self._lesson.state.stage is Stage.QUIZ
        title = self.t("live.answered" if quiz else "console.pupils", count=QUIZ_LENGTH)
        x, y, width, height = panel(canvas, box, title)
        across = box.width // 19
        for at, one in enumerate(pupils[: across * height]):
            done = one.quiz_done == QUIZ_LENGTH if quiz else one.connected
            mark = "✓" if done else str(one.quiz_done) if quiz and one.connected else "·"
            ink = Color.GOOD if done else Color.TEXT if one.connected else Color.DIM
            column, row = x + at % across * (width // across), y + at // across
            canvas.text(column, row, f"{mark} {one.pupil.short_name}", ink, bold=done)
        if not pupils:
            canvas.paragraph(Region(x, y, width, height), self.t("live.nobody"), Color.DIM)

    def _draw_away(self, canvas: Canvas, box: Region, pupils: list[PupilStatus]) -> None:
        """Those who have dropped from a table come first: they are keeping others waiting."""
        away = sorted((one for one in pupils if not one.connected), key=lambda one: not one.table)
        x, y, _, height = panel(canvas, box, self.t("live.away", count=len(away)))
        for row, one in enumerate(away[:height], y):
            canvas.text(x, row, one.pupil.short_name, Color.BAD if one.table else Color.DIM)

    def _draw_troubles(self, canvas: Canvas, box: Region, pupils: list[PupilStatus]) -> None:
        t = self.t
        ranked = sorted(
            ((one.trouble[2], one) for one in pupils if one.trouble), key=lambda p: -p[0]
        )
        x, y, width, height = panel(canvas, box, t("live.troubles", count=len(ranked)))
        shown = [one for _, one in ranked[:height]]
        indent = max((canvas.measure(one.pupil.short_name) + 1 for one in shown), default=0)
        for row, one in enumerate(shown, y):
            canvas.text(x, row, one.pupil.short_name, bold=True)
            canvas.text(x + indent, row, trouble_text(t, one), Color.DIM, width=width - indent + 1)
        if not shown:
            canvas.text(x, y, t("live.no_troubles"), Color.DIM)
