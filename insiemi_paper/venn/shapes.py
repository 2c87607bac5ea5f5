"""The geometry of a round diagram: each region's outline, its hatching and the room in it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import acos, atan2, cos, dist, hypot, pi, sin, sqrt, tau
from typing import NamedTuple

_HATCH_PITCH = 10


class Point(NamedTuple):
    x: float
    y: float


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def middle(self) -> Point:
        return Point((self.left + self.right) / 2, (self.top + self.bottom) / 2)

    @property
    def path(self) -> str:
        return (
            f"M{self.left:.1f} {self.top:.1f}H{self.right:.1f}V{self.bottom:.1f}H{self.left:.1f}Z"
        )


class Oval(NamedTuple):
    """A circle whose height is stretched. The ovals of one diagram have the same `stretch`."""

    x: float
    y: float
    radius: float
    stretch: float = 1

    @property
    def box(self) -> Box:
        rise = self.radius * self.stretch
        return Box(self.x - self.radius, self.y - rise, self.x + self.radius, self.y + rise)

    @property
    def path(self) -> str:
        """In quarters: a browser draws half an oval badly from rounded numbers."""
        quarters = (self.arc_to(self.at(quarter * pi / 2)) for quarter in range(1, 5))
        return f"M{_written(self.at(0))}{''.join(quarters)}Z"

    def at(self, angle: float) -> Point:
        rise = self.radius * self.stretch
        return Point(self.x + self.radius * cos(angle), self.y + rise * sin(angle))

    def arc_to(self, end: Point, clockwise: bool = True) -> str:
        """Of at most half the oval."""
        radii = _written(Point(self.radius, self.radius * self.stretch))
        return f"A{radii} 0 0 {clockwise:d} {_written(end)}"

    def holds(self, point: Point) -> bool:
        return hypot(point.x - self.x, (point.y - self.y) / self.stretch) < self.radius

    def reach(self, y: float) -> float:
        """Half its width at this height."""
        return sqrt(max(0, self.radius**2 - ((y - self.y) / self.stretch) ** 2))

    def rise(self, x: float) -> float:
        """Half its height at this place."""
        return self.stretch * sqrt(max(0, self.radius**2 - (x - self.x) ** 2))

    def crossings(self, other: "Oval") -> list[float]:
        """The angles at which the other's outline crosses its own."""
        across, down = other.x - self.x, (other.y - self.y) / self.stretch
        apart = hypot(across, down)
        if not abs(self.radius - other.radius) < apart < self.radius + other.radius:
            return []
        spread = acos((apart**2 + self.radius**2 - other.radius**2) / (2 * apart * self.radius))
        return [(atan2(down, across) + side * spread) % tau for side in (-1, 1)]


class _Arc(NamedTuple):
    start: Point
    end: Point
    command: str


class Patch(NamedTuple):
    """What is within `bounds` and all of `inside`, and in none of `outside`."""

    bounds: Box
    inside: tuple[Oval, ...]
    outside: tuple[Oval, ...] = ()

    def holds(self, point: Point) -> bool:
        left, top, right, bottom = self.bounds
        return (
            left <= point.x <= right
            and top <= point.y <= bottom
            and all(oval.holds(point) for oval in self.inside)
            and not any(oval.holds(point) for oval in self.outside)
        )

    def span(self, top: float, bottom: float, margin: float) -> tuple[float, float]:
        """The widest stretch that is in the patch at every height between the two."""
        top, bottom = top - margin, bottom + margin
        start, end = self.bounds.left, self.bounds.right
        if top < self.bounds.top or bottom > self.bounds.bottom:
            return 0, 0
        for oval in self.inside:
            reach = min(oval.reach(top), oval.reach(bottom))
            start, end = max(start, oval.x - reach), min(end, oval.x + reach)
        spans = [(start, end)]
        for oval in self.outside:
            if reach := oval.reach(min(max(oval.y, top), bottom)):
                spans = [
                    *((first, min(last, oval.x - reach)) for first, last in spans),
                    *((max(first, oval.x + reach), last) for first, last in spans),
                ]
        start, end = max(spans, key=lambda one: one[1] - one[0])
        return start + margin, end - margin


