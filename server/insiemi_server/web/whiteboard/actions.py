"""What each of the whiteboard's buttons asks for, by the name that it sends."""

from collections.abc import Callable

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.presenters.intents import Back, ChooseLevel, OpenLaboratory
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_engine.presenters.whiteboard import intents
from insiemi_engine.rules import SpecialDeck
from insiemi_engine.storage.models import Options
from insiemi_server.web.fields import Fields
from insiemi_server.web.pupil import actions as pupil

# The buttons of the pupils' board and bench: all that a projector may send.
TOUCHES = (
    *("special", "suit", "numbers", "discard", "shed", "undo", "confirm", "hint", "go-on", "offer"),
    *("line", "example", "panel", "forget", "restart"),
)
COMMANDS: dict[str, Callable[[Fields], object]] = {
    "leave": lambda _: Back(),
    "prepare": lambda sent: intents.Prepare(sent.choice("value", intents.Chooser)),
    "level": lambda sent: ChooseLevel(sent.number("value")),
    "by-hands": lambda sent: intents.AnswerBy(sent.flag("value")),
    "ask-topic": lambda sent: intents.AskOnTopic(sent.choice("value", Topic)),
    "take-cards": lambda sent: intents.TakeCards(sent.text("value")),
    "ask-position": lambda _: intents.AskOnPosition(),
    "ask-another": lambda _: intents.AskAnother(),
    "count": lambda sent: intents.CountHands(sent.number("value")),
    "hands": lambda sent: intents.SetHands(sent.number("option"), sent.number("value")),
    "reveal": lambda sent: intents.Reveal(sent.one_of("value", {"1": 1, "-1": -1})),
    "solution": lambda _: intents.RevealSolution(),
    "rules": lambda sent: intents.ChooseRules(
        Options(
            sent.number("players"),
            sent.flag("learn"),
            specials=sent.choice("specials", SpecialDeck),
        )
    ),
    "start-teams": lambda _: intents.StartTeams(),
    "resume-teams": lambda _: intents.ResumeTeams(),
    "laboratory": lambda _: OpenLaboratory(),
}


def intent_of(action: str, sent: Fields, now: Snapshot, *, teacher: bool) -> object:
    if action in TOUCHES:
        return pupil.intent_of(action, sent, now)
    if teacher and action in COMMANDS:
        return COMMANDS[action](sent)
    raise Refusal("bad_request" if teacher else "not_here")
