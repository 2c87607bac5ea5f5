"""Class lists in each format, written from plain rows."""

import io
import zipfile

from openpyxl import Workbook

from insiemi_server.class_lists import NOBODY, read_list
from tests.support.games import DATA

ROSTERS = DATA / "rosters"
THREE = ["Bianchi Giulia", "De Luca Nicolò", "Rossi Luca"]
ROWS = [("Bianchi", "Giulia"), ("De Luca", "Nicolò"), ("Rossi", "Luca")]
HEADED = [("Cognome", "Nome"), *ROWS]


def read(source, class_name="1A", **answers):
    return read_list(source, class_name, answers)


def names(source, class_name="1A", **answers):
    """What the command line would import."""
    reading = read(source, class_name, **answers)
    if reading.objection:
        raise reading.objection
    return [entry.name for entry in reading.names]


def reasons(reading):
    """By row, why it was left out. Titles and headings are skipped."""
    return {one.row: one.why for one in reading.left_out if one.why not in NOBODY}


def xlsx(edit=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def rewritten(data, replacements):
    """A zip with some text replaced in all its parts."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in replacements.items():
        assert any(old in text for text in parts.values()), old
        parts = {name: text.replace(old, new) for name, text in parts.items()}
    return zipped(parts)


def ods_row(*cells, attributes=""):
    """A cell that opens with `<` is taken as it is, here and in the other formats."""
    plain = "<table:table-cell><text:p>{}</text:p></table:table-cell>"
    body = "".join(cell if cell.startswith("<") else plain.format(cell) for cell in cells)
    return f"<table:table-row {attributes}>{body}</table:table-row>"


def flat_ods(*rows, before=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    table = f'<table:table table:name="Foglio1">{"".join(rows)}</table:table>'
    return f"<office:document {spaces}>{before}{table}</office:document>"


def ods(*rows, before=""):
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": flat_ods(*rows, before=before)})


def xml_row(*cells, attributes=""):
    plain = '<Cell><Data ss:Type="String">{}</Data></Cell>'
    body = "".join(cell if cell.startswith("<") else plain.format(cell) for cell in cells)
    return f"<Row {attributes}>{body}</Row>"


def xml_2003(*rows, before=""):
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    sheet = f'<Worksheet ss:Name="Foglio1"><Table>{"".join(rows)}</Table></Worksheet>'
    book = f'<Workbook xmlns="{space}" xmlns:ss="{space}">{before}{sheet}</Workbook>'
    return f'<?xml version="1.0"?>{book}'.encode()


def html_row(*cells, attributes=""):
    body = "".join(cell if cell.startswith("<") else f"<td>{cell}</td>" for cell in cells)
    return f"<tr {attributes}>{body}</tr>"


def html(*rows, before=""):
    return f"<html><body>{before}<table>{''.join(rows)}</table></body></html>".encode()
