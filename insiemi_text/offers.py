"""An offer in words. Its messages are `offer.<intent>` and `offer.<intent>.detail`."""

import re
from dataclasses import fields
from typing import Any

from insiemi_engine.classroom.table_plans import Grouping
from insiemi_engine.learning import steps
from insiemi_engine.presenters import console, intents
from insiemi_engine.rules import SpecialDeck
from insiemi_text.translator import Translator
from insiemi_text.works import listed_detail


def offer_key(offer: object, *, local: bool = False) -> str:
    key = "offer." + re.sub(r"(?<!^)(?=[A-Z])", "_", type(offer).__name__).lower()
    match offer:
        case intents.ListTables(joining=True):
            return f"{key}.joining"
        case intents.OpenTable() if local:
            return f"{key}.local"
        case intents.StartTutorial(deck) if deck is not SpecialDeck.CLASSIC:
            return f"{key}.{deck}"
        case intents.StartWithBots(elsewhere=True):
            return f"{key}.elsewhere"
        case intents.SwitchPuzzles(deck):
            return f"{key}.{deck}"
        case steps.BeginWork(again=True):
            return f"{key}.again"
        case steps.TurnQuestion(step, skipping):
            return f"{key}.{'back' if step < 0 else 'skip' if skipping else 'on'}"
        case console.StartLesson(class_id=None) | console.OpenClass(walk_in=True):
            return f"{key}.walk_in"
        case console.AddPupils(class_name=""):
            return f"{key}.new_class"
        case console.SeatEveryone(grouping) if grouping is not Grouping.RANDOM:
            return f"{key}.{grouping}"
        case console.Pause(cards_in_sight=True):
            return f"{key}.in_sight"
        case console.SetDoor(closed):
            return f"{key}.{'close' if closed else 'open'}"
        case console.Pause(paused=False):
            return f"{key}.resume"
    return key


def offer_text(t: Translator, offer: Any, part: str = "", *, local: bool = False) -> str:
    """`part` is empty for the label, or `detail`, or `ask`."""
    if isinstance(offer, intents.OpenWork):
        return listed_detail(t, offer) if part else offer.title
    values = {field.name: getattr(offer, field.name) for field in fields(offer)}
    return t(".".join(filter(None, (offer_key(offer, local=local), part))), **values)
