"""For the whole room, in large type. It turns its own pages as the lesson goes on."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from insiemi_engine.presenters.console import ProjectorPage
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_engine.storage.models import Stage
from insiemi_text.tournaments import progress_text, unnamed_text
from insiemi_tui.pictures import Picture
from insiemi_tui.pictures.big_type import WORDMARK
from insiemi_tui.pictures.console import LeadersOnShow, MistakeOnShow, TablesOnShow
from insiemi_tui.pictures.text import Banner, Title
from insiemi_tui.screens.place import PlaceScreen
from insiemi_tui.widgets.drawn import Drawn

_JOIN, _TABLES, _MISTAKES = range(3)
_OPENS_AT = {Stage.PLAYING: _TABLES, Stage.LAST_ROUND: _TABLES, Stage.ENDED: _MISTAKES}


class ProjectorScreen(PlaceScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "key.previous", key_display="←"),
        Binding("right", "turn(1)", "key.next", key_display="→"),
        Binding("pageup", "turn(-1)", show=False),
        Binding("pagedown,enter,space", "turn(1)", show=False),
    ]
    HELP_KEY = "help.projector"

    def __init__(self) -> None:
        super().__init__()
        self._title, self._whole = Drawn(id="title"), Drawn(id="whole")
        self._opened_for: tuple[Stage, bool] | None = None
        self._page = _JOIN

    def compose(self) -> ComposeResult:
        yield from (self._title, self._whole, self.key_bar)

    def show(self, now: Snapshot) -> None:
        t, shown = self.t, now.place
        assert isinstance(shown, ProjectorPage)
        board, standings = shown.tournament, shown.opens_on_standings
        if shown.stage and (shown.stage, standings) != self._opened_for:
            self._opened_for = shown.stage, standings
            self._page = _TABLES if standings else _OPENS_AT.get(shown.stage, _JOIN)
        pages = _MISTAKES + max(1, len(shown.mistakes))
        self._page %= pages
        picture: Picture
        if shown.paused and not standings and self._page < _MISTAKES:
            title, picture = t("live.paused"), Banner((t("lesson.pause"),), shown.pause_note)
        elif self._page == _JOIN:
            title, picture = t("projector.join"), self._how_to_join(shown)
        elif self._page == _TABLES and board and board.closed and not shown.tables:
            title = t("tournament.podium.title") if board.finished else progress_text(t, board)
            picture = (
                LeadersOnShow(board.podium if board.finished else board.leaders)
                if board.leaders
                else Banner((WORDMARK,), unnamed_text(t, board))
            )
        elif self._page == _TABLES:
            title = t("live.last_round" if shown.stage is Stage.LAST_ROUND else "projector.tables")
            picture = (
                TablesOnShow(shown.tables)
                if shown.tables
                else Banner((WORDMARK,), t("plain.no_tables"))
            )
        else:
            title, picture = t("report.commonest"), Banner((WORDMARK,), t("projector.no_mistakes"))
            if shown.mistakes:
                picture = MistakeOnShow(shown.mistakes[self._page - _MISTAKES])
        self._title.show(Title("Insiemi", title, f"{self._page + 1}/{pages}"))
        self._whole.show(picture)

    def action_turn(self, step: int) -> None:
        self._page += step
        self.show(self.front.now)

    def _how_to_join(self, shown: ProjectorPage) -> Banner:
        t, directions = self.t, shown.directions
        if shown.stage is Stage.QUIZ:
            return Banner(tuple(t("projector.quiz").split()), t("offer.start_quiz.detail"))
        command = directions.ssh("play")
        lines = [command, "", t("projector.trust")]
        if directions.web_url:
            lines.append(t("projector.web", url=directions.web_url))
        if shown.stage:
            way_in = "projector.name" if shown.walk_in else "projector.code"
            lines.append(t("door.closed.projector" if shown.door_closed else way_in))
            lines += ["", t("live.present", count=shown.present, total=shown.enrolled)]
        return Banner(tuple(command.rsplit(" ", 1)), "\n".join(lines))
