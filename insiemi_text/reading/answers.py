"""A typed answer to an exercise. One that is not understood is refused, and is no attempt."""

from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.figures import Cards
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.rules import NUMBERS
from insiemi_engine.sets.expressions import Apply, Expression, Name, Sign
from insiemi_engine.sets.regions import Region, regions
from insiemi_engine.sets.values import Pair, Set, Value, Word
from insiemi_text import LANGUAGES, SUIT_SYMBOLS, Translator
from insiemi_text.reading import values
from insiemi_text.reading.expressions import read_expression
from insiemi_text.reading.literals import read_elements, read_sequence, read_value
from insiemi_text.reading.relations import relation_in
from insiemi_text.reading.words import Words, quoted, spellings, split, without_filler

_EITHER_WAY_ROUND = (Sign.UNION, Sign.INTERSECTION)


def answer_to(exercise: Exercise, text: str) -> Answer:
    match way := exercise.way:
        case ways.Choose():
            return _option(exercise, way, text)
        case ways.Pick(offered):
            return _elements(_after_subject(exercise, text), offered)
        case ways.Count():
            return values.whole_number(without_filler(split(_after_subject(exercise, text))))
        case ways.Shade(names):
            return frozenset(_zone(number, names) for number in read_elements(text))
        case ways.Place():
            return _placing(way, read_sequence(text))
        case ways.Fill(names):
            return _filling(names, read_sequence(text))


def can_be_told_apart(offered: tuple[Value, ...]) -> bool:
    """When they are typed, which takes no notice of capitals or accents."""
    return len(set(map(_plain, offered))) == len(offered)


def _option(exercise: Exercise, way: ways.Choose, text: str) -> Answer:
    """By its number, its value, its label or how that begins; or a relation, as a sentence."""
    words = split(text)
    if way.numbered and text.strip(" ).").isdecimal():
        if words[0] not in (str(number) for number in range(1, len(way.options) + 1)):
            raise Refusal("no_such_option", count=len(way.options))
        return way.options[int(words[0]) - 1]
    if way.compared:
        suits = exercise.figure.suits if isinstance(exercise.figure, Cards) else ()
        return relation_in(without_filler(words), way, suits)
    for matching in (_with_value(way, text), _with_label(way, text, words)):
        if len(found := set(matching)) == 1:
            return found.pop()
    raise Refusal("not_a_choice")


def _with_value(way: ways.Choose, text: str) -> Iterable[Answer]:
    with suppress(Refusal):
        typed = _plain(read_value(text))
        plain = (one for one in way.options if isinstance(one, int | str | Word | Pair | frozenset))
        yield from (one for one in plain if type(one) is not bool and typed in _spelled(one))


def _with_label(way: ways.Choose, text: str, words: Words) -> Iterable[Answer]:
    """Signs tell labels apart, so one that is not all words must be typed whole."""
    bare = "".join(text.casefold().split())
    for option in way.options:
        if isinstance(option, bool) and len(words) == 1:
            yield from [option] * (words[0] in spellings("yes" if option else "no"))
        for label in (Translator(language).show(option) for language in LANGUAGES):
            begins = words and all(map(str.isalpha, words)) and split(label)[: len(words)] == words
            if begins or bare == "".join(label.casefold().split()):
                yield option


def _elements(text: str, offered: tuple[Value, ...]) -> Set:
    if offered == tuple(NUMBERS):
        return _numbers_of_cards(text)
    known = _known(offered)
    typed = read_elements(text)
    if typed and not all(_plain(one) in known for one in typed) and _plain(typed) in known:
        return frozenset({known[_plain(typed)]})  # «{1}» alone, where the elements are sets.
    return frozenset(_element(one, known) for one in typed)


def _numbers_of_cards(text: str) -> Set:
    """As at the table, where they may also be said in words: «asso e sette»."""
    with suppress(Refusal):
        if (typed := read_elements(text)) <= set(NUMBERS):
            return typed
    return values.numbers(without_filler(split(text)))


def _placing(way: ways.Place, typed: list[Value]) -> Set:
    """A region's number for each element in turn, or each element followed by its region's."""
    elements = list(way.elements)
    if len(typed) == 2 * len(elements):
        known = _known(way.elements)
        elements, typed = [_element(one, known) for one in typed[::2]], typed[1::2]
    if not len(typed) == len(set(elements)) == len(way.elements):
        raise Refusal("a_zone_for_each", count=len(way.elements))
    zones = (_zone(number, way.names) for number in typed)
    return ways.placing(dict(zip(elements, zones, strict=True)))


def _filling(names: tuple[str, ...], typed: list[Value]) -> Set:
    zones = regions(names)
    counts = [one for one in typed if isinstance(one, int) and 0 <= one <= ways.MAX_COUNT]
    if not len(typed) == len(counts) == len(zones):
        raise Refusal("a_count_for_each", count=len(zones))
    return ways.filling(dict(zip(zones, counts, strict=True)))


def _zone(number: Value, names: tuple[str, ...]) -> Region:
    zones = regions(names)
    if not (isinstance(number, int) and 1 <= number <= len(zones)):
        raise Refusal("no_such_zone", word=quoted(Translator().show(number)), count=len(zones))
    return zones[number - 1]


def _element(typed: Value, known: Mapping[Value, Value]) -> Value:
    if _plain(typed) not in known:
        raise Refusal("not_offered", word=quoted(Translator().show(typed)))
    return known[_plain(typed)]


def _known(offered: Iterable[Value]) -> dict[Value, Value]:
    return {spelled: one for one in offered for spelled in _spelled(one)}


def _spelled(value: Value) -> list[Value]:
    return [_plain(value, Translator(language)) for language in LANGUAGES]


def _plain(value: Value, t: Translator | None = None) -> Value:
    """With its words as they might be typed: in lower case, and without accents."""
    match value:
        case Word() | str():
            return "".join(split((t or Translator()).show(value)))
        case Pair(first, second):
            return Pair(_plain(first, t), _plain(second, t))
        case frozenset():
            return frozenset(_plain(one, t) for one in value)
    return value


def _after_subject(exercise: Exercise, text: str) -> str:
    """What stands before «=» must be what was asked about."""
    subject, _, stated = text.rpartition("=")
    if subject.strip() and not _is_asked(exercise, subject):
        raise Refusal("another_question")
    return stated


def _is_asked(exercise: Exercise, subject: str) -> bool:
    names = {name: name for name, _ in exercise.given}
    if isinstance(exercise.figure, Cards):
        lettered = "A" in names
        for letter, suit in zip("AB", exercise.figure.suits, strict=False):
            names[SUIT_SYMBOLS[suit]] = letter if lettered else SUIT_SYMBOLS[suit]
        subject = (
            subject if lettered and "A" in subject else " ".join(without_filler(split(subject)))
        )
    try:
        read = read_expression(subject, names if exercise.expression else ())
    except Refusal:
        return False
    return not exercise.expression or _gist(read, names) == _gist(exercise.expression, names)


def _gist(expression: Expression, names: Mapping[str, str]) -> Hashable:
    match expression:
        case Name(name):
            return names.get(name, name)
        case Apply(sign, operands):
            inner = [_gist(one, names) for one in operands]
            return sign, frozenset(inner) if sign in _EITHER_WAY_ROUND else tuple(inner)
    return expression
