"""What a person can open over their place. Each is a macro of templates/pupil/sheets.html."""

from enum import StrEnum

from insiemi_engine.learning import steps
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Snapshot


class Sheet(StrEnum):
    MENU = "menu"
    HELP = "help"
    RULES = "rules"
    SETTINGS = "settings"
    NOT_ME = "not_me"
    QUIT = "quit"
    CODE = "code"
    HANDS = "hands"
    LINK = "link"
    LEAVE = "leave"
    OPTIONS = "options"
    RENAME = "rename"
    ENTER_CODE = "enter_code"
    STALL = "stall"
    EXAMPLES = "examples"
    SETS = "sets"
    HAND_IN = "hand_in"


# These offers need something more, or a second thought, before they are taken up.
ASKED_FIRST: dict[type, Sheet] = {
    intents.OpenTable: Sheet.OPTIONS,
    intents.Rename: Sheet.RENAME,
    intents.EnterCode: Sheet.ENTER_CODE,
    intents.CallStall: Sheet.STALL,
    steps.HandIn: Sheet.HAND_IN,
}


def may_open(sheet: Sheet, now: Snapshot) -> bool:
    match sheet:
        case Sheet.CODE:
            return now.code is not None
        case Sheet.HANDS:
            return isinstance(now.place, places.Playing) and not now.covered
        case Sheet.LINK:
            return now.table is not None and not now.table.in_lesson
        case Sheet.EXAMPLES | Sheet.SETS:
            return isinstance(now.place, places.Laboratory) and not now.covered
        case Sheet.LEAVE:
            return now.leaving is not None
    return all(now.offer(kind) for kind, asks in ASKED_FIRST.items() if asks is sheet)
