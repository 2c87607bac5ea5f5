"""The whole page for a snapshot: the bar, the place, and what lies over it."""

from functools import lru_cache
from html import escape
from typing import NamedTuple

from insiemi_engine.classroom.lesson import Message
from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps, tasks
from insiemi_engine.learning.tries import Verdict
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_engine.rules import is_winning
from insiemi_server.templating import macro
from insiemi_server.web.pupil import activities, exercises, games, laboratory, topics, works
from insiemi_server.web.pupil.actions import offer_name
from insiemi_server.web.pupil.drawing import Place, draw, offer_buttons
from insiemi_server.web.pupil.sheets import Sheet, may_open
from insiemi_server.web.pupil.stay import Stay
from insiemi_text import Translator, prompts
from insiemi_text.keypad import examples
from insiemi_text.players import players
from insiemi_text.speech import in_words
from insiemi_text.tables import notice_text
from insiemi_text.tournaments import own_text
from insiemi_text.works import hand_in_question
from insiemi_tui.ending import way_back


class View(NamedTuple):
    html: str
    parts: dict[str, str]
    title: str = "Insiemi"


def table_path(code: str, *, may_play: bool = True) -> str:
    return f"/{'tavolo' if may_play else 'guarda'}/{code}"


def view_of(stay: Stay, site: str, link: str | None) -> View:
    """`site` is the address that other devices reach. `link` is a table that waits to be joined."""
    t, now = stay.t, stay.now
    address = site + table_path(now.table.code) if now.table else ""
    place = _place(stay, address, link)
    named = stay.visitor.may_play and not isinstance(now.place, places.Welcome)
    way_out = "" if now.covered or not now.offer(intents.Back) else "ask" if now.leaving else "go"
    news = (
        t.error(stay.news)
        if isinstance(stay.news, Refusal)
        else stay.news and notice_text(t, stay.news)
    )
    parts = {
        "bar": draw(t, "frame.bar", place.title, place.subtitle, now.name * named, way_out),
        "news": draw(t, "frame.news", news) if news else "",
        **place.parts,
        "covers": "".join((_sheet(stay, place, address), _cover(stay))),
        "said": _said(t, place.said),
    }
    due = isinstance(now.place, places.Playing) and now.place.turn
    title = t("play.your_turn") if due else place.title
    return View(place.html, parts, title if title == "Insiemi" else f"{title} · Insiemi")


def halted(t: Translator, why: str) -> View:
    parts = dict.fromkeys(("bar", "news", "covers", "said"), "")
    return View(draw(t, "menus.halted", why), parts)


def _place(stay: Stay, address: str, link: str | None) -> Place:
    t, now = stay.t, stay.now
    if now.covered:
        return Place(t("play.pause"), draw(t, "menus.pause"), {}, said=t("game.paused"))
    match now.place:
        case places.Playing() as playing:
            return games.playing(t, now, playing, stay.work)
        case places.Finished(table):
            return games.finished(t, now, table)
        case places.Review((replay, *_)):
            return games.review(t, replay, stay.turn)
        case tasks.QuestionTask() as question if stay.work:
            return exercises.on_a_question(t, now, question, stay.work)
        case places.WorkList():
            return works.in_the_list(t, now)
        case places.WorkCover() as cover:
            return works.on_the_cover(t, now, cover)
        case places.AtTheBoard() as board:
            return works.at_the_board(t, now, board)
        case places.TopicMap() as shown:
            return topics.on_the_map(t, now, shown)
        case places.Laboratory() as bench:
            return laboratory.at_the_bench(t, bench)
        case tasks.TutorialTask() | tasks.PuzzleTask() as task:
            return activities.on_a_position(t, now, task)
        case places.Welcome() if known := stay.known:
            html = draw(t, "menus.known", known.owner.name, known.owner.table, link)
            return Place("Insiemi", html, {}, help="welcome")
        case places.Welcome(code):
            return Place("Insiemi", draw(t, "menus.welcome", now.name, code), {}, help="welcome")
    return _menu(t, now, address)


