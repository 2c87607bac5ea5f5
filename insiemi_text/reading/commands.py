"""A typed line as a command and its words."""

from dataclasses import dataclass
from difflib import get_close_matches
from itertools import dropwhile

from insiemi_engine.errors import Refusal
from insiemi_engine.rules import OPERATIONS, Special
from insiemi_text import Translator
from insiemi_text.reading.relations import begins_an_answer
from insiemi_text.reading.values import SUITS
from insiemi_text.reading.words import Words, quoted, spellings, split, vocabulary, without_filler

TURN_COMMANDS = (*(one.value for one in Special), "result", "discard", "meld", "undo", "done")
_NAMES = (
    *("name", "play", "new", "join", "bots", "watch", "resume", "tables", "leave", "lesson"),
    *("continue", "add", "ask", "allow", "deny", "hint", "wait", "stall", "nudge", "rematch"),
    *("table", "hand", "tutorial", "practice", "puzzle", "quiz", "games", "review", "rules"),
    *("topics", "level", "explain", "skip", "laboratory"),
    *("homework", "begin", "question", "submit", "mark", "definitions", "change"),
    *("language", "symbols", "help", "quit", *TURN_COMMANDS),
)
COMMANDS = vocabulary("command", ((name, name) for name in _NAMES))
# The signs and words that stand between two suits.
_BETWEEN = vocabulary(
    "between", ((one.value, one) for one in Special if OPERATIONS[one].suit_count == 2)
)
# What follows these is a name, a code or an answer, and is read by whoever takes it.
_FREE_TEXT = ("name", "add", "ask", "resume", "join", "result", "subset")


@dataclass(frozen=True, slots=True)
class Typed:
    """`words` follow the command, and `said` are all of them. `rest` is what follows the first
    word, as typed. A line with no command is an answer, a card or a code.
    """

    command: str | None
    words: Words
    said: Words
    rest: str


def parse(line: str) -> Typed:
    everything = split(line)
    rest = "".join(line.strip().split(None, 1)[1:])
    said = without_filler(everything)
    command, words = _command(everything)
    if command == "play" and (inner := _command(words))[0] in TURN_COMMANDS:
        command, words = inner  # «gioca unione cuori fiori» plays a card, not a new game.
    words = without_filler(words)
    if command is None:
        command, words = _formula(said)
    elif (inner := _formula(words))[0] == command:
        words = inner[1]  # «differenza cuori meno picche» names its operation twice.
    if command and command not in _FREE_TEXT and (denial := _denial(words)):
        raise Refusal("denied_command", word=denial)
    return Typed(command, _without_idle_braces(command, words), said, rest)


def unknown(typed: Typed, t: Translator) -> Refusal:
    """The refusal of a line that begins with no command, naming the nearest if one is near."""
    word = typed.said[0]
    if _denial((word,)):
        return Refusal("denied_command", word=word)
    own = {name: split(t(f"typed.command.{name}"))[0] for name in _NAMES}
    near = get_close_matches(word, own.values(), 1, 0.7) or get_close_matches(
        word, COMMANDS, 1, 0.7
    )
    if near and not begins_an_answer(word):
        return Refusal("nearly_a_command", word=quoted(word), command=own[COMMANDS[near[0]]])
    return Refusal("not_a_command", word=quoted(word))


def _command(words: Words) -> tuple[str | None, Words]:
    first, *after = [*dropwhile(spellings("opening").__contains__, words)] or [""]
    return (COMMANDS[first], tuple(after)) if first in COMMANDS else (None, words)


def _formula(words: Words) -> tuple[str | None, Words]:
    """`cuori ∪ fiori` or `U − cuori`, perhaps with its result after «=»; or `{2, 7} ⊆ cuori`."""
    match words:
        case [first, sign, second, *stated] if sign in _BETWEEN and first in SUITS:
            return _BETWEEN[sign].value, (first, second, *stated)
        case ["c", suit, *stated] | ["u", "-", suit, *stated] if suit in SUITS:
            return "complement", (suit, *stated)
        case [*taken, "⊆", suit] if taken and suit in SUITS:
            return "subset", (suit, *taken)
    return None, words


def _without_idle_braces(command: str | None, words: Words) -> Words:
    """Braces mean something only round numbers, and nothing in `unione {cuori, fiori}`."""
    if command in (None, "result"):
        return words
    if command == "subset":
        braced_suit = words[:1] == ("{",) and words[2:3] == ("}",)
        return (words[1], *words[3:]) if braced_suit else words
    stated = words.index("=") if "=" in words else len(words)
    return (*(word for word in words[:stated] if word not in ("{", "}")), *words[stated:])


def _denial(words: Words) -> str | None:
    return next((word for word in words if word in spellings("not") | spellings("no")), None)
