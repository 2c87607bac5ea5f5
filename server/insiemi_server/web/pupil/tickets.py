"""What a browser keeps in order to come back. It is sealed, so no code or name lies in a device."""

import base64
import hmac
import json
from dataclasses import astuple, dataclass
from typing import NamedTuple

from cryptography.fernet import Fernet, InvalidToken

from insiemi_engine.classroom.returning import Whereabouts
from insiemi_engine.storage.models import Preferences


class Request(NamedTuple):
    """What a button sends."""

    action: str
    value: str = ""


@dataclass(frozen=True, slots=True)
class Ticket:
    """`stay` finds a half-built turn while the server has it; the rest outlasts a restart.

    `lesson` is the latest in which the person was known to be at the device. `trail` leads
    again to the list or the activity that was open.
    """

    stay: str
    code: str | None
    used_at: float
    lesson: str | None
    where: Whereabouts
    trail: tuple[Request, ...]
    preferences: Preferences


class Tickets:
    def __init__(self, secret: bytes) -> None:
        self._seal = Fernet(base64.urlsafe_b64encode(hmac.digest(secret, b"tickets", "sha256")))

    def write(self, ticket: Ticket) -> str:
        return self._seal.encrypt(json.dumps(astuple(ticket)).encode()).decode()

    def read(self, text: str) -> Ticket | None:
        """None for one that is not ours, or is of another release."""
        try:
            opened = json.loads(self._seal.decrypt(text))
            stay, code, used_at, lesson, where, trail, preferences = opened
            return Ticket(
                stay,
                code,
                used_at,
                lesson,
                Whereabouts(*where),
                tuple(Request(*one) for one in trail),
                Preferences(*preferences),
            )
        except (InvalidToken, ValueError, TypeError):
            return None
