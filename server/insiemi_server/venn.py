"""Where the circles of an Euler–Venn diagram go, and each number in its region."""

from collections.abc import Iterator
from functools import lru_cache
from math import hypot, sqrt
from typing import NamedTuple

from insiemi_text.diagrams import Diagram, Labels, Mark

WIDTH = 300
_MIDDLE = 114
_OUTSIDE_ROW = 222
_GAP = 2
# A number's radius, from the largest: it shrinks until the fullest region holds all of its own.
_RADII = range(17, 5, -1)


class Circle(NamedTuple):
    x: float
    y: float
    radius: float

    @property
    def path(self) -> str:
        top, bottom, r = self.y - self.radius, self.y + self.radius, self.radius
        return f"M{self.x} {top}A{r} {r} 0 0 0 {self.x} {bottom}A{r} {r} 0 0 0 {self.x} {top}"


class Region(NamedTuple):
    """What is within all of `inside` and none of `outside`."""

    name: str
    inside: tuple[Circle, ...]
    outside: tuple[Circle, ...]
    path: str

    def holds(self, spot: Circle) -> bool:
        def apart(circle: Circle) -> float:
            return hypot(spot.x - circle.x, spot.y - circle.y)

        room = spot.radius + _GAP
        return all(apart(one) + room <= one.radius for one in self.inside) and all(
            apart(one) - room >= one.radius for one in self.outside
        )


class Token(NamedTuple):
    spot: Circle
    text: str
    mark: Mark


class Drawing(NamedTuple):
    """`left` is None when the sets are equal, and have one outline."""

    left: Circle | None
    right: Circle
    regions: tuple[Region, ...]
    tokens: tuple[Token, ...]
    height: int


def _overlapping() -> Drawing:
    radius, half_apart = 88, 47
    left, right = (Circle(WIDTH // 2 + side * half_apart, _MIDDLE, radius) for side in (-1, 1))
    rise = round(sqrt(radius**2 - half_apart**2), 1)
    top, bottom = (f"{WIDTH // 2} {_MIDDLE + side * rise:.1f}" for side in (-1, 1))
    arc = f"A{radius} {radius} 0"
    regions = (
        Region("left", (left,), (right,), f"M{top}{arc} 1 0 {bottom}{arc} 0 1 {top}"),
        Region("both", (left, right), (), f"M{top}{arc} 0 0 {bottom}{arc} 0 0 {top}"),
        Region("right", (right,), (left,), f"M{top}{arc} 1 1 {bottom}{arc} 0 0 {top}"),
    )
    return Drawing(left, right, regions, (), 206)


def _nested(inner_radius: int) -> Drawing:
    whole = Circle(WIDTH // 2, _MIDDLE, 90)
    part = Circle(whole.x - whole.radius + inner_radius + 6, _MIDDLE, inner_radius)
    regions = (
        Region("both", (part,), (), part.path),
        Region("right", (whole,), (part,), whole.path + part.path),
    )
    return Drawing(part, whole, regions, (), 208)


def _equal() -> Drawing:
    whole = Circle(WIDTH // 2, _MIDDLE, 88)
    return Drawing(None, whole, (Region("both", (whole,), (), whole.path),), (), 206)


def draw(diagram: Diagram) -> Drawing:
    if diagram.equal:
        shape = _equal()
    elif diagram.nested:
        shape = _nested(min(64, 38 + 5 * len(diagram.both)))
    else:
        shape = _overlapping()
    filled: dict[Region, Labels] = {one: getattr(diagram, one.name) for one in shape.regions}
    for radius in _RADII:
        spots = [_spots(region, len(labels), radius) for region, labels in filled.items()]
        if None not in spots:
            break
    tokens = [
        Token(spot, *label)
        for found, labels in zip(spots, filled.values(), strict=True)
        for spot, label in zip(found or (), labels, strict=True)
    ]
    if not diagram.outside:
        return shape._replace(tokens=tuple(tokens))
    count = len(diagram.outside)
    row = _row(WIDTH / 2, _OUTSIDE_ROW, count, min(radius, WIDTH // count // 2 - _GAP))
    tokens += [Token(spot, *label) for spot, label in zip(row, diagram.outside, strict=True)]
    return shape._replace(tokens=tuple(tokens), height=_OUTSIDE_ROW + radius + _GAP)


@lru_cache(maxsize=1024)
def _spots(region: Region, count: int, radius: int) -> tuple[Circle, ...] | None:
    """In reading order, in rows about the middle; None if they do not fit."""
    # A few stand in a column, and more in pairs if they can.
    tidiest = count if count < 3 else (count + 1) // 2
    for rows in sorted(range(1, count + 1), key=lambda rows: abs(rows - tidiest)):
        heights = [_MIDDLE + (row - (rows - 1) / 2) * _pitch(radius) for row in range(rows)]
        spans = [_span(region, y, radius) for y in heights]
        room = [len(span) and 1 + (len(span) - 1) // _pitch(radius) for span in spans]
        if all(room) and sum(room) >= count:
            while sum(room) > count:
                room[room.index(max(room))] -= 1
            return tuple(
                spot
                for y, span, many in zip(heights, spans, room, strict=True)
                for spot in _row((span[0] + span[-1]) / 2, y, many, radius)
            )
    return None if count else ()


@lru_cache(maxsize=1024)
def _span(region: Region, y: float, radius: int) -> range:
    """Where a number's centre may be at this height: the last stretch, if there are two."""
    fitting = {x for x in range(WIDTH) if region.holds(Circle(x, y, radius))}
    if not fitting:
        return range(0)
    return range(max(x for x in fitting if x - 1 not in fitting), max(fitting) + 1)


def _row(middle: float, y: float, count: int, radius: int) -> Iterator[Circle]:
    for at in range(count):
        yield Circle(middle + (at - (count - 1) / 2) * _pitch(radius), y, radius)


def _pitch(radius: int) -> int:
    return 2 * radius + _GAP
