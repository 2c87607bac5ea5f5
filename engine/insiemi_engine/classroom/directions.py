"""How to reach the server, as pupils and the teacher should type it."""

from typing import NamedTuple


class Directions(NamedTuple):
    host: str = "localhost"
    port: int = 22
    web_url: str = ""

    def ssh(self, user: str) -> str:
        port = "" if self.port == 22 else f"-p {self.port} "
        return f"ssh {port}{user}@{self.host}"
