"""What every screen is, and what it needs of the app."""

from collections.abc import Callable
from typing import ClassVar, Protocol, TypeVar, cast

from textual.binding import Binding, BindingType
from textual.geometry import Offset
from textual.screen import ModalScreen

from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_text import Translator
from insiemi_tui.ending import Ending
from insiemi_tui.styles.look import Look
from insiemi_tui.textual_host import HostScreen
from insiemi_tui.widgets.drawn import Drawn
from insiemi_tui.widgets.key_bar import KeyBar

_Result = TypeVar("_Result")


class Front(Protocol):
    """`now` is the snapshot that is on show."""

    now: Snapshot
    look: Look

    def send(self, intent: object, refused: Callable[[], object] | None = None) -> None: ...

    def tell(self, text: str) -> None: ...

    def guard_enter(self, reminder: str = "") -> None: ...

    def ring(self) -> None: ...

    def end(self, ending: Ending) -> None: ...


class Page(HostScreen[_Result], inherit_bindings=False):
    """`show` is called once it is mounted, and again whenever the snapshot may have changed."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "app.help", "key.help", key_display="?")
    ]
    HELP_KEY = "help.menu"
    KEEP_IN_SIGHT = False

    def __init__(self) -> None:
        super().__init__()
        self.key_bar = KeyBar()
        # Changed by a page whose keys depend on more than the snapshot and the focus.
        self.mode: object = None

    @property
    def front(self) -> Front:
        return cast(Front, self.app)

    @property
    def t(self) -> Translator:
        return Translator(self.front.look.language)

    def on_mount(self) -> None:
        self.show(self.front.now)

    def show(self, now: Snapshot) -> None:
        """A page that does not change needs nothing."""

    def help(self) -> str:
        return self.t(self.HELP_KEY)

    def repeats_at(self, spot: Offset) -> bool:
        """Whether two quick clicks there are meant as two, as on a keypad."""
        return False

    def follow_cursor(self) -> Offset | None:
        """Called before each frame. Returns where the selection is."""
        match self.focused:
            case Drawn() as drawn:
                cursor = drawn.drawing().cursor
                return None if cursor is None else drawn.region.offset + cursor
            case None:
                return None
        # Menus and grids say where theirs is, as Textual's fields do.
        focused = self.focused
        offset: Offset | None = getattr(
            focused, "cursor_screen_offset", focused.content_region.offset
        )
        return offset


class Modal(Page[_Result], ModalScreen[_Result]):
    """A page over another. A board stays in sight around it."""
