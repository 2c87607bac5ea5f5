"""The page that explains an answer, or a topic."""

from dataclasses import dataclass, replace

from textual.geometry import Region, Size

from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.tasks import Corrected, TopicExplained
from insiemi_engine.learning.tries import Verdict
from insiemi_text import Translator
from insiemi_text.definitions import definitions
from insiemi_text.exercises import asked_text
from insiemi_text.figures import Captioned, verdict_figure, worked_figure
from insiemi_text.topics import example_lines
from insiemi_text.verdicts import explanation
from insiemi_text.works import correction_figure, correction_lines
from insiemi_tui.pictures import Picture
from insiemi_tui.pictures.exercise import inset, picture_of
from insiemi_tui.pictures.felt import Felt
from insiemi_tui.pictures.text import Block, Text, heading
from insiemi_tui.sheet import Sheet
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import Color

# How much of a page its words may take, beside a figure.
_SHARES = (0.38, 0.5, 0.62)
# What a terminal of 80 by 24 leaves inside a page's frame.
SMALLEST_PAGE = Size(76, 19)


@dataclass(frozen=True)
class Explained(Picture):
    """`above` runs across the top; beneath it, `blocks` stand beside the figure."""

    above: tuple[Block, ...]
    blocks: tuple[Block, ...]
    figure: Picture | None

    paper = Color.PANEL

    def pages(self, look: Look) -> list["Explained"]:
        """As many as the smallest terminal needs, each with the same `above`."""
        room = self._room(SMALLEST_PAGE, look)
        parts: list[tuple[Block, ...]] = [()]
        for block in self.blocks:
            longer = Text((*parts[-1], block), margin=0)
            if parts[-1] and longer.rows(room.width, look) > room.height:
                parts.append(())
            parts[-1] += (block,)
        return [replace(self, blocks=part) for part in parts]

    def draw(self, sheet: Sheet) -> None:
        words, room = Text(self.blocks, margin=0), self._room(sheet.region.size, sheet.look)
        inset(sheet, Region(0, 0, sheet.width, room.y - 1), Text(self.above, margin=0))
        widths = [int(share * room.width) for share in _SHARES]
        fitting = [one for one in widths if words.rows(one, sheet.look) <= room.height]
        airy = [
            one for one in fitting if words.rows(one, sheet.look) + len(words.blocks) <= room.height
        ]
        if self.figure and fitting:
            width = next(iter(one for one in airy if one <= room.width // 2), fitting[0])
            beside = room.shrink((0, 0, 0, width + 2))
            inset(sheet, beside, self.figure, None if isinstance(self.figure, Felt) else self.paper)
            room = room._replace(width=width)
        inset(sheet, room, words)

    def clicked(self, value: object) -> Picture:
        return self

    def _room(self, size: Size, look: Look) -> Region:
        top = Text(self.above, margin=0).rows(size.width, look) + len(self.above)
        return Region(0, top, size.width, size.height - top)


def verdict_explained(t: Translator, verdict: Verdict) -> Explained:
    asked, figure = Block(asked_text(t, verdict.exercise), Color.DIM), verdict_figure(t, verdict)
    lines = tuple(map(Block, explanation(t, verdict)))
    return Explained((asked,), lines, picture_of(t, figure) if figure else None)


def topic_explained(t: Translator, explained: TopicExplained) -> Explained:
    drawing, (asked, *worked) = worked_figure(t, explained.example), example_lines(t, explained)
    example = heading(t("map.example")), Block(asked, bold=True, joined=True), *map(Block, worked)
    figure = picture_of(t, Captioned(drawing)) if drawing else None
    return Explained((Block(t(f"topic.{explained.topic}.text")),), example, figure)


def correction_explained(t: Translator, corrected: Corrected) -> Explained:
    asked = Block(asked_text(t, corrected.marked.exercise), Color.DIM)
    figure, lines = correction_figure(t, corrected), correction_lines(t, corrected)
    return Explained((asked,), tuple(map(Block, lines)), picture_of(t, figure) if figure else None)


def definitions_card(t: Translator, topic: Topic) -> Explained:
    """The topic's own comes first, since all that it rests on may take another page."""
    card = reversed(definitions(t, [topic]))
    return Explained((), tuple(Block(f"{term}. {text}") for term, text in card), None)
