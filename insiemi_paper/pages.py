"""From blocks to numbered A4 pages."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from insiemi_paper.blocks import Block, height_of, stacked
from insiemi_paper.lettering import DIM, Style, shortened
from insiemi_paper.pen import A4, MM, Align, Pen
from insiemi_paper.venn.shapes import Box
from insiemi_text import Translator

BODY = Box(17 * MM, 15 * MM, A4.right - 17 * MM, A4.bottom - 19 * MM)
WIDTH, HEIGHT = BODY.right - BODY.left, BODY.bottom - BODY.top
FOOTER = Style(8, colour=DIM)
_FOOTER_BASELINE = A4.bottom - 11 * MM
_PAGE_NUMBER_WIDTH = 90

# Blocks that stay on one page, unless no page could hold them.
Section = Sequence[Block]


class Booklet(NamedTuple):
    """What one person is handed. `spare` is for a last side that would otherwise be blank."""

    t: Translator
    footer: str
    sections: Sequence[Section]
    spare: Block | None = None


def pdf_of(title: str, booklets: Sequence[Booklet], *, both_sides: bool = False) -> bytes:
    """With `both_sides`, each of several booklets has an even number of pages."""
    pen = Pen(title, booklets[0].t.language)
    for booklet in booklets:
        sides = draw_booklet(pen, booklet)
        if both_sides and len(booklets) > 1 and sides % 2:
            if booklet.spare:
                _draw_body(pen, booklet.spare)
            pen.turn_page()
    return pen.finish()


def draw_booklet(pen: Pen, booklet: Booklet) -> int:
    """Returns how many pages it took."""
    pages = paginated(booklet.sections)
    for number, page in enumerate(pages, 1):
        _draw_body(pen, stacked(page))
        footer = shortened(booklet.footer, WIDTH - _PAGE_NUMBER_WIDTH, FOOTER)
        pen.text(BODY.left, _FOOTER_BASELINE, footer, FOOTER)
        if len(pages) > 1:
            counted = booklet.t("paper.page", number=number, count=len(pages))
            pen.text(BODY.right, _FOOTER_BASELINE, counted, FOOTER, Align.RIGHT)
        pen.turn_page()
    return len(pages)


def paginated(sections: Iterable[Section]) -> list[list[Block]]:
    pages: list[list[Block]] = [[]]
    for section in sections:
        # One that no page could hold still starts on a new one, unless half of this one is left.
        needed = height if (height := height_of(section)) <= HEIGHT else HEIGHT / 2
        for block in section:
            if pages[-1] and height_of(pages[-1]) + max(needed, block.height) > HEIGHT:
                pages.append([])
            pages[-1].append(block)
            needed = 0
    return pages


def _draw_body(pen: Pen, block: Block) -> None:
    with pen.at(BODY.left, BODY.top):
        block.draw(pen)
