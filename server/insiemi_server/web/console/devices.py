"""The browsers that are signed in, and the codes that pair another.

They are kept beside the database, not in it: they must outlast its damage and its restoring.
"""

import hashlib
import hmac
import secrets
from contextlib import suppress
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path

from insiemi_engine.clock import Clock
from insiemi_engine.codes import new_code, new_id, parse_code
from insiemi_engine.errors import Refusal
from insiemi_server.private_files import read_json, write_json

HOUR = 3600
BRIEFLY, REMEMBERED = 12 * HOUR, 30 * 24 * HOUR
PAIRING_SECONDS = 300
MAX_DEVICES = 50
# In this order: Android and ChromeOS say Linux too, and iOS says Mac.
_SYSTEMS = {"CrOS": "Chromebook"} | {
    name: name for name in ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")
}


class Access(StrEnum):
    TEACHER = "teacher"
    PROJECTOR = "projector"


@dataclass(slots=True)
class Device:
    """It lapses when unused for `lasts` seconds, or when the password under its `seal` changes."""

    id: str
    token_hash: str
    access: Access
    system: str
    seal: str
    lasts: float
    used_at: float


@dataclass(frozen=True, slots=True)
class Pairing:
    code: str
    access: Access
    ends_at: float


class Devices:
    def __init__(self, data_dir: Path, clock: Clock) -> None:
        self._path, self._clock = data_dir / "devices.json", clock
        self._devices: list[Device] = []
        self._pairing: Pairing | None = None
        with suppress(TypeError, ValueError, KeyError):  # They can all sign in again.
            self._devices = [
                Device(**fields | {"access": Access(fields["access"])})
                for fields in read_json(self._path)["devices"]
            ]

    def signed_in(self, seal: str) -> list[Device]:
        date = self._clock.date()
        return [
            one for one in self._devices if one.seal == seal and abs(date - one.used_at) < one.lasts
        ]

    def find(self, token: str, seal: str) -> Device | None:
        """Finding it counts as using it."""
        if any(one.seal != seal for one in self._devices):
            # For good: with no password, they would be back as soon as the new one is removed.
            self._devices = self.signed_in(seal)
            self._store_if_possible()
        wanted = digest(token)
        device = next((one for one in self.signed_in(seal) if one.token_hash == wanted), None)
        if device and abs(self._clock.date() - device.used_at) > HOUR / 4:
            device.used_at = self._clock.date()
            self._store_if_possible()
        return device

    def admit(self, access: Access, user_agent: str, seal: str, lasts: float) -> str:
        """Returns the token for its cookie. Only a hash of that is kept."""
        token = secrets.token_urlsafe(32)
        system = next((name for mark, name in _SYSTEMS.items() if mark in user_agent), "")
        device = Device(new_id(), digest(token), access, system, seal, lasts, self._clock.date())
        recent = sorted(self.signed_in(seal), key=lambda one: one.used_at)[1 - MAX_DEVICES :]
        self._devices = [*recent, device]
        self._store_if_possible()
        return token

    def sign_out(self, device_id: str) -> None:
        self._devices = [one for one in self._devices if one.id != device_id]
        try:
            self._store()
        except OSError:  # Or it would be back after a restart. The others will sign in again.
            try:
                self._path.unlink(missing_ok=True)
            except OSError as error:
                raise Refusal("system", path=self._path, reason=error.strerror) from None

    def reseal(self, device: Device, seal: str) -> None:
        device.seal, self._pairing = seal, None
        self._store_if_possible()

    @property
    def pairing(self) -> Pairing | None:
        waiting = self._pairing
        return waiting if waiting and self._clock.now() < waiting.ends_at else None

    def start_pairing(self, access: Access) -> None:
        self._pairing = Pairing(new_code(), access, self._clock.now() + PAIRING_SECONDS)

    def stop_pairing(self) -> None:
        self._pairing = None

    def redeem(self, typed: str) -> Access | None:
        pairing = self.pairing
        if not (pairing and hmac.compare_digest(parse_code(typed) or "", pairing.code)):
            return None
        self._pairing = None
        return pairing.access

    def _store_if_possible(self) -> None:
        with suppress(OSError):  # On a full disk the teacher must still get in.
            self._store()

    def _store(self) -> None:
        write_json(self._path, {"devices": list(map(asdict, self._devices))})


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
