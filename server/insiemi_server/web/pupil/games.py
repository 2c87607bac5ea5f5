"""A game on the page: in progress, finished, or in review."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from insiemi_engine.learning.draft import Step
from insiemi_engine.learning.review import Replay
from insiemi_engine.lobby import SeatView, TableView
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_engine.rules import CardSet, Move, Status
from insiemi_engine.views import GameView
from insiemi_server.web.pupil import boards, stars
from insiemi_server.web.pupil.actions import offer_name
from insiemi_server.web.pupil.boards import Cards, Hand, Rows
from insiemi_server.web.pupil.drawing import Button, Place, draw, offer_buttons
from insiemi_server.web.pupil.sheets import Sheet
from insiemi_server.web.pupil.workings import Workings
from insiemi_text import Translator, coaching, moves, prompts, tournaments
from insiemi_text.players import players


def playing(t: Translator, now: Snapshot, place: places.Playing, work: Workings | None) -> Place:
    table, game, turn = place.table, place.table.game, place.turn
    assert game
    names = [seat.name for seat in table.seats]
    question, help_topic = place.question, "game"
    if question and work:
        turn, help_topic = None, "stars"
        prompt, call = (
            t.show(question.exercise.ask),
            t("stars.again" if question.verdict else "stars.prompt"),
        )
        board = stars.asking(t, table, question, work)
        said = stars.question_said(t, table, question)
    elif turn:
        help_topic = prompts.step_name(turn)
        prompt, call = prompts.turn_prompt(t, turn), t("play.your_turn")
        board, said = boards.building(t, turn), boards.turn_said(t, turn, prompt)
        if turn.step is Step.SPECIAL:
            board["aside"] = boards.latest_move(t, game, names)
            said = f"{_move_said(t, game, names)} {call}. {said}"
    else:
        prompt, call = prompts.holdup(t, table, game) or prompts.waiting_prompt(t, table, game), ""
        board, said = boards.resting(t, game, names), f"{_move_said(t, game, names)} {prompt}"
    request = _seat_request(t, now, table)
    alert = prompts.stall_alert(t, game, may_call=now.offer(intents.CallStall) is not None)
    declared = prompts.declared_text(t, table, question) if question else ""
    board |= {
        "seats": draw(t, "board.seats", players(game, table.seats, mark_own=True)),
        "prompt": draw(t, "dock.prompt", prompt, call, alert, request, declared),
        "tools": draw(t, "dock.tools", boards.turn_tools(t, turn, _tools(t, now, table))),
    }
    return Place(
        tournaments.table_title(t, now.lesson, table.code),
        draw(t, "board.frame", "playing" if table.seat is not None else "watching"),
        board,
        subtitle=prompts.clock_text(t, table, game),
        said=" ".join((said, alert, request.label if request else "")),
        help=help_topic,
        operation=turn.special if turn else None,
    )


def finished(t: Translator, now: Snapshot, table: TableView) -> Place:
    game, names = table.game, [seat.name for seat in table.seats]
    assert game
    won, verdict = table.seat in game.winners, moves.standing(t, game, names)
    voters = [seat.name for seat in table.seats if seat.wants_rematch]
    voted = table.seat is not None and table.seats[table.seat].wants_rematch
    offers = tuple(one for one in now.offers if not (voted and isinstance(one, intents.AskRematch)))
    buttons = (*offer_buttons(t, offers), Button(t("offer.back"), "leave", icon="back"))
    note = t("end.voters", names=t.listing(voters)) if voters else ""
    outright, cheering = game.status is Status.WON, won or table.seat is None
    everyone, starred = players(game, table.seats, mark_own=True), prompts.stars_text(t, table)
    points = tournaments.own_game_text(t, now.lesson)
    results = draw(t, "board.results", everyone, verdict, starred, won, cheering, outright, points)
    board = boards.EMPTY_BOARD | {
        "felt": results,
        "prompt": draw(t, "dock.prompt", t("end.waiting" if voted else "end.prompt")),
        "controls": draw(t, "dock.endings", buttons, note),
        "aside": boards.latest_move(t, game, names) if outright else "",
    }
    return Place(
        tournaments.table_title(t, now.lesson, table.code),
        draw(t, "board.frame", "over"),
        board,
        subtitle=t("end.title"),
        said=f"{_move_said(t, game, names)} {verdict} {starred} {points or note}",
        help="end",
    )


def review(t: Translator, replay: Replay, at: int) -> Place:
    """`at` counts turns from 1, and 0 is the deal."""
    names, count = replay.names, len(replay.turns)
    step = replay.turns[at - 1] if at else None
    game = replay.end if at == count else step.after if step else replay.start
    verdict = moves.standing(t, game, names) if game.to_move is None else ""
    if step:  # The table as it was, so that the notation can be checked against it.
        turn, title = step.turn, t("review.title", number=at, count=count)
        hand = Hand(game.hands[turn.seat], t("review.hand", name=names[turn.seat]), turn.collected)
        cards = Cards(turn.table, t("review.before"), turn.collected)
        notes, lit = coaching.review_notes(t, step), replace(game, to_move=turn.seat)
        board = boards.felt(t, Rows.of(turn.move.play, turn.move.sets), cards) | {
            "hand": draw(t, "board.hand", hand),
            "aside": boards.latest_move(t, step.after, names),
        }
    else:
        title, lit = t("review.deal"), game
        notes = coaching.review_summary(t, replay) if replay.seat is not None else []
        board = boards.felt(t, *boards.traces(t, game))
        board["aside"] = draw(t, "dock.remark", t("review.prompt"))
    own = (n for n, one in enumerate(replay.turns, 1) if one.turn.seat == replay.seat and n > at)
    board |= {
        "seats": draw(t, "board.seats", players(lit, list(map(SeatView, names)), mark_own=True)),
        "prompt": draw(t, "dock.prompt", f"{title}. {verdict}" if verdict else title),
        "controls": draw(t, "dock.notes", tuple(notes), "" if step else t("review.summary")),
        "tools": draw(t, "dock.pager", at, count, next(own, None)),
    }
    said = " ".join((f"{title}.", _move_said(t, game, names), *notes, verdict))
    frame = draw(t, "board.frame", "review")
    return Place(t("offer.open_review"), frame, board, said=said, help="replay")


def _tools(t: Translator, now: Snapshot, table: TableView) -> tuple[Button, ...]:
    hands = Button(t("play.hands"), "open", Sheet.HANDS, "cards")
    if table.seat is not None:
        return *offer_buttons(t, now.offers), hands
    previous = Button(t("play.previous_table"), "next-table", "-1", "back")
    return previous, *offer_buttons(t, now.offers), hands


def _seat_request(t: Translator, now: Snapshot, table: TableView) -> Button | None:
    offer = now.offer(intents.AnswerRequest)
    if not (offer and table.seat_request):
        return None
    asker, at = table.seat_request
    question = t("takeover.question", asker=asker, name=table.seats[at].name)
    return Button(question, "offer", offer_name(offer))


def _move_said(t: Translator, game: GameView, names: Sequence[str]) -> str:
    turn = game.last_round[-1] if game.last_round else None
    return f"{names[turn.seat]}: {_told(t, turn.table, turn.move)}." if turn else ""


@lru_cache(maxsize=1024)
def _told(t: Translator, table: CardSet, move: Move) -> str:
    return f"{moves.notation(t, table, move)}; {moves.outcome(t, table, move)}"
