"""The palette as Textual themes: each role is a variable of the stylesheet, such as `$gold`."""

from textual.theme import Theme

from insiemi_tui.styles.look import THEMES
from insiemi_tui.styles.palette import Color, hex_of


def _theme(name: str) -> Theme:
    return Theme(
        name,
        primary=hex_of(Color.GOLD, name),
        foreground=hex_of(Color.TEXT, name),
        background=hex_of(Color.BASE, name),
        surface=hex_of(Color.PANEL, name),
        dark=name == "dark",
        variables={color.name.lower().replace("_", "-"): hex_of(color, name) for color in Color},
    )


TEXTUAL_THEMES = tuple(map(_theme, THEMES))
