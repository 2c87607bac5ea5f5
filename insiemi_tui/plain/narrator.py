"""Tells, as new lines, whatever has changed since it last spoke."""

from collections.abc import Iterator
from math import ceil

from insiemi_engine.classroom.lesson import LessonView
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.tasks import QuestionTask, Task, TopicExplained
from insiemi_engine.lobby import Phase, TableView
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_engine.views import GameView
from insiemi_text import Translator
from insiemi_text.exercises import table_line
from insiemi_text.prompts import stars_text, with_stall_reason
from insiemi_text.tables import options_text
from insiemi_text.tournaments import own_text
from insiemi_tui.plain import telling, work
from insiemi_tui.plain.laboratory import opening_lines
from insiemi_tui.plain.questions import table_question_lines
from insiemi_tui.plain.tasks import task_lines
from insiemi_tui.plain.telling import seat_names
from insiemi_tui.plain.turn import special_prompt


class Narrator:
    def __init__(self) -> None:
        self._told: Snapshot | None = None

    def news(self, t: Translator, now: Snapshot) -> Iterator[str]:
        before, self._told = self._told, now
        if now.lesson:
            yield from _lesson_news(t, now.name, before.lesson if before else None, now.lesson)
        elif now.offer(intents.JoinLesson) and not (before and before.offer(intents.JoinLesson)):
            yield t("plain.lesson_open")
        if now.table:
            yield from _table_news(t, before, now, now.table)
            if (asked := _table_question(now)) and not (before and _is_the_same(before, now)):
                yield from table_question_lines(t, now.table, asked)
        yield from work.news(t, before, now)
        arrived = not (before and before.moment.scene == now.moment.scene)
        if isinstance(now.place, places.Laboratory) and arrived:
            yield from opening_lines(t, now.place)
        if isinstance(now.place, Task) and not (before and before.moment == now.moment):
            if arrived and not (isinstance(now.place, QuestionTask) and now.place.setting):
                practice = isinstance(now.place, QuestionTask) and now.place.score
                yield t("plain.practice" if practice else "plain.activity")
            if not isinstance(now.feedback, TopicExplained):  # The task follows the explanation.
                yield from task_lines(t, now.place)


def _table_question(now: Snapshot) -> places.TableQuestion | None:
    return now.place.question if isinstance(now.place, places.Playing) else None


def _is_the_same(before: Snapshot, now: Snapshot) -> bool:
    return before.moment == now.moment and _table_question(before) is not None


def greeting(t: Translator, now: Snapshot) -> Iterator[str]:
    yield f"Insiemi. {t('welcome.credit')}."
    if isinstance(now.place, places.TableList):
        yield t("plain.welcome.watcher")
        yield from telling.table_list(t, now.place.tables)
        return
    yield t("plain.welcome", name=now.name)
    if now.offer(intents.ContinueGame):
        yield t("plain.interrupted")


def _table_news(
    t: Translator, before: Snapshot | None, now: Snapshot, view: TableView
) -> Iterator[str]:
    """At a shared keyboard the viewer changes with the turn, and specials wait for `hand`."""
    old = before.table if before else None
    shared = isinstance(now.place, places.Playing | places.Finished) and now.place.shared
    if old and (old.game_id != view.game_id or (old.seat is None) != (view.seat is None)):
        old = None
    if old is None:
        role = "watching" if view.seat is None else "seated"
        yield t(f"plain.{role}", code=view.code, options=options_text(t, view.options))
    new_code = old is None or (before and before.code != now.code)
    if now.code and new_code and view.seat is not None and not (shared or view.in_lesson):
        yield t("plain.seat_code", code=now.code)
    yield from _seat_news(t, old, view)
    yield from _game_news(t, old, view, shared)


