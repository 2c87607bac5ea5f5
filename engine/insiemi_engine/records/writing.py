"""Records to JSON."""

import json

from insiemi_engine.records.record import FORMAT, VERSION_FOR, Record
from insiemi_engine.rules import Action, Deal, DiscardFrom, SpecialDeck, StallCall, card_code


def action_to_json(action: Action) -> dict[str, object]:
    if isinstance(action, StallCall):
        return {"stall": action.seat}
    fields: dict[str, object] = {
        "play": action.play.value,
        "sets": [suit.name.lower() for suit in action.sets],
    }
    if action.take:
        fields["take"] = [card_code(card) for card in action.take]
    if action.discard:
        fields["discard"] = card_code(action.discard)
    if action.melds:
        fields["melds"] = [[card_code(card) for card in meld] for meld in action.melds]
    return fields


def deal_to_json(deal: Deal) -> dict[str, object]:
    return {
        "deck": [card_code(card) for card in deal.deck],
        "specials": [special.value for special in deal.specials],
    }


def _rules(record: Record) -> dict[str, str]:
    """Version 1 always names the discard rule; version 2, only when it is not the usual one."""
    special_deck, discard = record.deal.special_deck, {"discard_from": record.discard_from.value}
    if special_deck is SpecialDeck.CLASSIC:
        return discard
    usual = record.discard_from is DiscardFrom.HAND
    return {"specials": special_deck.value} | ({} if usual else discard)


def dump_record(record: Record) -> str:
    """One field a line and one move a line, so that records read and diff well."""
    head = {
        "format": FORMAT,
        "version": VERSION_FOR[record.deal.special_deck],
        "players": record.players,
        "rules": _rules(record),
        **deal_to_json(record.deal),
    }
    fields = "".join(
        f'  "{key}": {json.dumps(value, ensure_ascii=False)},\n' for key, value in head.items()
    )
    moves = ",".join(f"\n    {json.dumps(action_to_json(action))}" for action in record.moves)
    return f'{{\n{fields}  "moves": [{moves}\n  ]\n}}\n'
