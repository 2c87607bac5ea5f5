"""`expiry`: what is about to be deleted, and the two ways to answer that."""

import time
from argparse import Namespace

from insiemi_engine.storage import calendar, expiry
from insiemi_server.commands import open_database
from insiemi_text import Translator
from insiemi_text.expiry import outlook_text


def show_expiry(arguments: Namespace, t: Translator) -> int:
    with open_database(arguments.data_dir) as database:
        if arguments.confirm_date:
            database.call(calendar.confirm, time.time())
        if arguments.keep:
            database.call(expiry.keep_classes, time.time())
        print(outlook_text(t, database.call(expiry.outlook, time.time())))
    return 0
