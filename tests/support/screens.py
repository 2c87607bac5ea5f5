"""One person's screens with no connection: keys in, a canvas out."""

from functools import partial

from insiemi_engine.classroom.directions import Directions
from insiemi_engine.classroom.teacher import Teacher
from insiemi_tui.canvas_ui.screens.console.desk import Desk
from insiemi_tui.canvas_ui.screens.console.home import ConsoleHome
from insiemi_tui.canvas_ui.shell import Shell
from insiemi_tui.styles.look import Look

DIRECTIONS = Directions("192.168.1.20", 2222, "http://192.168.1.20:8080")


class Person:
    def __init__(self, classroom, visitor=None, look=None, size=(80, 24), **shell):
        self.visitor = visitor or classroom.lobby.connect("Ada")
        self.shell = Shell(classroom, self.visitor, look or Look(), **shell)
        self.size = size

    @classmethod
    def teacher(cls, classroom, **settings):
        visitor = classroom.lobby.connect("Docente", may_play=False)
        visitor.is_teacher = True
        home = partial(ConsoleHome, desk=Desk(Teacher(classroom), DIRECTIONS))
        return cls(classroom, visitor, home=home, **settings)

    @property
    def canvas(self):
        return self.shell.frame(*self.size)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.canvas.lines())

    @property
    def words(self):
        """The text with no frames or line breaks."""
        return " ".join(self.text.replace("│", " ").split())

    async def press(self, *keys, gap=1):
        for key in keys:
            self.shell.frame(*self.size)
            self.visitor.lobby.clock.seconds += gap
            await self.shell.press(key)
        return self.words

    async def click(self, label, after_row=0):
        self.visitor.lobby.clock.seconds += 1
        rows = [(y, line) for y, line in enumerate(self.canvas.lines()) if label in line]
        y, line = next((row for row in rows if row[0] >= after_row), (None, None))
        assert line, f"{label!r} is not in\n{self.text}"
        await self.shell.click(line.index(label), y)
        return self.words
