"""The map of the unit, and a topic's explanation, in words."""

from collections.abc import Sequence

from insiemi_engine.learning.mastery import LAST, NEEDED, Standing
from insiemi_engine.learning.tasks import TopicExplained
from insiemi_engine.presenters.places import TopicMap, TopicOnMap
from insiemi_text.exercises import asked_text
from insiemi_text.translator import Translator


def marks_text(marks: Sequence[bool]) -> str:
    """The last five answers, oldest first, and a dot for each that is still to come."""
    return " ".join([*("✓" if earned else "✗" for earned in marks), *"·" * (LAST - len(marks))])


def mastery_rule(t: Translator) -> str:
    return t("map.rule", needed=NEEDED, last=LAST)


def map_summary(t: Translator, shown: TopicMap) -> str:
    standings = [one.standing for one in shown.topics if one.standing is not Standing.UNTAUGHT]
    mastered = sum(one in (Standing.MASTERED, Standing.DUE) for one in standings)
    return t("map.summary", mastered=mastered, count=len(standings))


def standing_text(t: Translator, one: TopicOnMap) -> str:
    return t(f"map.standing.{one.standing}")


def example_lines(t: Translator, explained: TopicExplained) -> list[str]:
    """The question, and then how it is worked out."""
    example = explained.example
    return [asked_text(t, example), *map(t.show, example.worked)]
