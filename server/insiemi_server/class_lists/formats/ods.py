"""LibreOffice's ods, zipped or flat."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from insiemi_server.class_lists.formats.archive import Archive
from insiemi_server.class_lists.formats.markup import XmlReader
from insiemi_server.class_lists.formats.workbook import Workbook, put, unsaved
from insiemi_server.class_lists.rows import MAX_COLUMNS, MAX_ROWS

CONTENT = "content.xml"


def read(archive: Archive, book: Workbook) -> None:
    _read_tables(archive.elements(CONTENT, "table-row"), book)


def read_flat(text: str, book: Workbook) -> None:
    _read_tables(XmlReader().elements(text.lstrip(), "table-row"), book)


def _read_tables(elements: Iterable[Element], book: Workbook) -> None:
    hiding_styles, style = set[str](), ""
    visible, number = False, 1
    for element in elements:
        if element.tag == "style":
            style = element.get("name", "")
        elif element.tag == "table-properties" and element.get("display") == "false":
            hiding_styles.add(style)
        elif element.tag == "table":
            visible, number = element.get("style-name") not in hiding_styles, 1
            book.start_sheet(element.get("name", ""))
        elif element.tag == "table-row" and visible and not book.sheet_is_full:
            times = int(element.get("number-rows-repeated", 1))
            hidden = element.get("visibility", "visible") != "visible"
            if cells := _cells(element):
                for copy in range(min(times, MAX_ROWS + 1)):
                    book.add_row(number + copy, cells, hidden=hidden)
            number += times


def _cells(row: Element) -> list[str]:
    column, cells = 0, list[str]()
    for cell in row:
        after = column + max(1, int(cell.get("number-columns-repeated", 1)))
        if cell.tag == "table-cell" and (text := _text(cell)):
            for copy in range(column, min(after, MAX_COLUMNS)):
                put(cells, copy, text)
        column = after
    return cells


def _text(cell: Element) -> str:
    """Only the cell's own paragraphs: a comment has some too."""
    for part in cell.iter():
        if part.tag in ("s", "tab", "line-break"):
            part.text = " "
    paragraphs = ["".join(paragraph.itertext()) for paragraph in cell.iterfind("p")]
    values = [cell.get(kind) for kind in ("string-value", "date-value", "value", "boolean-value")]
    saved = paragraphs or [value for value in values if value is not None][:1]
    if not saved and "formula" in cell.attrib:
        return unsaved(cell.attrib["formula"].removeprefix("of:"))
    return " ".join(saved).strip()
