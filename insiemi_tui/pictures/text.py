"""Pictures that are mostly words: the bars, a move told, a panel of advice."""

from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Region

from insiemi_engine.rules import CardSet, Move, collect
from insiemi_text.diagrams import Diagram
from insiemi_text.moves import declaration, notation, outcome, outcome_in_short
from insiemi_tui.pictures import Picture
from insiemi_tui.pictures.big_type import ROWS, big_text, largest_scale
from insiemi_tui.pictures.venn import draw_venn
from insiemi_tui.sheet import Align, Sheet, Spot, wrap
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import Color


class Block(NamedTuple):
    """A paragraph. One that is `joined` follows the one before with no empty row."""

    text: str
    ink: Color = Color.TEXT
    bold: bool = False
    align: Align = "left"
    joined: bool = False


def heading(text: str) -> Block:
    return Block(text, Color.ACCENT, bold=True)


@dataclass(frozen=True)
class Text(Picture):
    """Paragraphs, set apart by empty rows when there is room."""

    blocks: tuple[Block, ...]
    ground: Color = Color.PANEL
    margin: int = 1

    def rows(self, width: int, look: Look) -> int:
        return sum(len(wrap(look.fold(one.text), width - 2 * self.margin)) for one in self.blocks)

    def draw(self, sheet: Sheet) -> None:
        sheet.fill(sheet.region, self.ground)
        spare = sheet.height - self.rows(sheet.width, sheet.look)
        gaps = sum(not block.joined for block in self.blocks[1:])
        y = int(self.margin and spare > gaps)
        for at, (text, ink, bold, align, joined) in enumerate(self.blocks):
            y += bool(at) and not joined and spare >= gaps
            area = Region(self.margin, y, sheet.width - 2 * self.margin, sheet.height - y)
            y = sheet.paragraph(area, text, ink, bold=bold, align=align)


