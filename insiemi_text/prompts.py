"""What a board says to do next, and what it says of the table, for the screen and the page."""

from math import ceil

from insiemi_engine.classroom.lesson import LessonView
from insiemi_engine.learning import tasks
from insiemi_engine.learning.draft import Step
from insiemi_engine.learning.exercises.ways import Way
from insiemi_engine.lobby import TableView
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.places import TableQuestion
from insiemi_engine.rules import OPERATIONS, Special, SpecialDeck, is_winning
from insiemi_engine.storage.models import Stage
from insiemi_engine.views import GameView
from insiemi_text.moves import declaration
from insiemi_text.offers import offer_text
from insiemi_text.translator import Translator
from insiemi_text.verdicts import verdict_title


def step_name(turn: tasks.TurnView) -> str:
    """As the help's messages name it."""
    if turn.special is None:
        deck = turn.game.special_deck
        return "special" if deck is SpecialDeck.CLASSIC else deck.value
    if turn.step is Step.SETS:
        return _choosing_suits(turn.special)
    if turn.step is Step.COLLECT:
        return "result" if turn.question else "take"
    return "melds" if turn.melds else turn.step.name.lower()


def _choosing_suits(special: Special) -> str:
    """Only a card that needs more said than «choose two suits» has messages of its own."""
    operation = OPERATIONS[special]
    if operation.picked:
        return "set"
    return "sets" if operation.suit_count == 2 and not operation.ordered else special.value


def turn_prompt(t: Translator, turn: tasks.TurnView) -> str:
    if turn.special is None:
        return t("step.special")
    if turn.step is Step.COLLECT and turn.question:
        return t.show(turn.question.ask)
    if turn.step is Step.SETS and turn.suits:
        return t(f"step.{step_name(turn)}.second", first=turn.suits[0])
    step = step_name(turn)
    step = "finish" if step == "melds" and not turn.safe_melds else step
    just_right = turn.verdict and turn.verdict.right and turn.move and not turn.move.returned
    praise = f"{verdict_title(t, turn.verdict)} " if turn.verdict and just_right else ""
    return praise + t(f"step.{step}")


def finish_label(t: Translator, turn: tasks.TurnView) -> str:
    return t("step.win.button" if is_winning(turn.hand) else "step.finish.button")


def waiting_prompt(t: Translator, table: TableView, game: GameView) -> str:
    mover = table.seats[game.to_move or 0]
    if awaited := tuple(table.seats[at].name for at in table.awaited):
        return t("stars.awaited", names=awaited)
    state = "stand_in" if mover.stand_in else "offline" if mover.away else "thinking"
    return t(f"game.{state}", name=mover.name)


def holdup(t: Translator, table: TableView, game: GameView) -> str:
    """Why the game is not moving; empty if it is."""
    mover = table.seats[game.to_move or 0]
    if table.trouble:
        return t.error(table.trouble)
    if not table.running:
        return t("game.paused" if table.paused else "game.deserted")
    if table.seat is None and table.seat_request:
        return t("game.asking", name=table.seat_request.asker)
    return t("game.away", name=mover.name) if mover.away and not mover.stand_in else ""


def clock_text(t: Translator, table: TableView, game: GameView) -> str:
    if game.stall_caller is not None:
        clock = t("game.last_round")
    elif game.stuck:
        clock = t("game.stall_stuck")
    elif table.stall_in > 60:
        clock = t("game.stall_minutes", minutes=ceil(table.stall_in / 60))
    else:
        seconds = ceil(table.stall_in)
        clock = t("game.stall_seconds", seconds=seconds) if seconds else t("game.stall_open")
    watching = f"{t('game.spectators', count=table.spectators)} · " if table.spectators else ""
    return watching + clock


def with_stall_reason(t: Translator, game: GameView, text: str) -> str:
    """A stall that comes before its time says why."""
    return f"{t('stall.stuck')} {text}" if game.stuck else text


def tutorial_name(t: Translator, deck: SpecialDeck) -> str:
    return offer_text(t, intents.StartTutorial(deck))


def lesson_stage(lesson: LessonView) -> str:
    """As the lesson's messages name it."""
    if lesson.stage is Stage.GATHERING and lesson.tournament and lesson.tournament.finished:
        return "tournament_over"
    return "quiz_done" if lesson.stage is Stage.QUIZ and not lesson.quiz_left else lesson.stage


def task_title(t: Translator, task: tasks.Task) -> str:
    if isinstance(task, tasks.TutorialTask):
        return t(
            "tutorial.title", name=tutorial_name(t, task.deck), number=task.number, count=task.count
        )
    if isinstance(task, tasks.PuzzleTask):
        return t("puzzle.title", grade=task.grade)
    if isinstance(task.setting, tasks.OnBoard):
        return t("work.board.title")
    if task.count:
        return t("quiz.title", number=task.number, count=task.count)
    return t(f"topic.{task.asked.topic}")


def way_name(way: Way) -> str:
    """As the messages that say how to answer name it."""
    return type(way).__name__.lower()


def stall_alert(t: Translator, game: GameView, *, may_call: bool) -> str:
    """That it is the last round, or that the game is stuck. Empty if neither."""
    if game.stall_caller is not None:
        return t("alert.last_round")
    return t("stall.stuck") if game.stuck and may_call else ""


def stars_text(t: Translator, table: TableView) -> str:
    """Who has the most; empty while nobody has any."""
    if not (best := table.most_stars):
        return ""
    return t("stars.most", names=tuple(seat.name for seat in best), count=best[0].stars)


def declared_text(t: Translator, table: TableView, question: TableQuestion) -> str:
    """What the question is about: the declaration, and for CONTENUTO the part taken."""
    move, mine = question.move, question.seat == table.seat
    said, name = declaration(t, move), table.seats[question.seat].name
    parts = [said if mine else t("stars.declares", name=name, declaration=said)]
    if OPERATIONS[move.play].picked:
        parts.append(t("stars.part_taken", part=move.take.numbers(move.sets[0])))
    return " ".join(parts)


def score_note(t: Translator, task: tasks.QuestionTask) -> str:
    if not task.score:
        return t("offer.start_quiz.detail")
    right, total = task.score.right, task.score.total
    return t("practice.score", right=right, total=total) if total else ""
