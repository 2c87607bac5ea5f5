"""What goes where on an Euler–Venn diagram, and the same in words."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from insiemi_engine.learning.exercises.phrases import zone
from insiemi_engine.rules import OPERATIONS, CardSet, Move, Special, Suit, cards, result_of
from insiemi_engine.rules.operations import named_sets
from insiemi_engine.sets.expressions import UNIVERSE
from insiemi_engine.sets.regions import OUTSIDE, Region, by_region, regions, shading
from insiemi_engine.sets.values import Set, Value, in_order
from insiemi_text import SUIT_SYMBOLS, Translator
from insiemi_text.speech import in_words

MAX_SETS = 3
PART_COUNTS = range(2, 6)
_TWO = "A", "B"


class Mark(Enum):
    """The value is the sign that shows the mark without colour."""

    NONE = None
    RESULT = ""
    GIVEN = "►"
    RIGHT = "✓"
    EXTRA = "✗"
    MISSING = "?"


class Layout(Enum):
    """One set counts as `OVERLAPPING`. With `NESTED`, the first set is inside the second."""

    OVERLAPPING = "overlapping"
    NESTED = "nested"
    EQUAL = "equal"
    APART = "apart"
    PARTITION = "partition"


class Label(NamedTuple):
    text: str
    mark: Mark = Mark.NONE


class Area(NamedTuple):
    """A region as it is drawn. It keeps its `number` in a layout that leaves other regions out."""

    region: Region
    number: int
    labels: tuple[Label, ...] = ()
    shaded: bool = False
    mark: Mark = Mark.NONE


class Diagram(NamedTuple):
    """Regions are made of `names`; `titles` are what is written for them, and may be empty.

    `universe` is the title of the rectangle, if there is one, or of the set that is partitioned.
    A `tinted` diagram gives each set a colour, so it must not rely on shading alone.
    `numbered` shows each region's number.
    """

    names: tuple[str, ...]
    titles: tuple[str, ...]
    areas: tuple[Area, ...]
    layout: Layout = Layout.OVERLAPPING
    universe: str = ""
    tinted: bool = False
    numbered: bool = False
    cursor: Region | None = None

    @property
    def joint_title(self) -> str:
        """For equal sets, which have one outline."""
        return " = ".join(filter(None, self.titles))


Marking = Callable[[Value], Mark]


def _unmarked(_: Value) -> Mark:
    return Mark.NONE


def regions_diagram(
    names: tuple[str, ...],
    labels: Mapping[Region, Iterable[Label]],
    *,
    universe: bool = False,
    shaded: Collection[Region] | None = None,
    judged: Mapping[Region, Mark] | None = None,
    numbered: bool = False,
    cursor: Region | None = None,
) -> Diagram:
    """Overlapping sets with any labels. Given `shaded`, even empty, the other regions are blank."""
    if not 1 <= len(names) <= MAX_SETS:
        raise ValueError(f"a diagram has 1 to {MAX_SETS} sets, not {len(names)}")
    filled, marks = shaded or (), judged or {}
    universe = universe or OUTSIDE in (*filled, *marks, cursor)
    areas = (
        Area(one, number, tuple(labels.get(one, ())), one in filled, marks.get(one, Mark.NONE))
        for number, one in enumerate(regions(names), 1)
    )
    return Diagram(
        names,
        names,
        tuple(area for area in areas if area.region or area.labels or universe),
        universe=UNIVERSE if universe else "",
        tinted=shaded is None,
        numbered=numbered,
        cursor=cursor,
    )


def sets_diagram(
    t: Translator,
    names: tuple[str, ...],
    sets: Mapping[str, Set],
    *,
    shaded: Collection[Region] | None = None,
    mark: Marking = _unmarked,
    true_to_shape: bool = False,
    numbered: bool = False,
    cursor: Region | None = None,
) -> Diagram:
    """Each element in its region, within the universe if `sets` has one."""
    labels = {one: labels_of(t, held, mark) for one, held in by_region(names, sets).items()}
    drawn = regions_diagram(
        names, labels, universe=UNIVERSE in sets, shaded=shaded, numbered=numbered, cursor=cursor
    )
    if not true_to_shape or len(names) != 2:
        return drawn
    first, second = (sets[name] for name in names)
    if first == second:
        return _laid_out(drawn, Layout.EQUAL)
    if not first or not second:  # ∅ is both within the other set and apart from it.
        return drawn
    if first < second:
        return _laid_out(drawn, Layout.NESTED)
    if second < first:
        return _laid_out(drawn._replace(names=names[::-1], titles=names[::-1]), Layout.NESTED)
    return drawn if first & second else _laid_out(drawn, Layout.APART)


def partition_diagram(t: Translator, whole: str, parts: Sequence[Set]) -> Diagram:
    """The set called `whole`, cut into parts. The region of the second is `frozenset({"2"})`."""
    if len(parts) not in PART_COUNTS:
        raise ValueError(f"a partition is drawn with 2 to {PART_COUNTS[-1]} parts")
    names = tuple(str(number) for number in range(1, len(parts) + 1))
    areas = tuple(
        Area(frozenset({name}), int(name), labels_of(t, part))
        for name, part in zip(names, parts, strict=True)
    )
    return Diagram(names, ("",) * len(parts), areas, Layout.PARTITION, whole, True)


def labels_of(t: Translator, elements: Set, mark: Marking = _unmarked) -> tuple[Label, ...]:
    return tuple(Label(t.show(one), mark(one)) for one in in_order(elements, t.name))


def _laid_out(diagram: Diagram, layout: Layout) -> Diagram:
    """Two sets, without the regions that the layout has no place for."""
    first, both, second, _ = regions(diagram.names)
    gone = {Layout.NESTED: [first], Layout.EQUAL: [first, second], Layout.APART: [both]}[layout]
    areas = tuple(area for area in diagram.areas if area.region not in gone)
    return diagram._replace(layout=layout, areas=areas)


def area_name(t: Translator, diagram: Diagram, area: Area) -> str:
    """The name of its region, by the titles that the diagram shows."""
    if diagram.layout is Layout.PARTITION:
        return t("region.part", number=area.number)
    called = _called(t, diagram)
    region = frozenset(called[diagram.names.index(name)] for name in area.region)
    return t.show(zone(region, tuple(called)))


def diagram_text(t: Translator, diagram: Diagram) -> str:
    """All that the diagram shows, for someone who cannot see it."""
    called = _called(t, diagram)
    told = [f"{t('report.diagram')}."]
    if diagram.layout is Layout.PARTITION:
        told.append(t("diagram.partition", name=diagram.universe, count=len(called)))
    else:
        if diagram.layout is Layout.OVERLAPPING:
            told.append(t("diagram.sets", count=len(called), names=t.listing(called)))
        else:
            shape = diagram.layout.value
            told.append(t(f"diagram.layout.{shape}", first=called[0], second=called[1]))
        if diagram.universe:
            told.append(t("diagram.universe", name=diagram.universe))
    told += filter(None, (area_text(t, diagram, area) for area in diagram.areas))
    return in_words(t, " ".join(told))


def area_text(t: Translator, diagram: Diagram, area: Area) -> str:
    """A sentence about one region, or nothing if it shows nothing."""

    def marked(text: str, mark: Mark) -> str:
        return f"{text} ({t(f'diagram.mark.{mark.name.lower()}')})" if mark.value else text

    notes = [t("diagram.shaded")] if area.shaded else []
    if area.mark.value:
        notes.append(t(f"diagram.judged.{area.mark.name.lower()}"))
    if area.region == diagram.cursor:
        notes.append(t("diagram.cursor"))
    if not (area.labels or notes or diagram.numbered):
        return ""
    name = area_name(t, diagram, area)
    if diagram.numbered:
        name = t("diagram.numbered", number=area.number, name=name)
    head = name[0].upper() + name[1:] + (f" ({', '.join(notes)})" if notes else "")
    held = ", ".join(marked(*label) for label in area.labels)
    return f"{head}: {held}." if held else f"{head}."


def _called(t: Translator, diagram: Diagram) -> list[str]:
    """A suit's title is its symbol and then its name, and the name is enough."""
    return [title.lstrip(f"{SUIT_SYMBOLS} ") or t("diagram.other") for title in diagram.titles]


