"""A web page with tables, which registers save as .xls. The whole page is one sheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape

from insiemi_engine.errors import Refusal
from insiemi_server.class_lists.formats.workbook import Workbook, put
from insiemi_server.class_lists.rows import MAX_COLUMNS

# html.parser takes quadratic time over unclosed tags. Here none is ever scanned twice.
_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(?P<unseen>script|style|title|xml)\b.*?(?:</(?P=unseen)\s*>|\Z)"
    r"|<(?P<tag>[/!?]?[a-z\[][\w:]*)(?P<attributes>[^>]*)>?|(?P<text>[^<]+|<)",
    re.IGNORECASE | re.DOTALL,
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*(hidden|collapse)|\shidden\b", re.I)
_BREAKS = re.compile(r"/?(br|p|div|li|h\d|caption)")
_ROW_GROUPS = ("table", "thead", "tbody", "tfoot")


@dataclass(frozen=True)
class _Token:
    tag: str
    attributes: str
    text: str

    def span(self, attribute: str) -> int:
        found = re.search(rf"{attribute}\s*=\s*[\"']?(\d{{1,5}})", self.attributes)
        return max(1, int(found[1])) if found else 1


def read(text: str, book: Workbook) -> None:
    # A web archive hides its page in a mail encoding, which would garble the accents.
    if not re.search(r"<t[dh]\b", text, re.IGNORECASE) or text.lstrip().startswith("MIME-"):
        raise Refusal("list_format")
    book.start_sheet("")
    page = _Page(book, _hiding_classes(text))
    for token in _tokens(text):
        page.take(token)
    page.end_row()


def _tokens(text: str) -> Iterator[_Token]:
    for found in _TOKEN.finditer(text):
        tag, attributes = (found["tag"] or "").lower(), (found["attributes"] or "").lower()
        yield _Token(tag, attributes, unescape(found["text"] or ""))


def _hiding_classes(text: str) -> set[str]:
    styles = (found[0] for found in _TOKEN.finditer(text) if found["unseen"])
    rules = (rule.rpartition("{") for style in styles for rule in style.lower().split("}"))
    hiding = (names for names, _, body in rules if _HIDDEN.search(body) and "@" not in names)
    return {name for names in hiding for name in re.findall(r"\.([\w-]+)\s*(?:,|$)", names)}


class _Page:
    """Text outside the tables makes rows too: it has the titles that name a class."""

    def __init__(self, book: Workbook, hiding_classes: set[str]) -> None:
        self._book, self._hiding_classes = book, hiding_classes
        self._number, self._column, self._span = 1, 0, 0
        self._cells: list[str] = []
        self._text: list[str] = []
        self._covered_until: dict[int, int] = {}  # By column, the last row of a cell from above.
        self._in_row = self._row_hidden = False
        self._hidden_groups: set[str] = set()

    def take(self, token: _Token) -> None:
        if token.tag.lstrip("/") in ("tr", *_ROW_GROUPS):
            self.end_row()
            self._in_row = token.tag == "tr"
            self._row_hidden = self._in_row and self._hides(token)
            self._hidden_groups.discard(token.tag.lstrip("/"))
            if token.tag in _ROW_GROUPS and self._hides(token):
                self._hidden_groups.add(token.tag)
        elif token.tag in ("td", "th"):
            self._start_cell(token)
        elif not _BREAKS.fullmatch(token.tag):
            self._text.append(token.text)
        elif self._in_row:
            self._text.append(" ")
        else:
            self.end_row()

    def end_row(self) -> None:
        self._end_cell()
        hidden = self._row_hidden or bool(self._hidden_groups)
        self._book.add_row(self._number, self._cells, hidden=hidden)
        self._number += self._in_row or bool(self._cells)
        self._cells, self._column, self._span = [], 0, 0

    def _start_cell(self, token: _Token) -> None:
        self._end_cell()
        self._in_row = True
        self._column += self._span
        while self._covered_until.get(self._column, 0) >= self._number:
            self._column += 1
        self._span = token.span("colspan")
        if (rows := token.span("rowspan")) > 1:
            for column in range(self._column, min(self._column + self._span, MAX_COLUMNS)):
                self._covered_until[column] = self._number + rows - 1

    def _end_cell(self) -> None:
        put(self._cells, self._column, "".join(self._text).strip())
        self._text.clear()

    def _hides(self, token: _Token) -> bool:
        classes = re.search(r"""class\s*=\s*("[^"]*|'[^']*|\S*)""", token.attributes)
        names = classes[1].strip("\"'").split() if classes else []
        return bool(_HIDDEN.search(token.attributes) or self._hiding_classes.intersection(names))
