"""What each button and form of the page asks the presenter for, by the name that it sends."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any

from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps
from insiemi_engine.learning.laboratory import Forget, Restart
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_engine.rules import NUMBERS, CardSet, Special, Suit
from insiemi_engine.rules.cards import CARD_BY_CODE
from insiemi_engine.storage.models import Preferences
from insiemi_server.web.fields import Fields
from insiemi_server.web.pupil.sheets import ASKED_FIRST
from insiemi_text.offers import offer_key
from insiemi_text.reading.laboratory import FIELD_LENGTH, try_line
from insiemi_tui.styles.look import THEMES

_SUITS = {suit.name.lower(): suit for suit in Suit}
_NUMBERS = {str(number): number for number in NUMBERS}


def offer_name(offer: Any) -> str:
    """Tells an offer from the others in its place, so that its button needs no code of its own."""
    details = (getattr(offer, field.name) for field in fields(offer) if field.repr)
    return ":".join((offer_key(offer).removeprefix("offer."), *map(str, details)))


def _offer(sent: Fields, now: Snapshot) -> object:
    for offer in now.offers:
        if offer_name(offer) == sent.text("value"):
            return offer
    raise Refusal("too_late")


def _seat_request(sent: Fields, now: Snapshot) -> intents.AnswerRequest:
    offer = _offer(sent, now)
    if not isinstance(offer, intents.AnswerRequest):
        raise Refusal("bad_request")
    return offer


def _line(text: str, now: Snapshot) -> intents.TryLine:
    if not isinstance(now.place, places.Laboratory):
        raise Refusal("too_late")
    return try_line(text[:FIELD_LENGTH], now.place.bench.sets)


INTENTS: dict[str, Callable[[Fields, Snapshot], object]] = {
    "offer": _offer,
    "introduce": lambda sent, _: intents.Introduce(
        sent.text("text").strip() or sent.text("offered")
    ),
    "rename": lambda sent, _: intents.Rename(sent.text("text")),
    "enter-code": lambda sent, _: intents.EnterCode(sent.text("text")),
    "open-table": lambda sent, _: intents.OpenTable(
        replace(sent.options(), players=sent.number("players"))
    ),
    "join": lambda sent, _: intents.JoinTable(sent.text("value")),
    "watch": lambda sent, _: intents.Watch(sent.text("value")),
    "next-table": lambda sent, _: intents.WatchNext(sent.one_of("value", {"1": 1, "-1": -1})),
    "review": lambda sent, _: intents.OpenReview(sent.text("value")),
    "level": lambda sent, _: intents.ChooseLevel(sent.number("value")),
    "line": lambda sent, now: _line(sent.text("text"), now),
    "example": lambda sent, now: _line(sent.text("value"), now),
    "panel": lambda sent, _: intents.TurnPanel(sent.number("value")),
    "forget": lambda sent, _: Forget(sent.text("value")[:FIELD_LENGTH]),
    "restart": lambda *_: Restart(),
    "allow-seat": lambda sent, now: replace(_seat_request(sent, now), allow=True),
    "special": lambda sent, _: steps.ChooseSpecial(sent.choice("value", Special)),
    "suit": lambda sent, _: steps.ChooseSuit(sent.one_of("value", _SUITS)),
    "numbers": lambda sent, _: steps.GiveAnswer(frozenset(sent.some_of("value", _NUMBERS))),
    "discard": lambda sent, _: steps.Discard(sent.one_of("value", CARD_BY_CODE)),
    "shed": lambda sent, _: steps.Shed(CardSet(sent.some_of("value", CARD_BY_CODE))),
    "undo": lambda *_: steps.UndoStep(),
    "confirm": lambda *_: steps.ConfirmTurn(),
    "hint": lambda *_: steps.AskHint(),
    "go-on": lambda *_: steps.GoOn(),
    "read": lambda *_: intents.ReadNotice(),
    "leave": lambda *_: intents.Back(),
    "language": lambda sent, _: intents.Prefer(Preferences(language=sent.language("value"))),
    "theme": lambda sent, _: intents.Prefer(
        Preferences(theme=sent.one_of("value", {theme: theme for theme in THEMES}))
    ),
    "calm": lambda sent, _: intents.Prefer(Preferences(calm=sent.flag("value"))),
}


def intent_of(action: str, sent: Fields, now: Snapshot) -> object:
    """A line-mode script may ask from anywhere, but a page can only mean what it shows."""
    if action not in INTENTS:
        raise Refusal("bad_request")
    intent = INTENTS[action](sent, now)
    if not _is_shown(intent, now):
        raise Refusal("too_late")
    return intent


def _is_shown(intent: object, now: Snapshot) -> bool:
    match intent:
        case intents.OpenReview(str(game_id)):
            listed = now.place.games if isinstance(now.place, places.Archive) else ()
            return any(game.id == game_id for game in listed)
        case intents.JoinTable() | intents.Watch() if intent not in now.offers:
            return isinstance(now.place, places.Home | places.TableList)
        case intents.ChooseLevel():
            return isinstance(now.place, places.TopicMap)
        case steps.GiveAnswer():
            return now.feedback is None
        case intents.Introduce():
            return isinstance(now.place, places.Welcome)
    return type(intent) not in ASKED_FIRST or now.offer(type(intent)) is not None
