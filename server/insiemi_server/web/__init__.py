"""The browser way in: a terminal in a page, over a WebSocket."""
