"""Ticking what a class has been taught, and setting its level."""

from collections.abc import Sequence

from insiemi_engine.presenters import console
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_engine.storage.models import SchoolClass
from insiemi_text.programmes import closing_text, mastery_text, ticked_text
from insiemi_tui.pictures import Picture
from insiemi_tui.pictures.text import Block, Text, Title
from insiemi_tui.screens.menus import MenuScreen
from insiemi_tui.styles.palette import Color
from insiemi_tui.widgets.menu import Entry


class ProgrammeScreen(MenuScreen):
    HELP_KEY = "programme.help"

    @property
    def _class(self) -> SchoolClass:
        assert isinstance(self.front.now.place, console.ProgrammePage)
        return self.front.now.place.school_class

    def heading(self, now: Snapshot) -> Title:
        t, own = self.t, self._class
        name = t("offer.open_class", name=own.name)
        return Title(name, t("offer.open_programme"), ticked_text(t, own.programme))

    def poster(self, now: Snapshot) -> Picture:
        t = self.t
        closing = Block(closing_text(t, self._class.programme), Color.ACCENT)
        return Text((Block(t("programme.ticks")), Block(mastery_text(t)), closing))

    def entries(self, now: Snapshot) -> Sequence[Entry]:
        t, level = self.t, self._class.programme.level
        ticks = (self._tick(one) for one in now.offers if isinstance(one, console.TickTopic))
        about = f"{t(f'programme.level.{level}')} {t('offer.set_level.detail')}"
        next_level = Entry(t("map.level"), now.offer(console.SetLevel), t(f"level.{level}"), about)
        return [*ticks, next_level, self.way_back()]

    def _tick(self, offer: console.TickTopic) -> Entry:
        t, box = self.t, "[ ]" if offer.taught else "[✓]"
        name, can = t(f"topic.{offer.topic}"), t(f"topic.{offer.topic}.can")
        return Entry(f"{box} {name}", offer, detail=can)
