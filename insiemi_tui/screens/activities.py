"""An activity's task on the board, with a coach at the side."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from insiemi_engine.learning import steps, tasks
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_text import prompts
from insiemi_text.coaching import advice_text, puzzle_task
from insiemi_text.explanations import answer_text, question_text
from insiemi_text.moves import operation
from insiemi_text.offers import offer_text
from insiemi_tui.pictures import Picture
from insiemi_tui.pictures.answers import Choice, Choices
from insiemi_tui.pictures.felt import Felt
from insiemi_tui.pictures.text import Block, Prompt, Text, Title, heading
from insiemi_tui.screens import scenes
from insiemi_tui.screens.board import BoardScreen
from insiemi_tui.screens.scenes import Scene
from insiemi_tui.styles.palette import Color


class ActivityScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l", "level", "key.level"),
        Binding("m", "deck", show=False),  # The key bar is full, so the puzzle's text names it.
    ]
    HELP_KEY = "help.question"

    def show(self, now: Snapshot) -> None:
        t, task = self.t, now.place
        assert isinstance(task, tasks.Task)
        if isinstance(task, tasks.QuestionTask):
            self.turn, scene, attempt = None, self._question(task), task.misses
        else:
            self.turn, scene = task.turn, scenes.turn_scene(t, task.turn)
            attempt = task.turn.verdict.misses if task.turn.verdict else 0
            if isinstance(task, tasks.TutorialTask):
                scene = self._coached(scene, task)
            else:
                other_deck = f"M: {offer_text(t, now.offer(intents.SwitchPuzzles))}"
                told = Block(puzzle_task(t, task.grade)), Block(other_deck, Color.DIM)
                scene = scene._replace(side=Text(told))
        title = Title("Insiemi", prompts.task_title(t, task), now.name)
        self.present(title, scene, (now.moment, attempt))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("level", "deck"):
            return self.front.now.offer(intents.StartPuzzles) is not None
        return super().check_action(action, parameters)

    def action_level(self) -> None:
        self.take(self.front.now.offer(intents.StartPuzzles))

    def action_deck(self) -> None:
        self.take(self.front.now.offer(intents.SwitchPuzzles))

    def _coached(self, scene: Scene, task: tasks.TutorialTask) -> Scene:
        t = self.t
        coach = heading(t(f"tutorial.{task.chapter}.title")), Block(t(f"tutorial.{task.chapter}"))
        prompt = Prompt(advice_text(t, task), mine=True) if task.advice else scene.prompt
        return scene._replace(side=Text(coach), prompt=prompt)

    def _question(self, task: tasks.QuestionTask) -> Scene:
        t, question = self.t, task.question
        reminder = Block(prompts.question_reminder(t, question))
        controls: Picture
        if question.choices:
            choices = (
                Choice(answer_text(t, one), steps.GiveAnswer(one)) for one in question.choices
            )
            controls = Choices(tuple(choices))
        else:
            controls = scenes.number_picker(f"{operation(t, question.move)} = {{}}")
        return Scene(
            Felt(question.cards, prompts.question_cards(t, question), question.suits),
            Text((heading(question_text(t, question)),)),
            Prompt(t("practice.choose" if question.choices else "practice.pick"), mine=True),
            controls,
            Text((heading(prompts.question_topic(t, question)), reminder)),
            scenes.remarks(Block(prompts.score_note(t, task), Color.GOOD_INK)),
        )
