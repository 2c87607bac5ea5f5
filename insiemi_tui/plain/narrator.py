"""Tells, as new lines, whatever has changed since it last spoke."""

from collections.abc import Iterator
from math import ceil

from insiemi_engine.classroom.classroom import Classroom, LessonView
from insiemi_engine.lobby import Phase, TableView, Visitor
from insiemi_text import Translator
from insiemi_text.tables import options_text
from insiemi_tui.plain import telling
from insiemi_tui.plain.telling import seat_names


class Narrator:
    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom
        self._view: TableView | None = None
        self._lesson: LessonView | None = None
        self._code: str | None = None

    def news(self, t: Translator, visitor: Visitor, *, shared: bool) -> list[str]:
        """At a `shared` keyboard the viewer changes with the turn, and specials wait for `hand`."""
        view, lesson = visitor.view(), self._classroom.view(visitor)
        old, self._view = self._view, view
        lines = [t(f"notice.{visitor.notice}")] if visitor.notice else []
        visitor.notice = None
        if lesson:
            lines += _lesson_news(t, visitor, self._lesson, lesson)
        self._lesson = lesson
        if view is None:
            return lines
        if old and (old.game_id != view.game_id or (old.seat is None) != (view.seat is None)):
            old = None
        if old is None:
            role = "watching" if view.seat is None else "seated"
            lines.append(t(f"plain.{role}", code=view.code, options=options_text(t, view.options)))
        if visitor.seat_code and (old is None or visitor.seat_code != self._code) and not shared:
            lines.append(t("plain.seat_code", code=visitor.seat_code))
        self._code = visitor.seat_code
        return [*lines, *_seat_news(t, old, view), *_game_news(t, old, view, shared)]


def situation(t: Translator, view: TableView) -> list[str]:
    """Everything that the table shows now."""
    game = view.game
    if game is None:
        return [_waiting(t, view)]
    lines = [telling.table_line(t, game.table), t("plain.stock", count=game.stock_size)]
    lines += telling.standing_lines(t, game, seat_names(view))
    if view.phase is Phase.FINISHED:
        return lines
    if game.stall_caller is not None:
        return [*lines, t("alert.last_round") + "."]
    minutes = ceil(view.stall_in / 60)
    return [*lines, t("error.stall_too_early", minutes=minutes) if minutes else t("plain.stall")]


def _waiting(t: Translator, view: TableView) -> str:
    free = view.options.players - len(view.seats)
    text = t("plain.waiting", names=t.listing(seat_names(view)), free=free)
    return text if view.seat is None else f"{text} {t('plain.call_bots')}"


def _lesson_news(
    t: Translator, visitor: Visitor, old: LessonView | None, lesson: LessonView
) -> Iterator[str]:
    if old is None:
        yield t("lesson.title", name=lesson.class_name)
        if lesson.code:
            yield t("farewell.code", code=lesson.code)
    if old is None or old.stage is not lesson.stage:
        yield t(f"plain.lesson.{lesson.stage}", name=visitor.name)
    if lesson.paused != bool(old and old.paused):
        yield t("game.paused" if lesson.paused else "plain.resumed")
    if lesson.message[1] and (old is None or old.message != lesson.message):
        yield f"{t('lesson.message')}: {lesson.message[1]}"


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
        yield t("plain.after.watcher" if view.seat is None else "plain.after.player")
    elif game.my_turn and not view.benched:
        yield t("plain.my_turn", name=names[game.to_move])
        yield telling.table_line(t, game.table)
        yield telling.hand_line(t, game.hand)
        yield t("plain.hand_over") if shared else telling.specials_line(t, game.specials)
        if not view.stall_in and game.stall_caller is None:
            yield t("plain.stall")
        yield t("plain.step.special")
    else:
        if before is None or view.seat is None:
            yield telling.table_line(t, game.table)
        yield t("end.playing", names=names[game.to_move])
