"""Excel's xlsx. Strict and ordinary files differ only in their namespaces, which are ignored.

The libraries will not do: they report neither hidden rows nor unsaved formulas short of building
the whole grid, which one far cell makes too big for memory.
"""

import posixpath
import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from insiemi_server.class_lists.formats.archive import Archive
from insiemi_server.class_lists.formats.markup import is_set, is_zero
from insiemi_server.class_lists.formats.workbook import Workbook, date_text, put, unsaved

_BUILT_IN_DATES = ("14", "15", "16", "17", "22")


@dataclass(frozen=True)
class _Link:
    kind: str
    path: str


@dataclass
class _Shared:
    """What the cells of every sheet are read with."""

    strings: list[str] = field(default_factory=list)
    date_styles: set[str] = field(default_factory=set)
    from_1904: bool = False
    never_calculated: bool = False


def read(archive: Archive, book: Workbook) -> None:
    main = next(one.path for one in _links(archive, "").values() if one.kind == "officeDocument")
    links, shared, sheets = _links(archive, main), _Shared(), []
    for element in archive.elements(main):
        if element.tag == "sheet" and element.get("state", "visible") == "visible":
            sheets.append(element)
        shared.from_1904 |= is_set(element, "date1904")
        shared.never_calculated |= is_set(element, "fullCalcOnLoad")
    for link in links.values():
        if link.kind == "sharedStrings" and link.path in archive:
            items = archive.elements(link.path, "si")
            shared.strings = [_string(item) for item in items if item.tag == "si"]
        elif link.kind == "styles" and link.path in archive:
            shared.date_styles = _date_styles(archive, link.path)
    for sheet in sheets:
        book.start_sheet(sheet.get("name", ""))
        _read_sheet(archive, links[sheet.attrib["id"]].path, shared, book)


def _links(archive: Archive, part: str) -> dict[str, _Link]:
    folder, name = posixpath.split(part)
    return {
        element.attrib["Id"]: _Link(
            posixpath.basename(element.attrib["Type"]),
            posixpath.normpath(posixpath.join(folder, element.attrib["Target"])),
        )
        for element in archive.elements(f"{folder}/_rels/{name}.rels")
        if element.tag == "Relationship"
    }


def _date_styles(archive: Archive, path: str) -> set[str]:
    dates, styles = set(_BUILT_IN_DATES), list[Element]()
    for element in archive.elements(path, "cellXfs"):
        code = element.get("formatCode", "")
        if element.tag == "cellXfs":
            styles = element.findall("xf")
        elif re.search("yy|d.m|m.d", code, re.IGNORECASE):
            dates.add(element.get("numFmtId", ""))
    return {str(index) for index, style in enumerate(styles) if style.get("numFmtId") in dates}


def _read_sheet(archive: Archive, path: str, shared: _Shared, book: Workbook) -> None:
    number = 0
    for row in archive.elements(path, "row"):
        if row.tag != "row":
            continue
        number, column, cells = int(row.get("r", number + 1)), -1, list[str]()
        for cell in row.iterfind("c"):
            column = _column(cell.attrib["r"]) if "r" in cell.attrib else column + 1
            put(cells, column, _text(cell, shared))
        book.add_row(number, cells, hidden=is_set(row, "hidden") or is_zero(row.get("ht")))
        if book.sheet_is_full:
            return


def _column(reference: str) -> int:
    column = 0
    for letter in filter(str.isalpha, reference[:3].upper()):
        column = 26 * column + ord(letter) - ord("A") + 1
    return column - 1


def _text(cell: Element, shared: _Shared) -> str:
    kind, value, formula = cell.get("t", "n"), cell.findtext("v"), cell.findtext("f")
    if (inline := cell.find("is")) is not None:
        return _string(inline)
    if formula is not None:
        # A program that cannot calculate saves nothing, or a stand-in and a request to do so.
        stand_in = shared.never_calculated and value in ("", "0")
        if stand_in or value is None or (not value and kind != "str"):
            return unsaved(formula)
    if value and kind == "s":
        return shared.strings[int(value)]
    if value and kind == "n" and cell.get("s") in shared.date_styles:
        return date_text(float(value), from_1904=shared.from_1904)
    return value or ""


def _string(item: Element) -> str:
    """Plain or in formatted runs, without its phonetic guide."""
    return "".join(part.text or "" for part in [*item.findall("t"), *item.findall("r/t")])