def situation(t: Translator, view: TableView | None) -> list[str]:
    """Everything that the table shows now."""
    if view is None:
        raise Refusal("not_seated")
    game, lines = view.game, [t("table.name", code=view.code) + "."]
    if game is None:
        return [*lines, _waiting(t, view)]
    lines += [table_line(t, game.table), t("plain.stock", count=game.stock_size)]
    lines += telling.standing_lines(t, game, seat_names(view))
    if earned := [
        t("plain.stars.of", name=one.name, count=one.stars) for one in view.seats if one.stars
    ]:
        lines.append(t("plain.stars", earned=", ".join(earned)))
    if view.phase is Phase.FINISHED:
        return lines
    if game.stall_caller is not None:
        return [*lines, t("alert.last_round") + "."]
    minutes = ceil(view.stall_in / 60)
    return [
        *lines,
        t("error.stall_too_early", minutes=minutes) if minutes else _stall_offer(t, game),
    ]


def _stall_offer(t: Translator, game: GameView) -> str:
    return with_stall_reason(t, game, t("plain.stall"))


def _waiting(t: Translator, view: TableView) -> str:
    free = view.options.players - len(view.seats)
    text = t("plain.waiting", names=t.listing(seat_names(view)), free=free)
    return text if view.seat is None else f"{text} {telling.how_to_call_bots(t, view)}"


def _lesson_news(
    t: Translator, name: str, old: LessonView | None, lesson: LessonView
) -> Iterator[str]:
    if old is None:
        yield t("lesson.title", name=lesson.class_name)
        if lesson.code:
            yield t("farewell.code", code=lesson.code)
    if old is None or (old.stage, old.quiz_seed) != (lesson.stage, lesson.quiz_seed):
        yield t(f"plain.lesson.{lesson.stage}", name=name)
    if (own := own_text(t, lesson)) and own != own_text(t, old):
        yield own
    if lesson.paused != bool(old and old.paused):
        yield t("game.paused" if lesson.paused else "plain.resumed")


def _seat_news(t: Translator, old: TableView | None, view: TableView) -> Iterator[str]:
    if view.phase is Phase.WAITING:
        if old is None or seat_names(old) != seat_names(view):
            yield _waiting(t, view)
        return
    if old is None or old.phase is Phase.WAITING:
        yield t("plain.players", names=t.listing(seat_names(view)))
        return
    for before, seat in zip(old.seats, view.seats, strict=True):
        if before.name != seat.name:
            yield t("plain.replaced", old=before.name, name=seat.name)
        elif seat.stand_in and not before.stand_in and view.phase is Phase.PLAYING:
            yield t("game.stand_in", name=seat.name)
        elif seat.away != before.away:
            yield t("plain.away" if seat.away else "plain.back", name=seat.name)
        elif seat.wants_rematch and not before.wants_rematch:
            yield t("end.voters", names=seat.name)
    if view.seat is not None and view.seat_request and view.seat_request != old.seat_request:
        asker, at = view.seat_request
        yield t("takeover.question", asker=asker, name=view.seats[at].name)
        yield t("plain.allow_or_deny")
    if view.trouble and not old.trouble:
        yield t.error(view.trouble)


def _game_news(
    t: Translator, old: TableView | None, view: TableView, shared: bool
) -> Iterator[str]:
    game, before, names = view.game, old and old.game, seat_names(view)
    if game is None:
        return
    for turn in game.last_round:
        if turn.number >= (before.turns if before else game.turns - 1):
            yield from telling.move_lines(t, names[turn.seat], turn)
    if game.stall_caller is not None and not (before and before.stall_caller is not None):
        yield t("plain.stall_called")
    given_back = old and game.my_turn and old.benched and not view.benched
    if before and (before.turns, before.status) == (game.turns, game.status) and not given_back:
        return
    if game.to_move is None:
        yield t("end.title") + "."
        yield from telling.standing_lines(t, game, names)
        yield from filter(None, [stars_text(t, view)])
        yield t("plain.after.watcher" if view.seat is None else "plain.after.player")
    elif game.my_turn and not view.benched:
        yield t("plain.my_turn", name=names[game.to_move])
        yield table_line(t, game.table)
        yield telling.hand_line(t, game.hand)
        yield t("plain.hand_over") if shared else telling.specials_line(t, game.specials)
        if not view.stall_in and game.stall_caller is None:
            yield _stall_offer(t, game)
        yield special_prompt(t, game.special_deck)
    else:
        if before is None or view.seat is None:
            yield table_line(t, game.table)
        yield t("end.playing", names=names[game.to_move])
