"""A table's options, a person's settings, and the rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Button

from insiemi_engine.bots import Level
from insiemi_engine.lobby import Options
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_engine.rules import PLAYER_COUNTS, DiscardFrom, SpecialDeck
from insiemi_engine.storage.models import STALL_MINUTES, Preferences
from insiemi_text import LANGUAGES, RULE_PAGES, Translator
from insiemi_tui.screens.dialogs import Box, MenuBox, paragraphs
from insiemi_tui.styles.look import THEMES, Depth, Look
from insiemi_tui.widgets.drawn import Prose
from insiemi_tui.widgets.menu import Entry, Menu

_Result = TypeVar("_Result")
_DONE = "done"
_OPTIONS: dict[str, Sequence[Any]] = {
    "players": PLAYER_COUNTS,
    "learn": (True, False),
    "specials": tuple(SpecialDeck),
    "bot_level": tuple(Level),
    "hints": (True, False),
    "open_hands": (True, False),
    "discard_from": tuple(DiscardFrom),
    "stall_minutes": STALL_MINUTES,
}
_SETTINGS: dict[str, Sequence[Any]] = {
    "language": LANGUAGES,
    "theme": THEMES,
    "colours": tuple(Depth),
    "ascii": (False, True),
}


def _stepped(values: Sequence[Any], current: object, step: int) -> Any:
    return values[(values.index(current) + step) % len(values)]


def _setting(look: Look, name: str) -> object:
    return look.depth if name == "colours" else getattr(look, name)


def next_language_name(look: Look) -> str:
    """Of the one that F3 switches to, in that language."""
    return Translator(_stepped(LANGUAGES, look.language, 1))("language.name").capitalize()


def next_setting(look: Look, name: str, step: int = 1) -> intents.Prefer:
    return intents.Prefer(
        Preferences(**{name: _stepped(_SETTINGS[name], _setting(look, name), step)})
    )


class _Form(MenuBox[_Result]):
    """Each entry but one is a value that the side arrows change."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "change(1)", "key.change", key_display="←→", priority=True),
        Binding("left", "change(-1)", show=False, priority=True),
    ]

    def change(self, name: str, step: int) -> None:
        raise NotImplementedError

    def result(self) -> _Result | None:
        return None

    def action_change(self, step: int) -> None:
        if self.menu.current and self.menu.current.value != _DONE:
            self.change(str(self.menu.current.value), step)

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.value == _DONE:
            self.dismiss(self.result())
        else:
            self.change(str(event.value), 1)


class OptionsForm(_Form[Options]):
    """A lesson sizes its own tables, so it is not asked for `players`."""

    def __init__(self, title: str, *, lesson: bool) -> None:
        super().__init__(title)
        self._lesson, self._options = lesson, Options()

    def entries(self) -> Sequence[Entry]:
        label = self.t("options.start_lesson" if self._lesson else "options.open")
        names = [name for name in _OPTIONS if not (self._lesson and name == "players")]
        return [Entry(label, _DONE, detail=self.t("options.ready")), *map(self._entry, names)]

    def change(self, name: str, step: int) -> None:
        value = _stepped(_OPTIONS[name], getattr(self._options, name), step)
        self._options = replace(self._options, **{name: value})
        self.show(self.front.now)

    def result(self) -> Options:
        return self._options

    def _entry(self, name: str) -> Entry:
        t, value = self.t, getattr(self._options, name)
        if isinstance(value, Level):
            shown = t(f"level.{value}")
        else:
            shown = str(value) if type(value) is int else t(f"options.{name}.{value}".lower())
        return Entry(t(f"options.{name}"), name, f"◄ {shown} ►", t(f"options.{name}.detail"))


class SettingsForm(_Form[None]):
    def __init__(self) -> None:
        super().__init__("")

    def entries(self) -> Sequence[Entry]:
        t, entries = self.t, []
        for name in _SETTINGS:
            value = _setting(self.front.look, name)
            if name == "language":
                shown = Translator(str(value))("language.name")
            else:
                shown = t(f"settings.{name}.{value}".lower())
            entries.append(Entry(t(f"settings.{name}"), name, f"◄ {shown} ►"))
        return [*entries, Entry(t("button.done"), _DONE)]

    def show(self, now: Snapshot) -> None:
        self.frame.retitle(self.t("extra.settings"))
        super().show(now)

    def change(self, name: str, step: int) -> None:
        self.front.send(next_setting(self.front.look, name, step))


class Rules(Box[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "key.previous", key_display="←"),
        Binding("right", "turn(1)", "key.next", key_display="→"),
        Binding("up,pageup", "turn(-1)", show=False),
        Binding("down,pagedown,space", "turn(1)", show=False),
        Binding("enter", "go_on", show=False),
    ]

    def __init__(self) -> None:
        super().__init__("")
        self.see_through = False  # It is so large that only slivers of the board would show.
        self._page, self._text = 0, Prose()

    def contents(self) -> ComposeResult:
        yield self._text
        buttons = self.buttons(self.t("button.next"))
        buttons.can_focus_children = False
        yield buttons

    def show(self, now: Snapshot) -> None:
        t, page = self.t, RULE_PAGES[self._page]
        self.frame.retitle(f"{t(f'rules.{page}.title')} · {self._page + 1}/{len(RULE_PAGES)}")
        self._text.show(paragraphs(t(f"rules.{page}")))

    def action_turn(self, step: int) -> None:
        self._page = max(0, min(len(RULE_PAGES) - 1, self._page + step))
        self.show(self.front.now)

    @on(Button.Pressed)
    def action_go_on(self) -> None:
        if self._page == len(RULE_PAGES) - 1:
            self.dismiss(None)
        else:
            self.action_turn(1)
