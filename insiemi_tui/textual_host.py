"""Textual, for many apps in one process. Every use of its internals is in this file.

- Keys are handled strictly one at a time, so that what is typed ahead reaches the right screen.
- A frame is painted as soon as its key has been handled, with no timer.
- The compositor places the widgets, and the painter sends the cells that changed, in the client's
  own colours.
- The stylesheet is parsed once for all apps, and screens of one shape are arranged once.

tests/tui/test_textual_host.py fails if an upgrade moves anything that is used here.
"""

import asyncio
import re
import sys
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, TypeVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingsMap
from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.styles import RenderStyles, RulesMap
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.driver import Driver
from textual.geometry import Offset, Region, Size, Spacing
from textual.keys import _character_to_key
from textual.layout import DockArrangeResult, WidgetPlacement
from textual.message import Message
from textual.message_pump import MessagePump
from textual.messages import Prompt, Prune
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from insiemi_tui.bystanders import Bystanders
from insiemi_tui.ending import Ending
from insiemi_tui.frame import Frame, Laid, seen_through, uncovered
from insiemi_tui.painter import Painter
from insiemi_tui.sheet import Sheet, blank_sheet
from insiemi_tui.strips import cells_of, strip_of
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import Color, nearest
from insiemi_tui.styles.themes import TEXTUAL_THEMES

_Result = TypeVar("_Result")

MIN_SIZE, MAX_SIZE = Size(80, 24), Size(250, 80)
RESIZE_SETTLES = 0.05
# A widget that waits for something slow must not hold up the frame for ever.
_MOST_ROUNDS = 500
# Textual's local drivers ask for every mouse motion, and send queries that some terminals print.
_UNWANTED = re.compile(r"\x1b\[(\?(1003|1015|1004)h|\?\d+\$p|[<>]\d*u)")


class _PartStyles(dict[str, RenderStyles]):
    """The styles of a stock widget's parts, each made when first used. Most never are."""

    def __init__(self, widget: DOMNode) -> None:
        self.widget = widget

    def __contains__(self, name: object) -> bool:
        return name in self.widget._get_component_classes()

    def __missing__(self, name: str) -> RenderStyles:
        part = DOMNode(classes=name)
        part._attach(self.widget)
        self.widget.app.stylesheet.apply(part)
        self[name] = part.styles
        return part.styles


class _SharedStylesheet(Stylesheet):
    """Every app has the same CSS, so it is parsed, and matched to each kind of node, only once."""

    _parsed: ClassVar[dict[object, list[RuleSet]]] = {}
    _matched: ClassVar[LRUCache[object, RulesMap]] = LRUCache(2048)

    def apply(self, node: DOMNode, *, animate: bool = False, cache: Any = None) -> None:
        # Our CSS, and that of the stock widgets in use, depends on nothing else about a node.
        path = tuple(
            (type(one), one.id, frozenset(one._classes), one._pseudo_classes_cache_key)
            for one in node.css_path_nodes
        )
        key, styles = (self._variables["base"], path), node.styles.base
        if (rules := self._matched.get(key)) is None:
            super().apply(node)
            self._matched[key] = styles.get_rules()
            return
        if not node._is_mounted:
            styles.reset()
            styles._rules.update(rules)
            node.notify_style_update()
        elif rules != styles._rules:
            self.replace_rules(node, rules)
        if not isinstance(node, Screen) and node._get_component_classes():
            if node._component_styles:
                node.refresh()
            node._component_styles = _PartStyles(node)

    def _parse_rules(
        self,
        css: str,
        read_from: tuple[str, str],
        is_default_rules: bool = False,
        tie_breaker: int = 0,
        scope: str = "",
    ) -> list[RuleSet]:
        source = css, read_from, is_default_rules, tie_breaker, scope
        key = self._variables["base"], source  # Each theme has its own `$base`.
        if key not in self._parsed:
            self._parsed[key] = super()._parse_rules(*source)
        return self._parsed[key]

    def reparse(self) -> None:
        self.parse()


