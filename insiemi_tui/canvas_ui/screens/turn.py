"""Building a turn with keys and clicks: the cursor for each step of a Draft."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from insiemi_engine.learning.draft import Draft, Step
from insiemi_engine.rules import DECK, Card, CardSet, Move, Special, Suit, best_suit, is_winning
from insiemi_text.moves import meld_name, operation
from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.screens.base import EnterGuard
from insiemi_tui.canvas_ui.screens.explanation import ExplanationScreen
from insiemi_tui.canvas_ui.widgets.board import Board, Spoken, draw_specials, special_region
from insiemi_tui.canvas_ui.widgets.cards import Cards, Face, draw_card, suit_label
from insiemi_tui.canvas_ui.widgets.chrome import button
from insiemi_tui.canvas_ui.widgets.layout import Layout
from insiemi_tui.canvas_ui.widgets.picker import NumberPicker

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell

_STEPS = {"left": -1, "up": -1, "shift+tab": -1, "right": 1, "down": 1, "tab": 1}


class TurnBuilder:
    """`check` may refuse a step once it is made; `submit` gets the confirmed move."""

    _cursor: int
    _picker: NumberPicker

    def __init__(
        self,
        shell: Shell,
        draft: Draft,
        submit: Callable[[Move], object],
        check: Callable[[Draft], None] = lambda _: None,
    ) -> None:
        self.shell, self.draft = shell, draft
        self._submit, self._check = submit, check
        self._guard = EnterGuard(shell.now)
        self._enter_step()

    @property
    def name(self) -> str:
        """The step, as messages name it."""
        draft = self.draft
        if draft.step is Step.SETS and draft.special is Special.SUBSET:
            return "set"
        if draft.step is Step.COLLECT:
            return "result" if draft.exercise else "take"
        if draft.step is Step.FINISH and len(self._choices) > 1:
            return "melds"
        return draft.step.name.lower()

    def help(self) -> str:
        return self.shell.t(f"help.step.{self.name}")

    def over(self, board: Board) -> Board:
        """The board as the draft has changed it so far."""
        t, draft, move = self.shell.t, self.draft, self.draft.move
        prompt = t("step.second" if self._first is not None else f"step.{self.name}")
        if draft.exercise and draft.exercise.solved and draft.step > Step.COLLECT:
            prompt = f"{t('explain.title.right')} {prompt}"
        pips = "●" * (draft.step + 1) + "○" * (Step.FINISH - draft.step)
        board = board._replace(prompt=f"{pips} {prompt}", my_turn=True)
        if draft.step is Step.SPECIAL:
            return board
        table = draft.view.table
        if move is None:
            lit = () if self._first is None else (self._first,)
            return board._replace(table=Cards(table, lit=lit), hand=Cards(draft.hand), spoken=None)
        picking = self.name == "take"
        picked = CardSet.of(move.sets[0], self._picker.chosen) if picking else draft.collected
        return board._replace(
            table=Cards(table, picked, lit=move.sets),
            hand=Cards(draft.hand, draft.collected, move.returned),
            spoken=Spoken("", table, move, draft.step > Step.COLLECT),
        )

    def key(self, key: str) -> Action | None:
        step = self.draft.step
        if key in ("escape", "backspace"):
            return self._back
        if step is Step.COLLECT:
            return self._collect if self._picker.key(key) else None
        if self._guard.blocks(key):
            self.shell.tell(self.shell.t("step.look_first"))
        elif key in ("enter", " "):
            return partial(self._choose, self._choices[self._cursor])
        elif key in ("f", "F") and step is Step.FINISH:
            return partial(self._choose, None)
        elif key in ("up", "down") and step is Step.DISCARD:
            self._change_row(_STEPS[key])
        elif key in _STEPS:
            self._cursor = (self._cursor + _STEPS[key]) % len(self._choices)
        elif key in ("1", "2", "3", "4") and step is Step.SETS:
            return partial(self._choose, Suit(int(key) - 1))
        elif key in ("1", "2", "3") and step is Step.SPECIAL:
            return partial(self._choose, list(Special)[int(key) - 1])
        return None

    def draw(self, canvas: Canvas, layout: Layout) -> None:
        draft = self.draft
        match draft.step:
            case Step.SPECIAL:
                focus = self._choices[self._cursor]
                assert isinstance(focus, Special)
                draw_specials(canvas, layout, draft.view.specials, focus)
                for special in Special:
                    canvas.on_click(special_region(layout, special), partial(self._choose, special))
            case Step.SETS:
                draw_specials(canvas, layout, draft.view.specials, draft.special)
                self._draw_suits(canvas, layout)
            case Step.COLLECT:
                self._draw_picker(canvas, layout)
            case Step.DISCARD:
                self._draw_discard(canvas, layout)
            case Step.FINISH:
                self._draw_finish(canvas, layout)

    def _enter_step(self) -> None:
        draft, move = self.draft, self.draft.move
        self._first: Suit | None = None
        self._cursor = 0
        self._choices: list[Special | Suit | Card | CardSet | None] = [None]
        run = CardSet(DECK).in_suit(best_suit(draft.hand))
        match draft.step:
            case Step.SPECIAL:
                self._choices = [one for one in Special if one in draft.view.specials]
            case Step.SETS:
                self._choices = list(Suit)
            case Step.COLLECT if move:
                offered = draft.view.table.numbers(move.sets[0])
                self._picker = NumberPicker() if draft.exercise else NumberPicker(offered)
            case Step.DISCARD:
                self._choices = list(draft.discardable)
                spare = list(draft.discardable - run)
                self._cursor = self._choices.index(spare[0]) if spare else 0
            case Step.FINISH:
                # Melds that break the run come after the button, never under the cursor.
                melds = draft.melds_offered
                safe = [meld for meld in melds if not meld & run]
                self._choices = [*safe, None, *(meld for meld in melds if meld & run)]
                self._guard.arm()

    def _advance(self) -> None:
        try:
            self._check(self.draft)
        finally:
            self._enter_step()

    def _back(self) -> None:
        if self._first is None:
            self.draft.back()
        self._enter_step()

    def _choose(self, choice: Special | Suit | Card | CardSet | None) -> object:
        draft = self.draft
        match choice:
            case None:
                return self._submit(draft.finish())
            case Special():
                draft.choose(choice)
            case Suit() if draft.special is not Special.SUBSET and self._first is None:
                self._first, self._cursor = choice, choice
                return None
            case Suit():
                assert draft.special
                sets, self._first = (
                    (choice,) if self._first is None else (self._first, choice),
                    None,
                )
                draft.declare(draft.special, sets)
            case CardSet():
                draft.meld(choice)
            case _:
                draft.discard(choice)
        return self._advance

    async def _collect(self) -> None:
        draft, chosen = self.draft, self._picker.chosen
        if exercise := draft.exercise:
            if (await draft.answer(chosen)).mistake:
                self.shell.open(ExplanationScreen(self.shell, exercise, self._guard.arm))
            if not exercise.finished:
                self._picker = NumberPicker(chosen=chosen)
                return
        else:
            draft.take(chosen)
        self._advance()

    def _change_row(self, step: int) -> None:
        cards = [card for card in self._choices if isinstance(card, Card)]
        suit, number = cards[self._cursor]
        nearest = min(
            cards, key=lambda c: (((c.suit - suit) * step - 1) % 4, abs(c.number - number))
        )
        self._cursor = cards.index(nearest)

    def _draw_suits(self, canvas: Canvas, layout: Layout) -> None:
        grid, t = layout.table, self.shell.t
        for suit in Suit:
            canvas.on_click(grid.row(suit), partial(self._choose, suit))
        suit = Suit(self._cursor)
        label = ("✓" if suit is self._first else "►") + suit_label(t, suit, grid)
        canvas.text(
            grid.x,
            grid.text_row(suit),
            label.ljust(grid.label_width),
            Color.INK,
            Color.GOLD,
            bold=True,
        )

    def _draw_picker(self, canvas: Canvas, layout: Layout) -> None:
        t, move, picker = self.shell.t, self.draft.move, self._picker
        assert move
        chosen = t.show(picker.chosen) if picker.chosen else "{ }"
        taking = move.play is Special.SUBSET
        formula = f"{chosen} {operation(t, move)}" if taking else f"{operation(t, move)} = {chosen}"
        y = layout.actions.y + (layout.actions.height - 4) // 2
        canvas.text(layout.table.column(1) + 1, y, formula, bold=True)
        picker.draw(canvas, t, layout.table, y + 1)
        for card in self.draft.view.table:
            if card.suit in move.sets or not taking:
                canvas.on_click(layout.table.cell(card), partial(picker.toggle, card.number))

    def _draw_discard(self, canvas: Canvas, layout: Layout) -> None:
        t, draft, focus = self.shell.t, self.draft, self._choices[self._cursor]
        assert isinstance(focus, Card)
        for card in draft.hand:
            canvas.on_click(layout.hand.cell(card), partial(self._choose, card))
        draw_card(canvas, layout.hand.cell(focus), focus, Face.FOCUSED)
        x, y, width, height = layout.actions
        canvas.paragraph(
            Region(x + 1, y + 1, width - 2, 2), t("step.collected", cards=draft.collected)
        )
        button(
            canvas,
            x + 1,
            y + min(4, height - 1),
            t("step.discard.button", card=focus),
            True,
            "enter",
        )

    def _draw_finish(self, canvas: Canvas, layout: Layout) -> None:
        t, (x, y, _, height) = self.shell.t, layout.actions
        rows = min(len(self._choices), height - 1)
        top = max(0, min(self._cursor - rows // 2, len(self._choices) - rows))
        for at, choice in enumerate(self._choices[top : top + rows], top):
            row, action = y + 1 + at - top, partial(self._click_finish, at)
            if isinstance(choice, CardSet):
                label = t("step.meld.button", meld=meld_name(t, choice))
                for card in choice if at == self._cursor else ():
                    draw_card(canvas, layout.hand.cell(card), card, Face.FOCUSED)
            else:
                label = t(
                    "step.win.button" if is_winning(self.draft.hand) else "step.finish.button"
                )
            button(canvas, x + 3, row, label, at == self._cursor, action)
        for more, row, arrow, key in (
            (top, y + 1, "↑", "up"),
            (top + rows < len(self._choices), y + rows, "↓", "down"),
        ):
            if more:
                canvas.text(x + 1, row, arrow, Color.GOLD, bold=True)
                canvas.on_click(Region(x, row, 3, 1), key)

    def _click_finish(self, at: int) -> Action:
        self._cursor = at
        return "enter"
