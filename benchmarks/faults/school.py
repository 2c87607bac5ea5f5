"""What the actors share: the server, the ledgers, chance, and carrying on whatever happens."""

import asyncio
import sqlite3
import traceback
from collections import Counter
from contextlib import closing
from random import Random

from benchmarks.faults.ledger import Ledger

_MISCHIEF = {"drops": 0.03, "stalls": 0.04, "repeats": 0.08, None: 0.85}


class Dropped(Exception):
    """A client has cut its own connection."""


class Hiccup(Exception):
    """A client was not shown what it expected."""


class School:
    """`up` is set while the server runs. `hiccups` counts, by where they arose, the failures that
    a client got over by connecting again. `mishaps` fail the run.

    `overtaken` counts apart those that came straight after the client's own drop. What it had sent
    may be stored only after it has read its next step from storage, and that step is then stale.
    """

    def __init__(self, server, http, kinds, seed):
        self.server, self.http, self.random = server, http, Random(seed)
        self.ledgers = {kind: Ledger(kind, self._note_sending) for kind in kinds}
        self.up = asyncio.Event()
        self.mischief, self.hiccups, self.mishaps = Counter(), Counter(), []
        self.overtaken = 0
        self._watched, self._sending = (), asyncio.Event()

    def write(self, kind, facts, sending):
        return self.ledgers[kind].write(facts, sending)

    def stored(self, query, *arguments):
        """A person reads their cards and questions off the screen; an actor reads them here."""
        with closing(read_only(self.server.database)) as db:
            db.execute("BEGIN")
            return query(db, *arguments)

    def misbehave(self, *, may_repeat=True):
        """What a client does wrong with its next write, if anything."""
        (chosen,) = self.random.choices(list(_MISCHIEF), list(_MISCHIEF.values()))
        if chosen is None or (chosen == "repeats" and not may_repeat):
            return None
        self.mischief[chosen] += 1
        return chosen

    async def pause(self, longest):
        await asyncio.sleep(self.random.uniform(0, longest))

    async def next_write(self, ledgers):
        self._watched = ledgers
        self._sending.clear()
        await self._sending.wait()

    async def persist(self, step, *clients):
        """What `step` returns, once it has got to its end with the clients connected."""
        just_dropped = False
        while True:
            await self.up.wait()
            life = self.server.life
            try:
                await together(*(one.connect() for one in clients))
                return await step()
            except Dropped:
                just_dropped = True
            except Exception as error:
                for one in clients:
                    one.drop()
                if self.up.is_set() and life == self.server.life:
                    if just_dropped and isinstance(error, Hiccup):
                        self.overtaken += 1
                    else:
                        self.hiccups[_origin(error)] += 1
                    await asyncio.sleep(0.1)
                just_dropped = False

    def _note_sending(self, ledger):
        if ledger in self._watched:
            self._sending.set()


async def together(*steps):
    """A failure is raised only when all have ended, so that no confirmation goes unnoted."""
    results = await asyncio.gather(*steps, return_exceptions=True)
    if failure := next((one for one in results if isinstance(one, BaseException)), None):
        raise failure
    return results


def expect(shown, what):
    if not shown:
        raise Hiccup(what)


def read_only(database):
    return sqlite3.connect(f"file:{database}?mode=ro", uri=True)


def _origin(error):
    if isinstance(error, Hiccup):
        return f"expected {error}"
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {place.filename}:{place.lineno}"
