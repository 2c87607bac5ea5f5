"""How long the mashers and the property-based tests go on, and what must not come of it."""

import logging
import os

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))
# Further rounds are longer as well as more.
LENGTH = 1 if ROUNDS == 1 else 5


def logged_errors(caplog):
    return [
        logging.Formatter().format(one) for one in caplog.records if one.levelno >= logging.ERROR
    ]
