"""A game, in progress or just finished, for a player or a spectator."""

from collections.abc import Hashable
from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType

from insiemi_engine.learning import steps
from insiemi_engine.lobby import TableView
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_engine.rules import Status
from insiemi_engine.views import GameView
from insiemi_text.moves import notation, standing
from insiemi_text.players import players
from insiemi_text.prompts import clock_text, holdup, stars_text, waiting_prompt, with_stall_reason
from insiemi_text.tournaments import own_game_text, table_title
from insiemi_tui.pictures.answers import Choice, Choices
from insiemi_tui.pictures.hands import AllHands, Players
from insiemi_tui.pictures.text import Banner, Block, Figure, Prompt, Text, Title
from insiemi_tui.screens import scenes
from insiemi_tui.screens.board import BoardScreen
from insiemi_tui.screens.dialogs import Choose, Confirm
from insiemi_tui.screens.place import Extra
from insiemi_tui.screens.scenes import Scene
from insiemi_tui.styles.palette import Color
from insiemi_tui.widgets.menu import Entry

_HANDS, _LEAVE_AT_ONCE = "hands", "leave"
_ALERT_KEYS = {intents.AnswerRequest: "t", intents.Nudge: "b", intents.CallStall: "v"}


class GameScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "next_table(-1)", "key.previous_table", key_display="←"),
        Binding("right", "next_table(1)", "key.next_table", key_display="→"),
        Binding("tab", "next_table(1)", show=False),
        Binding("escape", "close_hands", "key.table"),
        Binding("escape", "skip", "key.skip"),
        Binding("escape", "undo", "key.undo"),
        Binding("escape", "menu", "key.menu"),
        Binding("escape", "back", "key.back"),
        Binding("enter", "close_hands", show=False),
        Binding("m", "hands", "key.hands"),
        Binding("q", "back", show=False),
        Binding("v", "stall", show=False),
        Binding("b", "nudge", show=False),
        Binding("t", "request", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._hands_open = False
        self._announced: Hashable = None
        self._question: places.TableQuestion | None = None

    def show(self, now: Snapshot) -> None:
        t, place = self.t, now.place
        assert isinstance(place, places.Playing | places.Finished)
        table, game = place.table, place.table.game
        assert game
        self._announce(now, game)
        self._follow_question(place)
        self.turn, self.mode = None, self._hands_open
        seated = players(game, table.seats, mark_own=not place.shared)
        if isinstance(place, places.Finished):
            scene = self._finished(place, game)._replace(felt=AllHands(seated))
        elif self._hands_open:
            scene = self._resting(table, game, Prompt(t("hands.prompt")))
            scene = scene._replace(felt=AllHands(seated))
        elif place.question:
            scene = scenes.question_scene(t, table, place.question)
        elif place.turn:
            self.turn, scene = place.turn, scenes.turn_scene(t, place.turn)
        elif place.handing_over:
            ready = Choice(t("hand_over.ready", name=now.name), intents.TakeKeyboard())
            scene = self._resting(table, game, Prompt(t("hand_over.title", name=now.name), True))
            scene = scene._replace(controls=Choices((ready,), 0))
        else:
            scene = self._resting(table, game, None)
        side = Players(seated, over=game.to_move is None)
        tried = self._question or (self.turn and self.turn.verdict)
        attempt = now.moment.task, tried
        self.present(self._heading(now, table, game), scene._replace(side=side), attempt)

    def help(self) -> str:
        if self._question:
            return self.t("help.stars")
        over = isinstance(self.front.now.place, places.Finished)
        return super().help() if self.turn else self.t("help.end" if over else "help.game")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        now = self.front.now
        playing = isinstance(now.place, places.Playing)
        seated = now.table is not None and now.table.seat is not None
        match action:
            case "next_table":
                return playing and not seated
            case "close_hands":
                return self._hands_open
            case "skip":
                return self._question is not None
            case "hands":
                return playing
            case "menu" | "stall" | "nudge" | "request":
                return playing and seated
        return super().check_action(action, parameters)

    def take(self, offer: object) -> None:
        t, table = self.t, self.front.now.table
        match offer:
            case intents.CallStall() if table and table.game and not table.stall_in:
                text = with_stall_reason(t, table.game, t("stall.ask"))
                asked = t("offer.call_stall"), text, t("button.cancel"), t("stall.yes")
                self.ask_first(Confirm(*asked), offer)
            case intents.AnswerRequest(request) if request and table:
                text = t(
                    "takeover.question", asker=request.asker, name=table.seats[request.seat].name
                )
                self.app.push_screen(
                    Confirm(t("offer.answer_request"), text, t("button.no"), t("button.yes")),
                    lambda yes: self.send_if_any(yes is not None and replace(offer, allow=yes)),
                )
            case _ if offer == _HANDS:
                self.action_hands()
            case _ if offer == _LEAVE_AT_ONCE:
                self.front.send(intents.Back())
            case _:
                super().take(offer)

    def action_next_table(self, step: int) -> None:
        self.front.send(intents.WatchNext(step))

    def action_hands(self) -> None:
        self._hands_open = not self._hands_open
        self.show(self.front.now)

    def action_close_hands(self) -> None:
        self.action_hands()

    def action_skip(self) -> None:
        self._question = None  # It does not go unawares, so the next Enter is meant.
        self.front.send(steps.SkipQuestion())

    def action_stall(self) -> None:
        self.take(intents.CallStall())

    def action_nudge(self) -> None:
        self.take(intents.Nudge())

    def action_request(self) -> None:
        self.take(self.front.now.offer(intents.AnswerRequest) or intents.AnswerRequest(None))

    def action_menu(self) -> None:
        t, now = self.t, self.front.now
        assert now.table
        *offers, leave = now.offers
        keys = {**_ALERT_KEYS, steps.AskHint: t("key.name.s"), intents.Back: "q"}
        entries = [Entry(t("menu.resume"), None), Entry(t("hands.title"), _HANDS, "M")]
        for one in (*offers, *self.extras(), leave):
            key = "c" if one is Extra.CODE else keys.get(type(one), "")
            entries.append(Entry(self.entry(one).label, one, key.upper()))
        self.app.push_screen(Choose(t("table.name", code=now.table.code), entries), self.take)

    def _announce(self, now: Snapshot, game: GameView) -> None:
        """A turn that comes, or the end, must be noticed, not hurried past by a key held down."""
        news = now.moment, game.my_turn, game.status
        if news != self._announced and (game.my_turn or game.to_move is None):
            self._hands_open = False
            if game.my_turn:
                self.front.ring()
            if not isinstance(now.place, places.Playing) or now.place.handing_over:
                self.front.guard_enter()
        self._announced = news

    def _follow_question(self, place: places.Playing | places.Finished) -> None:
        """An Enter meant for a question that has just lapsed must not play a card."""
        asked = place.question if isinstance(place, places.Playing) else None
        if self._question and not self._question.verdict and not asked:
            self.front.guard_enter()
        self._question = asked

    def _heading(self, now: Snapshot, table: TableView, game: GameView) -> Title:
        t, left = self.t, table_title(self.t, now.lesson, table.code)
        if game.to_move is None:
            return Title(left, t("end.title"))
        mine = game.my_turn and not table.benched
        whose = t("game.my_turn" if mine else "game.turn", name=table.seats[game.to_move].name)
        offer = next((one for one in now.offers if type(one) in _ALERT_KEYS), None)
        key = _ALERT_KEYS[type(offer)] if offer else ""
        early_stall = isinstance(offer, intents.CallStall) and game.stuck
        alert = t("alert.stuck") if early_stall else key and t(f"alert.{key}")
        return Title(left, whose, clock_text(t, table, game), mine, alert, key)

    def _resting(self, table: TableView, game: GameView, prompt: Prompt | None) -> Scene:
        t, names = self.t, [seat.name for seat in table.seats]
        prompt = prompt or Prompt(waiting_prompt(t, table, game))
        scene, note = scenes.resting_scene(t, game, names, prompt), holdup(t, table, game)
        return scene._replace(aside=scenes.remarks(Block(note))) if note else scene

    def _finished(self, place: places.Finished, game: GameView) -> Scene:
        t, table, now = self.t, place.table, self.front.now
        names = [seat.name for seat in table.seats]
        won = table.seat in game.winners and not place.shared
        voters = [seat.name for seat in table.seats if seat.wants_rematch]
        choices = [Choice(self.entry(offer).label, offer) for offer in now.offers[:-1]]
        choices.append(Choice(t("end.leave"), _LEAVE_AT_ONCE))
        verdict = standing(t, game, names)
        scene = Scene(
            Text(()),
            Banner((t("end.you_win" if won else "end.over"),), verdict, Color.PANEL),
            Prompt(
                t("end.waiting" if now.name in voters else "end.prompt"), now.name not in voters
            ),
            Choices(tuple(choices), 0),
        )
        notes = [Block(own, bold=True)] if (own := own_game_text(t, now.lesson)) else []
        if starred := stars_text(t, table):
            notes.append(Block(f"★ {starred}", Color.ACCENT, bold=True))
        if voters:
            notes.append(Block(t("end.voters", names=t.listing(voters))))
        elif game.status is not Status.WON and not own:
            notes.append(Block(t("end.points")))
        if notes:
            return scene._replace(aside=scenes.remarks(*notes))
        last = game.last_round[-1]
        figure = scenes.figure(t, last.table, last.move)
        return scene._replace(aside=Figure(figure.diagram, notation(t, last.table, last.move)))