@dataclass(frozen=True)
class Title(Picture):
    """The top row. An `alert` stands in for `right`, and a click on it presses `alert_key`."""

    left: str
    centre: str = ""
    right: str = ""
    lit: bool = False
    alert: str = ""
    alert_key: str = ""

    paper = Color.BAR

    def draw(self, sheet: Sheet) -> None:
        right = f" {self.alert} " if self.alert else f"{self.right} "
        right_from = max(0, sheet.width - sheet.measure(right))
        room = max(right_from - 2, sheet.width // 3)
        start = sheet.text(1, 0, self.left, Color.ACCENT, bold=True, width=room) + 1
        centre = f" {self.centre} "
        size = sheet.measure(centre)
        if not self.alert and self.centre:
            right_from = max(right_from, min(sheet.width, start + size))
        x = max(start, min((sheet.width - size) // 2, right_from - size - 1))
        ink, paper = (Color.INK, Color.GOLD) if self.lit else (Color.TEXT, Color.BAR)
        if self.centre:
            sheet.text(x, 0, centre, ink, paper, bold=True, width=right_from - x)
        if self.alert:
            sheet.text(right_from, 0, right, Color.INK, Color.PICKED, bold=True)
            sheet.spots.append(Spot(Region(right_from, 0, sheet.width, 1), self.alert_key))
        else:
            sheet.text(right_from, 0, right, Color.DIM, width=sheet.width - right_from)


@dataclass(frozen=True)
class Prompt(Picture):
    """The one thing to do next: gold when it is the viewer's to do."""

    text: str
    mine: bool = False

    def draw(self, sheet: Sheet) -> None:
        sheet.fill(sheet.region, Color.GOLD if self.mine else Color.BAR)
        ink = Color.INK if self.mine else Color.TEXT
        sheet.text(1, 0, self.text, ink, bold=self.mine, width=sheet.width - 2, align="center")


class KeyHint(NamedTuple):
    label: str
    meaning: str
    key: str


@dataclass(frozen=True)
class Keys(Picture):
    """The bottom rows: what the keys do, each also a button."""

    hints: tuple[KeyHint, ...]

    paper = Color.BAR

    def draw(self, sheet: Sheet) -> None:
        sizes = [sheet.measure(f"{hint.label} {hint.meaning}") for hint in self.hints]
        # A row that breaks may leave room unused, up to its longest hint.
        room = sheet.width * sheet.height - max(sizes, default=0) * (sheet.height - 1)
        gap = 3 if sum(sizes) + 3 * len(sizes) <= room else 2
        x, y = 1, 0
        for hint, size in zip(self.hints, sizes, strict=True):
            if x + size > sheet.width and y + 1 < sheet.height:
                x, y = 1, y + 1
            sheet.spots.append(Spot(Region(x, y, size, 1), hint.key))
            x = sheet.text(x, y, hint.label, Color.ACCENT, bold=True)
            x = sheet.text(x + 1, y, hint.meaning) + gap


@dataclass(frozen=True)
class Story(Picture):
    """A move, told as fully as there is room for. `name` is empty for the viewer's own."""

    name: str
    table: CardSet
    move: Move

    def draw(self, sheet: Sheet) -> None:
        t, table, move, who = sheet.t, self.table, self.move, self.name
        said = Block(f"{who}: {declaration(t, move)}" if who else declaration(t, move), Color.DIM)
        formula = Block(notation(t, table, move), bold=True)
        if who:
            whole = Block(f"{who} {outcome(t, table, move)}.")
            short = Block(f"{who} {outcome_in_short(t, table, move)}.")
        else:
            taken = collect(table, move)
            whole = Block(t("step.collected", cards=taken))
            short = Block(t("step.collected.count", count=taken))
        tellings = (
            (said, formula, whole),
            (said, formula, short),
            (formula, whole),
            (formula, short),
        )
        texts = [Text(blocks, Color.BASE) for blocks in tellings]
        fitting = (text for text in texts if text.rows(sheet.width, sheet.look) <= sheet.height)
        next(fitting, texts[-1]).draw(sheet)


@dataclass(frozen=True)
class Figure(Picture):
    """An Euler–Venn diagram, with a line beneath it."""

    diagram: Diagram
    caption: str = ""

    def draw(self, sheet: Sheet) -> None:
        rows = len(sheet.wrap(self.caption, sheet.width)) if self.caption else 0
        height = min(sheet.height - rows, sheet.width // 3)
        width, top = min(sheet.width, 5 * height), (sheet.height - rows - height) // 2
        draw_venn(sheet, Region((sheet.width - width) // 2, top, width, height), self.diagram)
        below = Region(0, top + height, sheet.width, rows)
        if rows:
            sheet.paragraph(below, self.caption, Color.DIM, align="center")


@dataclass(frozen=True)
class Banner(Picture):
    """A few words in large type, and a line or two beneath them."""

    words: tuple[str, ...]
    caption: str = ""
    ground: Color = Color.FELT

    def draw(self, sheet: Sheet) -> None:
        sheet.fill(sheet.region, self.ground)
        rows = len(sheet.wrap(self.caption, sheet.width - 2)) if self.caption else 0
        room = (sheet.height - rows) // len(self.words)
        if room < ROWS:  # The caption matters more than the large type.
            sheet.text(0, 0, " ".join(self.words), Color.ACCENT, bold=True, align="center")
            sheet.paragraph(
                sheet.region.shrink((1, 1, 0, 1)), self.caption, bold=True, align="center"
            )
            return
        gap = int(room > ROWS)
        scale = min(largest_scale(word, sheet.width - 2, room - 2 * gap) for word in self.words)
        y = (sheet.height - rows - len(self.words) * (ROWS * scale + gap) + 1) // 2
        for word in self.words:
            y = big_text(sheet, 0, y, sheet.width, word, Color.ACCENT, scale) + gap
        if rows:
            area = Region(1, y, sheet.width - 2, sheet.height - y)
            sheet.paragraph(area, self.caption, bold=True, align="center")
