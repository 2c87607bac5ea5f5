"""A pupil's assignments and tests: the list, a cover, and the wait at the whiteboard."""

from collections.abc import Sequence

from insiemi_engine.learning import steps
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_text import works
from insiemi_text.offers import offer_text
from insiemi_tui.pictures import Picture
from insiemi_tui.pictures.text import Banner, Title
from insiemi_tui.screens.dialogs import Confirm
from insiemi_tui.screens.menus import MenuScreen
from insiemi_tui.widgets.menu import Entry


class WorkListScreen(MenuScreen):
    DEFAULT_CLASSES = "-list"

    def heading(self, now: Snapshot) -> Title:
        return Title("Insiemi", self.t("offer.list_work"), now.name)

    def entries(self, now: Snapshot) -> Sequence[Entry]:
        t = self.t
        listed = [
            Entry(one.title, one, works.listed_note(t, one), works.listed_detail(t, one))
            for one in now.offers
            if isinstance(one, intents.OpenWork)
        ]
        return [*listed, self.way_back()]


class WorkCoverScreen(MenuScreen):
    HELP_KEY = "help.work"

    @property
    def cover(self) -> places.WorkCover:
        assert isinstance(self.front.now.place, places.WorkCover)
        return self.front.now.place

    def heading(self, now: Snapshot) -> Title:
        return Title(self.cover.title, right=now.name)

    def poster(self, now: Snapshot) -> Picture:
        word, lines = works.cover_heading(self.t, self.cover), works.cover_lines(self.t, self.cover)
        if self.cover.paper:  # In large type, the whole room could read the mark.
            word, lines = self.t("work.word.marked"), [f"{word}.", *lines]
        return Banner((word,), "\n".join(lines))

    def entries(self, now: Snapshot) -> Sequence[Entry]:
        """Handing in comes first, or it could be out of sight beneath thirty questions."""
        offers = sorted(now.offers, key=lambda one: not isinstance(one, steps.HandIn))
        return [self._entry(one) for one in offers]

    def take(self, offer: object) -> None:
        t = self.t
        if isinstance(offer, steps.HandIn):
            asked, title = works.hand_in_question(t, offer.unanswered), offer_text(t, offer)
            self.ask_first(Confirm(title, asked, t("work.hand_in.no"), title), offer)
        else:
            super().take(offer)

    def _entry(self, offer: object) -> Entry:
        if isinstance(offer, intents.Back):
            return self.way_back()
        if isinstance(offer, steps.GoToQuestion):
            note = works.question_note(self.t, self.cover, offer.number)
            return Entry(offer_text(self.t, offer), offer, note)
        return self.entry(offer)


class AtTheBoardScreen(MenuScreen):
    HELP_KEY = "work.board.look"

    def heading(self, now: Snapshot) -> Title:
        return Title(self.t("work.board.title"), right=now.name)

    def poster(self, now: Snapshot) -> Picture:
        assert isinstance(now.place, places.AtTheBoard)
        lines = works.board_lines(self.t, now.place)
        return Banner((self.t("work.board.word"),), "\n".join(lines))
