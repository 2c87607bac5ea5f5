"""What the console's screens share."""

from typing import NamedTuple

from insiemi_engine.classroom.directions import Directions
from insiemi_engine.classroom.teacher import Teacher


class Desk(NamedTuple):
    teacher: Teacher
    directions: Directions
