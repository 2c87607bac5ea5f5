"""What each part of the board shows, for a turn being built and for a move already made."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from insiemi_engine.learning import steps
from insiemi_engine.learning.draft import Step
from insiemi_engine.learning.exercises import figures, ways
from insiemi_engine.learning.tasks import TurnView
from insiemi_engine.lobby import TableView
from insiemi_engine.presenters.places import TableQuestion
from insiemi_engine.rules import NO_CARDS, NUMBERS, OPERATIONS, CardSet, Move, Special, Suit
from insiemi_engine.views import GameView
from insiemi_text import Translator
from insiemi_text.diagrams import move_diagram
from insiemi_text.moves import declaration, meld_name, operation, remark, universe_note
from insiemi_text.prompts import declared_text, finish_label, turn_prompt
from insiemi_tui.pictures import Picture
from insiemi_tui.pictures.answers import Choice, Choices, NumberPicker
from insiemi_tui.pictures.exercise import control_for
from insiemi_tui.pictures.felt import Felt
from insiemi_tui.pictures.hands import Hand
from insiemi_tui.pictures.specials import SpecialCards, SpecialsGuide
from insiemi_tui.pictures.text import Block, Figure, Prompt, Story, Text, heading
from insiemi_tui.styles.palette import Color


class Scene(NamedTuple):
    """The left column from the top, then the right one. The controls are on the card `played`."""

    felt: Picture
    hand: Picture
    prompt: Prompt
    controls: Picture
    side: Picture = Text(())
    aside: Picture = Picture()
    played: Special | None = None


def remarks(*blocks: Block) -> Text:
    """Words for the corner where the diagram goes."""
    return Text(blocks, Color.BASE)


def felt_title(t: Translator, game: GameView) -> str:
    return t("board.title", count=game.stock_size)


@lru_cache(maxsize=256)
def figure(t: Translator, table: CardSet, move: Move) -> Figure:
    return Figure(move_diagram(t, table, move), remark(t, table, move))


def resting_scene(t: Translator, game: GameView, names: Sequence[str], prompt: Prompt) -> Scene:
    """The board after the latest move, with the viewer's hand or else the mover's."""
    turn = game.last_round[-1] if game.last_round else None
    shown = game.seat if game.seat is not None else turn.seat if turn else 0
    title = t("board.my_hand") if shown == game.seat else t("board.hand", name=names[shown])
    took = turn.collected if turn and turn.seat == shown else NO_CARDS
    note = " ".join(t.show(special, "symbol") for special in game.specials)
    hand = Hand(game.hands[shown], title, took, note=note and t("board.specials", signs=note))
    if turn is None:
        goal = Text((Block(t("board.goal")),), Color.BASE)
        guide = SpecialsGuide(game.special_deck.kinds)
        return Scene(Felt(game.table, felt_title(t, game)), hand, prompt, goal, aside=guide)
    returned = turn.move.returned & game.table
    felt = Felt(game.table, felt_title(t, game), gone=turn.collected, new=returned)
    story = Story(names[turn.seat], turn.table, turn.move)
    return Scene(felt, hand, prompt, story, aside=figure(t, turn.table, turn.move))


def turn_scene(t: Translator, turn: TurnView) -> Scene:
    game, move = turn.game, turn.move
    title, hand = felt_title(t, game), Hand(turn.hand, t("board.my_hand"))
    prompt = Prompt(turn_prompt(t, turn), mine=True)
    kinds = game.special_deck.kinds
    if turn.special is None:
        first = next(special for special in kinds if special in game.specials)
        specials = SpecialCards(kinds, game.specials, first)
        return Scene(
            Felt(game.table, title), hand, prompt, specials, aside=SpecialsGuide(kinds, first)
        )
    if move is None:
        free = next(suit for suit in Suit if suit not in turn.suits)
        cursor, special = turn.suits[0] if turn.suits else free, turn.special
        felt = Felt(
            game.table, title, turn.suits, cursor=cursor, ordered=OPERATIONS[special].ordered
        )
        played = SpecialCards(kinds, game.specials, played=special)
        guide = heading(t("special.named", play=special)), Block(t(f"special.{special}.guide"))
        return Scene(felt, hand, prompt, played, aside=remarks(*guide))
    if turn.step is Step.COLLECT:
        return _collecting(t, turn, move, prompt)
    table = (game.table - turn.collected) | move.returned
    felt = Felt(table, title, gone=turn.collected, new=move.returned)
    hand = Hand(turn.hand, t("board.my_hand"), turn.collected)
    aside = figure(t, game.table, move)
    if turn.step is Step.DISCARD:
        hand = Hand(turn.hand, hand.title, hand.new, choosable=turn.discardable, cursor=turn.spare)
        return Scene(felt, hand, prompt, Story("", game.table, move), aside=aside)
    return Scene(felt, hand, prompt, _finishing(t, turn), aside=aside)


def number_picker(formula: str, offered: Sequence[int] = NUMBERS) -> NumberPicker:
    return NumberPicker(formula, tuple(offered), cursor=offered[0] if offered else None)


def _collecting(t: Translator, turn: TurnView, move: Move, prompt: Prompt) -> Scene:
    table = turn.game.table
    if turn.question:
        picker = number_picker(f"{operation(t, move)} = {{}}")
        advice = universe_note(t, table, move) or t("step.result")
    else:
        offered = sorted(table.numbers(move.sets[0]))
        advice = t("step.take.how")
        picker = number_picker(f"{{}} {operation(t, move)}", offered)
    return Scene(
        Felt(table, felt_title(t, turn.game), move.sets, ordered=OPERATIONS[move.play].ordered),
        Hand(turn.hand, t("board.my_hand")),
        prompt,
        picker,
        aside=remarks(heading(declaration(t, move)), Block(advice)),
        played=move.play,
    )


def question_scene(t: Translator, table: TableView, question: TableQuestion) -> Scene:
    """The table as it was when the move was declared, and the question on it."""
    assert table.game
    move, exercise, cards = question.move, question.exercise, table.game.table
    shown = exercise.figure.suits if isinstance(exercise.figure, figures.Cards) else move.sets
    title, ordered = felt_title(t, table.game), OPERATIONS[move.play].ordered
    felt = Felt(cards, title, shown, move.take, ordered=ordered)
    control: Picture = control_for(t, exercise)
    if isinstance(exercise.way, ways.Pick):
        control = number_picker(f"{operation(t, move)} = {{}}")
    asked = Text((Block(t.show(exercise.ask), Color.ACCENT, bold=True, align="center"),))
    told = declared_text(t, table, question), *map(t.show, exercise.data)
    prompt = Prompt(t("stars.again" if question.verdict else "stars.prompt"), mine=True)
    return Scene(felt, asked, prompt, control, aside=remarks(*map(Block, told)), played=move.play)


def _finishing(t: Translator, turn: TurnView) -> Choices:
    """Melds that break the run come after the button, never under the cursor."""
    melds = [
        Choice(t("step.meld.button", meld=meld_name(t, meld)), steps.Shed(meld))
        for meld in turn.melds
    ]
    safe, risky = melds[: turn.safe_melds], melds[turn.safe_melds :]
    return Choices(
        (*safe, Choice(finish_label(t, turn), steps.ConfirmTurn()), *risky), cursor=0, column=True
    )
