"""Large type, six pixels high, drawn with half blocks."""

import unicodedata
from functools import lru_cache

from insiemi_tui.sheet import Sheet

_GLYPHS = {
    "a": "... .## #.# #.# .## ...",
    "b": "#.. ##. #.# #.# ##. ...",
    "c": "... .## #.. #.. .## ...",
    "d": "..# .## #.# #.# .## ...",
    "e": ".... .##. #### #... .### ....",
    "f": ".## #.. ##. #.. #.. ...",
    "g": "... .## #.# .## ..# ##.",
    "h": "#.. #.. ##. #.# #.# ...",
    "i": "# . # # # .",
    "j": ".# .. .# .# .# #.",
    "k": "#.. #.# ##. ##. #.# ...",
    "l": "#. #. #. #. .# ..",
    "m": "..... ####. #.#.# #.#.# #.#.# .....",
    "n": "... ##. #.# #.# #.# ...",
    "o": "... .#. #.# #.# .#. ...",
    "p": "... ##. #.# #.# ##. #..",
    "q": "... .## #.# #.# .## ..#",
    "r": "... #.# ##. #.. #.. ...",
    "s": ".... .### ##.. ..## ###. ....",
    "t": ".#. ### .#. .#. ..# ...",
    "u": "... #.# #.# #.# .## ...",
    "v": "... #.# #.# #.# .#. ...",
    "w": "..... #...# #.#.# #.#.# .#.#. .....",
    "x": "... #.# .#. .#. #.# ...",
    "y": "... #.# #.# .## ..# ##.",
    "z": "... ### .## #.. ### ...",
    "I": "# # # # # .",
    "N": "#..# ##.# #.## #..# #..# ....",
    "S": ".### #... .##. ...# ###. ....",
    "E": "### #.. ##. #.. ### ...",
    "M": "#...# ##.## #.#.# #...# #...# .....",
    "0": "### #.# #.# #.# ### ...",
    "1": ".#. ##. .#. .#. ### ...",
    "2": "### ..# ### #.. ### ...",
    "3": "### ..# .## ..# ### ...",
    "4": "#.# #.# ### ..# ..# ...",
    "5": "### #.. ### ..# ### ...",
    "6": "### #.. ### #.# ### ...",
    "7": "### ..# ..# .#. .#. ...",
    "8": "### #.# ### #.# ### ...",
    "9": "### #.# ### ..# ### ...",
    "@": ".###. #...# #.### #.### #.... .###.",
    "-": "... ... ### ... ... ...",
    ".": ". . . . # .",
    ":": ". # . . # .",
    "!": "# # # . # .",
    "/": "..# ..# .#. #.. #.. ...",
    " ": ".. .. .. .. .. ..",
}
_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
ROWS = 3
WORDMARK = "INSIEMI"


@lru_cache(maxsize=64)
def big_lines(text: str, scale: int = 1) -> tuple[str, ...]:
    text = unicodedata.normalize("NFD", text if text == WORDMARK else text.lower())
    letters = [c for c in text if c in _GLYPHS]
    rows = [".".join(_GLYPHS[letter].split()[row] for letter in letters) for row in range(6)]
    pixels = ["".join(dot * scale for dot in row) for row in rows for _ in range(scale)]
    return tuple(
        "".join(_BLOCKS[top + bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(pixels[0::2], pixels[1::2], strict=True)
    )


def largest_scale(text: str, width: int, height: int) -> int:
    return max(1, min(width // max(1, len(big_lines(text)[0])), height // ROWS))


def big_text(sheet: Sheet, x: int, y: int, width: int, text: str, ink: int, scale: int = 1) -> int:
    """Centred, in ordinary type if blocks cannot be shown or do not fit. Returns the next row."""
    lines = big_lines(text, scale)
    if sheet.look.ascii or len(lines[0]) > width:
        sheet.text(x, y + len(lines) // 2, text, ink, bold=True, width=width, align="center")
    else:
        for row, line in enumerate(lines, y):
            sheet.text(x, row, line, ink, width=width, align="center")
    return y + len(lines)
