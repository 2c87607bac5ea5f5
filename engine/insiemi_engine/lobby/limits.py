"""The lobby's times, in seconds, and sizes. docs/limits.md states them for operators."""

BOT_PACE = 2.5
STAND_IN_AFTER = 60
IDLE_TURN = 120
# Pressing keys resets the idle time, but cannot hold a table for ever.
LONGEST_TURN = 300
WAITING_SEAT_KEPT = 300
ABANDONED_AFTER = 1800
REMATCH_WAIT = 60
RETRY_FAILED_WRITE = 5
CLOCK_SAVED_EVERY = 5
LISTING_DELAY = 0.25

WRONG_CODE_DELAY = 1
WRONG_CODES = 20
TABLES_PER_VISITOR = 30
ATTEMPTS_PER_VISITOR = 2000
TABLES = 1500
TURNS = 1000
FINISHED_LISTED = 50
