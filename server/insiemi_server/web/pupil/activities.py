"""An activity's task on the board, with a coach where the players would be."""

from insiemi_engine.learning import steps, tasks
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_server.web.pupil import boards
from insiemi_server.web.pupil.drawing import Button, Place, draw, offer_button
from insiemi_text import Translator, coaching, prompts


def on_a_position(
    t: Translator, now: Snapshot, task: tasks.TutorialTask | tasks.PuzzleTask
) -> Place:
    turn, prompt = task.turn, prompts.turn_prompt(t, task.turn)
    tools: tuple[Button, ...] = ()
    if isinstance(task, tasks.TutorialTask):
        board, title = boards.building(t, turn, task.advice), prompts.tutorial_name(t, task.deck)
        heading, text = t(f"tutorial.{task.chapter}.title"), t(f"tutorial.{task.chapter}")
        coach = draw(t, "board.coach", heading, text, task.number, task.count)
        prompt = coaching.advice_text(t, task) if task.advice else prompt
    else:
        board, title = boards.building(t, turn), t("offer.start_puzzles")
        heading, text = t("play.level", grade=task.grade), coaching.puzzle_task(t, task.grade)
        coach = draw(t, "board.coach", heading, text)
        other_level = offer_button(t, now.offer(intents.StartPuzzles))
        tools = (
            offer_button(t, steps.AskHint()),
            other_level._replace(label=t("play.other_level")),
            offer_button(t, now.offer(intents.SwitchPuzzles)),
        )
    board |= {
        "seats": coach,
        "prompt": draw(t, "dock.prompt", prompt, t("play.your_turn")),
        "tools": draw(t, "dock.tools", boards.turn_tools(t, turn, tools)),
    }
    said = boards.turn_said(t, turn, prompt)
    said = said if turn.special else f"{heading}. {text} {said}"
    frame = draw(t, "board.frame", "playing")
    return Place(
        title, frame, board, said=said, help=prompts.step_name(turn), operation=turn.special
    )
