"""The keys that make a move on the game screen, at a `learn` table."""

from itertools import count

from insiemi_engine.bots import Level, choose_move
from insiemi_engine.lobby import answering
from insiemi_engine.rules import DECK, CardSet, Special, best_suit, collect, melds_in, result_of


def number_keys(numbers, offered=True):
    """10 is the 0 key, and goes first: straight after a 1 it would read as «10» alone."""
    digits = sorted(str(number % 10) for number in numbers)
    return [*(digits or ["down"] * bool(offered)), "enter"]


def move_keys(table, hand, move, *, guided=False, at_table=True):
    """Each changes the screen. They follow where the cursor starts; `F` confirms with no wait.

    The tutorial is `guided`: its cursor starts on the card to discard. A question on the part
    taken is asked only `at_table`, and is skipped.
    """
    if move.play is Special.SUBSET:
        picks = number_keys(move.take.numbers(move.sets[0]), table.in_suit(move.sets[0]))
        picks += ["escape"] * at_table
    else:
        picks = number_keys(result_of(move.play, table, *move.sets))
    special = str(list(Special).index(move.play) + 1)
    keys = [special, *(str(suit + 1) for suit in move.sets), *picks]
    hand |= collect(table, move)
    if move.discard:
        held, spare = list(hand), [card for card in hand if card.suit is not best_suit(hand)]
        steps = 0 if guided else held.index(move.discard) - held.index((spare or held)[0])
        keys += [*["right" if steps > 0 else "left"] * abs(steps), "enter"]
        hand -= CardSet([move.discard])
    for meld in move.melds:
        run = CardSet(DECK).in_suit(best_suit(hand))
        offered = sorted(melds_in(hand), key=lambda one: bool(one & run))
        # Any other key first: an Enter straight after another is taken for one held down.
        keys += ["down", "up", *["down"] * (offered.index(meld) + bool(meld & run)), "enter"]
        hand -= meld
    return [*keys, "f"]


async def play_on_screen(visitor, terminal, press):
    """Play to the end, with the bell as the sign of each turn. The clock must be a HandClock."""

    def is_over():
        return "Game over" in terminal.text

    def holds_up_a_bot():
        return visitor.table.answers_due_in and "earns a" in terminal.text

    async def skip():
        asked = answering.open_question(visitor)
        await press(["escape"])
        await terminal.until(lambda: answering.open_question(visitor) is not asked)

    for turn in count():
        while terminal.raw.count(b"\a") <= turn:
            await terminal.until(
                lambda n=turn: terminal.raw.count(b"\a") > n or is_over() or holds_up_a_bot()
            )
            if is_over():
                return
            if holds_up_a_bot():
                await skip()
        game = visitor.view().game
        visitor.lobby.clock.seconds += 5
        keys = move_keys(game.table, game.hand, choose_move(game, Level.MEDIUM, 0))
        if "escape" in keys:  # With another key right behind it, it would be read as Alt.
            at = keys.index("escape")
            await press(keys[:at])
            await terminal.shows("earns a")
            await skip()
            keys = keys[at + 1 :]
        await press(keys)
