"""Parts of the page, drawn once for everyone who sees the same, and the buttons in them."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from insiemi_engine.learning import steps
from insiemi_engine.presenters import intents
from insiemi_engine.rules import Special
from insiemi_server.templating import cached
from insiemi_server.web.pupil.actions import offer_name
from insiemi_server.web.pupil.sheets import ASKED_FIRST
from insiemi_text import Translator
from insiemi_text.offers import offer_text

_ICONS: dict[type, str] = {
    intents.AskForSeat: "person",
    intents.AskRematch: "again",
    intents.CallStall: "flag",
    intents.EnterCode: "key",
    intents.JoinLesson: "projector",
    intents.ListGames: "clock",
    intents.ListTables: "eye",
    intents.ListWork: "list",
    intents.OpenWork: "pencil",
    steps.ChangeAnswer: "undo",
    steps.SeeMark: "eye",
    steps.HandIn: "done",
    steps.ShowDefinitions: "book",
    intents.Nudge: "bot",
    intents.OpenLaboratory: "flask",
    intents.OpenReview: "clock",
    intents.OpenTable: "add",
    intents.OpenTopics: "target",
    intents.Rename: "person",
    intents.StartPuzzles: "star",
    intents.StartQuiz: "question",
    intents.StartTutorial: "book",
    intents.StartWithBots: "bot",
    intents.SwitchPuzzles: "cards",
    intents.Watch: "eye",
    intents.WatchNext: "next",
    steps.AskHint: "bulb",
    steps.ExplainTopic: "book",
    steps.SkipQuestion: "last",
}


class Button(NamedTuple):
    label: str
    action: str
    value: str = ""
    icon: str = ""
    detail: str = ""


class Place(NamedTuple):
    """What a place shows. `said` is what a screen reader is told, unasked, when it changes.

    `help` is the help's topic, and `operation` the special card that it is about.
    """

    title: str
    html: str
    parts: dict[str, str]
    subtitle: str = ""
    said: str = ""
    help: str = "menu"
    operation: Special | None = None


def draw(t: Translator, name: str, *values: Hashable) -> str:
    """`board.felt` is the macro `felt` of templates/pupil/board.html."""
    return cached(t, f"pupil/{name}", *values)


@lru_cache(maxsize=256)
def offer_button(t: Translator, offer: object) -> Button:
    label, detail = offer_text(t, offer), offer_text(t, offer, "detail")
    icon = (
        "people" if offer == intents.ListTables(joining=True) else _ICONS.get(type(offer), "play")
    )
    if isinstance(offer, intents.CallStall):  # Its own name would promise a win.
        label = t("stall.yes")
    if isinstance(offer, steps.TurnQuestion):
        icon = "back" if offer.step < 0 else "next"
    if sheet := ASKED_FIRST.get(type(offer)):
        return Button(label, "open", sheet, icon, detail)
    return Button(label, "offer", offer_name(offer), icon, detail)


def offer_buttons(t: Translator, offers: tuple[object, ...]) -> tuple[Button, ...]:
    """The way back is in the bar, and a request for a seat is a question of its own."""
    elsewhere = intents.Back | intents.AnswerRequest
    return tuple(offer_button(t, offer) for offer in offers if not isinstance(offer, elsewhere))
