"""What the whole room may see. It needs no Teacher, so a projector can be given nothing else."""

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.classroom.directions import Directions
from insiemi_engine.classroom.lesson import Lesson
from insiemi_engine.classroom.overview import table_statuses
from insiemi_engine.classroom.reports import commonest_mistakes
from insiemi_engine.classroom.tournaments.views import lesson_scoreboard
from insiemi_engine.presenters.console import ProjectorPage

# Long enough to talk about the mistakes, and gone before the next class has sat down.
ENDED_LESSON_SHOWN = 20 * 60


def newest_lesson(classroom: Classroom, class_id: str | None = None) -> Lesson | None:
    """Of that class if it has one to show, and otherwise of any."""
    lessons, ended = list(classroom.lessons.values()), classroom.last_ended
    if ended and classroom.lobby.clock.now() - (ended.ended_at or 0) < ENDED_LESSON_SHOWN:
        lessons.insert(0, ended)
    own = [lesson for lesson in lessons if lesson.state.class_id == class_id]
    return max(reversed(own or lessons), key=lambda one: one.state.started_at, default=None)


def projection(
    classroom: Classroom, lesson: Lesson | None, directions: Directions
) -> ProjectorPage:
    if not (lesson and (school_class := classroom.classes.get(lesson.state.class_id))):
        return ProjectorPage(directions)
    return ProjectorPage(
        directions,
        lesson.state.stage,
        lesson.state.paused,
        lesson.state.cards_in_sight,
        lesson.pause_note,
        school_class.walk_in,
        len(classroom.connected(school_class.id)),
        len(school_class.pupils),
        tuple(table_statuses(classroom, lesson)),
        commonest_mistakes(lesson.attempts.values()),
        lesson_scoreboard(classroom.tournaments, lesson.state),
        lesson.state.door_closed,
    )
