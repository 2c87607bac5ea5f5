"""A class's programme, in the teacher's words."""

from collections.abc import Iterable

from insiemi_engine.learning.closing import latest_topics
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.mastery import LAST, NEEDED
from insiemi_engine.learning.programme import Programme
from insiemi_text.translator import Translator


def topics_text(t: Translator, topics: Iterable[Topic]) -> str:
    return t.listing(t("programme.quoted", topic=t(f"topic.{topic}")) for topic in topics)


def programme_text(t: Translator, programme: Programme) -> str:
    level = t("map.level.is", level=t(f"level.{programme.level}"))
    return f"{ticked_text(t, programme)}. {level}"


def ticked_text(t: Translator, programme: Programme) -> str:
    return t("programme.ticked", count=len(programme.ticked), total=len(Topic))


def closing_text(t: Translator, programme: Programme) -> str:
    """What the five questions would be on."""
    latest = latest_topics(programme)
    key = "programme.closing" if latest == programme.taught else "programme.closing.and_earlier"
    return t(key, topics=topics_text(t, latest))


def mastery_text(t: Translator) -> str:
    return t("programme.mastery", needed=NEEDED, last=LAST)
