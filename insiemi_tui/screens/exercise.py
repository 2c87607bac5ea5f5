"""An exercise, in practice, an assignment, a test, or among the closing questions."""

from collections.abc import Hashable
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps, tasks
from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_engine.rules import NUMBERS
from insiemi_text import Translator, prompts, works
from insiemi_text.exercises import asked_lines, asked_text
from insiemi_text.figures import Captioned, asked_figure
from insiemi_text.reading.answers import answer_to
from insiemi_text.topics import marks_text
from insiemi_tui.pictures import Picture
from insiemi_tui.pictures.exercise import Worksheet, control_for, picture_of
from insiemi_tui.pictures.picking import StartTyping
from insiemi_tui.pictures.text import Title
from insiemi_tui.screens.dialogs import AskText, LineInput
from insiemi_tui.screens.place import PlaceScreen
from insiemi_tui.screens.scenes import number_picker
from insiemi_tui.widgets.drawn import Chooser, Drawn

_OFFERED: dict[str, type] = {
    "hint": steps.AskHint,
    "explain": steps.ExplainTopic,
    "turn": steps.TurnQuestion,
    "definitions": steps.ShowDefinitions,
}


class ExerciseScreen(PlaceScreen):
    """After a miss the answer is still there, to be mended."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "hint", "key.hint"),
        Binding("h", "hint", show=False),
        Binding("e", "explain", "key.explain"),
        Binding("p", "turn(-1)", "key.previous_question"),
        Binding("n", "turn(1)", "key.next_question"),
        Binding("pageup", "turn(-1)", show=False),
        Binding("pagedown", "turn(1)", show=False),
        Binding("d", "definitions", "key.definitions"),
    ]
    KEEP_IN_SIGHT = True

    def __init__(self) -> None:
        super().__init__()
        self._title, self._sheet = Drawn(id="title"), Chooser(id="whole")
        self._question: Hashable = None

    @property
    def exercise(self) -> Exercise:
        assert isinstance(self.front.now.place, tasks.QuestionTask)
        return self.front.now.place.asked.exercise

    def compose(self) -> ComposeResult:
        yield from (self._title, self._sheet, self.key_bar)

    def show(self, now: Snapshot) -> None:
        t, task = self.t, now.place
        assert isinstance(task, tasks.QuestionTask)
        centre = marks_text(task.marks) if task.score else works.setting_note(t, task)
        self._title.show(Title(prompts.task_title(t, task), centre, now.name, works.hurry(task)))
        work = replace(
            worksheet(t, task.asked.exercise, task.given), airy=now.adjustments.large_type
        )
        before = self._sheet.picture
        self._sheet.show(work, afresh=now.moment != self._question)
        if now.moment == self._question and isinstance(before, Worksheet):
            self._sheet.follow(replace(work, control=before.control))  # In a new language too.
        self._question = now.moment
        self.set_focus(self._sheet, scroll_visible=False)

    def help(self) -> str:
        way = self.t(f"help.way.{prompts.way_name(self.exercise.way)}")
        if self.front.now.offer(steps.TurnQuestion):
            return f"{way} {self.t('help.test')}"
        return f"{way} {self.t('help.practice')}" if self.front.now.offer(steps.AskHint) else way

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _OFFERED:
            return self.front.now.offer(_OFFERED[action]) is not None
        return super().check_action(action, parameters)

    def action_hint(self) -> None:
        self.front.send(steps.AskHint())

    def action_explain(self) -> None:
        self.front.send(steps.ExplainTopic())

    def action_turn(self, step: int) -> None:
        self.front.send(steps.TurnQuestion(step))

    def action_definitions(self) -> None:
        self.front.send(steps.ShowDefinitions())

    def on_drawn_picked(self, event: Drawn.Picked) -> None:
        match event.value:
            case StartTyping(text):
                self._ask_typed(text)
            case frozenset() as numbers:
                self.front.send(steps.GiveAnswer(numbers))
            case answer:
                self.front.send(answer)

    def _ask_typed(self, text: str, trouble: str = "") -> None:
        """What is not understood comes back as it was typed, with the reason."""
        t, exercise, moment = self.t, self.exercise, self.front.now.moment

        def typed(answer: str | None) -> None:
            if answer and self.front.now.moment == moment:
                try:
                    self.front.send(steps.GiveAnswer(answer_to(exercise, answer)))
                except Refusal as refusal:
                    self._ask_typed(answer, t.error(refusal))

        asked = "\n\n".join([asked_text(t, exercise), trouble or t("pick.type.how")])
        self.app.push_screen(AskText(t("pick.type"), asked, LineInput(text, selected=False)), typed)


def worksheet(t: Translator, exercise: Exercise, given: "Answer | None" = None) -> Worksheet:
    *data, question = asked_lines(t, exercise)
    figure = asked_figure(t, exercise)
    control: Picture = control_for(t, exercise, given)
    if exercise.way == ways.Pick(tuple(NUMBERS)):
        picks = [one for one in NUMBERS if isinstance(given, frozenset) and one in given]
        control = replace(number_picker("{}"), picks=tuple(picks))
    advice = t(f"advice.{prompts.way_name(exercise.way)}")
    if given is not None:
        advice = t("work.kept.change")
    picture = picture_of(t, Captioned(figure)) if figure else None
    return Worksheet(tuple(data), question, picture, advice, control)
