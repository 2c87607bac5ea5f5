"""The console's first screen, a class, its pupils, and one pupil."""

import shlex
from collections.abc import Sequence

from insiemi_engine.classroom.overview import PupilStatus
from insiemi_engine.presenters import console, intents
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_text import Translator
from insiemi_text.expiry import outlook_text
from insiemi_text.offers import offer_text
from insiemi_text.reports import trouble_text
from insiemi_tui.pictures import Picture
from insiemi_tui.pictures.posters import Lobby
from insiemi_tui.pictures.text import Block, Text, Title, heading
from insiemi_tui.screens.dialogs import Confirm, Dialog
from insiemi_tui.screens.menus import MenuScreen
from insiemi_tui.screens.place import Extra, PlaceScreen
from insiemi_tui.styles.palette import Color
from insiemi_tui.widgets.menu import Entry

_PRINT, _SHOW_CODE = "print", "show_code"


def ask_before(screen: PlaceScreen, offer: object, question: str) -> None:
    t = screen.t
    confirm = Confirm(offer_text(t, offer), question, t("button.cancel"), t("button.yes"))
    screen.ask_first(confirm, offer)


def _where(t: Translator, status: PupilStatus) -> str:
    if status.removed or not status.connected:
        return t("console.removed" if status.removed else "console.offline")
    return t("table.name", code=status.table) if status.table else t("console.online")


class _ConsoleMenu(MenuScreen):
    HELP_KEY = "help.console"

    def take(self, offer: object) -> None:
        if isinstance(offer, console.StartLesson):
            self.ask_options(offer)
        else:
            super().take(offer)


class ConsoleHomeScreen(_ConsoleMenu):
    def heading(self, now: Snapshot) -> Title:
        return Title("Insiemi", self.t("console.title"))

    def poster(self, now: Snapshot) -> Picture:
        assert isinstance(now.place, console.ConsoleHome)
        if outlook := now.place.outlook:
            warning = Block(self.t("expiry.title"), Color.BAD_INK, bold=True)
            return Text((warning, Block(outlook_text(self.t, outlook))))
        return Lobby()

    def entries(self, now: Snapshot) -> Sequence[Entry]:
        return [self.entry(one) for one in (*now.offers, Extra.SETTINGS, Extra.QUIT)]

    def take(self, offer: object) -> None:
        if isinstance(offer, console.AddPupils):
            self.ask_text(offer, self.t("console.class_name"), console.AddPupils)
        else:
            super().take(offer)


class ClassScreen(_ConsoleMenu):
    @property
    def _page(self) -> console.ClassPage:
        assert isinstance(self.front.now.place, console.ClassPage)
        return self.front.now.place

    def heading(self, now: Snapshot) -> Title:
        size = self.t("class.size", count=len(self._page.school_class.pupils))
        return Title("Insiemi", self.t("offer.open_class", name=self._page.school_class.name), size)

    def poster(self, now: Snapshot) -> Picture:
        return Lobby()

    def entries(self, now: Snapshot) -> Sequence[Entry]:
        *usual, delete, _ = map(self.entry, now.offers)
        printing = Entry(self.t("console.print"), _PRINT, detail=self.t("console.print.detail"))
        return [*usual, printing, delete, self.way_back()]

    def take(self, offer: object) -> None:
        t, name = self.t, self._page.school_class.name
        if offer == _PRINT:
            ssh = self._page.directions.ssh("teacher")
            how = t("console.print.how", ssh=ssh, name=shlex.quote(name))
            self.app.push_screen(Dialog[None](t("console.print"), how))
        elif isinstance(offer, console.DeleteClass):
            ask_before(self, offer, t("offer.delete_class.ask", name=name))
        else:
            super().take(offer)


class PreviewScreen(_ConsoleMenu):
    DEFAULT_CLASSES = "-list"

    def heading(self, now: Snapshot) -> Title:
        assert isinstance(now.place, console.NamesPreview)
        return Title("Insiemi", self.t("offer.open_class", name=now.place.class_name))

    def entries(self, now: Snapshot) -> Sequence[Entry]:
        assert isinstance(now.place, console.NamesPreview)
        t, names = self.t, now.place.names
        check = t("console.names.check")
        save = Entry(t("console.names.save", count=len(names)), console.SaveNames(), detail=check)
        people_left_out = (row for row in now.place.left_out.values() if row.name)
        return [
            save,
            *(Entry(one.name, None, one.shown, check) for one in names),
            *(
                Entry(row.text, None, t("console.names.left_out"), t(f"list.why.{row.why}"))
                for row in people_left_out
            ),
        ]


class PupilsScreen(_ConsoleMenu):
    DEFAULT_CLASSES = "-list"

    def heading(self, now: Snapshot) -> Title:
        return Title("Insiemi", self.t("offer.open_pupils"))

    def entries(self, now: Snapshot) -> Sequence[Entry]:
        t, page, entries = self.t, now.place, []
        assert isinstance(page, console.PupilsPage)
        for pupil in page.school_class.pupils:
            status = page.statuses.get(pupil.id)
            note = f"{pupil.short_name} · {_where(t, status)}" if status else pupil.short_name
            entries.append(
                Entry(pupil.name, console.OpenPupil(pupil.id), note, trouble_text(t, status))
            )
        return entries


class PupilScreen(_ConsoleMenu):
    """The code is shown only on request: the teacher's screen is often the projector too."""

    @property
    def _page(self) -> console.PupilPage:
        assert isinstance(self.front.now.place, console.PupilPage)
        return self.front.now.place

    def heading(self, now: Snapshot) -> Title:
        return Title("Insiemi", self._page.pupil.short_name)

    def poster(self, now: Snapshot) -> Picture:
        t, status = self.t, self._page.status
        about = [_where(t, status), trouble_text(t, status)] if status else []
        return Text((heading(self._page.pupil.name), *map(Block, about)))

    def entries(self, now: Snapshot) -> Sequence[Entry]:
        offers = [self.entry(one) for one in now.offers if not isinstance(one, intents.Back)]
        code = Entry(self.t("pupil.code"), _SHOW_CODE, detail=self.t("pupil.code.detail"))
        return [code, *offers, self.way_back()]

    def take(self, offer: object) -> None:
        t, pupil = self.t, self._page.pupil
        if offer == _SHOW_CODE:
            text = t("pupil.code.is", name=pupil.name, code=pupil.code)
            self.app.push_screen(Dialog[None](t("pupil.code"), text))
        elif isinstance(offer, console.RenamePupil):
            question = t("offer.rename_pupil.ask", name=pupil.name)
            self.ask_text(offer, question, console.RenamePupil, pupil.short_name)
        elif isinstance(offer, console.ResetCode):
            ask_before(self, offer, t("offer.reset_code.ask", name=pupil.name))
        elif isinstance(offer, console.DeletePupil):
            ask_before(self, offer, t("offer.delete_pupil.ask", name=pupil.name))
        else:
            super().take(offer)
