"""Stories that are solved by counting in the regions of a diagram."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from random import Random

from insiemi_engine.learning.exercises.figures import Cards, Named, Tallies, Venn
from insiemi_engine.learning.exercises.materials import dealt_table, listed
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, Trap, stored
from insiemi_engine.learning.exercises.on_cards import suit_sets, suits_told
from insiemi_engine.learning.exercises.phrases import Phrase, say, zone
from insiemi_engine.learning.exercises.shadings import quoted_zones
from insiemi_engine.learning.exercises.stories import SETTINGS, Story
from insiemi_engine.learning.exercises.surveys import (
    Counts,
    Group,
    Step,
    counts_of,
    groups_told,
    solved,
)
from insiemi_engine.learning.exercises.syllabus import Kind, Syllabus, Topic
from insiemi_engine.learning.exercises.ways import Answer, Count, Fill, filling
from insiemi_engine.rules import NUMBERS, CardSet, Suit
from insiemi_engine.sets.expressions import UNIVERSE
from insiemi_engine.sets.regions import OUTSIDE, by_region, regions

READ_AS_ONLY, OUTSIDE_FORGOTTEN = "read_as_only", "outside_forgotten"

# The clues that a story gives, by its number of sets and its level. The words are stored.
_OVERLAP, _NO_TOTAL = ("total", "each", "all"), ("each", "all", "none")
_OVERLAP_SOUGHT, _AT_LEAST = ("total", "each", "none"), ("total", "each", "some")
_CLUES = {
    (2, 1): (("total", "only_each", "all"), _OVERLAP, _NO_TOTAL),
    (2, 2): (_OVERLAP, _OVERLAP_SOUGHT, _AT_LEAST, ("total", "only_first", "second", "all")),
    (2, 3): (_OVERLAP_SOUGHT, _AT_LEAST),
    (3, 2): (("total", "each", "only_pairs", "all"),),
    (3, 3): (("total", "each", "pairs", "all"), ("each", "pairs", "all", "none")),
}


@stored("problems.story")
class SolveStory(Question):
    """The `clues` give away the `counts`. With no group `asked` for, the diagram is filled in."""

    story: Story
    counts: tuple[int, ...]
    clues: tuple[str, ...]
    asked: str = ""
    about: str = ""

    def pose(self) -> Exercise:
        story, names = self.story, self.story.names
        counts = dict(zip(regions(names), self.counts, strict=True))
        told = (group for clue in self.clues for group in groups_told(clue, names))
        sizes = {group: group.size(names, counts) for group in told}
        steps = solved(names, sizes)
        as_only = counts_of(solved(names, {one.read_as_only(): sizes[one] for one in sizes}))
        nobody_outside = counts_of(solved(names, {**sizes, Group("none"): 0}))
        data = story.told(self.clues, sizes)
        hints = say("problems.start", zone=zone(steps[0].region, names)), say("problems.only")
        if not self.asked:
            worked = tuple(_worked(steps, names))
            return Exercise(
                data=data,
                ask=say("problems.fill"),
                way=Fill(names),
                solution=filling(counts),
                traps=_traps(filling(as_only), filling(nobody_outside)),
                reasons=tuple(Reason(one.region, _reason(one, names)) for one in steps),
                hints=(*hints, worked[0]),
                worked=worked,
                worked_figure=Tallies(names, self.counts),
            )
        asked = Group(self.asked, self.about)
        last_needed = max(at for at, one in enumerate(steps) if one.region in asked.zones(names))
        return Exercise(
            data=data,
            ask=story.how_many(asked),
            way=Count(),
            solution=asked.size(names, counts),
            traps=_traps(
                asked.read_as_only().size(names, as_only), asked.size(names, nobody_outside)
            ),
            hints=(*hints, _zones_asked(asked, names)),
            worked=(*_worked(steps[: last_needed + 1], names), _added_up(asked, names, counts)),
            worked_figure=Tallies(names, self.counts, frozenset(asked.zones(names))),
        )


@stored("problems.read")
class ReadDiagram(Question):
    """The diagram is filled in already."""

    story: Story
    counts: tuple[int, ...]
    asked: str
    about: str

    def pose(self) -> Exercise:
        story, names, asked = self.story, self.story.names, Group(self.asked, self.about)
        counts = dict(zip(regions(names), self.counts, strict=True))
        return Exercise(
            data=story.told((), {}),
            figure=Tallies(names, self.counts),
            ask=story.how_many(asked),
            way=Count(),
            solution=asked.size(names, counts),
            traps=_traps(
                asked.read_as_only().size(names, counts), asked.size(names, {**counts, OUTSIDE: 0})
            ),
            hints=(say("problems.read.method"), _zones_asked(asked, names)),
            worked=(_added_up(asked, names, counts),),
            worked_figure=Tallies(names, self.counts, frozenset(asked.zones(names))),
        )


@stored("problems.cards")
class CountOnCards(Question):
    """How many of the deck's numbers are in each region, for two suits."""

    table: CardSet
    suits: tuple[Suit, ...]

    def pose(self) -> Exercise:
        names, suits = ("A", "B"), suit_sets(self.table, self.suits, lettered=True)
        sets = Named(UNIVERSE, frozenset(NUMBERS)), *suits
        held = by_region(names, dict(sets))
        counts = {region: len(numbers) for region, numbers in held.items()}
        whole_sets = {frozenset({name}): len(numbers) for name, numbers in suits}
        lists = say("help.on_the_table", lists=listed(suits))
        called = {region: zone(region, names) for region in held}
        found = (
            say("problems.cards.zone", zone=called[one], numbers=held[one], count=counts[one])
            for one in held
        )
        return Exercise(
            data=(*suits_told(self.suits), say("problems.cards.universe")),
            figure=Cards(self.table, self.suits),
            ask=say("problems.cards"),
            way=Fill(names),
            solution=filling(counts),
            given=sets,
            traps=(
                Trap(READ_AS_ONLY, filling(counts | whole_sets), say("problems.cards.shared")),
                Trap(
                    OUTSIDE_FORGOTTEN, filling(counts | {OUTSIDE: 0}), say("problems.cards.outside")
                ),
            ),
            reasons=tuple(
                Reason(one, say("problems.cards.recount", zone=called[one])) for one in held
            ),
            hints=(say("problems.cards.method"), lists),
            worked=(lists, *found),
            worked_figure=Venn(sets),
        )


