"""An answer explained on its Euler–Venn diagram, with the table still in sight above."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.geometry import Region

from insiemi_engine.learning.diagnosis import MISSES_ALLOWED
from insiemi_engine.learning.exercise import Exercise
from insiemi_engine.learning.questions import Ask
from insiemi_text.diagrams import attempt_diagram, question_diagram
from insiemi_text.explanations import explanation
from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.screens.base import Screen
from insiemi_tui.canvas_ui.widgets.chrome import button, key_bar, panel
from insiemi_tui.canvas_ui.widgets.layout import board_layout
from insiemi_tui.canvas_ui.widgets.venn import venn_block

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell


class ExplanationScreen(Screen):
    overlay = True
    help_key = "help.explanation"

    def __init__(self, shell: Shell, exercise: Exercise, then: Callable[[], None]) -> None:
        super().__init__(shell)
        self._exercise, self._then = exercise, then

    def draw(self, canvas: Canvas) -> None:
        t, exercise, attempt = self.t, self._exercise, self._exercise.last
        assert attempt
        layout = board_layout(canvas.width, canvas.height)
        top = layout.hand.y - 1
        box = Region(layout.speech.x - 1, top, layout.speech.width + 2, layout.speech.bottom - top)
        canvas.fill(box, Color.BASE)
        title = t(f"explain.title.{'right' if exercise.solved else exercise.misses}")
        ink = Color.GOOD if exercise.solved else Color.GOLD
        inside = panel(canvas, box._replace(height=min(box.height, 16)), title, ink)
        # For a question with choices the diagram is the answer, so it waits for the second miss.
        result = exercise.question.ask is Ask.RESULT
        if result or exercise.finished or exercise.misses > 1:
            wide = exercise.question.ask is Ask.SCORE
            left, inside = inside.split_vertical(inside.width * (11 if wide else 9) // 20)
            self._draw_diagram(canvas, left, legend=result and not exercise.finished)
            inside = inside.shrink((0, 0, 0, 2))
        text = "\n".join(explanation(t, attempt, exercise.misses))
        roomy = len(canvas.wrap(text, inside.width)) < inside.height - 2
        canvas.paragraph(inside.shrink((int(roomy), 0, 0, 0)), text)
        label = t("button.next" if exercise.finished else "explain.retry")
        button(
            canvas, inside.right - canvas.measure(label) - 4, inside.bottom, label, True, "enter"
        )
        key_bar(canvas, self.hints("go_on", "help"))

    def key(self, key: str) -> Action | None:
        if key in ("enter", " ", "escape"):
            self.close()
            self._then()
        return None

    def _draw_diagram(self, canvas: Canvas, region: Region, legend: bool) -> None:
        t, exercise = self.t, self._exercise
        assert exercise.last
        x, y, width, height = region
        judged = 1 < exercise.misses < MISSES_ALLOWED
        if exercise.finished:
            diagram = question_diagram(t, exercise.question)
        else:
            diagram = attempt_diagram(t, exercise.last, judged)
        canvas.blit(x, y, venn_block(diagram, width, height - 1, Color.PANEL, canvas.look))
        if legend and (judged or exercise.last.answer):
            text = t("explain.legend.judged" if judged else "explain.legend.given")
            canvas.text(x, y + height - 1, text, Color.DIM, width=width, align="center")
