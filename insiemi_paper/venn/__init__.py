"""Where the outlines of an Euler–Venn diagram go, and each label in its region."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, count
from math import sqrt
from typing import NamedTuple

from insiemi_paper.venn.labels import (
    Size,
    arranged,
    height_in_rows,
    size_of,
    text_width,
    word_width,
)
from insiemi_paper.venn.shapes import Box, Oval, Patch, Point, hatching, outline, roomiest
from insiemi_text.diagrams import Area, Diagram, Label, Layout

WIDTH = 300
_LEFT, _RIGHT, _MIDDLE, _TOP = 15, 285, 150, 27
_TITLE_TYPE = 17
_TITLE_ROW = 22
_SIDES = "left", "right", "low"
_TAG = 18
# Labels shrink from this scale until every region holds its own.
_LARGEST, _SHRINK = 1.12, 0.93
# The even shapes are kept until their labels would be smaller than this.
_EVEN_DOWN_TO = 0.8


class Token(NamedTuple):
    """`size` and `text_width` are those before it is scaled to fill `box`."""

    box: Box
    label: Label
    size: Size
    text_width: float


class Part(NamedTuple):
    """A region. `tag` is where its number and mark go.

    `anchor` is the middle of its label if it has just one, and otherwise its roomiest place.
    """

    area: Area
    tint: str
    path: str
    hatching: str
    anchor: Point
    tag: Box | None
    tokens: tuple[Token, ...]


class Line(NamedTuple):
    side: str
    path: str


class Title(NamedTuple):
    """`squeezed` is the width to hold it to, if it would be too wide."""

    text: str
    side: str
    at: Point
    squeezed: float | None


class Drawing(NamedTuple):
    parts: tuple[Part, ...]
    lines: tuple[Line, ...]
    titles: tuple[Title, ...]
    height: float
    scale: float
    wordy: bool


class _Shapes(NamedTuple):
    """An oval for each set; or one oval, and the `cuts` between its parts."""

    ovals: tuple[Oval, ...]
    cuts: tuple[float, ...] = ()


@lru_cache(maxsize=256)
def draw(diagram: Diagram) -> Drawing:
    wordy = any(len(label.text) > 2 for area in diagram.areas for label in area.labels)
    choices = list(_choices(diagram, wordy))
    for step in count():
        scale = _LARGEST * _SHRINK**step
        # Before labels get smaller still, the other shapes are tried with larger ones too.
        tries = [(choices[0], scale)]
        if scale < _EVEN_DOWN_TO:
            tries = [*((one, scale / _SHRINK**2) for one in choices[1:]), *tries]
        for shapes, size in tries:
            if drawing := _drawing(diagram, shapes, size, wordy):
                return drawing
    raise AssertionError


def _choices(diagram: Diagram, wordy: bool) -> Iterator[_Shapes]:
    """The even shapes first, then some that follow the labels."""
    needs = []
    for area in diagram.areas:
        sizes = [size_of(label, wordy) for label in area.labels] or [Size(21, 21)]
        cover = sum(width * height for width, height in sizes)
        needs += [14 + max(sqrt(cover) / 1.4, *(one.width for one in sizes))] * bool(area.region)
    match diagram.layout, len(diagram.names):
        case Layout.PARTITION, parts:
            yield _cut([1.3, *[1] * (parts - 2), 1.3], 0.58)
            ends = [needs[0] + 14, *needs[1:-1], needs[-1] + 14]
            yield from (_cut(ends, stretch) for stretch in (0.58, 0.9))
        case (Layout.EQUAL, _) | (_, 1):
            yield _level([(62, 238)], 1)
            yield _level([(_LEFT, _RIGHT)], 0.75)
        case Layout.NESTED, _:
            inner = next(at for at, one in enumerate(diagram.areas) if len(one.region) == 2)
            yield _level([(42, 158), (32, 268)], 0.76)
            end = _cuts([needs[inner] + 30, needs[1 - inner]])[1]
            yield from (_level([(_LEFT + 8, end), (_LEFT, _RIGHT)], one) for one in (0.7, 1))
        case Layout.APART, _:
            for cut, stretch in (_MIDDLE, 1.15), (_cuts(needs)[1], 1.15), (_cuts(needs)[1], 1.5):
                yield _level([(_LEFT, cut - 5), (cut + 5, _RIGHT)], stretch)
        case _, 2:
            for shares, stretch in ([94, 82, 94], 1), (needs, 1), (needs, 1.3):
                xs = _cuts([max(share, sum(shares) / 6) for share in shares])
                yield _level([(xs[0], xs[2]), (xs[1], xs[3])], stretch)
        case _:
            yield from (_three(*one) for one in ((92, 1), (92, 1.2), (76, 1.2), (104, 1.2)))


def _cuts(shares: Sequence[float]) -> list[int]:
    done = accumulate(shares, initial=0)
    return [round(_LEFT + (_RIGHT - _LEFT) * one / sum(shares)) for one in done]


def _level(spans: Sequence[tuple[float, float]], stretch: float) -> _Shapes:
    """Ovals with these left and right ends, on one axis."""
    y = _TOP + max(end - start for start, end in spans) / 2 * stretch
    return _Shapes(tuple(Oval((a + b) / 2, y, (b - a) / 2, stretch) for a, b in spans))


def _cut(shares: Sequence[float], stretch: float) -> _Shapes:
    return _level([(_LEFT, _RIGHT)], stretch)._replace(cuts=tuple(_cuts(shares)))


def _three(apart: float, stretch: float) -> _Shapes:
    left, right = _level([(_LEFT, _RIGHT - apart), (_LEFT + apart, _RIGHT)], stretch).ovals
    return _Shapes((left, right, left._replace(x=_MIDDLE, y=left.y + apart * 0.87 * stretch)))


def _drawing(diagram: Diagram, shapes: _Shapes, scale: float, wordy: bool) -> Drawing | None:
    """None if some region cannot hold its labels."""
    titles = tuple(_titles(diagram, shapes))
    lowest = max(oval.box.bottom for oval in shapes.ovals)
    bottom = max(lowest + (11 if diagram.universe else 2), *(one.at.y + 7 for one in titles), 0)
    parts = []
    for area in diagram.areas:  # What is outside comes last, and may add to the height.
        tagged = diagram.numbered or bool(area.mark.value)
        side = _TAG * min(1, scale * 1.25)
        tag = [Size(side * (diagram.numbered + bool(area.mark.value)), side)] * tagged
        own = [size_of(label, wordy) for label in area.labels]
        sizes = (*tag, *(Size(width * scale, height * scale) for width, height in own))
        patch = room = _patch(diagram, shapes, area, bottom)
        if not area.region:
            room = patch._replace(bounds=Box(_MIDDLE + 55, lowest - 75, WIDTH - 3, bottom - 1))
        boxes = arranged(room, sizes, tagged)
        if not area.region and sizes and (boxes is None or not diagram.universe):
            top = bottom - 8 * (bottom < lowest + 12 and bool(diagram.universe))
            bottom = top + height_in_rows(sizes[tagged:] or sizes, WIDTH - 6) + (side + 2) * tagged
            patch = _patch(diagram, shapes, area, bottom)
            room = Patch(Box(3, top, WIDTH - 3, bottom), ())
            boxes = arranged(room, sizes, tagged)
        if boxes is None:
            return None
        tokens = tuple(
            Token(box, label, size, word_width(label))
            for box, label, size in zip(boxes[tagged:], area.labels, own, strict=True)
        )
        anchor = tokens[0].box.middle if len(tokens) == 1 else roomiest(room)
        hatched = hatching(patch) if area.shaded and not diagram.tinted else ""
        tag_box = boxes[0] if tagged else None
        parts.append(
            Part(area, _tint(diagram, area), outline(patch), hatched, anchor, tag_box, tokens)
        )
    lines = tuple(_lines(diagram, shapes, bottom))
    return Drawing(tuple(parts), lines, titles, bottom + 2, scale, wordy)


def _frame(bottom: float) -> Box:
    return Box(1, 1, WIDTH - 1, bottom)


def _patch(diagram: Diagram, shapes: _Shapes, area: Area, bottom: float) -> Patch:
    if shapes.cuts:
        left, right = shapes.cuts[area.number - 1 : area.number + 1]
        return Patch(Box(left, 1, right, bottom), shapes.ovals)
    named = list(zip(diagram.names, shapes.ovals, strict=False))  # Equal sets share an oval.
    inside = tuple(oval for name, oval in named if name in area.region)
    return Patch(_frame(bottom), inside, tuple(one for one in shapes.ovals if one not in inside))


def _tint(diagram: Diagram, area: Area) -> str:
    """The class that gives it a colour."""
    if diagram.layout is Layout.PARTITION:
        return ("left", "right", "low", "left-right", "right-low")[area.number - 1]
    sides = (side for side, name in zip(_SIDES, diagram.names, strict=False) if name in area.region)
    return "-".join(sides) or "outside"


def _lines(diagram: Diagram, shapes: _Shapes, bottom: float) -> Iterator[Line]:
    first = shapes.ovals[0]
    if shapes.cuts:
        cuts = (f"M{x} {first.y - first.rise(x):.1f}v{2 * first.rise(x):.1f}" for x in shapes.cuts)
        yield Line("plain", first.path + "".join(cuts))
        return
    if diagram.universe:
        yield Line("plain thin", _frame(bottom).path)
    yield from (Line(side, oval.path) for side, oval in zip(_SIDES, shapes.ovals, strict=False))
    if diagram.layout is Layout.NESTED and diagram.titles[0]:  # Its title is outside the other.
        yield Line("left thin", f"M{first.x} {_TITLE_ROW + 3}V{first.box.top:.1f}")


def _titles(diagram: Diagram, shapes: _Shapes) -> Iterator[Title]:
    def title(text: str, side: str, x: float, y: float, room: float) -> list[Title]:
        squeezed = room if text_width(text, _TITLE_TYPE) > room else None
        return [Title(text, side, Point(x, y), squeezed)] if text else []

    ovals, above = shapes.ovals, _TITLE_ROW - 2
    below = ovals[-1].box.bottom + _TITLE_ROW - 3
    if shapes.cuts:
        yield from title(diagram.universe, "plain", _MIDDLE, above, 200)
        return
    yield from title(diagram.universe, "plain", 16, above, 24)
    if len(ovals) == 1:
        yield from title(diagram.joint_title, "left", _MIDDLE, above, 230)
        return
    nested = diagram.layout is Layout.NESTED
    first = ovals[0].x if nested else min(ovals[0].x, 87)
    second = max(ovals[1].x, 213) if diagram.titles[0] or not nested else _MIDDLE
    yield from title(diagram.titles[0], "left", first, above, min(2 * first - 60, 300 - 2 * first))
    yield from title(diagram.titles[1], "right", second, above, min(112, 590 - 2 * second))
    if len(ovals) == 3:
        yield from title(diagram.titles[2], "low", _MIDDLE, below, 104)