def _traps(as_only: Answer, nobody_outside: Answer) -> tuple[Trap, ...]:
    return (
        Trap(READ_AS_ONLY, as_only, say("problems.why.read_as_only")),
        Trap(OUTSIDE_FORGOTTEN, nobody_outside, say("problems.why.outside_forgotten")),
    )


def _worked(steps: Sequence[Step], names: tuple[str, ...]) -> Iterator[Phrase]:
    """A sentence for each run of steps with one idea."""
    for how, run in groupby(steps, key=lambda step: step.how):
        found = (say("problems.found", zone=zone(one.region, names), sum=_sum(one)) for one in run)
        yield say(f"problems.step.{how}", found=tuple(found))


def _sum(step: Step) -> str:
    if not step.taken:
        return str(step.result)
    taken = _plus(step.taken) if len(step.taken) == 1 else f"({_plus(step.taken)})"
    return f"{step.start} − {taken} = {step.result}"


def _plus(numbers: Iterable[int]) -> str:
    return " + ".join(map(str, numbers))


def _reason(step: Step, names: tuple[str, ...]) -> Phrase:
    key = "problems.reason.take_away" if step.taken else "problems.reason.given"
    return say(key, zone=zone(step.region, names), start=step.start)


def _zones_asked(asked: Group, names: tuple[str, ...]) -> Phrase:
    if asked.word == "total":
        return say("problems.asks_all")
    return say("problems.asks", zones=quoted_zones(asked.zones(names), names))


def _added_up(asked: Group, names: tuple[str, ...], counts: Counts) -> Phrase:
    terms = [counts[one] for one in asked.zones(names)]
    result = f"{_plus(terms)} = {sum(terms)}" if len(terms) > 1 else terms[0]
    return say("problems.answer", asks=_zones_asked(asked, names), sum=result)


def _story(sets: int, random: Random) -> Story:
    setting = random.choice(list(SETTINGS))
    return Story(setting, tuple(random.sample(SETTINGS[setting], sets)))


def _counts(sets: int, level: int, random: Random) -> tuple[int, ...]:
    """All differ, so that a number shows its region. None is 1, so every verb is plural."""
    most = (9, 15, 40)[level - 1] if sets == 2 else 7 + 2 * level
    return tuple(random.sample(range(2, most + 1), 2**sets))


def _group(names: tuple[str, ...], level: int, random: Random) -> Group:
    name, pair = random.choice(names), "".join(sorted(random.sample(names, 2)))
    groups = [Group(word, name) for word in ("in", "only", "not_in")]
    groups += map(Group, ("total", "none", "some", "all"))
    if level > 1:
        groups.append(Group("just_one"))
    if len(names) == 3:
        groups += Group("in", pair), Group("only", pair), Group("several")
    return random.choice(groups)


def _cards(level: int, random: Random) -> Question | None:
    table, suits = dealt_table(random), tuple(random.sample(list(Suit), 2))
    first, second = map(table.numbers, suits)
    overlap = first & second and first - second and second - first
    return CountOnCards(table, suits) if overlap else None


def _read(level: int, random: Random) -> Question:
    sets = 2 if level == 1 else 3 if level == 3 else random.choice((2, 3))
    story = _story(sets, random)
    return ReadDiagram(story, _counts(sets, level, random), *_group(story.names, level, random))


def _solve(level: int, random: Random, *, sets: int, fill: bool) -> Question | None:
    story, counts = _story(sets, random), _counts(sets, level, random)
    clues = random.choice(_CLUES[sets, level])
    # With more in both sets than outside, forgetting those outside still gives an answer.
    if clues == _OVERLAP_SOUGHT and counts[1] < counts[-1]:
        return None
    if fill:
        return SolveStory(story, counts, clues)
    asked = _group(story.names, level, random)
    told = any(asked in groups_told(clue, story.names) for clue in clues)
    # Either of these two is the total less the other, which needs no diagram.
    at_once = {"some", "none"} <= {asked.word, *clues} and "total" in clues
    return None if told or at_once else SolveStory(story, counts, clues, *asked)


SYLLABUS = Syllabus(
    after=(Topic.COUNTING, Topic.INTERSECTION),
    mistakes=(READ_AS_ONLY, OUTSIDE_FORGOTTEN),
    example=SolveStory(Story("sport", ("football", "swimming")), (8, 4, 5, 3), _OVERLAP, "none"),
    kinds=(
        Kind(_cards, levels=(1,)),
        Kind(_read),
        Kind(partial(_solve, sets=2, fill=True)),
        Kind(partial(_solve, sets=2, fill=False)),
        Kind(partial(_solve, sets=3, fill=True), levels=(2, 3)),
        Kind(partial(_solve, sets=3, fill=False), levels=(3,)),
    ),
)
