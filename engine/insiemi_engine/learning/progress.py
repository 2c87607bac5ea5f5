"""How far a person has got in what can be done alone. Field names are the stored format."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Progress:
    """`chapter` is the tutorial's next, from 0. Practice counts first attempts."""

    chapter: int = 0
    puzzle_grade: int = 1
    practice_right: int = 0
    practice_total: int = 0
