"""«7 appartiene ai cuori», «sì, proprio»: an answer that says how two things are related."""

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.phrases import Phrase
from insiemi_engine.learning.exercises.ways import Choose, Compared
from insiemi_engine.rules import Suit
from insiemi_text import Translator
from insiemi_text.reading import values
from insiemi_text.reading.words import Words, spellings, split, vocabulary

_RELATIONS = vocabulary(
    "relation",
    (
        (one.key.removeprefix("relation."), one)
        for one in (ways.BELONGS, ways.INCLUDED, ways.NEITHER, ways.PROPER, ways.IMPROPER)
    ),
)
_STRUCK_THROUGH = {"∉": ("¬", "∈"), "⊈": ("¬", "⊆"), "⊄": ("¬", "⊂")}


def begins_an_answer(word: str) -> bool:
    """Such a word is no mistyped command, however like one it looks."""
    return word in _RELATIONS or any(word in spellings(kind) for kind in ("not", "no", "yes"))


def relation_in(words: Words, way: Choose, suits: tuple[Suit, ...]) -> Phrase:
    """`suits` are those that the whole may be called by."""
    assert way.compared
    said: set[Phrase] = set()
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
        elif said == {ways.NEITHER} and word == "2":  # «Nessuno dei 2».
            continue
        elif not _restates(word, way.compared, suits, after_relation=bool(said)):
            raise Refusal("not_a_choice")
    # The question is about one relation: to deny that is to choose «neither», or «no».
    on_inclusion = ways.PROPER in way.options
    about = ways.INCLUDED if isinstance(way.compared.subject, frozenset) else ways.BELONGS
    denial = ways.NOT_SUBSET if on_inclusion else ways.NEITHER
    if denied or refused:
        bare_no = refused and not said and on_inclusion
        meant = not agreed and (bare_no or said == {about if denied else denial})
        said = {denial} if meant else set()
    elif on_inclusion:
        if (agreed or said) and said <= {ways.INCLUDED}:
            raise Refusal("proper_or_improper")
        said.discard(ways.INCLUDED)
    if len(said) != 1 or not said <= set(way.options):
        raise Refusal("not_a_choice")
    return said.pop()


def _restates(
    word: str, compared: Compared, suits: tuple[Suit, ...], *, after_relation: bool
) -> bool:
    """Whether the word only says the question again."""
    if word in spellings("sentence"):
        return True
    if after_relation:
        return values.SUITS.get(word) in suits or word == compared.whole.lower()
    subject = split(Translator().show(compared.subject))
    return word in subject or str(values.RANKS.get(word)) in subject
