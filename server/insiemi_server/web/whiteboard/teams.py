"""The teams' game, on the board of the pupils' page."""

from insiemi_engine.learning.draft import Step
from insiemi_engine.lobby import SeatView
from insiemi_engine.presenters.intents import CallStall
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_engine.presenters.whiteboard.places import TeamsPlaying
from insiemi_engine.rules import Status
from insiemi_server.web.pupil import boards
from insiemi_server.web.pupil.drawing import Button, Place, draw, offer_buttons
from insiemi_server.web.pupil.sheets import Sheet
from insiemi_text import Translator, moves, prompts
from insiemi_text.players import Player, players
from insiemi_text.whiteboard import team_name


def listed(t: Translator, shown: TeamsPlaying) -> tuple[Player, ...]:
    named = zip(shown.teams, shown.stars, strict=True)
    seats = [SeatView(team_name(t, team), stars=stars) for team, stars in named]
    return players(shown.game, seats, mark_own=False)


def tools(t: Translator, now: Snapshot) -> tuple[Button, ...]:
    """They go in the bar, which leaves the dock its room."""
    if not (isinstance(now.place, TeamsPlaying) and (turn := now.place.turn)):
        return ()
    # A turn that has begun is finished or undone before the stall is called.
    offers = tuple(one for one in now.offers if not (turn.special and isinstance(one, CallStall)))
    hands = Button(t("play.hands"), "open", Sheet.HANDS, "cards")
    return boards.turn_tools(t, turn, (*offer_buttons(t, offers), hands))


def at_play(t: Translator, now: Snapshot, shown: TeamsPlaying) -> Place:
    game, turn, teams = shown.game, shown.turn, listed(t, shown)
    if not turn:
        return _finished(t, now, shown)
    names = [one.name for one in teams]
    mover, prompt = names[game.to_move or 0], prompts.turn_prompt(t, turn)
    board = boards.building(t, turn, hand_title=t("whiteboard.hand", name=mover))
    if turn.step is Step.SPECIAL:
        board["aside"] = boards.latest_move(t, game, names)
    call = t("whiteboard.teams.turn", name=mover)
    alert = prompts.stall_alert(t, game, may_call=True)
    board |= {
        "seats": draw(t, "board.seats", teams),
        "prompt": draw(t, "dock.prompt", prompt, call, alert),
    }
    return Place(
        t("whiteboard.teams"),
        draw(t, "board.frame", "playing"),
        board,
        said=f"{call}. {boards.turn_said(t, turn, prompt)} {alert}",
        help=prompts.step_name(turn),
        operation=turn.special,
    )


def _finished(t: Translator, now: Snapshot, shown: TeamsPlaying) -> Place:
    game, teams, most = shown.game, listed(t, shown), max(shown.stars)
    names, outright = [one.name for one in teams], game.status is Status.WON
    verdict = moves.standing(t, game, names)
    best = tuple(one.name for one in teams if one.stars == most)
    starred = t("stars.most", names=best, count=most) if most else ""
    board = boards.EMPTY_BOARD | {
        "felt": draw(t, "board.results", teams, verdict, starred, False, True, outright),
        "controls": draw(t, "dock.endings", offer_buttons(t, now.offers), ""),
        "aside": boards.latest_move(t, game, names) if outright else "",
    }
    frame = draw(t, "board.frame", "over")
    return Place(t("whiteboard.teams"), frame, board, said=f"{verdict} {starred}")
