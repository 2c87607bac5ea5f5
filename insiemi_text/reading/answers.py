"""An answer to a question. One that is not understood is refused, and is no attempt."""

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.questions import Answer, Ask, Question, Relation
from insiemi_engine.rules import OPERATIONS, Special
from insiemi_text.reading import values
from insiemi_text.reading.words import Words, spellings, vocabulary

# The signs and words that stand between two suits, and before one.
BETWEEN = vocabulary(
    "between", ((one.value, one) for one in Special if OPERATIONS[one].suit_count == 2)
)
_BEFORE = vocabulary(
    "command", ((one.value, one) for one in Special if OPERATIONS[one].suit_count == 1)
)
_RELATIONS = vocabulary(
    "relation", ((one.value, one) for one in Relation if one is not Relation.NOT_SUBSET)
)
_STRUCK_THROUGH = {"∉": ("¬", "∈"), "⊈": ("¬", "⊆"), "⊄": ("¬", "⊂")}
# The one relation that each question is about: to deny it is to choose «neither», or «no».
_DENIED = {
    Ask.INCLUSION: (Relation.INCLUDED, Relation.NOT_SUBSET),
    Ask.ELEMENT_SIGN: (Relation.BELONGS, Relation.NEITHER),
    Ask.SET_SIGN: (Relation.INCLUDED, Relation.NEITHER),
}


def answer_to(question: Question, words: Words) -> Answer:
    if question.ask in _DENIED:
        return _relation(question, words)
    if "=" in words:
        at = words.index("=")
        _check_subject(question, words[:at])
        words = words[at + 1 :]
    return values.numbers(words) if question.ask is Ask.RESULT else values.whole_number(words)


def begins_an_answer(word: str) -> bool:
    """Such a word is no mistyped command, however like one it looks."""
    return word in _RELATIONS or any(word in spellings(kind) for kind in ("not", "no", "yes"))


def _check_subject(question: Question, words: Words) -> None:
    """What stands before «=» must be what was asked about."""
    match words:
        case []:
            return
        case [first, sign, second] if sign in BETWEEN:
            play, suits = BETWEEN[sign], values.suits((first, second))
        case [sign, only] if sign in _BEFORE:
            play, suits = _BEFORE[sign], values.suits((only,))
        case _:
            raise Refusal("another_question")
    normal_order = OPERATIONS[play].normal_order
    same = play is question.play and normal_order(suits) == normal_order(question.suits)
    if not same or question.ask is not Ask.RESULT:
        raise Refusal("another_question")


def _relation(question: Question, words: Words) -> Relation:
    said: set[Relation] = set()
    denied = refused = agreed = False
    if words[:1] == ("{",) and words[2:] == ("}",) and words[1] in _RELATIONS:
        words = words[1:2]
    for word in (part for one in words for part in _STRUCK_THROUGH.get(one, (one,))):
        # «Contenuto no» denies; «no, contenuto» may just as well insist.
        denies = word in spellings("not") or (word in spellings("no") and bool(said))
        if word in _RELATIONS:
            said.add(_RELATIONS[word])
        elif denies and not denied:
            denied = True
        elif word in spellings("no"):
            refused = True
        elif word in spellings("yes"):
            agreed = True
        elif said == {Relation.NEITHER} and word == "2":  # «Nessuno dei 2».
            continue
        elif not _restates(question, word, after_relation=bool(said)):
            raise Refusal("not_a_choice")
    about, denial = _DENIED[question.ask]
    if denied or refused:
        bare_no = refused and not said and question.ask is Ask.INCLUSION
        if not agreed and (bare_no or said == {about if denied else denial}):
            return denial
        raise Refusal("not_a_choice")
    if question.ask is Ask.INCLUSION:
        if (agreed or said) and said <= {Relation.INCLUDED}:
            raise Refusal("proper_or_improper")
        said.discard(Relation.INCLUDED)
    if len(said) != 1 or not said <= set(question.choices):
        raise Refusal("not_a_choice")
    return said.pop()


def _restates(question: Question, word: str, *, after_relation: bool) -> bool:
    """Whether the word only says the question again, as in «7 appartiene ai cuori»."""
    if word in spellings("sentence"):
        return True
    if word in values.SUITS:
        return after_relation and values.SUITS[word] in question.suits
    braces = word in ("{", "}") and question.ask is not Ask.ELEMENT_SIGN
    return not after_relation and (braces or values.RANKS.get(word) in question.subject)
