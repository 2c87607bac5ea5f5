"""Run under Wine: prints the texts of each visible window as JSON, and closes it.

It waits for the first one for as many seconds as its argument says.
"""

import ctypes
import json
import sys
import time
from ctypes.wintypes import BOOL, HWND, LPARAM

WM_GETTEXT, WM_CLOSE = 0x0D, 0x10
user32 = ctypes.windll.user32


def children(parent):
    """Those of None are the top-level windows."""
    found = []

    @ctypes.WINFUNCTYPE(BOOL, HWND, LPARAM)
    def note(window, _):
        found.append(HWND(window))
        return True

    if parent:
        user32.EnumChildWindows(parent, note, 0)
    else:
        user32.EnumWindows(note, 0)
    return found


def text(window):
    buffer = ctypes.create_unicode_buffer(2000)
    user32.SendMessageW(window, WM_GETTEXT, len(buffer), buffer)
    return buffer.value


deadline = time.monotonic() + float(sys.argv[1])
while not (shown := list(filter(user32.IsWindowVisible, children(None)))):
    if time.monotonic() > deadline:
        break
    time.sleep(0.2)
print(json.dumps(["\n".join(map(text, [window, *children(window)])) for window in shown]))
for window in shown:
    user32.PostMessageW(window, WM_CLOSE, 0, 0)
