import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual import events

from insiemi_server.terminal.decoder import MAX_PASTE, InputDecoder
from tests.support.fuzzing import ROUNDS


def decoded(*packets):
    decoder = InputDecoder()
    found = [*(event for packet in packets for event in decoder.feed(packet)), *decoder.flush()]
    return list(map(described, found))


def described(event):
    if isinstance(event, events.MouseEvent):
        return type(event).__name__, event.screen_x, event.screen_y
    return event.key if isinstance(event, events.Key) else ("paste", event.text)


@pytest.mark.parametrize(
    ("data", "meant"),
    [
        ("ò♥".encode() + b"\x9ba", ["ò", "♥", "a"]),
        ("Èlia Niccolò".encode("latin-1"), [*"Èlia Niccolò"]),
        ("àèéìòù\r".encode("latin-1"), [*"àèéìòù", "enter"]),
        (b"\x1b[A\x1bOB\x1b[1;5C\x1b[3~\x1b[Z", ["up", "down", "right", "delete", "shift+tab"]),
        (b"\x1bOQ\x1b[12~\x1b[[B", ["f2"] * 3),
        (b"\x1bOw\x1bOp\x1bOM", ["7", "0", "enter"]),
        (b"\x1b\x1b", ["escape", "escape"]),
        (b"\x03\x7f\x08\r", ["ctrl+c", "backspace", "backspace", "enter"]),
        (b"\x1b[<0;5;3M\x1b[<0;5;3m\x1b[M %#", [("MouseDown", 4, 2)] * 2),
        (b"\x1b[<65;1;1M\x1b[<35;1;1M", [("MouseScrollDown", 0, 0)]),
        (b"\x1b[97:65;2u\x1b[9999999u\x1b[48;200;600;0;0t\x1b[?1;2cx", ["x"]),
        (b"\x1b[200~a\r\x1b[Ab\x1b[201~c", [("paste", "a\r\x1b[Ab"), "c"]),
        (b"\x1b[200~never ends", [("paste", "never ends")]),
    ],
)
def test_it_reads_the_same_whole_or_a_byte_at_a_time(data, meant):
    assert decoded(data) == decoded(*(bytes([byte]) for byte in data)) == meant


def test_a_large_paste_is_one_bounded_event_marked_or_not():
    assert decoded(b"\x1b[200~", *[b"x" * 4096] * 256, b"\x1b[201~") == [("paste", "x" * MAX_PASTE)]
    assert decoded(b"si\r" * 100) == [("paste", "si\r" * 100)]


PIECES = [b"\x1b", b"[", b"<", b"200~", b"201~", b";", b"9" * 70, b"1", b"M", b"O", b"u", b"\xe2"]


@settings(max_examples=500 * ROUNDS)
@given(st.lists(st.lists(st.sampled_from(PIECES) | st.binary(max_size=3)).map(b"".join)))
def test_after_any_bytes_it_still_hears_a_key(packets):
    decoder = InputDecoder()
    found = [*(event for packet in packets for event in decoder.feed(packet)), *decoder.flush()]
    assert all(event.key.isprintable() for event in found if isinstance(event, events.Key))
    assert [event.key for event in decoder.feed(b"\x1b[A")][-1] == "up"
