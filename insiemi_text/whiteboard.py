"""The whiteboard in words: its teams, and how far a question has got."""

from insiemi_engine.classroom.tally import FEWEST_ANSWERS
from insiemi_engine.classroom.team_game import TEAMS
from insiemi_engine.presenters.whiteboard import places
from insiemi_engine.rules import OPERATIONS
from insiemi_engine.sets.values import Word
from insiemi_text.translator import Translator

# The cards that a question on a position can be about.
WITH_A_RESULT = [special for special, operation in OPERATIONS.items() if not operation.picked]

LETTERS = "ABCD"


def team_name(t: Translator, team: str) -> str:
    return t.name(Word(team)).capitalize()


def team_names(t: Translator, count: int) -> list[str]:
    return [team_name(t, team) for team in TEAMS[:count]]


def operation_so_far(t: Translator, position: places.Position) -> str:
    """`♥ ∪ …`, or `∁♠ = ?`."""
    count, sign = OPERATIONS[position.special].suit_count, t.show(position.special, "symbol")
    suits = [*map(t.show, position.suits), *"…" * count][:count]
    written = f" {sign} ".join(suits) if count > 1 else sign + suits[0]
    return f"{written} = ?" if position.complete else written


def source_name(t: Translator, source: str) -> str:
    if source in (places.NEW_DEAL, places.TEAMS_TABLE):
        return t(f"whiteboard.source.{source}")
    return t("table.name", code=source)


def answers_note(t: Translator, shown: places.QuestionShown) -> str:
    """What there is to say of the answers as a whole. It may be empty."""
    if shown.right is not None:
        return t("whiteboard.right", count=shown.right, total=shown.answered)
    if shown.by_hands:
        return t("whiteboard.raise_hands") if shown.stage is places.Stage.ASKING else ""
    if shown.stage is places.Stage.ASKING:
        return t("whiteboard.on_devices")
    if shown.answered < FEWEST_ANSWERS:
        return t("whiteboard.too_few", fewest=FEWEST_ANSWERS)
    return t("whiteboard.answers", count=shown.answered)