@lru_cache(maxsize=512)
def outline(patch: Patch) -> str:
    """An SVG path, to be filled by the even-odd rule."""
    if len(patch.inside) == 1 and not patch.outside:
        return _slice(patch.inside[0], patch.bounds)
    arcs = list(_arcs(patch))
    path = "" if patch.inside else patch.bounds.path
    while arcs:
        first = last = arcs.pop()
        path += f"M{_written(first.start)}{first.command}"
        while dist(last.end, first.start) > 0.01:
            reached = last.end
            last = min(arcs, key=lambda arc: dist(arc.start, reached))
            arcs.remove(last)
            path += last.command
        path += "Z"
    return path


def _slice(oval: Oval, bounds: Box) -> str:
    ends = max(bounds.left, oval.box.left), min(bounds.right, oval.box.right)
    if ends == (oval.box.left, oval.box.right):
        return oval.path
    tops, bottoms = ([Point(x, oval.y + side * oval.rise(x)) for x in ends] for side in (-1, 1))
    return (
        f"M{_written(tops[0])}{oval.arc_to(tops[1])}L{_written(bottoms[1])}"
        f"{oval.arc_to(bottoms[0])}Z"
    )


def _arcs(patch: Patch) -> Iterator[_Arc]:
    """The pieces of the ovals that border the patch, each with the patch on its right."""
    ovals = (*patch.inside, *patch.outside)
    for oval in ovals:
        others = [other for other in ovals if other != oval]
        quarters = (quarter * pi / 2 for quarter in range(5))
        cuts = sorted({*quarters, *(angle for one in others for angle in oval.crossings(one))})
        for first, last in pairwise(cuts):
            middle, start, end = oval.at((first + last) / 2), oval.at(first), oval.at(last)
            borders = all(one.holds(middle) == (one in patch.inside) for one in others)
            if borders and dist(start, end) > 0.01:
                clockwise = oval in patch.inside
                start, end = (start, end) if clockwise else (end, start)
                yield _Arc(start, end, oval.arc_to(end, clockwise))


@lru_cache(maxsize=128)
def hatching(patch: Patch) -> str:
    """Slanting lines, as a path: a pattern would need an id, and a page has many diagrams."""
    left, top, right, bottom = patch.bounds
    path = ""
    for line in range(0, round(right + bottom), _HATCH_PITCH):  # On it, x + y is `line`.
        cuts = [left, right, line - top, line - bottom]
        for oval in (*patch.inside, *patch.outside):
            squeeze, offset = oval.stretch**-2, line - oval.x - oval.y
            root = oval.radius**2 * (1 + squeeze) - squeeze * offset**2
            if root > 0:
                cuts += [
                    oval.x + (squeeze * offset + side * sqrt(root)) / (1 + squeeze)
                    for side in (-1, 1)
                ]
        for start, end in pairwise(sorted(cuts)):
            if patch.holds(Point((start + end) / 2, line - (start + end) / 2)):
                path += f"M{start:.1f} {line - start:.1f}L{end:.1f} {line - end:.1f}"
    return path


@lru_cache(maxsize=512)
def roomiest(patch: Patch) -> Point:
    """The middle of the largest square that fits, to within a few units."""
    heights = range(round(patch.bounds.top), round(patch.bounds.bottom), 3)
    for half in (60, 48, 40, 34, 28, 24, 20, 17, 14, 11, 8, 5, 2):
        spans = [(y, *patch.span(y - half, y + half, 0)) for y in heights]
        if fitting := [(y, start, end) for y, start, end in spans if end - start >= 2 * half]:
            y, start, end = fitting[len(fitting) // 2]
            return Point((start + end) / 2, y)
    return patch.bounds.middle


def _written(point: Point) -> str:
    return f"{round(point.x, 2):g} {round(point.y, 2):g}"
