"""The map of the unit: what is mastered, and what comes next."""

from collections.abc import Sequence

from insiemi_engine.learning.mastery import Standing
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_text.topics import map_summary, marks_text, mastery_rule, standing_text
from insiemi_tui.pictures.text import Block, Text, Title, heading
from insiemi_tui.screens.menus import MenuScreen
from insiemi_tui.styles.palette import Color
from insiemi_tui.widgets.menu import Entry

_SIGNS = {
    Standing.UNTAUGHT: " ",
    Standing.NEW: "○",
    Standing.LEARNING: "●",
    Standing.STRUGGLING: "●",
    Standing.MASTERED: "★",
    Standing.DUE: "★",
}


class TopicMapScreen(MenuScreen):
    DEFAULT_CLASSES = "-map"
    HELP_KEY = "help.map"

    @property
    def shown(self) -> places.TopicMap:
        assert isinstance(self.front.now.place, places.TopicMap)
        return self.front.now.place

    def heading(self, now: Snapshot) -> Title:
        return Title(self.t("offer.open_topics"), map_summary(self.t, self.shown), now.name)

    def entries(self, now: Snapshot) -> Sequence[Entry]:
        t, shown = self.t, self.shown
        go_on = t("map.go_on", topic=t(f"topic.{shown.suggested}"))
        entries = [Entry(go_on, intents.StartPractice()), *map(self._topic, shown.topics)]
        if level := now.offer(intents.ChooseLevel):
            entries.append(Entry(t("map.level"), level, t(f"level.{shown.level}")))
        return [*entries, self.way_back()]

    def describe_entry(self) -> None:
        chosen = self.menu.current.value if self.menu.current else None
        self._poster.show(Text(tuple(self._about(chosen))))
        self._detail.show(Text((Block(mastery_rule(self.t), Color.DIM),)))

    def _topic(self, one: places.TopicOnMap) -> Entry:
        t = self.t
        under_way = one.standing in (Standing.LEARNING, Standing.STRUGGLING)
        note = "" if one.standing is Standing.NEW else standing_text(t, one)
        label = f"{_SIGNS[one.standing]} {t(f'topic.{one.topic}')}"
        note = marks_text(one.marks) if under_way else note
        return Entry(label, intents.StartPractice(one.topic), note)

    def _about(self, chosen: object) -> list[Block]:
        t, shown = self.t, self.shown
        if isinstance(chosen, intents.ChooseLevel):
            return [heading(t(f"level.{shown.level}")), Block(t("offer.choose_level.detail"))]
        if not isinstance(chosen, intents.StartPractice):
            return []
        topic = chosen.topic or shown.suggested
        one = next(one for one in shown.topics if one.topic is topic)
        about = t(f"map.about.{one.standing}") if chosen.topic else t("offer.start_practice.detail")
        blocks = [heading(t(f"topic.{topic}")), Block(t(f"topic.{topic}.can")), Block(about)]
        if one.marks:
            blocks.append(Block(t("map.last", marks=marks_text(one.marks)), Color.GOOD_INK))
        return blocks
