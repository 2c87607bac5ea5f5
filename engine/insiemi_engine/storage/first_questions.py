"""Questions and answers as they were stored before the unit had topics: all on cards."""

from typing import Any

from insiemi_engine.learning.exercises.card_counts import CardCount, StallScore
from insiemi_engine.learning.exercises.model import Question
from insiemi_engine.learning.exercises.on_cards import OnCards
from insiemi_engine.learning.exercises.phrases import say
from insiemi_engine.learning.exercises.suit_relations import SuitInclusion, SuitSign
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.rules import OPERATIONS, Special, Suit, cards


def first_question(fields: dict[str, Any]) -> Question:
    ask, table, suits = fields["ask"], cards(fields["cards"]), tuple(map(Suit, fields["suits"]))
    sign, subject = OPERATIONS[Special(fields["play"])].sign, frozenset(fields["subject"])
    match ask:
        case "result":
            return OnCards(sign, table, suits)
        case "elements" | "cards":
            return CardCount(sign, table, suits, of_cards=ask == "cards")
        case "element_sign" | "set_sign":
            return SuitSign(table, suits[0], min(subject), braced=ask == "set_sign")
        case "inclusion":
            return SuitInclusion(table, suits[0], subject)
    return StallScore(table, suits[0])


def first_answer(written: list[int] | str | int) -> Answer:
    if isinstance(written, list):
        return frozenset(written)
    return say(f"relation.{written}") if isinstance(written, str) else written
