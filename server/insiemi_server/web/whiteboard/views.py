"""The whole whiteboard for a snapshot: the place, the bar beneath it, and what lies over it."""

from html import escape

from insiemi_engine.learning.tasks import HintGiven
from insiemi_engine.learning.tries import Verdict
from insiemi_engine.presenters.intents import CallStall
from insiemi_engine.presenters.places import Laboratory
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_engine.presenters.whiteboard import places
from insiemi_server.templating import cached
from insiemi_server.web.pupil import boards, laboratory
from insiemi_server.web.pupil.actions import offer_name
from insiemi_server.web.pupil.boards import Cards, Rows
from insiemi_server.web.pupil.drawing import Place, draw
from insiemi_server.web.pupil.sheets import Sheet
from insiemi_server.web.pupil.views import View
from insiemi_server.web.whiteboard import questions, teams
from insiemi_text import Translator, prompts
from insiemi_text.keypad import examples
from insiemi_text.speech import in_words
from insiemi_text.whiteboard import source_name


def view_of(t: Translator, now: Snapshot, sheet: Sheet | None, *, teacher: bool) -> View:
    place = _place(t, now, teacher=teacher)
    commands = _commands(t, now) if teacher else ""
    parts = {
        "bar": cached(t, "whiteboard/bar.bar", place.title, teams.tools(t, now), commands),
        **place.parts,
        "covers": _sheet(t, now, place, sheet) + _cover(t, now),
        "said": escape(in_words(t, place.said)),
    }
    return View(place.html, parts, place.title)


def _place(t: Translator, now: Snapshot, *, teacher: bool) -> Place:
    match shown := now.place:
        case places.QuestionShown():
            return questions.on_show(t, shown, teacher=teacher)
        case places.TeamsPlaying():
            return teams.at_play(t, now, shown)
        case Laboratory():
            return laboratory.at_the_bench(t, shown)
        case places.PositionChoice():
            return _choosing_position(t, shown)
        case places.TopicChoice():
            return Place(t("whiteboard.topic"), cached(t, "whiteboard/choices.topics", shown), {})
        case places.TeamsChoice():
            return Place(t("whiteboard.teams"), cached(t, "whiteboard/choices.teams", shown), {})
    return Place(t("nav.whiteboard"), cached(t, "whiteboard/choices.menu", shown), {})


def _commands(t: Translator, now: Snapshot) -> str:
    match shown := now.place:
        case places.Menu():
            return cached(t, "whiteboard/bar.at_menu", shown.class_id)
        case places.QuestionShown():
            return cached(t, "whiteboard/bar.at_question", shown)
        case places.TeamsPlaying():
            return cached(t, "whiteboard/bar.at_game", shown.turn is not None)
        case Laboratory():
            return cached(t, "whiteboard/bar.leave")
    return cached(t, "whiteboard/bar.back")


def _choosing_position(t: Translator, shown: places.PositionChoice) -> Place:
    position = shown.position
    rows = Rows.of(position.special, position.suits)._replace(choosing=True)
    board = boards.felt(t, rows, Cards(position.cards, source_name(t, position.source))) | {
        "seats": cached(t, "whiteboard/choices.sources", shown),
        "prompt": draw(t, "dock.prompt", t("whiteboard.position.prompt")),
        "controls": cached(t, "whiteboard/choices.operations", position.special),
        "aside": cached(t, "whiteboard/choices.asking", shown),
    }
    return Place(t("whiteboard.position"), draw(t, "board.frame", "position"), board)


def _sheet(t: Translator, now: Snapshot, place: Place, sheet: Sheet | None) -> str:
    match sheet, now.place:
        case Sheet.EXAMPLES, Laboratory(bench):
            return draw(t, "sheets.examples", examples(bench.sets))
        case Sheet.SETS, Laboratory(bench):
            return draw(t, "sheets.sets", tuple(bench.sets))
        case Sheet.HANDS, places.TeamsPlaying() as shown:
            return draw(t, "sheets.hands", teams.listed(t, shown))
        case Sheet.HELP, _:
            return draw(t, "sheets.help", place.help, place.operation)
        case Sheet.STALL, places.TeamsPlaying(game=game):
            asked = prompts.with_stall_reason(t, game, t("stall.ask"))
            return draw(t, "sheets.stall", offer_name(CallStall()), asked)
    return ""


def _cover(t: Translator, now: Snapshot) -> str:
    match now.feedback:
        case Verdict() as verdict:
            return draw(t, "covers.verdict", verdict, False)
        case HintGiven() as hint:
            return draw(t, "covers.hint", hint)
    return ""