class QuickDispatch(MessagePump):
    """Textual searches every base class for each message's handlers. We search once."""

    _handlers: ClassVar[dict[tuple[type, str], list[tuple[type, Any]] | None]] = {}

    def _get_dispatch_methods(self, method_name: str, message: Message) -> Iterable[Any]:
        key = type(self), method_name
        if key not in self._handlers:
            self._handlers[key] = _named_handlers(type(self), method_name, message)
        if (handlers := self._handlers[key]) is None:
            yield from super()._get_dispatch_methods(method_name, message)
        for owner, method in handlers or ():
            if not message._no_default_action:
                yield owner, method.__get__(self, owner)

    def call_next(self, callback: Callable[..., Any], *args: Any, **kwargs: Any) -> None:
        super().call_next(callback, *args, **kwargs)
        # It is called with no arguments; inspecting its signature to learn that is slow.
        self._next_callbacks[-1].callback._param_count = 0  # type: ignore[union-attr]


def _named_handlers(kind: type, name: str, message: Message) -> list[tuple[type, Any]] | None:
    """None if there is one marked with `@on`, which may depend on who sent the message."""
    handlers = []
    for owner in kind.__mro__:
        members = vars(owner)
        if isinstance(message, tuple(members.get("_decorated_handlers", ()))):
            return None
        if method := members.get(f"_{name}") or members.get(name):
            handlers.append((owner, method))
    return handlers


class Shaped(QuickDispatch, Widget, inherit_css=False):
    """A widget whose size depends only on the stylesheet and on its `shape`."""

    @property
    def shape(self) -> Hashable:
        """All that `get_content_width` and `get_content_height` depend on."""
        return None


class _Arrangement(NamedTuple):
    """Where a container puts its children, each of which is known by its place among them."""

    placements: list[tuple[int, WidgetPlacement]]
    scroll_spacing: Spacing


class Unscrolled(Shaped, inherit_css=False):
    """It never scrolls, so learning its size calls for no second layout."""

    _arranged: ClassVar[LRUCache[Hashable, _Arrangement]] = LRUCache(256)

    def arrange(self, size: Size, optimal: bool = False) -> DockArrangeResult:
        screen, children = self.screen, self.children
        if not (isinstance(screen, HostScreen) and screen.outline):
            return super().arrange(size, optimal)
        key = screen.outline, screen.members.index(self), size, optimal
        if known := self._arranged.get(key):
            placements = [one._replace(widget=children[at]) for at, one in known.placements]
            shown = {one.widget for one in placements}
            return DockArrangeResult(placements, shown, known.scroll_spacing)
        self._clear_arrangement_cache()
        made = super().arrange(size, optimal)
        # Without its widget, or one person's screen would be kept alive for ever.
        bare = [(children.index(one.widget), one._replace(widget=None)) for one in made.placements]  # type: ignore[arg-type]
        self._arranged[key] = _Arrangement(bare, made.scroll_spacing)
        return made

    def _size_updated(
        self, size: Size, virtual_size: Size, container_size: Size, layout: bool = True
    ) -> bool:
        resized = size != self._size
        self._size, self._container_size = size, container_size
        self.set_reactive(Widget.virtual_size, virtual_size)
        if resized:
            self._styles_cache.clear()
            self._layout_cache.clear()
            self._dirty_regions.add(size.region)
        return resized


class OwnLines(Shaped, inherit_css=False):
    """A widget that draws all its own lines, the same with the focus or without."""

    @cached_property
    def host(self) -> "HostApp":
        assert isinstance(self.app, HostApp)
        return self.app

    @property
    def look(self) -> Look:
        return self.host.look

    def drawing(self) -> Sheet:
        """Of its outer size. Others may share it, so nothing more is ever drawn on it."""
        raise NotImplementedError

    def render_lines(self, crop: Region) -> list[Strip]:
        return [strip_of(row, self.look) for row in Laid(self.drawing()).rows_in(crop)]

    def render_line(self, y: int) -> Strip:
        return strip_of(self.drawing().rows[y], self.look)


class Pane(Unscrolled, OwnLines, inherit_css=False):
    """A container that does nothing but hold its children."""

    FOCUS_ON_CLICK = False
    ALLOW_SELECT = False

    @property
    def paper(self) -> Color:
        return nearest(*self.background_colors[1].rgb, self.look.theme)

    def drawing(self) -> Sheet:
        return blank_sheet(self._size, self.paper, self.look)

    def check_message_enabled(self, message: Message) -> bool:
        unheeded = isinstance(message, events.Resize | events.Show | events.Hide)
        return not unheeded and super().check_message_enabled(message)


