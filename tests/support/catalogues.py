"""A language's messages, as its files have them."""

from functools import cache
from io import BytesIO

from babel.messages.pofile import read_po

from insiemi_text import catalogue


@cache
def messages(language):
    read = read_po(BytesIO(catalogue.source_of(language)), abort_invalid=True)
    return {one.id: one.string for one in read if one.id}
