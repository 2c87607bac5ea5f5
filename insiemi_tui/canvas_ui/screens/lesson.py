"""A pupil in a lesson, when not at a table."""

from collections.abc import Sequence
from functools import partial

from insiemi_engine.storage.models import Stage
from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.screens.base import MenuScreen, Screen
from insiemi_tui.canvas_ui.screens.codes import way_back
from insiemi_tui.canvas_ui.screens.home import item, pastimes
from insiemi_tui.canvas_ui.screens.options import SettingsScreen
from insiemi_tui.canvas_ui.screens.practice import QuizScreen
from insiemi_tui.canvas_ui.widgets.big_type import big_text
from insiemi_tui.canvas_ui.widgets.chrome import centered, key_bar, panel
from insiemi_tui.canvas_ui.widgets.menu import Item


class LessonScreen(MenuScreen):
    help_key = "help.lesson"

    def title(self) -> str:
        assert self.shell.lesson
        return self.t("lesson.title", name=self.shell.lesson.class_name)

    def intro(self) -> str:
        shell, lesson = self.shell, self.shell.lesson
        assert lesson
        stage = "quiz_done" if lesson.stage is Stage.QUIZ and not lesson.quiz_left else lesson.stage
        text = self.t(f"lesson.{stage}", name=shell.visitor.name)
        return (
            f"{way_back(self.t, shell.classroom, shell.visitor)}\n{text}" if lesson.code else text
        )

    def items(self) -> Sequence[Item]:
        shell, lesson = self.shell, self.shell.lesson
        assert lesson
        items = pastimes(shell)
        if lesson.quiz_left:
            items = [item(shell, "quiz", partial(shell.show, QuizScreen))]
        elif lesson.stage in (Stage.PLAYING, Stage.LAST_ROUND):
            items.insert(
                0,
                item(
                    shell, "table", partial(shell.classroom.take_place, shell.visitor, asked=True)
                ),
            )
        settings = item(shell, "settings", partial(shell.show, SettingsScreen))
        return [*items, settings, item(shell, "quit", "ctrl+c")]

    def key(self, key: str) -> Action | None:
        return self.menu.key(key)


class PauseScreen(Screen):
    """Covers the cards, so that eyes go to the teacher."""

    help_key = "game.paused"

    def draw(self, canvas: Canvas) -> None:
        assert self.shell.lesson
        inside = panel(canvas, centered(canvas, 66, 15), ink=Color.GOLD)
        y = big_text(
            canvas, inside.x, inside.y + 1, inside.width, self.t("lesson.pause"), Color.GOLD, 2
        )
        text = self.shell.lesson.message[1] or self.t("game.paused")
        canvas.paragraph(inside._replace(y=y + 1, height=5), text, align="center")
        key_bar(canvas, self.hints("quit"))

    def key(self, key: str) -> Action | None:
        return None
