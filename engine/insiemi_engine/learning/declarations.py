"""The question that a declaration raises at a `learn` table."""

from random import Random

from insiemi_engine.learning.exercises.on_cards import OnCards
from insiemi_engine.learning.exercises.suit_relations import InOtherSuit, InPartTaken, SuitInclusion
from insiemi_engine.learning.exercises.syllabus import IN_PLAY, Asked, Topic
from insiemi_engine.rules import NUMBERS, OPERATIONS, CardSet, Move, Suit


def question_on(table: CardSet, move: Move) -> Asked:
    """An operation asks for its result, and CONTENUTO about the part taken."""
    operation = OPERATIONS[move.play]
    if not operation.picked:
        return Asked(Topic(move.play.value), IN_PLAY, OnCards(operation.sign, table, move.sets))
    (suit,) = move.sets
    part = move.take.numbers(suit)
    # Drawn from the position, so that it is the same for everyone, and after a restart.
    random = Random(f"{table.bits}/{move.take.bits}")
    others = random.sample([one for one in Suit if one is not suit], len(Suit) - 1)
    likeliest = max(others, key=lambda one: len(part & table.numbers(one)))
    left_out = sorted(table.numbers(suit) - part) or [one for one in NUMBERS if one not in part]
    number = random.choice(random.choice([some for some in (sorted(part), left_out) if some]))
    questions = [
        Asked(Topic.MEMBERSHIP, IN_PLAY, InPartTaken(table, suit, part, number)),
        Asked(Topic.SUBSET, IN_PLAY, InOtherSuit(table, part, likeliest)),
    ]
    if part:
        questions.append(Asked(Topic.SUBSET, IN_PLAY, SuitInclusion(table, suit, part)))
    return random.choice(questions)
