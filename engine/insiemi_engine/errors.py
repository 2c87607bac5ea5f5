"""The engine says no with a code and values; each connection words them in its own language."""


class Refusal(Exception):
    """A request that cannot be met. Nothing has changed."""

    def __init__(self, code: str, /, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.details = details


class IllegalMove(Refusal):
    """A well-formed move that the rules forbid."""
