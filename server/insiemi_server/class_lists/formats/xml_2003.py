"""Excel 2003's XML spreadsheet, which registers save as .xls."""

from xml.etree.ElementTree import Element

from insiemi_server.class_lists.formats.markup import XmlReader, is_set, is_zero
from insiemi_server.class_lists.formats.workbook import Workbook, put, unsaved


def read(text: str, book: Workbook) -> None:
    number = 0
    for element in XmlReader().elements(text.lstrip(), "Row", "Visible"):
        if element.tag == "Worksheet":
            number = 0
            book.start_sheet(element.get("Name", ""))
        elif element.tag == "Row":
            number = int(element.get("Index", number + 1))
            hidden = is_set(element, "Hidden") or is_zero(element.get("Height"))
            book.add_row(number, _cells(element), hidden=hidden)
            number += int(element.get("Span", 0))
        elif element.tag == "Visible" and element.text != "SheetVisible":  # It follows the rows.
            book.sheets[-1].rows.clear()


def _cells(row: Element) -> list[str]:
    position, cells = 0, list[str]()
    for cell in row.iterfind("Cell"):
        position = int(cell.get("Index", position + 1))
        if (data := cell.find("Data")) is not None:
            put(cells, position - 1, "".join(data.itertext()).removesuffix("T00:00:00.000"))
        elif "Formula" in cell.attrib:
            put(cells, position - 1, unsaved(cell.attrib["Formula"]))
        position += int(cell.get("MergeAcross", 0))
    return cells
