"""An exercise in words alone, for line mode, screen readers and the command line."""

from collections.abc import Iterable, Iterator

from insiemi_engine.learning.exercises import figures, ways
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.phrases import Phrase, say, zone
from insiemi_engine.learning.exercises.ways import Answer, Way, as_mapping
from insiemi_engine.rules import CardSet, Suit
from insiemi_engine.sets.regions import by_region, outlined, regions
from insiemi_engine.sets.values import Value, in_order
from insiemi_text.translator import Translator


def asked_lines(t: Translator, exercise: Exercise) -> list[str]:
    """What is said beside the figure. The last line is the question."""
    return [t.show(one) for one in (*exercise.data, exercise.ask)]


def asked_text(t: Translator, exercise: Exercise) -> str:
    """The same as one paragraph, in which a formula needs a full stop to part it from the next."""
    *data, question = asked_lines(t, exercise)
    return " ".join([*(one if one[-1] in ".:?!" else f"{one}." for one in data), question])


def statement(t: Translator, exercise: Exercise) -> list[str]:
    """All that the pupil is told, but for the answers on offer."""
    figure = figure_text(t, exercise.figure) if exercise.figure else ""
    return [*map(t.show, exercise.data), *filter(None, [figure]), t.show(exercise.ask)]


def way_lines(t: Translator, way: Way) -> Iterator[str]:
    """What there is to choose from. Options and regions have the numbers that answer for them."""
    match way:
        case ways.Choose(options):
            labels = map(t.show, options)
            yield t("way.choose", options=_numbered(labels) if way.numbered else ", ".join(labels))
        case ways.Pick(offered):
            yield t("way.pick", offered=t.separator.join(map(t.show, in_order(offered, t.name))))
        case ways.Shade(names) | ways.Place(names) | ways.Fill(names):
            called = (t.show(zone(region, names)) for region in regions(names))
            yield t("way.zones", zones=_numbered(called))
    if isinstance(way, ways.Place):
        yield t("way.elements", elements=t.separator.join(map(t.show, way.elements)))


def answer_text(t: Translator, way: Way, answer: Answer) -> str:
    match way, answer:
        case ways.Shade(names), frozenset(shaded):
            return t.show(zones_named(shaded, names)) or t("answer.no_zones")
        case ways.Place(names), _:
            homes = as_mapping(answer)
            held = (frozenset(e for e in homes if homes[e] == one) for one in regions(names))
            return _by_zone(t, names, (t.show(elements, "list") for elements in held))
        case ways.Fill(names), _:
            return _by_zone(t, names, (str(as_mapping(answer)[one]) for one in regions(names)))
    return t.show(answer)


def zones_named(chosen: Iterable[Value], names: tuple[str, ...]) -> tuple[Phrase, ...]:
    wanted = set(chosen)
    return tuple(
        say("zone.quoted", zone=zone(one, names)) for one in regions(names) if one in wanted
    )


def figure_text(t: Translator, figure: figures.Figure) -> str:
    match figure:
        case figures.Cards(cards):
            return table_line(t, cards)
        case figures.Venn(sets, shaded):
            names = outlined(one.name for one in sets)
            called = tuple(name or t("diagram.other") for name in names)
            held = [t.show(one, "list") for one in by_region(names, dict(sets)).values()]
            told = t("figure.venn", zones=_by_zone(t, called, held))
            told = told if any(held) else t("figure.blank", names=names)
            return _with_shading(t, told, zones_named(shaded, names))
        case figures.Tallies(names, counts, shaded):
            told = t("figure.tallies", zones=_by_zone(t, names, map(str, counts)))
            return _with_shading(t, told, zones_named(shaded, names))
        case figures.Parts(name, parts):
            return t("figure.parts", name=name, parts=parts)
        case figures.PairTable(rows, columns, hidden):
            told = t("figure.table", rows=rows, columns=columns)
            if hidden:
                return f"{told} {t('figure.hidden_cell', row=hidden.first, column=hidden.second)}"
            return told


def table_line(t: Translator, cards: CardSet) -> str:
    """A row for each suit, as the grid has them."""
    rows = (f"{t.show(suit, 'name')}: {', '.join(_ranks(t, cards, suit))}" for suit in Suit)
    return t("plain.table", cards="; ".join(rows))


def _ranks(t: Translator, cards: CardSet, suit: Suit) -> list[str]:
    ranks = [t("word.ace") if n == 1 else str(n) for n in sorted(cards.numbers(suit))]
    return ranks or [t("word.no_cards")]


def _numbered(labels: Iterable[str]) -> str:
    return "  ".join(f"{number}) {label}" for number, label in enumerate(labels, 1))


def _by_zone(t: Translator, names: tuple[str, ...], contents: Iterable[str]) -> str:
    called = zones_named(regions(names), names)
    filled = ((one, held) for one, held in zip(called, contents, strict=True) if held)
    return "; ".join(t("answer.in_zone", zone=one, held=held) for one, held in filled)


def _with_shading(t: Translator, told: str, shaded: tuple[Phrase, ...]) -> str:
    return f"{told} {t('figure.shaded', zones=shaded)}" if shaded else told
