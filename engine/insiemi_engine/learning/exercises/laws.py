"""The kind of question on what holds for any sets, which several topics share."""

from collections.abc import Iterator, Sequence
from random import Random

from insiemi_engine.learning.exercises.figures import Named, Venn
from insiemi_engine.learning.exercises.misreadings import Mistake, misreadings, reminder
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, Trap, stored
from insiemi_engine.learning.exercises.operations import rule_of
from insiemi_engine.learning.exercises.phrases import Phrase, equals, say, zone
from insiemi_engine.learning.exercises.shadings import as_option, blank_diagram, quoted_zones
from insiemi_engine.learning.exercises.ways import Choose
from insiemi_engine.sets.evaluation import set_from
from insiemi_engine.sets.expressions import Apply, Expression, Literal, Sign
from insiemi_engine.sets.regions import Region, regions, shading
from insiemi_engine.sets.values import EMPTY

NOTHING = Literal(EMPTY)
# What is supposed of the sets. These are stored.
ANY, INCLUDED, DISJOINT = "any", "included", "disjoint"
_EMPTY_REGION = {INCLUDED: frozenset("A"), DISJOINT: frozenset("AB")}
_INSTANCE_OF_B = {INCLUDED: frozenset({1, 2, 3, 4}), DISJOINT: frozenset({3, 4})}


@stored("which_equals")
class WhichEquals(Question):
    """One option equals the expression, for any sets that are as `supposed` of A and B."""

    expression: Apply
    names: tuple[str, ...]
    options: tuple[Expression, ...]
    supposed: str = ANY

    def pose(self) -> Exercise:
        expression, names = self.expression, self.names
        covered = self._covered(expression)
        (right,) = (one for one in self.options if self._covered(one) == covered)
        no_zone = _EMPTY_REGION.get(self.supposed)
        given = (say("law.empty_zone", zone=zone(no_zone, names)),) if no_zone else ()
        zones = quoted_zones(covered, names)
        return Exercise(
            data=(say(f"law.{self.supposed}", names=names),),
            ask=say("law.ask", expression=expression),
            way=Choose(tuple(map(as_option, self.options))),
            solution=as_option(right),
            traps=tuple(self._traps()),
            reasons=tuple(
                Reason(as_option(one), self._unlike(one)) for one in self.options if one != right
            ),
            hints=(rule_of(expression), say("law.draw"), *given),
            worked=(
                *given,
                rule_of(expression),
                say("law.zones", zones=zones) if covered else say("law.no_zones"),
                say("law.so", formula=equals(expression, right)),
            ),
            worked_figure=self._figure(),
        )

    def _covered(self, expression: Expression) -> frozenset[Region]:
        return shading(expression, self.names) - {_EMPTY_REGION.get(self.supposed)}

    def _traps(self) -> Iterator[Trap]:
        """Whoever misreads the expression misreads the options in the same way."""
        readings: dict[tuple[Expression, Mistake], set[frozenset[Region]]] = {}
        for one in (self.expression, *self.options):
            for mistake, found, _ in misreadings(one) if isinstance(one, Apply) else ():
                readings.setdefault((one, mistake), set()).add(self._covered(found))
        plain = {one: {self._covered(one)} for one in (self.expression, *self.options)}
        for mistake in dict.fromkeys(mistake for _, mistake in readings):
            sought = readings.get((self.expression, mistake), plain[self.expression])
            for one in self.options:
                if sought & readings.get((one, mistake), plain[one]):
                    yield Trap(mistake, as_option(one), reminder(mistake))
        if self.expression.sign is Sign.INTERSECTION and NOTHING in self.options:
            if self._covered(self.expression):
                why = say("why.empty_claimed.intersection")
                yield Trap(Mistake.EMPTY_CLAIMED, as_option(NOTHING), why)
            else:
                yield Trap(Mistake.EMPTY_MISSED, None, say("law.in_common"))

    def _unlike(self, option: Expression) -> Phrase:
        asked, offered = self._covered(self.expression), self._covered(option)
        has, lacks = (option, self.expression) if offered - asked else (self.expression, option)
        apart = next(
            one for one in regions(self.names) if one in (offered - asked or asked - offered)
        )
        return say("law.unlike", zone=zone(apart, self.names), has=has, lacks=lacks)

    def _figure(self) -> Venn:
        if self.supposed == ANY:
            return blank_diagram(self.names, self._covered(self.expression))
        sets = Named("A", frozenset({1, 2})), Named("B", _INSTANCE_OF_B[self.supposed])
        marked = set_from(self.expression, dict(sets))
        return Venn(sets, self._covered(self.expression), marked, true_to_shape=True)


def which_equals(
    expression: Apply,
    names: tuple[str, ...],
    options: Sequence[Expression],
    random: Random,
    supposed: str = ANY,
) -> WhichEquals:
    return WhichEquals(expression, names, tuple(random.sample(options, len(options))), supposed)
