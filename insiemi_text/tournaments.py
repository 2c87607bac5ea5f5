"""A tournament in words."""

from insiemi_engine.classroom.lesson import LessonView
from insiemi_engine.classroom.tournaments.scoring import ABSENT_POINTS, PLACE_POINTS
from insiemi_engine.classroom.tournaments.views import OwnStanding, Scoreboard
from insiemi_engine.storage.models import Stage
from insiemi_engine.storage.tournaments import ROUND_COUNTS, STAR_POINTS, Outcome, Terms
from insiemi_text.translator import Translator

__all__ = ["ABSENT_POINTS", "ROUND_COUNTS", "STAR_POINTS", "Terms"]  # For the templates.


def own_text(t: Translator, lesson: LessonView | None) -> str:
    """All that a pupil is told of the tournament. Empty when there is none."""
    if not (own := lesson and lesson.tournament):
        return ""
    if own.in_play:
        return _in_play_text(t, own)
    if not own.round:
        return t("tournament.own.before", count=own.rounds)
    key = "tournament.own.finished" if own.finished else "tournament.own.between"
    text = t(key, number=own.round, count=own.rounds, points=own.points)
    if own.rank:
        text += " " + t("tournament.own.rank", place=t(f"tournament.place.{own.rank}"))
    return text


def own_game_text(t: Translator, lesson: LessonView | None) -> str:
    """At a table: empty unless the game is one of the tournament's."""
    return own_text(t, lesson) if lesson and lesson.tournament and lesson.tournament.in_play else ""


def table_title(t: Translator, lesson: LessonView | None, code: str) -> str:
    """A pupil's table, and the round that its game belongs to."""
    own = lesson.tournament if lesson else None
    if own and own.in_play:
        return t("tournament.own.table", code=code, number=own.round)
    return t("table.name", code=code)


def rules_text(t: Translator, terms: Terms | None = None) -> str:
    """With no terms, what holds for any tournament."""
    places = t("tournament.rules.places", four=PLACE_POINTS[4], three=PLACE_POINTS[3])
    most = terms.star_points if terms else 0
    stars = t("tournament.rules.stars", most=most) if most else ""
    return " ".join(filter(None, (places, stars, t("tournament.rules.away", points=ABSENT_POINTS))))


def progress_text(t: Translator, board: Scoreboard) -> str:
    count = board.terms.rounds
    if board.in_play:
        return t("tournament.round_of", number=board.round, count=count)
    if board.finished or not board.round:
        return t("tournament.finished" if board.finished else "tournament.to_begin", count=count)
    return t("tournament.after", number=board.round, count=count)


def next_step(board: Scoreboard | None, stage: Stage) -> str | None:
    """What the teacher should do next, as the messages name it. None while the lesson is busy with
    something else.
    """
    if board and board.in_play:
        return "close" if not board.playing else "last" if stage is Stage.LAST_ROUND else "wait"
    if board and stage is Stage.GATHERING:
        return "podium" if board.finished else "deal"
    return None


def unnamed_text(t: Translator, board: Scoreboard) -> str:
    """For a projector that may name nobody."""
    if board.tied_first > 2:
        return t("tournament.wide_tie", count=board.tied_first)
    return t("tournament.own_screens")


def outcome_text(t: Translator, outcome: Outcome | None) -> str:
    """How a pupil's points in one round came about."""
    if not (outcome and (result := outcome.result)):
        return t("tournament.absent")
    if not (outcome.chair and result.place):
        return t("tournament.replaced" if outcome.chair else "tournament.late")
    place = t(f"tournament.place.{result.place}")
    alone = result.for_place == PLACE_POINTS[outcome.chair.players][result.place - 1]
    return place if alone else t("tournament.shared_place", place=place)


def _in_play_text(t: Translator, own: OwnStanding) -> str:
    which = t("tournament.own.round", number=own.round, count=own.rounds)
    if gained := own.gained:
        key = "tournament.own.gained" if gained.for_stars else "tournament.own.gained.no_stars"
        parts = {"place": gained.for_place, "stars": gained.for_stars}
        return t(key, round=which, points=own.points + gained.points, **parts)
    return t("tournament.own.playing", round=which, points=own.points)
