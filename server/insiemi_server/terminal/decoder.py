"""A terminal's bytes as Textual events. It never raises, and holds only a bounded amount.

Textual's own parser raises on some sequences, obeys a resize sent inside the stream, and stays
deaf after a paste that has no end.
"""

import codecs
import re
from collections.abc import Iterator

from textual import events

MAX_PASTE = 64 * 1024
# Nobody types this much between two reads: it is a paste from a terminal that does not mark them.
_UNMARKED_PASTE = 80
_ESCAPE_WAIT, _PASTE_WAIT = 0.05, 0.5
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"

_TOKEN = re.compile(
    rf"(?P<paste>[^\x00-\x08\x0b\x0c\x0e-\x1f\x7f]{{{_UNMARKED_PASTE},}})"
    r"|\x1b\[<(?P<mouse>\d{1,3};\d{1,4};\d{1,4})M"
    r"|\x1b\[M(?P<old_mouse>...)"
    r"|(?P<partial>\x1b(?:O|\[(?:\[|M.{0,2}|[0-?]{0,64}[ -/]{0,4}))?\Z)"
    r"|\x1b(?P<sequence>\[\[.|\[[0-?]*[ -/]*[@-~]?|O.)"
    r"|(?P<key>\r[\n\0]?|.)",
    re.DOTALL | re.ASCII,
)
_FINALS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_SEQUENCES = {
    **{f"{start}{final}": name for final, name in _FINALS.items() for start in ("[", "O", "[1")},
    **{"[1~": "home", "[7~": "home", "[4~": "end", "[8~": "end", "[3~": "delete"},
    **{"[5~": "pageup", "[6~": "pagedown", "[Z": "shift+tab"},
    # xterm's function keys, PuTTY's, and the Linux console's.
    **{
        s: f"f{n + 1}" for n in range(4) for s in (f"O{'PQRS'[n]}", f"[1{n + 1}~", f"[[{'ABCD'[n]}")
    },
    # The number pad in application mode.
    **{f"O{chr(ord('p') + digit)}": str(digit) for digit in range(10)},
    **{"OM": "enter", "Om": "-"},
}
_CONTROLS = {
    **{chr(code): f"ctrl+{chr(code + 96)}" for code in range(1, 27)},
    **{"\r": "enter", "\n": "enter", "\t": "tab", "\x1b": "escape"},
    **{"\x7f": "backspace", "\b": "backspace"},
}
_BUTTONS = {0: events.MouseDown, 64: events.MouseScrollUp, 65: events.MouseScrollDown}


# A terminal that is not set to UTF-8 sends an accented letter as one byte.
_AS_LATIN_1 = "insiemi-latin-1"
# These begin every Italian accent in UTF-8, and are no Italian letter in Latin-1.
_SURELY_UTF_8 = (b"\xc2", b"\xc3")


def _read_as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return chr(error.object[error.start]), error.start + 1


codecs.register_error(_AS_LATIN_1, _read_as_latin_1)


class InputDecoder:
    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")(_AS_LATIN_1)
        self._held = ""
        self._paste: str | None = None

    @property
    def patience(self) -> float | None:
        """After this many seconds of silence, call `flush`."""
        if self._paste is not None:
            return _PASTE_WAIT
        if self._held:
            return _ESCAPE_WAIT if self._held == "\x1b" else _PASTE_WAIT
        return _ESCAPE_WAIT if self._lone_byte else None

    @property
    def _lone_byte(self) -> bool:
        waiting, _ = self._utf8.getstate()
        return len(waiting) == 1 and waiting not in _SURELY_UTF_8

    def feed(self, data: bytes) -> Iterator[events.Event]:
        """Whatever is not iterated over is dropped."""
        return self._events(self._utf8.decode(data))

    def _events(self, more: str) -> Iterator[events.Event]:
        text, self._held, at = self._held + more, "", 0
        while at < len(text):
            if self._paste is not None:
                end = text.find(_PASTE_END, at)
                if end < 0:
                    # The end mark may be split between two reads.
                    cut = text.rfind("\x1b", max(at, len(text) - len(_PASTE_END)))
                    cut = len(text) if cut < 0 else cut
                    self._paste, self._held = (self._paste + text[at:cut])[:MAX_PASTE], text[cut:]
                    return
                pasted, self._paste = self._paste + text[at:end], None
                at = end + len(_PASTE_END)
                yield events.Paste(pasted[:MAX_PASTE])
            elif text.startswith(_PASTE_START, at):
                self._paste, at = "", at + len(_PASTE_START)
            else:
                token = _TOKEN.match(text, at)
                assert token
                at = token.end()
                if token["partial"]:
                    self._held = token[0]
                elif event := _event(token):
                    yield event

    def flush(self) -> Iterator[events.Event]:
        """Nothing more is coming: Esc was a key, and a paste has lost its end."""
        if self._lone_byte:
            yield from self._events(self._utf8.decode(b"", final=True))
        held, pasted, self._held, self._paste = self._held, self._paste, "", None
        if pasted is not None:
            yield events.Paste(pasted)
        elif held == "\x1b":
            yield events.Key("escape", None)


def _event(token: re.Match[str]) -> events.Event | None:
    text = token[token.lastgroup or 0]
    match token.lastgroup:
        case "paste":
            return events.Paste(text[:MAX_PASTE])
        case "mouse":
            return _click(*map(int, text.split(";")))
        case "old_mouse":
            return _click(*(ord(character) - 32 for character in text))
        case "sequence":
            name = _SEQUENCES.get(re.sub(r";\d+", "", text, count=1))
        case _:
            name = _CONTROLS.get(text[0], text if text.isprintable() else None)
    return events.Key(name, name if len(name) == 1 else None) if name else None


def _click(button: int, column: int, row: int) -> events.Event | None:
    kind = _BUTTONS.get(button & ~0b11100)  # Shift, Alt and Ctrl make no difference.
    return kind and kind(None, column - 1, row - 1, 0, 0, 1, False, False, False)
