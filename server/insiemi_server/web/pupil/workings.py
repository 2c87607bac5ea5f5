"""An answer as far as it has been made. What is being typed is in the browser: static/drafts.js."""

from collections.abc import Sequence
from typing import TypeVar
from zlib import crc32

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.learning.tasks import QuestionTask
from insiemi_engine.learning.tries import Verdict
from insiemi_engine.presenters import places
from insiemi_engine.sets.regions import Region, regions
from insiemi_engine.sets.values import EMPTY, Set, Value
from insiemi_server.web.fields import Fields
from insiemi_text.reading.answers import answer_to

CHANGES = "pick", "typing", "shade", "hold", "place"
ANSWERS = "choice", "made", "typed", "filled"
_Part = TypeVar("_Part")


class Workings:
    """`chosen` are the elements picked or the regions shaded, and `tried` the answers given.

    In a placing, the element `in_hand` goes to the next region that is tapped. `key` tells the
    browser one question from the next.
    """

    def __init__(self, exercise: Exercise, number: int) -> None:
        self.exercise, self.number = exercise, number
        self.key = f"{crc32(repr(exercise.data).encode()):x}-{number}"
        self.chosen: Set = EMPTY
        self.homes: dict[Value, Region] = {}
        self.in_hand = self._next_to_place()
        self.last_placed: Value | None = None
        self.typing = False
        self.tried: set[Answer] = set()
        self.finished = False

    @property
    def made(self) -> Set:
        return ways.placing(self.homes) if self.homes else self.chosen

    def start_from(self, given: Answer) -> None:
        """An answer that is there to be changed."""
        if isinstance(way := self.exercise.way, ways.Place):
            homes = ways.as_mapping(given)
            self.homes = {one: r for r in regions(way.names) for one in homes if homes[one] == r}
            self.in_hand = None
        elif isinstance(way, ways.Pick | ways.Shade) and isinstance(given, frozenset):
            self.chosen = given

    def note(self, verdict: Verdict) -> None:
        self.tried.add(verdict.answer)
        self.finished = verdict.final

    def change(self, action: str, sent: Fields) -> None:
        match action, self.exercise.way:
            case "pick", ways.Pick(offered):
                self.chosen ^= {_numbered(sent, offered)}
            case "typing", ways.Pick():
                self.typing = sent.flag("value")
            case "shade", ways.Shade(names):
                self.chosen ^= {_numbered(sent, regions(names))}
            case "hold", ways.Place(_, elements):
                self.in_hand = _numbered(sent, elements)
            case "place", ways.Place(names):
                if self.in_hand is None:
                    raise Refusal("nothing_in_hand")
                self.homes[self.in_hand] = _numbered(sent, regions(names))
                self.last_placed, self.in_hand = self.in_hand, self._next_to_place()
            case _:
                raise Refusal("bad_request")

    def answer(self, action: str, sent: Fields) -> Answer:
        match action, self.exercise.way:
            case "choice", ways.Choose(options):
                return _numbered(sent, options)
            case "made", ways.Place(_, elements) if len(self.homes) < len(elements):
                raise Refusal("a_zone_for_each", count=len(elements))
            case "made", ways.Pick() | ways.Shade() | ways.Place():
                return self.made
            case "typed", ways.Pick() | ways.Count():
                if not sent.text("text").strip():
                    raise Refusal("nothing_typed")
                typed = answer_to(self.exercise, sent.text("text"))
                self.chosen = typed if isinstance(typed, frozenset) else EMPTY
                return typed
            case "filled", ways.Fill(names):
                counts = [sent.text(f"zone-{n}") for n, _ in enumerate(regions(names), 1)]
                if not all(one.strip().isdecimal() for one in counts):
                    raise Refusal("a_count_for_each", count=len(counts))
                return answer_to(self.exercise, " ".join(counts))
        raise Refusal("bad_request")

    def _next_to_place(self) -> "Value | None":
        way = self.exercise.way
        elements = way.elements if isinstance(way, ways.Place) else ()
        return next((one for one in elements if one not in self.homes), None)


def question_in(place: object) -> tuple[Exercise, Verdict | None] | None:
    """What is being asked, and the verdict on the latest try."""
    match place:
        case QuestionTask(asked, verdict):
            return asked.exercise, verdict
        case places.Playing(question=places.TableQuestion(_, _, exercise, verdict)):
            return exercise, verdict
    return None


def following(before: Workings | None, place: object) -> Workings | None:
    """They are kept away from a question too, since coming back brings the same one."""
    if not (question := question_in(place)):
        return before
    exercise, verdict = question
    now = before
    if not now or now.exercise != exercise or (now.finished and not verdict):
        now = Workings(exercise, now.number + 1 if now else 1)
        if isinstance(place, QuestionTask) and place.given is not None:
            now.start_from(place.given)
    if verdict:
        now.note(verdict)
    return now


def _numbered(sent: Fields, parts: Sequence[_Part]) -> _Part:
    return sent.one_of("value", {str(number): one for number, one in enumerate(parts, 1)})
