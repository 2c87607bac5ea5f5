"""What the console's screens share."""

from typing import NamedTuple

from insiemi_engine.classroom.teacher import Teacher
from insiemi_tui.directions import Directions


class Desk(NamedTuple):
    teacher: Teacher
    directions: Directions
