"""A small ordinary Textual app, served by textish, which needs an environment of its own."""

import sys

from textual.app import App
from textual.widgets import Label, OptionList


class SmallApp(App):
    def compose(self):
        yield Label("Choose a card")
        yield OptionList(*(f"{number} of hearts" for number in range(1, 11)))
        yield Label("Ctrl+C quits")


if __name__ == "__main__":
    from textish import serve

    port, key = int(sys.argv[1]), f"{sys.argv[2]}/key"
    serve(SmallApp, host="127.0.0.1", port=port, host_key_path=key, log_level=None)
