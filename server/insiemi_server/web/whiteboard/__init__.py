"""The whiteboard as a page. The console decides who may open it."""
