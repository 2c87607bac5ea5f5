"""What a personal plan grants a pupil. Field names are the stored format; no reason is kept."""

from dataclasses import dataclass

from insiemi_engine.errors import Refusal

EXTRA_TIMES = (0, 30, 50)
_FEWER_BY_PERCENT = 30


@dataclass(frozen=True, slots=True)
class Adjustments:
    """`extra_time` is a percentage. `language` is None for the school's."""

    extra_time: int = 0
    fewer_questions: bool = False
    definitions: bool = False
    large_type: bool = False
    read_aloud: bool = False
    language: str | None = None

    def __post_init__(self) -> None:
        if self.extra_time not in EXTRA_TIMES:
            raise Refusal("bad_request")

    def questions(self, count: int) -> int:
        """Of the `count` that the class has: 7 of 10, and 4 of 5."""
        return count - self.fewer_questions * (count * _FEWER_BY_PERCENT // 100)

    def minutes(self, minutes: int) -> int:
        """Rounded up to a whole one."""
        return -(-minutes * (100 + self.extra_time) // 100)


NO_ADJUSTMENTS = Adjustments()
