"""XML read a piece at a time, in bounded time and memory, and whatever its namespaces."""

from collections.abc import Iterator
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from insiemi_engine.errors import Refusal

MAX_ELEMENTS = 1_200_000
# Enough for a row with a formula in each of Excel's 16,384 columns.
MAX_ELEMENTS_IN_ONE = 60_000
_CHUNK = 256 * 1024


class XmlReader:
    """The limit on elements is for all the parts of one file."""

    def __init__(self) -> None:
        self._count = 0
        self._whole: tuple[str, ...] = ()
        self._ready: list[Element] = []
        self._tree = TreeBuilder()
        self._depth = self._count_at_opening = 0

    def elements(self, xml: bytes | str, *whole: str) -> Iterator[Element]:
        """Those in `whole` come with their content, the others with only their attributes."""
        self._whole, self._ready, self._depth = whole, [], 0
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = _refuse_doctype
        for start in range(0, len(xml) + 1, _CHUNK):
            parser.Parse(xml[start : start + _CHUNK], start + _CHUNK > len(xml))
            yield from self._ready
            self._ready.clear()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._count += 1
        if not self._depth:
            self._count_at_opening = self._count
        if self._count > min(MAX_ELEMENTS, self._count_at_opening + MAX_ELEMENTS_IN_ONE):
            raise Refusal("list_too_big")
        tag = _local(name)
        local = {_local(key): value for key, value in attributes.items() if key[:5] != "xmlns"}
        if self._depth or tag in self._whole:
            self._tree.start(tag, local)
            self._depth += 1
        else:
            self._ready.append(Element(tag, local))

    def _end(self, name: str) -> None:
        if self._depth:
            self._depth -= 1
            element = self._tree.end(_local(name))
            if not self._depth:
                self._ready.append(element)
                self._tree = TreeBuilder()

    def _text(self, text: str) -> None:
        if self._depth:
            self._tree.data(text)


def is_set(element: Element, attribute: str) -> bool:
    return element.get(attribute) in ("1", "true")


def is_zero(size: str | None) -> bool:
    return float(size or 1) == 0


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _refuse_doctype(*_: object) -> NoReturn:
    """No spreadsheet has one, and its entities could expand without end."""
    raise Refusal("list_format")
