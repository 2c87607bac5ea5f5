"""A person at a table: what they see there, what they are offered, and their turn."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import assert_never

from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps
from insiemi_engine.learning.turn_play import TurnPlay
from insiemi_engine.lobby import Phase, TableView, answering, playing, recovery
from insiemi_engine.lobby.table_questions import OpenQuestion
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.keyboard import Keyboard
from insiemi_engine.presenters.places import Finished, Playing, TableQuestion, Waiting
from insiemi_engine.presenters.snapshot import Leaving
from insiemi_engine.storage.models import HOST_SEAT
from insiemi_engine.views import view_of


class AtTable:
    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self._play: TurnPlay | None = None
        self._taken_for: Hashable = None

    def place(self, table: TableView) -> Waiting | Playing | Finished:
        game, shared = table.game, self._keyboard.shared
        if game is None:
            return Waiting(table)
        if table.phase is Phase.FINISHED:
            return Finished(table, shared)
        to_move = game.my_turn and not table.benched and not table.paused
        if shared and self._taken_for != _turn_of(table):
            hidden = replace(table, game=replace(game, specials=()))
            return Playing(hidden, shared=True, handing_over=to_move)
        if question := answering.open_question(self._keyboard.holder):
            return self._asking(table, question)
        if not to_move:
            return Playing(table)
        play = self._turn()
        return Playing(table, play.view(), play.feedback, shared)

    def question_turn(self) -> int | None:
        """The turn that the viewer's open question is about."""
        question = answering.open_question(self._keyboard.holder)
        return question.game.turns if question else None

    def offers(self, place: Waiting | Playing | Finished) -> Iterator[object]:
        table, game = place.table, place.table.game
        asked = isinstance(place, Playing) and place.question is not None
        if asked:
            yield steps.SkipQuestion()
        if table.seat is None:
            yield intents.WatchNext()
        elif game is None:
            yield intents.StartWithBots(elsewhere=table.seat != HOST_SEAT)
            if self._keyboard.local:
                yield intents.AddPlayer()
        elif table.phase is Phase.FINISHED:
            if table.rematch_allowed:
                yield intents.AskRematch()
        else:
            if table.seat_request:
                yield intents.AnswerRequest(table.seat_request)
            if table.nudge_in == 0 and not game.my_turn:
                yield intents.Nudge()
            if not table.stall_in and game.stall_caller is None:
                yield intents.CallStall()
            if game.my_turn and table.options.hints and not (table.benched or asked):
                yield steps.AskHint()
        if table.phase is Phase.FINISHED:
            yield intents.OpenReview()

    def leaving(self, table: TableView) -> Leaving | None:
        if table.seat is None:
            return None
        if table.phase is Phase.WAITING:
            alone = len(table.seats) == len(self._keyboard.players)
            return Leaving.TABLE_CLOSES if alone else Leaving.SEAT_FREED
        if table.phase is Phase.FINISHED:
            return Leaving.RESULT
        return Leaving.GAME_SAVED if self._keyboard.local else Leaving.SEAT_KEPT

    async def do(self, intent: intents.AtTable) -> None:
        holder = self._keyboard.holder
        match intent:
            case intents.TakeKeyboard():
                self._take_keyboard()
            case intents.AnswerRequest(request, allow):
                await recovery.answer_request(holder, request, allow)
            case intents.CallStall():
                await playing.call_stall(holder)
            case intents.Nudge():
                await playing.nudge(holder)
            case intents.AskRematch():
                for player in self._keyboard.players:
                    await playing.ask_rematch(player)
            case _:
                assert_never(intent)

    async def do_step(self, intent: steps.TaskIntent) -> None:
        holder = self._keyboard.holder
        if answering.open_question(holder):
            match intent:
                case steps.GiveAnswer(answer):
                    return await answering.answer(holder, answer)
                case steps.GoOn():
                    return answering.go_on(holder)
                case steps.SkipQuestion():
                    return answering.skip(holder)
            if holder.my_turn:
                answering.skip(holder)
        elif isinstance(intent, steps.SkipQuestion):
            raise Refusal("no_question_open")
        return await self._build_turn(intent)

    async def _build_turn(self, intent: steps.TaskIntent) -> None:
        holder, play = self._keyboard.holder, self._turn()
        self._take_keyboard()
        match intent:
            case steps.ConfirmTurn():
                await playing.play(holder, play.draft.finish(), play.draft.view.turns)
            case steps.AskHint():
                play.give_hint(await playing.hint(holder))
            case steps.GoOn():
                play.feedback = None
            case _:
                await play.do(intent)

    def _asking(self, table: TableView, question: OpenQuestion) -> Playing:
        then = view_of(question.game, table.seat, open_hands=table.options.open_hands)
        verdict, exercise = question.tries.verdict, question.tries.asked.exercise
        own_turn = then.my_turn and not question.lapsed and not table.paused
        return Playing(
            table if own_turn else replace(table, game=then),
            self._turn().view() if own_turn else None,
            verdict if question.unread else None,
            self._keyboard.shared,
            question=TableQuestion(then.to_move or 0, question.move, exercise, verdict),
        )

    def _turn(self) -> TurnPlay:
        draft = playing.draft(self._keyboard.holder)
        if not self._play or self._play.draft is not draft:
            self._play = TurnPlay(draft)
        return self._play

    def _take_keyboard(self) -> None:
        if self._keyboard.shared and (table := self._keyboard.holder.view()):
            self._taken_for = _turn_of(table)


def _turn_of(table: TableView) -> Hashable:
    return table.game_id, table.game and table.game.turns


def clocks_change_in(table: TableView) -> float | None:
    """The stall's clock counts minutes until the last, so that a waiting class costs nothing."""
    mine = table.game is not None and table.game.my_turn
    waits = [table.nudge_in] if table.nudge_in and not mine else []
    if table.running and table.stall_in:
        waits.append(table.stall_in % (60 if table.stall_in > 60 else 1))
    # A timer that fired a hair early would find nothing changed.
    return min(waits) + 0.01 if waits else None
