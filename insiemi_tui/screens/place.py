"""A screen that shows a place, and takes up its offers: at once, or after a form or a question."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from typing import ClassVar

from textual.binding import Binding, BindingType

from insiemi_engine.lobby import Options
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.snapshot import Leaving
from insiemi_text.offers import offer_text
from insiemi_text.tables import offered_name
from insiemi_tui.ending import leaving_text
from insiemi_tui.screens.base import Page
from insiemi_tui.screens.dialogs import AskText, Confirm, Dialog, LineInput
from insiemi_tui.screens.forms import OptionsForm, Rules, SettingsForm
from insiemi_tui.widgets.menu import Entry


class Extra(StrEnum):
    """What a menu holds besides the presenter's offers. None of these changes the place."""

    RULES = "rules"
    SETTINGS = "settings"
    CODE = "code"
    QUIT = "quit"


class PlaceScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "key.back"),
        Binding("c", "code", show=False),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        now = self.front.now
        if action == "code":
            return now.table is not None and now.table.seat is not None and not now.local
        return action != "back" or now.offer(intents.Back) is not None

    def action_code(self) -> None:
        self.take(Extra.CODE)

    def action_back(self) -> None:
        t, now = self.t, self.front.now
        if now.leaving is None:
            return self.front.send(intents.Back())
        of_task = now.leaving in (Leaving.TUTORIAL, Leaving.PUZZLE)
        title, yes = (
            (t("leave.task"), t("leave.stop")) if of_task else (t("offer.back"), t("leave.yes"))
        )
        return self.ask_first(
            Confirm(title, leaving_text(t, now), t("quit.no"), yes), intents.Back()
        )

    def entry(self, offer: object) -> Entry:
        t, local = self.t, self.front.now.local
        if isinstance(offer, Extra):
            return Entry(t(f"extra.{offer}"), offer, detail=t(f"extra.{offer}.detail"))
        label, detail = (offer_text(t, offer, part, local=local) for part in ("", "detail"))
        return Entry(label, offer, detail=detail)

    def take(self, offer: object) -> None:
        t, front = self.t, self.front
        match offer:
            case None:
                pass
            case Extra():
                self._open(offer)
            case intents.Back():
                self.action_back()
            case intents.OpenTable():
                self.ask_options(offer)
            case intents.Rename():
                self.ask_text(offer, t("welcome.ask"), intents.Rename, front.now.name)
            case intents.AddPlayer():
                self.ask_text(offer, t("welcome.ask"), intents.AddPlayer, offered_name(t))
            case intents.EnterCode():
                self.ask_text(offer, t("offer.enter_code.ask"), intents.EnterCode)
            case _:
                front.send(offer)

    def send_if_any(self, intent: object) -> None:
        if intent:
            self.front.send(intent)

    def ask_first(self, question: Confirm, intent: object) -> None:
        self.app.push_screen(question, lambda yes: self.send_if_any(yes and intent))

    def ask_options(self, offer: object) -> None:
        def chosen(options: Options | None) -> None:
            self.send_if_any(options and replace(offer, options=options))  # type: ignore[type-var]

        lesson = not isinstance(offer, intents.OpenTable)
        self.app.push_screen(OptionsForm(self.t("options.title"), lesson=lesson), chosen)

    def ask_text(
        self,
        offer: object,
        question: str,
        make: Callable[[str], object],
        text: str = "",
        *,
        again: bool = False,
    ) -> None:
        """If the answer is refused, the question comes back with what was typed."""

        def answered(typed: str | None) -> None:
            if typed is not None:
                self.front.send(
                    make(typed), lambda: self.ask_text(offer, question, make, typed, again=True)
                )

        field = LineInput(text, selected=not again)
        self.app.push_screen(AskText(offer_text(self.t, offer), question, field), answered)

    def _open(self, extra: Extra) -> None:
        t, code = self.t, self.front.now.code
        match extra:
            case Extra.RULES:
                self.app.push_screen(Rules())
            case Extra.SETTINGS:
                self.app.push_screen(SettingsForm())
            case Extra.CODE:
                text = t("code.is", code=code) if code else t("farewell.slip")
                self.app.push_screen(Dialog[None](t("extra.code"), text))
            case Extra.QUIT:
                self.app.simulate_key("ctrl+c")

    def extras(self) -> list[Extra]:
        now = self.front.now
        with_code = [Extra.CODE] if now.code and not now.local else []
        return [Extra.RULES, *with_code, Extra.SETTINGS]
