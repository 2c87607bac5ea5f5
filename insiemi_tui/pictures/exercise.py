"""An exercise on a whole screen."""

from dataclasses import dataclass, replace

from textual.geometry import Region

from insiemi_engine.learning.exercises import figures, ways
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.learning.steps import GiveAnswer
from insiemi_engine.sets.values import EMPTY, Pair, in_order
from insiemi_text import Translator
from insiemi_text.diagrams import Diagram
from insiemi_text.figures import Captioned
from insiemi_tui.pictures import Pick, Picture
from insiemi_tui.pictures.answers import NumberPicker
from insiemi_tui.pictures.felt import Felt
from insiemi_tui.pictures.on_diagram import Filling, OnDiagram, Placing, Shading
from insiemi_tui.pictures.picking import Control, ElementPicker, NumberField, Options
from insiemi_tui.pictures.text import Block, Figure, Prompt, Text
from insiemi_tui.sheet import Sheet
from insiemi_tui.styles.palette import Color

_WIDEST = 110
_SHORT_LINE = 60
_FELT_COLUMNS = 50
_FIGURE_ROWS = 9


def control_for(t: Translator, exercise: Exercise, given: "Answer | None" = None) -> Control:
    """It starts from the answer that was `given` before."""
    made = given if isinstance(given, frozenset) else EMPTY
    match way := exercise.way:
        case ways.Choose(options):
            at = None if given is None else options.index(given)
            return Options(tuple(map(GiveAnswer, options)), way.numbered, at)
        case ways.Pick(offered):
            return ElementPicker(tuple(in_order(offered, t.name)), picks=tuple(in_order(made)))
        case ways.Count():
            return NumberField(given if isinstance(given, int) else None)
        case ways.Shade():
            return Shading(exercise, answer=made)
        case ways.Place():
            return Placing(exercise, answer=made)
        case ways.Fill():
            return Filling(exercise, answer=made)


def picture_of(t: Translator, shown: Captioned) -> Picture:
    match shown.drawing:
        case Diagram() as diagram:
            return Figure(diagram, shown.caption)
        case figures.Cards(cards, suits):
            return Felt(cards, t("board.table"), suits)
        case table:
            return PairGrid(table)


def inset(sheet: Sheet, box: Region, picture: Picture, paper: Color | None = None) -> None:
    part = Sheet(box.width, max(0, box.height), sheet.look, paper or picture.paper)
    picture.draw(part)
    sheet.paste(box.x, box.y, part)


@dataclass(frozen=True)
class PairGrid(Picture):
    """The table of a product."""

    table: figures.PairTable

    def draw(self, sheet: Sheet) -> None:
        t, table = sheet.t, self.table
        cells = [["×", *map(t.show, table.columns)]]
        for row in table.rows:
            cells.append([t.show(row), *(self._cell(t, Pair(row, one)) for one in table.columns)])
        widths = [max(3, *map(sheet.measure, column)) + 2 for column in zip(*cells, strict=True)]
        if sum(widths) > sheet.width:
            widths = [width - 1 for width in widths]
        pitch = 2 if 2 * len(cells) - 1 <= sheet.height else 1
        top = (sheet.height - pitch * (len(cells) - 1) - 1) // 2
        for down, texts in enumerate(cells):
            x, y = max(0, sheet.width - sum(widths)) // 2, top + pitch * down
            for across, (text, width) in enumerate(zip(texts, widths, strict=True)):
                heads, asked = not (down and across), text == "?"
                paper = Color.GOLD if asked else Color.BAR if heads else Color.PANEL
                ink = Color.INK if asked else Color.ACCENT if heads else Color.TEXT
                sheet.fill(Region(x, y, width - 1, 1), paper)
                room = min(width - 1, sheet.width - x)
                sheet.text(x, y, text, ink, bold=heads or asked, width=room, align="center")
                x += width

    def _cell(self, t: Translator, pair: Pair) -> str:
        hidden = self.table.hidden
        return t.show(pair) if hidden is None else "?" if pair == hidden else "·"


