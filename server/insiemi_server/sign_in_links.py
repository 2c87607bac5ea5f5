"""The link that opens the console signed in: it works once, and briefly.

Whoever can read the running server's secret, in its data folder, can make one.
"""

import hmac
import secrets

from insiemi_engine.clock import Clock

LINK_SECONDS = 120
CONSOLE = "/docente"
LINK_PARAMETER = "accesso"


def new_link(site: str, secret: str, date: float) -> str:
    claim = f"{int(date)}.{secrets.token_hex(8)}"
    return f"{site}{CONSOLE}?{LINK_PARAMETER}={claim}.{_signature(secret, claim)}"


class SignInLinks:
    def __init__(self, clock: Clock) -> None:
        self.secret = secrets.token_hex(32)
        self._clock = clock
        self._used: set[str] = set()

    def redeem(self, token: str) -> bool:
        claim, _, signature = token.rpartition(".")
        if not token.isascii() or not hmac.compare_digest(
            signature, _signature(self.secret, claim)
        ):
            return False
        age = self._clock.date() - int(claim.partition(".")[0])
        if claim in self._used or abs(age) > LINK_SECONDS:
            return False
        self._used.add(claim)
        return True


def _signature(secret: str, claim: str) -> str:
    return hmac.digest(secret.encode(), claim.encode(), "sha256")[:16].hex()