class LineWidget(Pane, inherit_css=False):
    """It has no children, and handles keys only through its bindings.

    Most are never sent a message, so its task, and any `on_mount`, wait for the first one.
    """

    def _start_messages(self) -> None:
        self._is_mounted = True
        self._mounted_event.set()

    def check_idle(self) -> None:
        if self._is_mounted and self._message_queue.empty():
            self.post_message(Prompt())

    def post_message(self, message: Message) -> bool:
        if self._task or self._closed or not self._is_mounted:
            return super().post_message(message)
        if isinstance(message, Prune):
            self._closed = True
            self.host._unregister(self)
            return True
        if posted := super().post_message(message):
            super()._start_messages()
        return posted

    def repaint(self) -> None:
        """Like `refresh`, without its round of messages."""
        if self._is_mounted:
            self._host_screen.repaint(self)

    @cached_property
    def _host_screen(self) -> "HostScreen[Any]":
        assert isinstance(self.screen, HostScreen)
        return self.screen


class _Placed(NamedTuple):
    """Where a widget lies on its screen, and the parts of it that nothing hides."""

    region: Region
    parts: list[Region]


class _FrameRequest:
    """Stands in for a screen's timer."""

    def __init__(self, app: "HostApp") -> None:
        self.resume = app.wake

    def pause(self) -> None:
        pass


class HostScreen(Unscrolled, OwnLines, Screen[_Result], inherit_css=False):
    """One that is `see_through` shows the screen beneath it wherever it has no widget."""

    see_through = False

    def __init__(self) -> None:
        super().__init__()
        self._composed: dict[Region, Laid] = {}
        self._stale: set[Widget] = set()
        self._plan: dict[Widget, _Placed] = {}
        self._planned_for: object = None
        # While it is being laid out: its widgets, and all that their places depend on.
        self.members: list[Widget] = []
        self.outline: Hashable = None
        self._classes.update(self._breakpoint_classes())

    def set_focus(
        self, widget: Widget | None, scroll_visible: bool = True, from_app_focus: bool = False
    ) -> None:
        """One that draws its own lines looks the same either way, so it need not be told."""
        if all(isinstance(one, OwnLines | None) for one in (self.focused, widget)):
            self.set_reactive(Screen.focused, widget)
        else:
            super().set_focus(widget, scroll_visible, from_app_focus)

    def repaint(self, widget: Widget) -> None:
        self._stale.add(widget)

    def compose_frame(self, backdrop: Frame | None) -> Frame:
        compositor, stale = self._compositor, self._stale
        if self._planned_for is not compositor.visible_widgets:
            self._planned_for = placed = compositor.visible_widgets
            shown = uncovered(tuple(region.intersection(clip) for region, clip in placed.values()))
            self._plan = {
                widget: _Placed(region, parts)
                for (widget, (region, _)), parts in zip(placed.items(), shown, strict=True)
                if parts
            }
            self._composed.clear()
            stale.update(self._plan)
        elif dirty := compositor._dirty_regions:
            stale.update(
                one for one, at in self._plan.items() if any(map(at.region.overlaps, dirty))
            )
        compositor._dirty_regions.clear()
        for widget in stale.intersection(self._plan):
            region, parts = self._plan[widget]
            if not (widget is self and backdrop):
                laid = Laid(_drawing_of(widget, self.look), region.offset)
                self._composed.update(dict.fromkeys(parts, laid))
        stale.clear()
        gaps = self._plan.get(self)
        return {
            **self._composed,
            **(seen_through(gaps.parts, backdrop) if gaps and backdrop else {}),
        }

    def drawing(self) -> Sheet:
        return blank_sheet(self._size, Color.BASE, self.look)

    @property
    def _binding_chain(self) -> list[tuple[DOMNode, BindingsMap]]:
        """Only a field takes keys away from the bindings, so for others no copy is needed."""
        focused = self.focused
        if focused is None or isinstance(focused, OwnLines):
            return [(node, node._bindings) for node in (focused or self).ancestors_with_self]
        return super()._binding_chain

    def shown_bindings(self) -> list[Binding]:
        """Those that would act now and ask to be shown, the innermost first."""
        acts = self.app._check_action_state
        chain = self._modal_binding_chain
        return [one for node, keys in chain for one in keys.shown_keys if acts(one.action, node)]

    @property
    def needs_update(self) -> bool:
        flags = self._layout_required, self._scroll_required, self._repaint_required
        return any(flags) or bool(self._dirty_widgets or self._callbacks)

    @cached_property
    def _update_timer(self) -> Any:
        return _FrameRequest(self.host)

    def _compositor_refresh(self) -> None:
        """The app asks for the frame when it paints."""
        self._dirty_widgets.clear()
        self._compositor._full_map_invalidated = False
        self.host.wake()

    def _screen_resized(self, size: Size) -> None:
        """The layout waits until every widget has what it will show, and is then done once."""
        self._layout_required |= size != self._size
        self.host.wake()

    def _on_screen_resume(self, event: events.ScreenResume) -> None:
        event.prevent_default()  # It would style and lay out the whole screen again.
        self._screen_resized(self.app.size)

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        """Always in full, so that the compositor's map never has to be made again."""
        self._compositor.update_widgets(self._dirty_widgets)
        self._dirty_widgets.clear()
        self._compositor._full_map_invalidated = False
        self.members = self.walk_children(Widget, with_self=True)
        self.outline = _outline(self.members, self.app.size)
        super()._refresh_layout(self.app.size)
        self.members, self.outline = [], None

    def _reset_focus(self, widget: Widget, avoiding: list[Widget] | None = None) -> None:
        """A screen that is going has no use for another widget to focus."""
        if self in self.app.screen_stack:
            super()._reset_focus(widget, avoiding)

    def _breakpoint_classes(self) -> set[str]:
        """Known from the start, so that a new screen is styled and laid out only once."""
        app = self.app
        return self._get_breakpoint_classes(
            app.size.width, app.HORIZONTAL_BREAKPOINTS or []
        ) | self._get_breakpoint_classes(app.size.height, app.VERTICAL_BREAKPOINTS or [])


