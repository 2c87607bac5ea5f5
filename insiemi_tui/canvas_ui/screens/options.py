"""Options for a table or a lesson, and a player's own settings."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from insiemi_engine.bots import Level
from insiemi_engine.lobby import Options
from insiemi_engine.rules import PLAYER_COUNTS, DiscardFrom
from insiemi_engine.storage.models import STALL_MINUTES
from insiemi_text import LANGUAGES
from insiemi_tui.canvas_ui.screens.base import MenuScreen
from insiemi_tui.canvas_ui.widgets.menu import Item
from insiemi_tui.styles.look import Depth

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell

_OPTIONS: dict[str, Sequence[Any]] = {
    "players": PLAYER_COUNTS,
    "learn": (True, False),
    "bot_level": tuple(Level),
    "hints": (True, False),
    "open_hands": (True, False),
    "discard_from": tuple(DiscardFrom),
    "stall_minutes": STALL_MINUTES,
}
_SETTINGS: dict[str, Sequence[Any]] = {
    "language": LANGUAGES,
    "depth": tuple(Depth),
    "ascii": (False, True),
}


def _stepped(values: Sequence[Any], current: object, step: int) -> Any:
    return values[(values.index(current) + step) % len(values)]


class OptionsScreen(MenuScreen):
    """A lesson sizes its own tables, so it is not asked for `players`."""

    def __init__(
        self, shell: Shell, start: Callable[[Options], object], *, lesson: bool = False
    ) -> None:
        super().__init__(shell)
        self._start, self._lesson = start, lesson
        self._options = Options()

    def title(self) -> str:
        return self.t("options.title")

    def items(self) -> Sequence[Item]:
        label = self.t("options.start_lesson" if self._lesson else "options.open")
        start = Item(label, lambda: self._start(self._options), detail=self.t("options.ready"))
        return [start, *map(self._item, list(_OPTIONS)[self._lesson :])]

    def _item(self, name: str) -> Item:
        t, value = self.t, getattr(self._options, name)
        if isinstance(value, Level):
            shown = t(f"level.{value}")
        else:
            shown = str(value) if type(value) is int else t(f"options.{name}.{value}".lower())
        change, detail = partial(self._change, name), t(f"options.{name}.detail")
        return Item(t(f"options.{name}"), value=shown, change=change, detail=detail)

    def _change(self, name: str, step: int) -> None:
        value = _stepped(_OPTIONS[name], getattr(self._options, name), step)
        self._options = replace(self._options, **{name: value})


class SettingsScreen(MenuScreen):
    width = 60

    def title(self) -> str:
        return self.t("home.settings")

    def items(self) -> Sequence[Item]:
        t, look = self.t, self.shell.look
        settings = [
            Item(
                t(f"settings.{name}"),
                value=t(f"settings.{name}.{getattr(look, name)}".lower()),
                change=partial(change_setting, self.shell, name),
            )
            for name in _SETTINGS
        ]
        return [*settings, Item(t("button.done"), self.close)]


def change_setting(shell: Shell, name: str, step: int = 1) -> None:
    value = _stepped(_SETTINGS[name], getattr(shell.look, name), step)
    shell.look = shell.look._replace(**{name: value})
