"""An operation asked in everyday words, about who does what."""

from dataclasses import replace
from random import Random

from insiemi_engine.learning.exercises.figures import Named
from insiemi_engine.learning.exercises.materials import CHILDREN, overlapping
from insiemi_engine.learning.exercises.model import Exercise, Question, stored
from insiemi_engine.learning.exercises.operations import working_out
from insiemi_engine.learning.exercises.phrases import say
from insiemi_engine.sets.expressions import UNIVERSE, Apply, Sign, names_in
from insiemi_engine.sets.values import EMPTY, Set

PASTIMES = ("swim", "football", "dance", "chess", "guitar", "volleyball", "theatre", "choir")


@stored("who_does")
class WhoDoes(Question):
    """`pastimes` go with the sets A and B, or with A alone for a complement."""

    expression: Apply
    sets: tuple[Named, ...]
    pastimes: tuple[str, ...]
    strangers: Set = EMPTY

    def pose(self) -> Exercise:
        expression = self.expression
        posed = working_out(expression, self.sets, self.strangers)
        doing = {
            name: say(f"pastime.{one}") for name, one in zip("AB", self.pastimes, strict=False)
        }
        data = tuple(
            say("data.friends", name=name, who=who)
            if name == UNIVERSE
            else say("data.who_does", name=name, does=doing[name], who=who)
            for name, who in self.sets
        )
        names = names_in(expression)
        not_last = say(f"pastime.not.{self.pastimes['AB'.index(names[-1])]}")
        meaning = say("help.in_signs", expression=expression)
        return replace(
            posed,
            data=data,
            ask=say(
                f"ask.who.{expression.sign.name.lower()}", first=doing[names[0]], not_last=not_last
            ),
            hints=(meaning, *posed.hints),
            worked=(meaning, *posed.worked),
        )


def who_does(expression: Apply, random: Random) -> WhoDoes:
    complement = expression.sign is Sign.COMPLEMENT
    names = ("A",) if complement else ("A", "B")
    drawn = overlapping(names, CHILDREN, random, universe=complement)
    pastimes = tuple(random.sample(PASTIMES, len(names)))
    return WhoDoes(expression, drawn.sets, pastimes, drawn.strangers if complement else EMPTY)
