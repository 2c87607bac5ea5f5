"""A class's tournaments, with the whole standings: for the teacher's eyes only."""

from dataclasses import dataclass

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.classroom.tournaments.standings import Standing
from insiemi_engine.classroom.tournaments.views import Scoreboard, scoreboard
from insiemi_engine.presenters import console
from insiemi_engine.presenters.pages.desk import ClassTab, Desk, Page
from insiemi_engine.presenters.pages.directing import direct
from insiemi_engine.presenters.pages.lesson import start_lesson
from insiemi_engine.storage.models import Pupil, SchoolClass
from insiemi_engine.storage.tournaments import Tournament


@dataclass(frozen=True, slots=True)
class RankedPupil:
    pupil: Pupil
    standing: Standing


@dataclass(frozen=True, slots=True)
class WholeStandings:
    """`unranked` have played no round that is closed."""

    tournament: Tournament
    board: Scoreboard
    ranked: tuple[RankedPupil, ...]
    unranked: tuple[Pupil, ...]


@dataclass(frozen=True, slots=True)
class TournamentPage:
    """`tournaments` are all the class's, newest first."""

    school_class: SchoolClass
    shown: WholeStandings | None
    tournaments: tuple[Tournament, ...]
    in_lesson: bool


@dataclass(frozen=True, slots=True)
class OpenTournament(ClassTab):
    """With no id, whichever is the newest."""

    tournament: str | None = None

    async def page(self, desk: Desk, class_id: str) -> Page:
        if self.tournament:
            desk.teacher.classroom.tournaments.find(class_id, self.tournament)
        return ClassTournaments(desk, class_id, self.tournament)


@dataclass(eq=False)
class ClassTournaments(Page):
    class_id: str
    chosen: str | None

    def place(self) -> TournamentPage | None:
        classroom = self.desk.teacher.classroom
        if not (school_class := classroom.classes.get(self.class_id)):
            return None
        held = classroom.tournaments.of_class(self.class_id)
        shown = next((one for one in held if one.id == self.chosen), next(iter(held), None))
        whole = whole_standings(classroom, shown) if shown else None
        return TournamentPage(school_class, whole, tuple(held), self.class_id in classroom.lessons)

    async def do(self, intent: object) -> None:
        if isinstance(intent, console.StartLesson):
            return await start_lesson(self.desk, intent)
        if not isinstance(intent, console.ForTournament):
            return await super().do(intent)
        await direct(self.desk, self.class_id, intent)
        if self.chosen:  # Its address named a tournament that may no longer be the one to show.
            self.close()
            self.open(ClassTournaments(self.desk, self.class_id, None))
        return None


def whole_standings(classroom: Classroom, tournament: Tournament) -> WholeStandings:
    """Pupils of one rank are in the order of the register."""
    book, pupils = classroom.tournaments, classroom.classes[tournament.class_id].pupils
    lines = {line.pupil: line for line in book.standings(tournament)}
    ranked = (RankedPupil(pupil, lines[pupil.id]) for pupil in pupils if pupil.id in lines)
    return WholeStandings(
        tournament,
        scoreboard(book, tournament, tournament.lesson),
        tuple(sorted(ranked, key=lambda one: one.standing.rank)),
        tuple(pupil for pupil in pupils if pupil.id not in lines),
    )
