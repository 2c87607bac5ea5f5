"""The arithmetic of a survey: which regions some words mean, and how clues fill a diagram."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from insiemi_engine.sets.regions import OUTSIDE, Region, regions

Counts = Mapping[Region, int]


class Group(NamedTuple):
    """Some of the people surveyed. `Group("only", "A")` are those in A and in no other set."""

    word: str
    about: str = ""

    def zones(self, names: tuple[str, ...]) -> tuple[Region, ...]:
        return tuple(one for one in regions(names) if self._has(one, len(names)))

    def size(self, names: tuple[str, ...], counts: Counts) -> int:
        return sum(counts[one] for one in self.zones(names))

    def read_as_only(self) -> "Group":
        """As it is read by a pupil who takes «A» for «solo A»."""
        return Group({"in": "only", "not_in": "not_only"}.get(self.word, self.word), self.about)

    def _has(self, region: Region, sets: int) -> bool:
        about = frozenset(self.about)
        return {
            "total": True,
            "in": about <= region,
            "not_in": not about <= region,
            "only": about == region,
            "not_only": about != region,
            "none": not region,
            "some": bool(region),
            "just_one": len(region) == 1,
            "several": len(region) > 1,
            "all": len(region) == sets,
        }[self.word]


class Step(NamedTuple):
    """A region has what is left of `start` without the numbers `taken`. `how` names the idea."""

    how: str
    region: Region
    start: int
    taken: tuple[int, ...]

    @property
    def result(self) -> int:
        """Misread clues can leave less than nothing, and nobody writes that down."""
        return max(0, self.start - sum(self.taken))


def groups_told(clue: str, names: tuple[str, ...]) -> tuple[Group, ...]:
    """Those whose sizes one sentence of a story gives."""
    pairs = tuple(map("".join, combinations(names, 2)))
    word, abouts = {
        "each": ("in", names),
        "only_each": ("only", names),
        "only_first": ("only", names[:1]),
        "second": ("in", names[1:2]),
        "pairs": ("in", pairs),
        "only_pairs": ("only", pairs),
    }.get(clue, (clue, ("",)))
    return tuple(Group(word, about) for about in abouts)


def solved(names: tuple[str, ...], sizes: Mapping[Group, int]) -> list[Step]:
    """A step for each region, from the smallest groups outwards, as a pupil should go."""
    zones = {group: frozenset(group.zones(names)) for group in sizes}
    ordered = sorted(sizes, key=lambda group: len(zones[group]))
    known: dict[Region, int] = {}

    def counted(among: frozenset[Region]) -> tuple[int, ...]:
        return tuple(known[one] for one in regions(names) if one in among and one in known)

    def possible() -> Iterator[Step]:
        if OUTSIDE not in known and Group("some") in sizes and Group("none") not in sizes:
            yield Step("nobody", OUTSIDE, sizes[Group("total")], (sizes[Group("some")],))
        for group in ordered:
            if len(left := zones[group] - known.keys()) == 1:
                (region,) = left
                yield Step(_idea(group, zones[group]), region, sizes[group], counted(zones[group]))
        for part, whole in permutations(ordered, 2):
            rest = zones[whole] - zones[part]
            if zones[part] < zones[whole] and len(left := rest - known.keys()) == 1:
                (region,) = left
                how = "nobody" if region == OUTSIDE else "beyond_set"
                yield Step(how, region, sizes[whole], (*counted(rest), sizes[part]))

    steps = []
    while step := next(possible(), None):
        known[step.region] = step.result
        steps.append(step)
    return steps


def counts_of(steps: Sequence[Step]) -> dict[Region, int]:
    return {step.region: step.result for step in steps}


def _idea(group: Group, zones: frozenset[Region]) -> str:
    if len(zones) == 1:
        return "given"
    if group.word == "in":
        return "set" if len(group.about) == 1 else "pair"
    return "rest"
