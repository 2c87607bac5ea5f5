"""How far a person has got in what can be done alone. Field names are the stored format."""

from dataclasses import dataclass

from insiemi_engine.learning.exercises.syllabus import DEFAULT_LEVEL


@dataclass(frozen=True, slots=True)
class Progress:
    """`chapter` is the tutorial's next, from 0. Practice counts first attempts.

    `seed` makes their practice their own, and `helped_on` names the questions that they have had
    help with but not answered. `level` is for someone with no class.
    """

    chapter: int = 0
    puzzle_grade: int = 1
    practice_right: int = 0
    practice_total: int = 0
    seed: int = 0
    helped_on: tuple[str, ...] = ()
    level: int = DEFAULT_LEVEL
