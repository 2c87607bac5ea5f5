"""What the game, the tutorial, puzzles, questions and reviews share: a board, and a turn."""

from collections.abc import Hashable
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Offset

from insiemi_engine.learning import steps
from insiemi_engine.learning.draft import Step
from insiemi_engine.learning.tasks import TurnView
from insiemi_engine.rules import NO_CARDS, OPERATIONS, Card, Special, Suit
from insiemi_text.prompts import step_name
from insiemi_tui.pictures import Picture
from insiemi_tui.pictures.answers import Choices, NumberPicker
from insiemi_tui.pictures.felt import Felt
from insiemi_tui.pictures.hands import Hand
from insiemi_tui.pictures.specials import SpecialCards, SpecialsGuide
from insiemi_tui.pictures.text import Title
from insiemi_tui.screens.place import PlaceScreen
from insiemi_tui.screens.scenes import Scene
from insiemi_tui.widgets.drawn import Chooser, Drawn


class BoardScreen(PlaceScreen):
    """`turn` is the one being built, if any."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "undo", "key.undo"),
        Binding("escape", "back", "key.back"),
        Binding("backspace", "undo", show=False),
        Binding("f", "confirm_turn", show=False),
        Binding("s", "hint", "key.hint"),
        Binding("h", "hint", show=False),
    ]

    KEEP_IN_SIGHT = True

    def __init__(self) -> None:
        super().__init__()
        self.turn: TurnView | None = None
        self._title = Drawn(id="title")
        self._felt, self._hand, self._controls = (
            Chooser(id=n) for n in ("felt", "hand", "controls")
        )
        self._prompt, self._side, self._aside = (Drawn(id=n) for n in ("prompt", "side", "aside"))
        self._scene: Scene | None = None
        self._attempt: Hashable = None
        self._put_aside: dict[Hashable, NumberPicker] = {}

    def compose(self) -> ComposeResult:
        yield from (self._title, self._felt, self._side, self._hand, self._aside, self._prompt)
        yield from (self._controls, self.key_bar)

    def present(self, title: Title, scene: Scene, attempt: Hashable = None) -> None:
        """A new `attempt` starts the controls afresh, even if they look the same."""
        before, self._scene = self._scene, scene
        self._title.show(title)
        self._prompt.show(scene.prompt)
        self._side.show(scene.side)
        self._aside.show(scene.aside)
        if not before or (before.felt, before.hand) != (scene.felt, scene.hand):
            self._felt.show(scene.felt)
            self._hand.show(scene.hand)
        self._show_controls(before.controls if before else None, scene.controls, attempt)
        choosers = self._felt, self._hand, self._controls
        self.set_focus(next((one for one in choosers if one.picture.arrows), None), False)
        finishing = self.turn and self.turn.step is Step.FINISH
        if finishing and not (before and before.controls == scene.controls):
            self.front.guard_enter(self.t("step.look_first"))

    def _show_controls(self, before: Picture | None, controls: Picture, attempt: Hashable) -> None:
        """The numbers picked in a turn outlast what interrupts it: a pause, a look at the hands."""
        if isinstance(picker := self._controls.picture, NumberPicker) and not self.turn:
            self._put_aside = {(self._attempt, before): picker}
        self._controls.show(controls, afresh=attempt != self._attempt)
        self._attempt = attempt
        if picked := self._put_aside.pop((attempt, controls), None):
            self._controls.follow(picked)

    def follow_cursor(self) -> Offset | None:
        """The cards that the controls' cursor is about are marked where they lie."""
        scene, controls = self._scene, self._controls.picture
        if scene and isinstance(controls, NumberPicker) and isinstance(felt := scene.felt, Felt):
            any_suit = bool(scene.played and OPERATIONS[scene.played].any_suit)
            self._felt.show(felt.picking(controls.picks, any_suit=any_suit))
        elif (
            scene and isinstance(controls, SpecialCards) and isinstance(scene.aside, SpecialsGuide)
        ):
            self._aside.show(replace(scene.aside, current=controls.cursor))
        elif scene and isinstance(controls, Choices) and isinstance(hand := scene.hand, Hand):
            meld = controls.current
            marked = meld.cards if isinstance(meld, steps.Shed) else NO_CARDS
            self._hand.show(replace(hand, marked=marked))
        return super().follow_cursor()

    def help(self) -> str:
        return self.t(f"help.step.{step_name(self.turn)}") if self.turn else super().help()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        step = self.turn.step if self.turn else None
        match action:
            case "undo":
                return step is not None and step is not Step.SPECIAL
            case "confirm_turn":
                return step is Step.FINISH
            case "hint":
                return self.front.now.offer(steps.AskHint) is not None
        return super().check_action(action, parameters)

    def action_undo(self) -> None:
        self.front.send(steps.UndoStep())

    def action_confirm_turn(self) -> None:
        self.front.send(steps.ConfirmTurn())

    def action_hint(self) -> None:
        self.front.send(steps.AskHint())

    def on_drawn_picked(self, event: Drawn.Picked) -> None:
        send = self.front.send
        match event.value:
            case Special() as special:
                send(steps.ChooseSpecial(special))
            case Suit() as suit:
                send(steps.ChooseSuit(suit))
            case Card() as card if event.source is self._hand:
                send(steps.Discard(card))
            case Card() as card:
                self._click_on_table(card)
            case frozenset() as numbers:
                send(steps.GiveAnswer(numbers))
            case str() as key if event.source is self._title:
                self.app.simulate_key(key)
            case intent:
                self.take(intent)

    def _click_on_table(self, card: Card) -> None:
        picker, turn = self._controls.picture, self.turn
        if not isinstance(picker, NumberPicker):
            if turn and self._scene:
                self.front.tell(self._scene.prompt.text)
        elif not (turn and not turn.question and card.suit not in turn.suits):
            self._controls.follow(picker.clicked(card))
