"""A tournament's commands, which the lesson's page and the class's tab both take."""

from typing import assert_never

from insiemi_engine.classroom.tournament_director import Director
from insiemi_engine.presenters import console
from insiemi_engine.presenters.pages.desk import Desk


async def direct(desk: Desk, class_id: str, intent: console.ForTournament) -> None:
    director = Director(desk.teacher, class_id)
    match intent:
        case console.SetUpTournament(terms):
            await director.set_up(terms)
        case console.DealRound(tournament, number):
            await director.deal_round(tournament, number)
        case console.CloseRound(tournament, number):
            if not await director.close_round(tournament, number):
                desk.tell("round_not_counted", number=number)
        case console.AnnulRound(tournament, number):
            await director.annul_round(tournament, number)
            desk.tell("round_annulled", number=number)
        case console.ChangeRounds(tournament, count):
            await director.change_length(tournament, count)
        case console.DeleteTournament(tournament):
            await director.delete(tournament)
            desk.tell_deleted("tournament_deleted")
        case _:
            assert_never(intent)
