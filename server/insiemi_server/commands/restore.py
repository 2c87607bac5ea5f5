"""`restore`: the daily copies, and going back to one."""

import time
from argparse import Namespace
from contextlib import suppress

from insiemi_engine.errors import Refusal
from insiemi_engine.storage import daily_copies
from insiemi_engine.storage.lock import FileLock
from insiemi_server import backups
from insiemi_server.commands import open_database
from insiemi_server.config import DATABASE_NAME, LOCK_NAME
from insiemi_text import Translator
from insiemi_text.expiry import day_text
from insiemi_text.reports import hour_text


def restore(arguments: Namespace, t: Translator) -> int:
    data_dir = arguments.data_dir
    database_path = data_dir / DATABASE_NAME
    if not (copies := daily_copies.listed(database_path)):
        raise Refusal("no_daily_copies", path=data_dir)
    if arguments.copy is None:
        for one in copies:
            when = t("data.daily.when", day=day_text(one.date), hour=hour_text(one.date))
            print(f"{one.number}  {when}  {t.listing(one.classes)}".rstrip())
        print(t("run.restore.how", number=copies[0].number))
        return 0
    with FileLock(data_dir / LOCK_NAME):
        in_force = None
        with suppress(Refusal), open_database(data_dir) as database:
            in_force = database.call(backups.in_force)
        backups.stage(data_dir, daily_copies.read(database_path, arguments.copy), in_force)
        backups.finish_restore(data_dir, time.time())
    print(t("run.restore.done"))
    return 0
