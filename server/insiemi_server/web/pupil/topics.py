"""The map of the unit: a path with a stop for each topic."""

from typing import NamedTuple

from insiemi_engine.learning.mastery import Standing
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_server.web.pupil.actions import offer_name
from insiemi_server.web.pupil.drawing import Place, draw, offer_button
from insiemi_text import Translator
from insiemi_text.topics import map_summary


class Stop(NamedTuple):
    """`offer` is empty for a topic that is not open yet."""

    shown: places.TopicOnMap
    offer: str
    suggested: bool


def on_the_map(t: Translator, now: Snapshot, shown: places.TopicMap) -> Place:
    stops = tuple(
        Stop(
            one,
            ""
            if one.standing is Standing.UNTAUGHT
            else offer_name(intents.StartPractice(one.topic)),
            one.topic is shown.suggested,
        )
        for one in shown.topics
    )
    go_on = offer_button(t, intents.StartPractice())._replace(
        label=t("map.go_on", topic=t(f"topic.{shown.suggested}")),
        detail=t(f"topic.{shown.suggested}.can"),
        icon="play",
    )
    summary, may_choose = map_summary(t, shown), now.offer(intents.ChooseLevel) is not None
    parts = {"levels": draw(t, "topics.levels", shown.level, may_choose)}
    html = draw(t, "topics.map", stops, go_on, summary)
    return Place(t("offer.open_topics"), html, parts, said=summary, help="map")
