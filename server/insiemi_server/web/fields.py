"""What a page's form or button sent. Whatever is missing or malformed is refused."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TypeVar

from insiemi_engine.bots import Level
from insiemi_engine.errors import Refusal
from insiemi_engine.rules import DiscardFrom, SpecialDeck
from insiemi_engine.storage.models import Options
from insiemi_text import LANGUAGES

_Choice = TypeVar("_Choice", bound=StrEnum)
_Value = TypeVar("_Value")


class Fields:
    def __init__(self, sent: Mapping[str, object]) -> None:
        self._sent = sent

    def text(self, name: str, default: str | None = None) -> str:
        value = self._sent.get(name, default)
        if not isinstance(value, str):
            raise Refusal("bad_request")
        return value.encode(errors="ignore").decode()  # JSON can carry half a character.

    def number(self, name: str) -> int:
        text = self.text(name)
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            raise Refusal("bad_request")
        return int(text)

    def flag(self, name: str) -> bool:
        return self.text(name, "") == "true"

    def ticked(self, prefix: str) -> list[str]:
        """The boxes whose names begin so, by the rest of their names."""
        named = (name for name in self._sent if name.startswith(prefix) and self.flag(name))
        return [name.removeprefix(prefix) for name in named]

    def choice(self, name: str, among: type[_Choice]) -> _Choice:
        return self.one_of(name, {one.value: one for one in among})

    def one_of(self, name: str, named: Mapping[str, _Value]) -> _Value:
        if (text := self.text(name)) not in named:
            raise Refusal("bad_request")
        return named[text]

    def some_of(self, name: str, named: Mapping[str, _Value]) -> list[_Value]:
        """Their names are sent with spaces between them."""
        names = self.text(name).split()
        if not named.keys() >= set(names):
            raise Refusal("bad_request")
        return [named[one] for one in names]

    def language(self, name: str) -> str:
        return self.one_of(name, {code: code for code in LANGUAGES})

    def options(self) -> Options:
        """A table's rules, but for its size: the form is `rules` in controls.html."""
        return Options(
            learn=self.flag("learn"),
            open_hands=self.flag("open_hands"),
            hints=self.flag("hints"),
            discard_from=self.choice("discard_from", DiscardFrom),
            stall_minutes=self.number("stall_minutes"),
            bot_level=self.choice("bot_level", Level),
            specials=self.choice("specials", SpecialDeck),
        )
