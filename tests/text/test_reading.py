import pytest
from hypothesis import given
from hypothesis import strategies as st

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises.card_counts import CardCount
from insiemi_engine.learning.exercises.on_cards import OnCards
from insiemi_engine.learning.exercises.phrases import Phrase
from insiemi_engine.learning.exercises.suit_relations import SuitInclusion, SuitSign
from insiemi_engine.rules import Suit
from insiemi_engine.sets.expressions import Sign
from insiemi_text import Translator
from insiemi_text.reading import commands
from insiemi_text.reading.answers import answer_to
from tests.support.games import TABLE

UNION = OnCards(Sign.UNION, TABLE, (Suit.HEARTS, Suit.CLUBS))
COUNT = CardCount(Sign.UNION, TABLE, UNION.suits, of_cards=False)
ELEMENT, SET = (SuitSign(TABLE, Suit.HEARTS, 7, braced) for braced in (False, True))
INCLUSION = SuitInclusion(TABLE, Suit.HEARTS, frozenset({7}))


def understood(question, line):
    try:
        found = answer_to(question.exercise, line)
        return found.key.removeprefix("relation.") if isinstance(found, Phrase) else found
    except Refusal as refusal:
        return f"refused: {refusal.code}"


@pytest.mark.parametrize(
    ("question", "lines", "meant"),
    [
        (UNION, "= {1,3,4}|1-3-4|1 - 3 - 4|{4; 3; 1}|asso, tre e quattro|♥ ∪ ♣ = 1 3 4", {1, 3, 4}),
        (UNION, "Ø|ø|∅|{}|{ }|vuota|insieme vuoto|l'insieme vuoto|= ∅", set()),
        (UNION, "{∅}|{{}}|{vuoto}|{{1}, 3}|{Ø}", "refused: set_in_set"),
        (UNION, "non vuoto|≠ ∅|!= ∅|tutti tranne 3|-2|1 −3|vuoto 3", "refused"),
        (UNION, "cuori ∩ fiori = {1}|cuori ∪ picche = {1}", "refused: another_question"),
        (COUNT, "cinque|5|five|= 5|5.|5!", 5),
        (COUNT, "−2|-2|meno due|- 2", -2),
        (COUNT, "5-2|non 5|2,5|{5}", "refused: whole_number_needed"),
        (ELEMENT, "∈|appartiene|7 ∈ cuori|7 appartiene ai cuori|it belongs", "belongs"),
        (ELEMENT, "∉|∈\u0338|!∈|non appartiene|7 ∉ ♥|doesn't belong|nessuno dei due", "neither"),
        (ELEMENT, "⊈|non non appartiene|forse appartiene|8 ∈ cuori|no|∈ ⊆", "refused"),
        (ELEMENT, "no, neither|neither one|nessuno dei 2|appartiene no|appartiene non", "neither"),
        (ELEMENT, "{∈}|penso che appartiene", "belongs"),
        (ELEMENT, "no, appartiene|nessuno no|appartiene 2", "refused"),
        (SET, "⊆|è incluso|{7} ⊆ cuori|sottoinsieme", "included"),
        (SET, "⊈|non è incluso|not included|non è un sottoinsieme", "neither"),
        (SET, "∉|cuori ⊆ {7}|non appartiene", "refused"),
        (INCLUSION, "proprio|Sì, proprio|sottoinsieme proprio|⊂|I think proper|{proper}", "proper"),
        (INCLUSION, "no|⊈|no, non è un sottoinsieme|non è incluso", "not_subset"),
        (INCLUSION, "contenuto no|subset no|no, it is not|no no", "not_subset"),
        (INCLUSION, "no, contenuto|proprio no|non lo so|non", "refused"),
        (INCLUSION, "sì|si|yes|⊆", "refused: proper_or_improper"),
        (INCLUSION, "non proprio|non improprio|sì no|⊄|no improprio", "refused: not_a_choice"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_an_answer_is_read_as_it_was_meant_or_not_at_all(question, lines, meant):
    for line in lines.split("|"):
        found = understood(question, line)
        assert found == meant or (meant == "refused" and str(found).startswith(meant)), line


@pytest.mark.parametrize(
    ("line", "command", "words"),
    [
        ("cuori ∪ fiori", "union", "cuori fiori"),
        ("♥∩♣", "intersection", "♥ ♣"),
        ("cuori U fiori = {1}", "union", "cuori fiori = { 1 }"),
        ("unione cuori con fiori", "union", "cuori fiori"),
        ("gioca unione cuori fiori", "union", "cuori fiori"),
        ("gioco la carta INTERSEZIONE tra cuori e fiori", "intersection", "cuori fiori"),
        ("{2, 7} ⊆ cuori", "subset", "cuori { 2 7 }"),
        ("union {hearts, clubs}", "union", "hearts clubs"),
        ("union {hearts} {clubs} = {1}", "union", "hearts clubs = { 1 }"),
        ("subset {spades} {4}", "subset", "spades { 4 }"),
        ("language {en}", "language", "en"),
        ("scarto il 4 di fiori", "discard", "4 fiori"),
        ("scarta l'asso di cuori", "discard", "asso cuori"),
        ("4♣", None, "4 ♣"),
        ("gioca subito", "play", "subito"),
    ],
)
def test_commands_as_pupils_type_them(line, command, words):
    typed = commands.parse(line)
    assert (typed.command, " ".join(typed.words)) == (command, words)


@pytest.mark.parametrize("line", ["fine non ancora", "accetta no", "esci mai", "done not yet"])
def test_a_denied_command_is_not_obeyed(line):
    with pytest.raises(Refusal, match="denied_command"):
        commands.parse(line)


@pytest.mark.parametrize(
    ("line", "nearest"),
    [
        ("unoine cuori fiori", "unione"),
        ("scrata 3", "scarta"),
        ("discrad 3", "scarta"),
        ("xq", None),
        ("non scarto il 7", None),
        ("appartiene forse", None),
    ],
)
def test_a_typo_gets_the_nearest_command(line, nearest):
    assert commands.unknown(commands.parse(line), Translator()).details.get("command") == nearest


PIECES = [*"{}∅∈∉⊆⊈=≠!-,7 ", "non ", "no ", "sì ", "cuori", "appartiene", "proprio", "\u0338", "²"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_nothing_with_a_denial_in_it_is_read_as_an_assertion(line):
    for question in (UNION, COUNT, ELEMENT, SET, INCLUSION):
        found = understood(question, line)
        if any(denial in f" {line}" for denial in ("∉", "⊈", "≠", " non ", "\u0338")):
            assert str(found).startswith(("refused", "neither", "not_subset"))
