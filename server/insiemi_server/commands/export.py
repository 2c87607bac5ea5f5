"""`export-games`."""

from argparse import Namespace

from insiemi_engine.errors import Refusal
from insiemi_engine.records import dump_record
from insiemi_engine.storage import games
from insiemi_server.commands import open_database
from insiemi_text import Translator
from insiemi_tui.arguments import complain


def export_games(arguments: Namespace, t: Translator) -> int:
    """A game that cannot be read is named, and the others are still written."""
    written = failed = 0
    with open_database(arguments.data_dir) as database:
        # A running game's record holds the order of both piles.
        arguments.out.mkdir(mode=0o700, parents=True, exist_ok=True)
        for game_id in database.call(games.started_ids):
            try:
                state, _ = database.call(games.load, game_id)
            except Refusal as refusal:
                complain(t.error(refusal))
                failed += 1
                continue
            path = arguments.out / f"{state.code}-{state.id}.json"
            path.write_text(dump_record(state.record), "utf-8")
            written += 1
    print(t("export.done", count=written, path=arguments.out))
    return int(failed > 0)
