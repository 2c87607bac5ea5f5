"""Reading class lists as registers, platforms and teachers make them. See docs/class-lists.md."""

from insiemi_server.class_lists.entries import NOBODY, Why
from insiemi_server.class_lists.reader import MAX_FILE_BYTES, read_list

__all__ = ["MAX_FILE_BYTES", "NOBODY", "Why", "read_list"]