def _menu(t: Translator, now: Snapshot, address: str) -> Place:
    buttons = offer_buttons(t, now.offers)
    match now.place:
        case places.Home(tables, count):
            parts = {"tables": draw(t, "menus.listed_tables", tables, "join", count)}
            return Place("Insiemi", draw(t, "menus.home", now.name, buttons), parts)
        case places.LessonHall(lesson):
            # A pupil is given their code only in a lesson with no list, which is named by its date.
            stage, title = (
                prompts.lesson_stage(lesson),
                t("play.lesson") if lesson.code else t("lesson.title", name=lesson.class_name),
            )
            own = own_text(t, lesson)
            html = draw(t, "menus.hall", now.name, stage, buttons, own)
            said = f"{t(f'lesson.{stage}', name=now.name)} {own}".strip()
            return Place(title, html, {}, said=said, help="lesson")
        case places.TableList(tables, joining):
            parts = {
                "tables": draw(t, "menus.listed_tables", tables, "join" if joining else "watch")
            }
            title = t("offer.list_tables.joining" if joining else "offer.list_tables")
            return Place(title, draw(t, "menus.table_list", buttons), parts)
        case places.FullTable(code):
            html = draw(t, "menus.full_table", code, buttons)
            return Place(t("table.name", code=code), html, {})
        case places.Archive(listed):
            return Place(t("offer.list_games"), draw(t, "menus.archive", listed), {})
        case places.Waiting(table):
            options, status = (
                table.options,
                t("waiting.status", free=table.options.players - len(table.seats)),
            )
            return Place(
                t("table.name", code=table.code),
                draw(t, "menus.waiting", table.code, address, options, buttons),
                {"chairs": draw(t, "menus.chairs", table.seats, table.seat, options.players)},
                status,
                status,
                "waiting",
            )
    raise TypeError(f"The page has no view of {type(now.place).__name__}")


def _sheet(stay: Stay, place: Place, address: str) -> str:
    """Most are drawn afresh each time, since a sheet may hold a secret code."""
    t, now, sheet = stay.t, stay.now, stay.sheet
    values: tuple[object, ...]
    match sheet:
        case None:
            return ""
        case Sheet.MENU:
            possible = [one for one in Sheet if may_open(one, now)]
            values = possible, stay.visitor.may_play and not isinstance(now.place, places.Welcome)
        case Sheet.HELP:
            values = place.help, place.operation
        case Sheet.HANDS if now.table and now.table.game:
            return draw(t, "sheets.hands", players(now.table.game, now.table.seats, mark_own=True))
        case Sheet.STALL if now.table and now.table.game:
            asked = prompts.with_stall_reason(t, now.table.game, t("stall.ask"))
            values = offer_name(intents.CallStall()), asked
        case Sheet.EXAMPLES if isinstance(now.place, places.Laboratory):
            values = (examples(now.place.bench.sets),)
        case Sheet.SETS if isinstance(now.place, places.Laboratory):
            values = (now.place.bench.sets,)
        case Sheet.HAND_IN if isinstance(offer := now.offer(steps.HandIn), steps.HandIn):
            values = offer_name(offer), hand_in_question(t, offer.unanswered)
        case Sheet.LINK:
            values = (address,)
        case Sheet.QUIT:
            values = (way_back(t, now),)
        case Sheet.NOT_ME | Sheet.LEAVE | Sheet.CODE | Sheet.RENAME | Sheet.SETTINGS:
            values = (now,)
        case _:
            values = ()
    return str(macro(t, f"pupil/sheets.{sheet}")(*values))


def _cover(stay: Stay) -> str:
    t, now = stay.t, stay.now
    if stay.doubted:
        return draw(t, "covers.still_you", now.name)
    match stay.cover:
        case Message(number, text):
            return draw(t, "covers.message", number, text)
        case Verdict() as verdict:
            return draw(t, "covers.verdict", verdict, isinstance(now.place, tasks.QuestionTask))
        case tasks.HelpGiven() as given:
            return draw(t, "covers.help_given", given)
        case tasks.TopicExplained() as explained:
            return draw(t, "covers.explanation", explained)
        case tasks.DefinitionsShown(topic):
            return draw(t, "covers.definitions_card", topic)
        case tasks.Corrected() as corrected:
            return draw(t, "covers.correction", corrected)
        case tasks.TopicMastered(topic):
            return draw(t, "covers.mastered", topic)
        case tasks.HintGiven() as hint:
            return draw(t, "covers.hint", hint)
        case tasks.TutorialBegun(deck):
            return draw(t, "covers.tutorial", deck)
        case tasks.ChapterDone() as chapter:
            return draw(t, "covers.chapter", chapter, offer_buttons(t, now.offers))
        case tasks.PuzzleTried(hand):
            return draw(t, "covers.puzzle", hand, is_winning(hand))
    return ""


@lru_cache(maxsize=1024)
def _said(t: Translator, text: str) -> str:
    return escape(in_words(t, text))