@dataclass(frozen=True)
class Worksheet(Picture):
    """From the top: the words, the figure, what to do, and the `control`, which takes the keys.

    An `airy` one has short lines, and an empty row between two sentences if there is room.
    """

    data: tuple[str, ...]
    question: str
    figure: Picture | None
    advice: str
    control: Picture
    airy: bool = False

    @property
    def arrows(self) -> str | None:
        return self.control.arrows

    def moved(self, across: int, down: int) -> Picture:
        return replace(self, control=self.control.moved(across, down))

    def entered(self) -> Picture | Pick:
        return self._after(self.control.entered())

    def spaced(self) -> Picture | Pick:
        return self._after(self.control.spaced())

    def typed(self, digit: int) -> Picture | Pick:
        return self._after(self.control.typed(digit))

    def typed_ace(self) -> Picture:
        return replace(self, control=self.control.typed_ace())

    def erased(self) -> Picture | None:
        erased = self.control.erased()
        return erased and replace(self, control=erased)

    def clicked(self, value: object) -> Picture | Pick:
        return self._after(self.control.clicked(value))

    def draw(self, sheet: Sheet) -> None:
        width = min(sheet.width, _WIDEST)
        inset(sheet, Region((sheet.width - width) // 2, 0, width, sheet.height), _Laid(self))

    def _after(self, outcome: Picture | Pick) -> Picture | Pick:
        return outcome if isinstance(outcome, Pick) else replace(self, control=outcome)


@dataclass(frozen=True)
class _Laid(Picture):
    work: Worksheet

    def draw(self, sheet: Sheet) -> None:
        work, control = self.work, self.work.control
        if isinstance(control, OnDiagram):
            return self._draw_on_diagram(sheet, control)
        below = 1 + (control.rows(sheet) if isinstance(control, Control) else 4)
        top = self._draw_words(sheet, sheet.height - below - _FIGURE_ROWS * bool(work.figure))
        if work.figure:
            room = Region(0, top, sheet.width, sheet.height - below - top)
            figure = work.figure
            if isinstance(figure, Felt) and isinstance(control, NumberPicker):
                figure = figure.picking(control.picks)
            inset(sheet, room, figure)
            top = room.bottom
        spare = int(top + below + 2 <= sheet.height)
        inset(sheet, Region(0, top + spare, sheet.width, 1), Prompt(work.advice, mine=True))
        inset(sheet, Region(0, top + 2 * spare + 1, sheet.width, below - 1), control)
        return None

    def _draw_on_diagram(self, sheet: Sheet, control: OnDiagram) -> None:
        work = self.work
        top = self._draw_words(sheet, sheet.height - 2 * _FIGURE_ROWS)
        inset(sheet, Region(0, top, sheet.width, 1), Prompt(work.advice, mine=True))
        room = Region(0, top + 1, sheet.width, sheet.height - top - 1)
        if work.figure:
            columns = max(_FELT_COLUMNS - 10, sheet.width // 2)
            inset(sheet, room._replace(width=columns), work.figure)
            room = room.shrink((0, 0, 0, columns))
        inset(sheet, room, control)

    def _draw_words(self, sheet: Sheet, room: int) -> int:
        """As airy as `room` allows. Returns the row after them."""
        work = self.work
        asked = Block(work.question, Color.ACCENT, bold=True, align="center")
        if work.airy:
            blocks = (*(Block(one) for one in work.data), asked._replace(align="left"))
            words = Text(blocks, margin=max(2, (sheet.width - _SHORT_LINE) // 2))
            if (rows := words.rows(sheet.width, sheet.look) + len(blocks) + 1) <= room:
                inset(sheet, Region(0, 0, sheet.width, rows), words)
                return rows
        listed = (Block(one, align="center", joined=True) for one in work.data)
        words = Text((*listed, asked), margin=2)
        if words.rows(sheet.width, sheet.look) > room and work.data:
            words = Text((Block("   ".join(work.data), align="center"), asked))
        rows = words.rows(sheet.width, sheet.look)
        airy = rows + 2 + bool(work.data)
        rows = airy if airy <= room else rows
        inset(sheet, Region(0, 0, sheet.width, rows), words)
        return rows