def move_diagram(t: Translator, table: CardSet, move: Move) -> Diagram:
    expression = OPERATIONS[move.play].expression
    if expression is None:
        suit = move.sets[0]
        return _subset(t, suit, move.take.numbers(suit), table.numbers(suit))
    sets, result = named_sets(table, move.sets), result_of(move.play, table, *move.sets)
    names = _TWO[: len(move.sets)]
    shaded = shading(expression, names)
    if OUTSIDE not in shaded:
        del sets[UNIVERSE]
    drawn = sets_diagram(t, names, sets, shaded=shaded, mark=_marking(result, Mark.RESULT))
    return _of_suits(drawn, *(_title(t, suit) for suit in move.sets))


def rules_example(t: Translator) -> Diagram:
    """The intersection that `rules.sets` works out."""
    move = Move(Special.INTERSECTION, (Suit.HEARTS, Suit.SPADES))
    return move_diagram(t, cards("2h 7h 10h 4s 7s 10s"), move)


def _subset(t: Translator, suit: Suit, part: Set, whole: Set) -> Diagram:
    if not part:  # An outline for ∅ would look like a part with something in it.
        return _of_suits(sets_diagram(t, ("B",), {"B": whole}), _title(t, suit))
    drawn = sets_diagram(
        t,
        _TWO,
        {"A": part, "B": whole},
        shaded=[frozenset(_TWO)],
        mark=_marking(part, Mark.RESULT),
        true_to_shape=True,
    )
    return _of_suits(drawn, "", _title(t, suit))


def in_suits_look(t: Translator, drawn: Diagram) -> Diagram:
    """As the game draws it, if its sets go by the symbols of suits."""
    suits = dict(zip(SUIT_SYMBOLS, Suit, strict=True))
    if not any(name in suits for name in drawn.names):
        return drawn
    return _of_suits(
        drawn, *(_title(t, suits[one]) if one in suits else one for one in drawn.names)
    )


def _of_suits(drawn: Diagram, *titles: str) -> Diagram:
    """The game's look: tinted, and two sets overlap unless they are equal."""
    if len(titles) == 2 and not any(one.labels for one in drawn.areas if len(one.region) == 1):
        drawn = _laid_out(drawn, Layout.EQUAL)
    return drawn._replace(titles=titles, tinted=True)


def _title(t: Translator, suit: Suit) -> str:
    return f"{t.show(suit)} {t.show(suit, 'name')}"


def _marking(elements: Set, mark: Mark) -> Marking:
    return lambda element: mark if element in elements else Mark.NONE
