"""An activity's task on the board, with a coach where the players would be."""

from insiemi_engine.learning import steps, tasks
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_server.web.pupil import boards
from insiemi_server.web.pupil.boards import Cards, Picker, Rows
from insiemi_server.web.pupil.drawing import Button, Place, draw, offer_button
from insiemi_text import Translator, coaching, moves, prompts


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


def on_a_question(t: Translator, task: tasks.QuestionTask) -> Place:
    question = task.question
    asked, picking = explanations.question_text(t, question), not question.choices
    if picking:
        operation = moves.operation(t, question.move)
        controls = draw(t, "dock.picker", Picker(question.cards, f"{operation} ="))
    else:
        labels = {str(one): explanations.answer_text(t, one) for one in question.choices}
        choices = tuple(Button(label, "choice", value) for value, label in labels.items())
        controls = draw(t, "dock.choices", choices)
    cards = Cards(question.cards, prompts.question_cards(t, question))
    topic, reminder = prompts.question_topic(t, question), prompts.question_reminder(t, question)
    call = t("practice.pick" if picking else "practice.choose").rstrip(".")
    board = boards.felt(t, Rows(question.suits, picking=picking), cards) | {
        "seats": draw(t, "board.coach", topic, reminder, task.number, task.count),
        "prompt": draw(t, "dock.prompt", asked, call),
        "controls": controls,
        "aside": draw(t, "dock.remark", prompts.score_note(t, task)),
    }
    sets = (f"{t.show(one)} = {t.show(question.cards.numbers(one))}." for one in question.suits)
    frame, said = draw(t, "board.frame", "question"), " ".join((*sets, asked))
    return Place(prompts.task_title(t, task), frame, board, said=said, help="question")
