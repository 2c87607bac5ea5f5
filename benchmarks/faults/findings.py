"""What a run comes to: a judgement on each kind of write, and whatever else is wrong."""

import re
import sqlite3
from contextlib import closing
from itertools import islice

from benchmarks.faults.run import JUDGED
from benchmarks.faults.school import read_only

_COLUMNS = "Kind", "Kills in flight", "Confirmed", "Stored", "Lost", "Doubled", "Never sent"
_EXAMPLES = 3


def judgements(school, database):
    """By kind."""
    with closing(read_only(database)) as db:
        return {
            kind: school.ledgers[kind].judge(facts)
            for actor in JUDGED
            for kind, facts in actor.stored(db).items()
        }


def table(judged):
    rows = [_COLUMNS, ["---"] * len(_COLUMNS)]
    for kind, one in judged.items():
        counts = one.cut_short, one.confirmed, one.stored, *(f.total() for f in one.faults.values())
        rows.append([kind.name, *(f"{count:,}" for count in counts)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def faults(judged):
    for kind, one in judged.items():
        if not one.confirmed:
            yield f"{kind.name}: none was confirmed"
        for fault, facts in one.faults.items():
            yield from (f"{kind.name}: {fault}: {fact}" for fact in islice(facts, _EXAMPLES))


def damage(database):
    with closing(read_only(database)) as db:
        try:
            found = [line for (line,) in db.execute("PRAGMA integrity_check") if line != "ok"]
            found += [f"an orphan in {row[0]}" for row in db.execute("PRAGMA foreign_key_check")]
        except sqlite3.DatabaseError as error:
            found = [str(error)]
    return [f"the database: {one}" for one in found[:_EXAMPLES]]


def errors(log):
    """Whatever is not an event of the log, such as a traceback, is an error too."""
    with log.open() as lines:
        found = (one for one in lines if not re.match(r"\S+ (info|warning) ", one))
        return [f"the log: {one.rstrip()}" for one in islice(found, 20)]
