"""A survey in words: where it takes place, what it tells, and what is asked of it."""

from collections.abc import Mapping, Sequence
from functools import reduce

from insiemi_engine.learning.exercises.model import stored
from insiemi_engine.learning.exercises.phrases import Phrase, say
from insiemi_engine.learning.exercises.surveys import Group, groups_told

# Each setting, and what its people choose among. All these words are stored.
SETTINGS = {
    "sport": ("football", "swimming", "tennis", "judo"),
    "music": ("piano", "flute", "violin", "harp"),
    "ice_cream": ("lemon", "vanilla", "mint", "coconut"),
    "town": ("museum", "castle", "tower", "park"),
    "library": ("comics", "thrillers", "fables", "poems"),
    "party": ("draughts", "dominoes", "bingo", "chess"),
    "pizza": ("mushrooms", "olives", "tuna", "salami"),
    "woods": ("deer", "fox", "owl", "hare"),
}
# A sentence a line is easier to read, but a longer story must leave room for its diagram.
_MOST_LINES = 3


@stored("story")
class Story:
    """The `choices` are the sets A, B and perhaps C."""

    setting: str
    choices: tuple[str, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return ("A", "B", "C")[: len(self.choices)]

    def told(self, clues: Sequence[str], sizes: Mapping[Group, int]) -> tuple[Phrase, ...]:
        """The sets get their letters where each is counted, or else in a line of their own."""
        total = sizes.get(Group("total"), say("problems.some_people"))
        lines = [say(f"problems.{self.setting}.opening", count=total)]
        for clue in (one for one in clues if one != "total"):
            groups = groups_told(clue, self.names)
            what = [self._what(one, lettered=clue == "each") for one in groups]
            first = say("problems.so_many", count=sizes[groups[0]], do=self._do(groups[0], what[0]))
            later = zip(("second", "third"), groups[1:], what[1:], strict=False)
            others = {
                place: say("problems.so_many", count=sizes[group], do=one)
                for place, group, one in later
            }
            # It must be plain that those in all three sets were counted in each pair.
            form = "among_these" if clue == "all" and "pairs" in clues else len(groups)
            lines.append(say(f"problems.clue.{form}", first=first, **others))
        if "each" not in clues:
            whole_sets = (Group("in", name) for name in self.names)
            doing = {one.about: self._do(one, self._what(one)) for one in whole_sets}
            lines.append(say(f"problems.letters.{len(doing)}", **doing))
        return tuple(lines) if len(lines) <= _MOST_LINES else (reduce(_run_on, lines),)

    def how_many(self, group: Group) -> Phrase:
        if group.word == "total":
            return say("problems.how_many_in_all")
        return say("problems.how_many", do=self._do(group, self._what(group)))

    def _do(self, group: Group, what: Phrase) -> Phrase:
        key = "problems.do_not" if group.word in ("none", "not_in") else "problems.do"
        return say(key, verb=say(f"problems.{self.setting}.verb"), what=what)

    def _what(self, group: Group, *, lettered: bool = False) -> Phrase:
        if not group.about:
            return say(
                f"problems.what.{group.word}.{len(self.names)}",
                things=say(f"problems.{self.setting}.things"),
                the_things=say(f"problems.{self.setting}.the_things"),
            )
        form = "lettered" if lettered else "only" if group.word == "only" else "chosen"
        chosen = tuple(map(self._choice, group.about))
        return say(f"problems.what.{form}", chosen=chosen, name=group.about)

    def _choice(self, name: str) -> Phrase:
        return say(f"problems.{self.setting}.choice.{self.choices[self.names.index(name)]}")


def _run_on(before: Phrase, after: Phrase) -> Phrase:
    return say("problems.run_on", before=before, after=after)
