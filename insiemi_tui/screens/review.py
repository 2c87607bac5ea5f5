"""A finished game, one turn at a time; for someone who played in it, with their own notes."""

from dataclasses import replace
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType

from insiemi_engine.learning.review import Replay
from insiemi_engine.lobby import SeatView
from insiemi_engine.presenters import places
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_engine.rules import OPERATIONS
from insiemi_text.coaching import review_notes, review_summary
from insiemi_text.moves import standing
from insiemi_text.players import players
from insiemi_tui.pictures.felt import Felt
from insiemi_tui.pictures.hands import Hand, Players
from insiemi_tui.pictures.text import Block, Prompt, Text, Title, heading
from insiemi_tui.screens import scenes
from insiemi_tui.screens.board import BoardScreen
from insiemi_tui.screens.dialogs import Dialog


class _Frame(NamedTuple):
    """`turn` counts from 1, and 0 is the deal. A turn has a frame for each note, so none is cut."""

    turn: int
    note: int = 0


class ReviewScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "key.previous", key_display="←"),
        Binding("right", "step(1)", "key.next", key_display="→"),
        Binding("enter,space", "step(1)", show=False),
        Binding("home", "step(-9999)", show=False),
        Binding("end", "step(9999)", show=False),
        Binding("down", "own_turn(1)", "key.my_moments", key_display="↓"),
        Binding("up", "own_turn(-1)", show=False),
        Binding("r", "summary", "key.summary"),
        Binding("tab", "next_player", "key.next_player", key_display="Tab"),
    ]
    HELP_KEY = "help.replay"

    def __init__(self) -> None:
        super().__init__()
        self._player, self._frame = 0, _Frame(0)

    @property
    def _replays(self) -> tuple[Replay, ...]:
        place = self.front.now.place
        assert isinstance(place, places.Review)
        return place.replays

    @property
    def _replay(self) -> Replay:
        return self._replays[self._player]

    def on_mount(self) -> None:
        self.call_later(self.action_summary)

    def show(self, now: Snapshot) -> None:
        t, replay, at = self.t, self._replay, self._frame.turn
        step = replay.turns[at - 1] if at else None
        game = replay.end if at == len(replay.turns) else step.after if step else replay.start
        over = game.to_move is None
        prompt = Prompt(t("end.title" if over else "review.before" if step else "review.prompt"))
        scene = scenes.resting_scene(t, replace(game, specials=()), replay.names, prompt)
        # The player in the light is the one whose turn is on show, not the next.
        lit = replace(game, to_move=step.turn.seat) if step and not over else game
        seats = players(lit, [SeatView(name) for name in replay.names], mark_own=True)
        scene = scene._replace(side=Players(seats, over))
        if step:  # The table as it was, so that the notation can be checked against it.
            turn, name = step.turn, replay.names[step.turn.seat]
            scene = scene._replace(
                felt=Felt(
                    turn.table,
                    t("board.table"),
                    turn.move.sets,
                    turn.collected,
                    ordered=OPERATIONS[turn.move.play].ordered,
                ),
                hand=Hand(game.hands[turn.seat], t("review.hand", name=name), turn.collected),
            )
            if notes := review_notes(t, step):
                title = t("review.note", number=self._frame.note + 1, count=len(notes))
                scene = scene._replace(side=Text((heading(title), Block(notes[self._frame.note]))))
        title = t("review.title", number=at, count=len(replay.turns)) if at else t("review.deal")
        self.present(
            Title(t("offer.open_review"), title, standing(t, game, replay.names) * over), scene
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("own_turn", "summary"):
            return self._replay.seat is not None
        if action == "next_player":
            return len(self._replays) > 1
        return super().check_action(action, parameters)

    def action_step(self, step: int) -> None:
        frames = [_Frame(0)] + [
            _Frame(at, note)
            for at, turn in enumerate(self._replay.turns, 1)
            for note in range(max(1, len(review_notes(self.t, turn))))
        ]
        self._go_to(frames[max(0, min(len(frames) - 1, frames.index(self._frame) + step))])

    def action_own_turn(self, step: int) -> None:
        replay, here = self._replay, self._frame.turn
        own = [at for at, one in enumerate(replay.turns, 1) if one.turn.seat == replay.seat]
        ahead = [at for at in own[::step] if (at - here) * step > 0]
        self._go_to(_Frame(ahead[0]) if ahead else self._frame)

    def action_next_player(self) -> None:
        self._player = (self._player + 1) % len(self._replays)
        self._go_to(_Frame(0))
        self.action_summary()

    def action_summary(self) -> None:
        t, replay = self.t, self._replay
        if replay.seat is not None:
            title = t("review.summary.of", name=replay.names[replay.seat])
            self.app.push_screen(Dialog[None](title, "\n".join(review_summary(t, replay))))

    def _go_to(self, frame: _Frame) -> None:
        self._frame = frame
        self.show(self.front.now)
