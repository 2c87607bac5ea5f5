"""What lets the teacher in: a password under a slow hash, and SSH public keys."""

import asyncio
import hashlib
import hmac
import secrets
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from sqlite3 import Connection
from weakref import WeakValueDictionary

import asyncssh

from insiemi_engine.errors import Refusal
from insiemi_engine.storage import Database, settings

PASSWORD_LENGTHS = range(8, 201)
_PASSWORD, _KEYS = "teacher_password", "teacher_keys"
# scrypt's n, r and p: 32 MiB, so that an old PC can spare it.
_COST = 2**15, 8, 1


def set_password(db: Connection, password: str) -> None:
    if len(password) not in PASSWORD_LENGTHS:
        raise Refusal("bad_password", low=PASSWORD_LENGTHS[0], high=PASSWORD_LENGTHS[-1])
    settings.put(db, _PASSWORD, _hashed(password, secrets.token_hex(16), *_COST))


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
    return [asyncssh.import_public_key(line) for line in settings.get(db, _KEYS).splitlines()]


def any_set(db: Connection) -> bool:
    return has_password(db) or bool(settings.get(db, _KEYS))


def clear(db: Connection) -> None:
    settings.put(db, _PASSWORD, "")
    settings.put(db, _KEYS, "")


class Credentials:
    """Read afresh at each attempt, so that a change needs no restart."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._hasher = ThreadPoolExecutor(1, "passwords")
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def accepts_key(self, key: asyncssh.SSHKey) -> bool:
        known = await self._database.run(authorised_keys)
        return any(key.public_data == one.public_data for one in known)

    async def accepts_password(self, password: str, address: str) -> bool:
        """One hash at a time, and addresses take turns: guessers wait mostly for themselves."""
        async with self._turns.setdefault(address, asyncio.Lock()):
            stored = await self._database.run(settings.get, _PASSWORD)
            if not stored or len(password) not in PASSWORD_LENGTHS:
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
