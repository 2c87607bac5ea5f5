"""The kinds of question on the regions of a diagram, which several topics share."""

from collections.abc import Iterable, Sequence
from random import Random

from insiemi_engine.learning.exercises.figures import Named, Venn
from insiemi_engine.learning.exercises.materials import listed
from insiemi_engine.learning.exercises.misreadings import misreadings, reminder
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, Trap, stored
from insiemi_engine.learning.exercises.operations import rule_of
from insiemi_engine.learning.exercises.phrases import Phrase, membership, say, zone
from insiemi_engine.learning.exercises.ways import Choose, Place, Shade, placing
from insiemi_engine.sets.expressions import UNIVERSE, Apply, Expression, Name, parts
from insiemi_engine.sets.regions import Region, outlined, region_of, regions, shading
from insiemi_engine.sets.values import EMPTY, Value, in_order

_OPTIONS = 4


@stored("shade")
class ShadeIt(Question):
    expression: Apply
    names: tuple[str, ...]

    def pose(self) -> Exercise:
        expression, names = self.expression, self.names
        shaded = shading(expression, names)
        steps = (*_inner_steps(expression, names), say("help.each_zone"))
        return Exercise(
            ask=say("ask.shade", expression=expression),
            way=Shade(names),
            solution=shaded,
            traps=tuple(
                Trap(mistake, shading(found, names), why)
                for mistake, found, why in misreadings(expression)
            ),
            reasons=tuple(Reason(one, self._reason(one, one in shaded)) for one in regions(names)),
            hints=(rule_of(expression), *steps[:2]),
            worked=_worked(expression, names),
            worked_figure=blank_diagram(names, shaded),
        )

    def _reason(self, region: Region, shaded: bool) -> Phrase:
        key = "witness.zone_in" if shaded else "witness.zone_out"
        return say(key, zone=zone(region, self.names), whole=self.expression)


@stored("name_shading")
class NameIt(Question):
    """Each of the `options` shades other regions."""

    expression: Apply
    names: tuple[str, ...]
    options: tuple[Expression, ...]

    def pose(self) -> Exercise:
        expression, names = self.expression, self.names
        shaded = shading(expression, names)
        # Whoever misreads signs chooses the option that, misread, gives what is shaded.
        traps = (
            Trap(mistake, as_option(option), reminder(mistake))
            for option in self.options
            if isinstance(option, Apply)
            for mistake, found, _ in misreadings(option)
            if shading(found, names) == shaded
        )
        return Exercise(
            figure=blank_diagram(names, shaded),
            ask=say("ask.name_shading"),
            way=Choose(tuple(map(as_option, self.options))),
            solution=as_option(expression),
            traps=tuple(traps),
            reasons=tuple(
                Reason(as_option(one), zones_of(one, names))
                for one in self.options
                if one != expression
            ),
            hints=(
                say("help.name_zones"),
                say("help.shaded_are", zones=quoted_zones(shaded, names)),
            ),
            worked=_worked(expression, names),
            worked_figure=blank_diagram(names, shaded),
        )


@stored("place")
class PlaceThem(Question):
    """Every element of the sets, and of the universe if one is named, goes on the diagram."""

    sets: tuple[Named, ...]

    def pose(self) -> Exercise:
        given = dict(self.sets)
        names = outlined(given)
        elements = in_order(EMPTY.union(*given.values()))
        homes = {one: region_of(one, names, given) for one in elements}
        first = max(elements, key=lambda one: len(homes[one]))
        return Exercise(
            data=listed(self.sets),
            ask=say("ask.place"),
            way=Place(names, tuple(elements)),
            solution=placing(homes),
            given=self.sets,
            reasons=tuple(Reason(one, _home(one, homes[one], names)) for one in elements),
            hints=(say("help.place"), _home(first, homes[first], names)),
            worked=(_home(first, homes[first], names), say("worked.place")),
            worked_figure=Venn(self.sets),
        )


def name_it(
    expression: Apply, names: tuple[str, ...], others: Sequence[Expression], random: Random
) -> NameIt:
    """The wrong options are the first of `others` that shade differently from all before them."""
    by_shading: dict[frozenset[Region], Expression] = {}
    for one in (expression, *others):
        by_shading.setdefault(shading(one, names), one)
    options = list(by_shading.values())[:_OPTIONS]
    random.shuffle(options)
    return NameIt(expression, names, tuple(options))


def blank_diagram(names: tuple[str, ...], shaded: frozenset[Region]) -> Venn:
    return Venn(tuple(Named(name, EMPTY) for name in (UNIVERSE, *names)), shaded)


def as_option(expression: Expression) -> Phrase:
    return say("formula.alone", formula=expression)


def quoted_zones(shaded: Iterable[Region], names: tuple[str, ...]) -> tuple[Phrase, ...]:
    found = (region for region in regions(names) if region in shaded)
    return tuple(say("zone.quoted", zone=zone(region, names)) for region in found)


def zones_of(expression: Expression, names: tuple[str, ...]) -> Phrase:
    zones = quoted_zones(shading(expression, names), names)
    return say("worked.zones", whole=expression, zones=zones)


def _inner_steps(expression: Apply, names: tuple[str, ...]) -> tuple[Phrase, ...]:
    *inner, _ = dict.fromkeys(one for one in parts(expression) if isinstance(one, Apply))
    return tuple(zones_of(one, names) for one in inner)


def _worked(expression: Apply, names: tuple[str, ...]) -> tuple[Phrase, ...]:
    return *_inner_steps(expression, names), rule_of(expression), zones_of(expression, names)


def _home(element: Value, region: Region, names: tuple[str, ...]) -> Phrase:
    facts = tuple(membership(element, Name(name), holds=name in region) for name in names)
    return say("witness.home", facts=facts, zone=zone(region, names))
