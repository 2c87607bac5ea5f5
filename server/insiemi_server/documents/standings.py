"""A tournament's standings as CSV that Italian Excel opens by double click."""

from insiemi_engine.classroom.tournaments.scoring import ABSENT_POINTS
from insiemi_engine.presenters.pages.tournament import WholeStandings
from insiemi_engine.storage.tournaments import Outcome
from insiemi_server.documents.spreadsheet import as_text, csv_file
from insiemi_text import Translator
from insiemi_text.tournaments import outcome_text

_PARTS = "points", "outcome", "stars"


def standings_csv(t: Translator, shown: WholeStandings | None) -> bytes:
    """Those who have not played come last, with their names alone. With no tournament, no rows."""
    headings = [t("tournament.rank"), t("report.pupil"), t("tournament.points")]
    headings.append(t("tournament.stars"))
    for number in range(1, shown.board.closed + 1) if shown else ():
        which = t("tournament.round", number=number)
        headings += [t(f"tournament.csv.{part}", round=which) for part in _PARTS]
    rows: list[list[object]] = [[*headings]]
    for one in shown.ranked if shown else ():
        line = one.standing
        cells = [cell for outcome in line.outcomes for cell in _cells(t, outcome)]
        rows.append([line.rank, as_text(one.pupil.name), line.points, line.stars, *cells])
    for pupil in shown.unranked if shown else ():
        rows.append(["", as_text(pupil.name), *[""] * (len(headings) - 2)])
    return csv_file(rows)


def _cells(t: Translator, outcome: Outcome | None) -> list[object]:
    if not (outcome and (result := outcome.result)):
        return [ABSENT_POINTS, outcome_text(t, None), 0]
    return [result.points, result.place or outcome_text(t, outcome), result.stars]
