"""`check` and `hint`: one answer for each record."""

import json
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from insiemi_engine.bots import Level, choose_move
from insiemi_engine.errors import Refusal
from insiemi_engine.records import (
    IllegalRecord,
    Record,
    action_to_json,
    positions,
    read_record,
    verdict,
)
from insiemi_engine.rules import Game
from insiemi_engine.views import view_of
from insiemi_text import Translator
from insiemi_text.coaching import solution_text
from insiemi_text.moves import standing
from insiemi_tui.arguments import complain, printable

_Answer = tuple[dict[str, object], str]
_UNREADABLE = ("file_missing", "file_is_folder", "file_unreadable")


def check(arguments: Namespace, t: Translator) -> int:
    def answer(record: Record, game: Game) -> _Answer:
        status = standing(t, game, record.players)
        return verdict(game), t("check.legal", turns=game.turns, status=status)

    return _for_each(arguments, t, answer)


def hint(arguments: Namespace, t: Translator) -> int:
    def answer(record: Record, game: Game) -> _Answer:
        if game.to_move is None:
            raise Refusal("game_over")
        move = choose_move(view_of(game, game.to_move), Level(arguments.level), arguments.seed)
        told = f"{record.players[game.to_move]}: {solution_text(t, game.table, move)}"
        return {"move": action_to_json(move)}, told

    return _for_each(arguments, t, answer)


def refusal_text(t: Translator, file: str, refusal: Refusal) -> str:
    if isinstance(refusal, IllegalRecord):
        return f"{file}: {t('check.illegal', index=refusal.index)} {t.error(refusal)}"
    return f"{file}: {t.error(refusal)}"


def _for_each(
    arguments: Namespace, t: Translator, answer: Callable[[Record, Game], _Answer]
) -> int:
    failed = False
    for file in arguments.files:
        try:
            record = read_record(Path(file))
            fields, text = answer(record, positions(record)[-1])
        except Refusal as refusal:
            failed = True
            if arguments.json:
                index = refusal.index if isinstance(refusal, IllegalRecord) else None
                fields = {"error": refusal.code, "move": index, "message": t.error(refusal)}
                print(json.dumps({"file": file, **fields}))
            if not arguments.json or refusal.code in _UNREADABLE:
                complain(refusal_text(t, file, refusal))
        else:
            line = json.dumps({"file": file, **fields}) if arguments.json else f"{file}: {text}"
            print(printable(line))
    return int(failed)
