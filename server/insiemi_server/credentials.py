"""What lets the teacher in: a password under a slow hash, and SSH public keys."""

import asyncio
import hashlib
import hmac
import secrets
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple
from weakref import WeakValueDictionary

import asyncssh

from insiemi_engine.errors import Refusal
from insiemi_engine.storage import Database, settings

WRONG_PASSWORD_DELAY = 2
PASSWORD_LENGTHS = range(8, 201)
_PASSWORD, _KEYS = "teacher_password", "teacher_keys"
# scrypt's n, r and p: 32 MiB, so that an old PC can spare it.
_COST = 2**15, 8, 1
# An accent may come as a character of its own, and a character takes up to four bytes.
LONGEST_SENT = 16 * PASSWORD_LENGTHS[-1]
_CODE_PAGES = "cp1252", "cp850"
_ON_AN_ITALIAN_KEYBOARD = "àèéìòùç°§£€ÀÈÉÌÒÙ"


class Stored(NamedTuple):
    password_hash: str = ""
    keys: str = ""

    def public_keys(self) -> list[asyncssh.SSHKey]:
        return [asyncssh.import_public_key(line) for line in self.keys.splitlines()]


def get(db: Connection) -> Stored:
    return Stored(settings.get(db, _PASSWORD), settings.get(db, _KEYS))


def put(db: Connection, stored: Stored) -> None:
    settings.put(db, _PASSWORD, stored.password_hash)
    settings.put(db, _KEYS, stored.keys)


def readings(sent: bytes) -> list[str]:
    """What a password's bytes may mean, the likeliest first.

    UTF-8 has one reading. Anything else is taken to be from an Italian Windows, whose programs
    use Windows-1252 and whose console uses code page 850.
    """
    with suppress(UnicodeDecodeError):
        return [sent.decode("utf-8-sig")]
    found = []
    for page in _CODE_PAGES:
        with suppress(UnicodeDecodeError):
            found.append(sent.decode(page))
    return sorted(found, key=_likelihood, reverse=True)


def _likelihood(reading: str) -> int:
    return sum(2 if one in _ON_AN_ITALIAN_KEYBOARD else one.isalpha() for one in reading)


def set_password(db: Connection, password: str) -> None:
    put_hash(db, new_hash(password))


def new_hash(password: str) -> str:
    if len(unicodedata.normalize("NFC", password[:LONGEST_SENT])) not in PASSWORD_LENGTHS:
        raise Refusal("bad_password", low=PASSWORD_LENGTHS[0], high=PASSWORD_LENGTHS[-1])
    return _hashed(password, secrets.token_hex(16), *_COST)


def put_hash(db: Connection, password_hash: str) -> None:
    settings.put(db, _PASSWORD, password_hash)


def has_password(db: Connection) -> bool:
    return bool(settings.get(db, _PASSWORD))


def add_key(db: Connection, text: str) -> asyncssh.SSHKey:
    try:
        key = asyncssh.import_public_key("" if "PRIVATE KEY" in text else text.strip())
    except ValueError:
        raise Refusal("bad_public_key") from None
    key.set_comment(None)
    lines = {*settings.get(db, _KEYS).splitlines(), key.export_public_key().decode().strip()}
    settings.put(db, _KEYS, "\n".join(sorted(lines)))
    return key


def authorised_keys(db: Connection) -> list[asyncssh.SSHKey]:
    return get(db).public_keys()


def any_set(db: Connection) -> bool:
    return any(get(db))


def clear(db: Connection) -> None:
    put(db, Stored())


class Credentials:
    """Read afresh at each attempt, so that a change needs no restart."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._last_read = database.call(get)
        self._hasher = ThreadPoolExecutor(1, "passwords")
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def stored(self) -> Stored:
        """Once the database is damaged, what it last said: the teacher must get in to mend it."""
        with suppress(Refusal):
            self._last_read = await self._database.run(get)
        return self._last_read

    async def accepts_key(self, key: asyncssh.SSHKey) -> bool:
        known = (await self.stored()).public_keys()
        return any(key.public_data == one.public_data for one in known)

    async def accepts_password(
        self, password: str, address: str, hung_up: Callable[[], bool] = lambda: False
    ) -> bool:
        """One hash at a time, and addresses take turns: guessers wait mostly for themselves.

        No hash is spent on one who has `hung_up`, or their guesses could queue without limit.
        """
        async with self._turns.setdefault(address, asyncio.Lock()):
            stored = (await self.stored()).password_hash
            if hung_up() or not stored or not 0 < len(password) <= LONGEST_SENT:
                return False
            _, n, r, p, salt, _ = stored.split("$")
            work = self._hasher.submit(_hashed, password, salt, int(n), int(r), int(p))
            return hmac.compare_digest(await asyncio.wrap_future(work), stored)

    def close(self) -> None:
        self._hasher.shutdown(cancel_futures=True)


def _hashed(password: str, salt: str, n: int, r: int, p: int) -> str:
    typed = unicodedata.normalize("NFKC", password).encode(errors="replace")
    digest = hashlib.scrypt(typed, salt=bytes.fromhex(salt), n=n, r=r, p=p, maxmem=256 * n * r)
    return f"scrypt${n}${r}${p}${salt}${digest.hex()}"
