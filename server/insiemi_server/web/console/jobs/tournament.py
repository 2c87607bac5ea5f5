"""A tournament's tab, its spreadsheet, and its buttons there and on the lesson's page."""

from aiohttp import web

from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.presenters import console
from insiemi_engine.presenters.pages.tournament import (
    OpenTournament,
    TournamentPage,
    whole_standings,
)
from insiemi_engine.storage.tournaments import Terms
from insiemi_server.documents.standings import standings_csv
from insiemi_server.web.console.downloads import download, file_name
from insiemi_server.web.console.job import Job
from insiemi_server.web.console.office import OFFICE
from insiemi_server.web.fields import Fields


async def _spreadsheet(request: web.Request) -> web.Response:
    """Of the newest tournament, or of the one that `torneo` names."""
    office = request.config_dict[OFFICE]
    classroom, wanted = office.school.classroom, request.query.get("torneo")
    book, school_class = (
        classroom.tournaments,
        Teacher(classroom).school_class(request.match_info["id"]),
    )
    tournament = book.find(school_class.id, wanted) if wanted else book.newest(school_class.id)
    data = standings_csv(office.t, whole_standings(classroom, tournament) if tournament else None)
    return download(data, "text/csv", file_name(office, "tournament", school_class.name, "csv"))


def _path_of(place: object) -> str | None:
    return f"/classe/{place.school_class.id}/torneo" if isinstance(place, TournamentPage) else None


def _set_up(sent: Fields) -> console.SetUpTournament:
    return console.SetUpTournament(Terms(sent.number("rounds"), sent.number("star_points")))


JOB = Job(
    trails={
        "/classe/{id}/torneo": lambda parts: [
            console.OpenClass(parts["id"]),
            OpenTournament(parts.get("torneo")),
        ]
    },
    path_of=_path_of,
    intents={
        "set-up-tournament": _set_up,
        "deal-round": lambda sent: console.DealRound(sent.text("id"), sent.number("round")),
        "close-round": lambda sent: console.CloseRound(sent.text("id"), sent.number("round")),
        "annul-round": lambda sent: console.AnnulRound(sent.text("id"), sent.number("round")),
        "change-rounds": lambda sent: console.ChangeRounds(sent.text("id"), sent.number("rounds")),
        "delete-tournament": lambda sent: console.DeleteTournament(sent.text("id")),
    },
    handlers={"/classe/{id}/torneo.csv": _spreadsheet},
)