def _outline(widgets: list[Widget], size: Size) -> Hashable:
    """None if the size of some widget may depend on anything."""
    shaped = [one for one in widgets if isinstance(one, Shaped) and one._is_mounted]
    if len(shaped) < len(widgets):
        return None
    return size, *(
        (type(one), one.id, frozenset(one._classes), len(one._nodes), one.shape) for one in shaped
    )


def _drawing_of(widget: Widget, look: Look) -> Sheet:
    if isinstance(widget, OwnLines):
        return widget.drawing()
    sheet = Sheet(*widget._size, look)
    sheet.rows = [cells_of(strip, look) for strip in widget.render_lines(sheet.region)]
    return sheet


class HostApp(QuickDispatch, App[None], inherit_bindings=False, inherit_css=False):
    """With no `driver`, it runs in this process's own terminal."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    _theme_variables: ClassVar[dict[str, dict[str, str]]] = {}
    _bystanders: ClassVar = Bystanders()

    def __init__(self, look: Look, driver: Callable[..., Driver] | None = None) -> None:
        self.look = look
        super().__init__(driver)  # type: ignore[arg-type]
        for theme in TEXTUAL_THEMES:
            self.register_theme(theme)
        self.set_reactive(App.theme, look.theme)
        self.stylesheet = _SharedStylesheet(variables=self.get_css_variables())
        self.animation_level = "none"
        self._disable_tooltips = self._disable_notifications = True
        self._registry = set()  # type: ignore[assignment]  # A weak one is slow to go through.
        self._filters = []  # The server's own NO_COLOR is not this client's.
        if driver:
            # Each app would redirect the whole process's output, and restore it out of order.
            self._capture_stdout, self._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]
        self.ending: Ending | None = None
        self.failure: Exception | None = None
        self.congested = False
        self.painter = Painter()
        self.terminal_size: Size | None = None
        self._inputs: deque[events.Event | Ending] = deque()
        self._mounted: set[Widget] = set()
        self._work = asyncio.Event()
        self._resting = asyncio.Event()
        self._serving: asyncio.Task[None] | None = None
        self._settling: asyncio.TimerHandle | None = None
        self._ring = False

    # What the app on top fills in.

    def first_screen(self) -> HostScreen[Any]:
        raise NotImplementedError

    def accepts(self, event: events.Event) -> bool:
        """Called before each key, click or paste."""
        raise NotImplementedError

    async def catch_up(self) -> bool:
        """Do what the last key or a change elsewhere calls for. False when there was nothing."""
        raise NotImplementedError

    def finish_frame(self) -> Offset | None:
        """Last touches before painting. Returns where the terminal's cursor belongs."""
        raise NotImplementedError

    def too_small(self, size: Size) -> Frame:
        raise NotImplementedError

    # What a connection does with it.

    @property
    def keys_waiting(self) -> int:
        return len(self._inputs)

    def feed(self, event: events.Event | Ending) -> None:
        """An ending that is fed comes after the keys before it."""
        self._inputs.append(event)
        self.wake()

    def wake(self) -> None:
        self._resting.clear()
        self._work.set()
        if self._serving and not self._serving.done():
            self._bystanders.begin_work(self.wake)

    def wake_soon(self) -> None:
        """An app that is not resting will catch up before it rests."""
        if self._resting.is_set() and not self.ending:
            self._resting.clear()
            self._bystanders.wait(self.wake)

    async def rested(self) -> None:
        """Until every key has been handled and the frame is out, or the app has ended."""
        if not self.ending:
            await self._resting.wait()

    def resize(self, size: Size) -> None:
        """Of a storm of sizes only the last is drawn. The first frame takes any so far."""
        if self._settling:
            self._settling.cancel()
        if not self._serving:
            self._take_size(size)
        elif self._settling or clamped(*size) != self.terminal_size:
            loop = asyncio.get_running_loop()
            self._settling = loop.call_later(RESIZE_SETTLES, self.feed, events.Resize(size, size))

    def end(self, ending: Ending) -> None:
        self.ending = self.ending or ending
        self.wake()

    def restyle(self, look: Look) -> None:
        if look != self.look:
            self.look, self.theme = look, look.theme
            for screen in self.screen_stack:
                screen.refresh()

    def ring(self) -> None:
        self._ring = True

    # Textual's hooks.

    def get_css_variables(self) -> dict[str, str]:
        if not hasattr(self, "stylesheet"):  # Textual's own first one, which is replaced.
            return {}
        if self.theme not in self._theme_variables:
            self._theme_variables[self.theme] = super().get_css_variables()
        self.theme_variables = self._theme_variables[self.theme]
        return self.theme_variables

    def get_default_screen(self) -> Screen[Any]:
        screen = self.first_screen()
        screen._push_result_callback(self, None)  # So that it can be switched, as a pushed one can.
        return screen

    def get_driver_class(self) -> type[Driver]:
        native = super().get_driver_class()

        def write(driver: Driver, data: str) -> None:
            native.write(driver, _UNWANTED.sub("", data))

        return type("QuietDriver", (native,), {"write": write})

    def bell(self) -> None:
        """The bell means «your turn» or «a message», so stock widgets may not ring it."""

    def copy_to_clipboard(self, text: str) -> None:
        """Some terminals would print the request."""
        self._clipboard = text

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            self.resize(event.size)
        elif isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self.feed(event)
        else:
            await super().on_event(event)

    def on_load(self) -> None:
        # From Python 3.12, an app makes every task of the process start eagerly.
        asyncio.get_running_loop().set_task_factory(None)
        if not self.terminal_size:
            self._take_size(self.size)

    def on_mount(self) -> None:
        self._serving = asyncio.create_task(self._serve())
        self._serving.add_done_callback(lambda _: self._bystanders.end_work(self.wake))

    def on_unmount(self) -> None:
        for pending in (self._serving, self._settling):
            if pending:
                pending.cancel()
        self._resting.set()

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print every local variable, secrets included, on the server's console."""
        self.failure, self.ending = self.failure or error, Ending.CRASH
        self._close_messages_no_wait()

    def _set_pointer_shape(self, shape: str) -> None:
        """The Linux console would print Textual's request as text, and ring its bell."""

    def _get_default_css(self) -> list[Any]:
        return []

    # One key at a time.

    async def _serve(self) -> None:
        try:
            while not self.ending:
                await self._settle()
                self._paint()
                if self._inputs:
                    await asyncio.sleep(0)  # Everyone else's keys get their turn between ours.
                elif not self.ending:
                    await self._rest()
                if self._inputs and not self.ending:
                    await self._deliver(self._inputs.popleft())
            self.exit()
        except Exception as error:
            self._handle_exception(error)

    def _register_child(self, parent: DOMNode, child: Widget, *place: Any) -> None:
        self._mounted.add(child)
        super()._register_child(parent, child, *place)

    def _free_removed_widgets(self) -> None:
        """They are full of cycles, and collecting a class's worth would hold up everyone's keys."""
        if len(self._mounted) == len(self._registry):
            return
        if any(screen._callbacks for screen in self._screen_stack):
            return  # One of them may still be meant for a widget that has gone.
        for widget in [one for one in self._mounted if one not in self._registry]:
            self._mounted.remove(widget)
            if isinstance(widget, QuickDispatch):  # Fields and tables leave watchers on the app.
                vars(widget).clear()

    async def _rest(self) -> None:
        self._work.clear()
        self._resting.set()
        self._bystanders.end_work(self.wake)
        await self._work.wait()

    async def _deliver(self, event: events.Event | Ending) -> None:
        if isinstance(event, Ending):
            self.end(event)
        elif isinstance(event, events.Resize):
            self._take_size(event.size)
            for screen in self.screen_stack:
                screen.post_message(events.Resize(self.size, self.size))
        elif isinstance(event, events.Key) and self.accepts(event):
            await self._deliver_key(event)
        elif isinstance(event, events.MouseDown) and event.button == 1 and self.accepts(event):
            await super().on_event(event)
            await super().on_event(events.MouseUp.from_event(self.screen, event))
        elif isinstance(event, _SCROLLS_AND_PASTES) and self.accepts(event):
            await super().on_event(event)

    async def _deliver_key(self, event: events.Key) -> None:
        key = _character_to_key(event.key) if len(event.key) == 1 else event.key
        focused = self.focused
        if not (focused and focused.check_consume_key(key, event.character)):
            key = key.lower()  # Caps Lock makes no difference to a shortcut.
        if key == "ctrl+l":
            self.painter.forget()
        elif focused is None or isinstance(focused, LineWidget):
            # Nothing on the way would handle the key itself, so it need not bubble up.
            if not await self._check_bindings(key):
                await self._check_bindings(key, priority=True)
        else:
            await super().on_event(events.Key(key, event.character))

    async def _settle(self) -> None:
        """Until every message is handled, the app has caught up, and the screens are laid out."""
        for _ in range(_MOST_ROUNDS):
            if not (_is_idle(self) and all(map(_is_idle, self._registry))):
                await asyncio.sleep(0)
            elif await self.catch_up():
                continue
            elif stale := [screen for screen in self._screens_in_sight() if screen.needs_update]:
                for screen in stale:
                    screen._on_timer_update()
            else:
                self._free_removed_widgets()
                return

    def _screens_in_sight(self) -> list[HostScreen[Any]]:
        stack = [screen for screen in self._screen_stack if isinstance(screen, HostScreen)]
        opaque = (at for at, screen in enumerate(stack) if not screen.see_through)
        return stack[max(opaque, default=0) :]

    def _paint(self) -> None:
        """A congested reader gets nothing now, and the newest frame when it catches up."""
        size, driver = self.terminal_size, self._driver
        if self.congested or self.ending or not (size and driver):
            return
        frame: Frame | None = None
        cursor = self.finish_frame()
        for screen in self._screens_in_sight():
            frame = screen.compose_frame(frame)
        if size != self.size:
            frame, cursor = self.too_small(size), None
        if output := self.painter.update(frame or {}, cursor, self.look) + "\a" * self._ring:
            self._ring = False
            driver.write(output)
            driver.flush()

    def _take_size(self, size: Size) -> None:
        """Screens are laid out at the least size even when the terminal is smaller."""
        self.terminal_size = width, height = clamped(*size)
        self._size = Size(max(width, MIN_SIZE.width), max(height, MIN_SIZE.height))
        self.painter.forget()


_SCROLLS_AND_PASTES = events.MouseScrollUp | events.MouseScrollDown | events.Paste


def _is_idle(node: MessagePump) -> bool:
    """Waiting for a message, with none to come."""
    if node._task is None and isinstance(node, LineWidget):
        return True
    queue: Any = node._message_queue
    return not queue.values and bool(queue.ready_event._waiters)


def clamped(width: int, height: int) -> Size:
    """A terminal that does not know its size is taken as 80×24."""
    if width <= 0 or height <= 0:
        return MIN_SIZE
    return Size(min(width, MAX_SIZE.width), min(height, MAX_SIZE.height))
