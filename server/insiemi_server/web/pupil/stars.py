"""The question that a declaration raises at a table, on the cards as they were then."""

from insiemi_engine.learning.exercises import figures, ways
from insiemi_engine.lobby import TableView
from insiemi_engine.presenters.places import TableQuestion
from insiemi_server.web.pupil import boards, exercises
from insiemi_server.web.pupil.boards import Board, Hand, Picker, Rows
from insiemi_server.web.pupil.drawing import draw
from insiemi_server.web.pupil.workings import Workings
from insiemi_text import Translator, moves, prompts
from insiemi_text.exercises import asked_lines


def asking(t: Translator, table: TableView, question: TableQuestion, work: Workings) -> Board:
    game, move, exercise = table.game, question.move, question.exercise
    assert game
    shown = exercise.figure.suits if isinstance(exercise.figure, figures.Cards) else move.sets
    rows = Rows.of(move.play, shown)
    if isinstance(exercise.way, ways.Choose):
        controls = exercises.options(t, exercise.way, work)
    else:
        rows = rows._replace(picking=True)
        controls = draw(t, "dock.picker", Picker(game.table, f"{moves.operation(t, move)} ="))
    *notes, _ = asked_lines(t, exercise)
    if table.seat in table.awaited:
        notes.append(t("play.bot_waits"))
    return boards.felt(t, rows, boards.untouched(t, game)._replace(taken=move.take)) | {
        "hand": draw(t, "board.hand", Hand(game.hand, t("board.my_hand"), specials=game.specials)),
        "controls": controls,
        "aside": draw(t, "dock.notes", tuple(notes), ""),
    }


def question_said(t: Translator, table: TableView, question: TableQuestion) -> str:
    """With the rows that it is about, which others have before their eyes."""
    figure, rows = question.exercise.figure, []
    if isinstance(figure, figures.Cards):
        rows = [f"{t.show(one)} = {t.show(figure.cards.numbers(one))}." for one in figure.suits]
    declared = prompts.declared_text(t, table, question)
    return " ".join((declared, *rows, *asked_lines(t, question.exercise)))
