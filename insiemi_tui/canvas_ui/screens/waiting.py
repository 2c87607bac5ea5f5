"""A table that is waiting for its players."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Region

from insiemi_engine.lobby import joining
from insiemi_text.tables import offered_name, options_text
from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.screens.base import MenuScreen, Prompt
from insiemi_tui.canvas_ui.screens.home import item, pastimes
from insiemi_tui.canvas_ui.widgets.big_type import big_text
from insiemi_tui.canvas_ui.widgets.chrome import centered, header, key_bar, panel
from insiemi_tui.canvas_ui.widgets.menu import Item


class WaitingScreen(MenuScreen):
    at_table = True
    help_key = "help.waiting"

    def items(self) -> Sequence[Item]:
        shell = self.shell
        leave = item(shell, "leave", shell.leave_table)
        if shell.visitor.seat is None:
            return [leave]
        start = [item(shell, "start", partial(joining.start_with_bots, shell.visitor))]
        start += [item(shell, "add_player", self._add_player)] * bool(shell.local)
        return [*start, *pastimes(shell), leave]

    def draw(self, canvas: Canvas) -> None:
        t, shell, view = self.t, self.shell, self.shell.view
        assert view
        free = view.options.players - len(view.seats)
        header(canvas, "Insiemi", t("waiting.status", free=free), shell.visitor.name)
        felt, below = centered(canvas, 78, 21).split_horizontal(11)
        canvas.fill(felt, Color.FELT)
        invite = t("waiting.local" if shell.local else "waiting.invite")
        canvas.text(felt.x, felt.y + 1, invite, Color.FELT_INK, width=felt.width, align="center")
        big_text(canvas, felt.x, felt.y + 3, felt.width, view.code, Color.GOLD)
        canvas.text(1, 0, f"Insiemi · {t('table.name', code=view.code)}", Color.GOLD, bold=True)
        for at in range(view.options.players):
            chair = Region(
                felt.x + (felt.width - 19 * view.options.players) // 2 + at * 19, felt.y + 7, 18, 1
            )
            seat = view.seats[at] if at < len(view.seats) else None
            canvas.fill(chair, Color.CARD if seat else Color.FELT_LIT)
            name, ink = (seat.name, Color.INK) if seat else (t("waiting.free"), Color.TEXT)
            canvas.text(chair.x, chair.y, name, ink, bold=bool(seat), width=18, align="center")
            if seat and (seat.away or at == view.seat):
                tag = t("seat.away" if seat.away else "seat.you")
                canvas.text(chair.x, chair.y + 1, tag, Color.FELT_INK, width=18, align="center")
        summary = options_text(t, view.options)
        canvas.paragraph(
            Region(felt.x, felt.y + 9, felt.width, 2), summary, Color.FELT_INK, align="center"
        )
        left, right = below.split_vertical(36)
        self.menu.draw(canvas, panel(canvas, left).shrink((1, 0, 0, 0)))
        x, y, width, _ = panel(canvas, right)
        assert self.menu.current
        canvas.paragraph(Region(x, y + 1, width, 3), self.menu.current.detail)
        if shell.visitor.seat_code and not shell.local:
            canvas.text(
                x, y + 5, t("seat.code", code=shell.visitor.seat_code), Color.GOLD, bold=True
            )
            canvas.paragraph(Region(x, y + 6, width, 2), t("seat.code.why"), Color.DIM)
        key_bar(canvas, self.hints("down", "enter", "leave", "help"))

    def key(self, key: str) -> Action | None:
        return self.shell.leave_table if key == "escape" else self.menu.key(key)

    def _add_player(self) -> None:
        shell, t = self.shell, self.t
        assert shell.local
        shell.open(
            Prompt(
                shell,
                t("home.add_player"),
                t("welcome.ask"),
                shell.local.add_player,
                offered_name(t),
            )
        )
