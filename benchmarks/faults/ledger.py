"""What was sent and what was seen confirmed, to be held against what is stored."""

from collections import Counter
from typing import NamedTuple


class Kind(NamedTuple):
    """Sending a fact again is a retry, unless it is `repeatable`, as the same wrong answer is."""

    name: str
    repeatable: bool = False


class Judgement(NamedTuple):
    """`cut_short` counts the kills that came between a write and its confirmation."""

    cut_short: int
    confirmed: int
    stored: int
    lost: Counter
    doubled: Counter
    never_sent: Counter

    @property
    def faults(self):
        return {"lost": self.lost, "doubled": self.doubled, "never sent": self.never_sent}


class Ledger:
    """Of one kind of write. A fact is a tuple that says who did what.

    An actor sends only what storage lacks. So if a fact is lost and made good, it has been
    confirmed twice and stored once, and still counts as lost.
    """

    def __init__(self, kind, on_sending=lambda _: None):
        self.kind, self._on_sending = kind, on_sending
        self.sent, self.confirmed, self._replaced = Counter(), Counter(), Counter()
        self.in_flight = self.cut_short = 0

    async def write(self, facts, sending):
        """`sending` gives whether the client was shown that it is done, and so does this."""
        for fact in facts:
            self.sent[fact] = self.sent[fact] + 1 if self.kind.repeatable else 1
        self.in_flight += 1
        self._on_sending(self)
        try:
            if shown := await sending:
                self.confirmed.update(facts)
        finally:
            self.in_flight -= 1
        return shown

    def replacing(self, facts):
        """They have just been read from storage, and the next write takes their place there."""
        self._replaced |= Counter(facts)

    def judge(self, facts):
        stored = Counter(facts) | self._replaced
        surplus = stored - self.sent
        doubled = Counter({fact: count for fact, count in surplus.items() if fact in self.sent})
        return Judgement(
            self.cut_short,
            self.confirmed.total(),
            stored.total(),
            lost=self.confirmed - stored,
            doubled=doubled,
            never_sent=surplus - doubled,
        )
