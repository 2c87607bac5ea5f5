"""The names of bots and of the teacher, which nobody may choose for themselves."""

import re
import unicodedata

BOT_NAMES = ("Bot Venn", "Bot Cantor", "Bot Peano", "Bot Boole", "Bot Noether")

# Each letter, with the digits, signs, and Cyrillic and Greek letters that can be taken for it.
_LOOK_ALIKES = {
    "a": "4@\u0430\u03b1",
    "b": "8\u0432\u044c\u03b2",
    "c": "\u0441",
    "d": "\u0501",
    "e": "3€\u0435\u03b5",
    "h": "\u043d\u04bb\u03b7",
    "i": "1l|!\u0131\u0456\u03b9",
    "o": "0ø\u043e\u03bf",
    "p": "\u0440\u03c1",
    "s": "5$\u0455",
    "t": "7\u0442\u03c4",
}
_AS_READ = {ord(sign): letter for letter, signs in _LOOK_ALIKES.items() for sign in signs}


def passes_for_teacher_or_bot(name: str) -> bool:
    """Whole words are compared, so «Botta», «Profeta» and «Aldo Centenaro» do not."""
    letters = unicodedata.normalize("NFKD", name)
    plain = "".join(one for one in letters if not unicodedata.category(one).startswith("M"))
    # A capital may begin a word, and a digit or a sign may be a letter or just follow the word.
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain)
    readings = plain, apart, re.sub(r"[\d\W]+(?!\S)", " ", apart), re.sub(r"[\d\W]", " ", apart)
    return any(_is_reserved(_words(reading)) for reading in readings)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.casefold().translate(_AS_READ))


def _is_reserved(words: list[str]) -> bool:
    ends = range(len(words) + 1)
    runs = {"".join(words[start:end]) for end in ends for start in range(end)}
    return (
        words[:1] == ["bot"]
        or words[:3] == list("bot")
        or not runs.isdisjoint(_WHOLE_WORDS)
        or any(title in word for title in _TITLES for word in words)
    )


# These are in no real name, even as part of a word.
_TITLES = ("teacher", "docente", "insegnante", "professor")
_WHOLE_WORDS = {
    "".join(_words(name))
    for name in (*_TITLES, "professore", "professoressa", "prof", "proff", "profssa", *BOT_NAMES)
}
