"""How to reach the server, as pupils and the teacher should type it."""

from typing import NamedTuple


class Directions(NamedTuple):
    host: str = "localhost"
    port: int = 22
    web_url: str = ""

    def ssh(self, user: str) -> str:
        port = "" if self.port == 22 else f"-p {self.port} "
        return f"ssh {port}{user}@{self.host}"

    @property
    def typed_url(self) -> str:
        """As short as a browser takes it."""
        return self.web_url.removeprefix("http://")

    @property
    def on_slips(self) -> str:
        """Slips printed when this was different no longer lead here."""
        return f"{self.typed_url} · {self.ssh('play')}"
