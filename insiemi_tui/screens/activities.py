"""The tutorial or a puzzle on the board, with a coach at the side."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from insiemi_engine.learning import tasks
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_text import prompts
from insiemi_text.coaching import advice_text, puzzle_task
from insiemi_text.offers import offer_text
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

    def show(self, now: Snapshot) -> None:
        t, task = self.t, now.place
        assert isinstance(task, tasks.TutorialTask | tasks.PuzzleTask)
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
