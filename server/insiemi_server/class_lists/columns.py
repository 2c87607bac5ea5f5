"""Which columns hold the names."""

from collections.abc import Mapping
from string import ascii_uppercase

from insiemi_engine.classroom.first_names import is_first_name
from insiemi_engine.classroom.listing import Choice
from insiemi_engine.errors import Refusal
from insiemi_server.class_lists import standing
from insiemi_server.class_lists.captions import is_caption_row
from insiemi_server.class_lists.class_names import is_class_label
from insiemi_server.class_lists.header import Header
from insiemi_server.class_lists.name_cells import holds_name, read_name_cell
from insiemi_server.class_lists.questions import About, ask, sample
from insiemi_server.class_lists.rows import Row, width

NO_COLUMN = "none"
_ROWS_LOOKED_AT = 300


def find_columns(header: Header, rows: list[Row], answers: Mapping[str, str]) -> tuple[int, ...]:
    """The surname's and the first name's, or the one that has both. `rows` are under the header."""
    headed = header.name_columns
    if any(header.kinds.count(header.kind(column)) > 1 for column in headed):
        objection = Refusal("list_repeated_heading", row=header.last_row)
        return _asked(header, rows, answers, objection)
    if len(headed) == 2:
        return headed
    body = [row for row in rows[:_ROWS_LOOKED_AT] if not is_caption_row(row)]
    return _by_content(header, body) or _asked(header, rows, answers, Refusal("list_columns"))


def may_be_part_of_name(cell: str) -> bool:
    known = (is_class_label, standing.says_attending, standing.says_staff, standing.says_pupil)
    return _reads_as_name(cell) and not any(says(cell) for says in known)


def _reads_as_name(cell: str) -> bool:
    text = read_name_cell(cell).text
    return holds_name(text) and not text[0].isdigit()


def _by_content(header: Header, body: list[Row]) -> tuple[int, ...] | None:
    headed = header.name_columns
    if not body:
        return headed or (0,)
    # Beside whole names, a column with a heading of its own is something else.
    whole = headed and 2 * sum(" " in row.unnumbered(headed[0]) for row in body) > len(body)
    unexplained = [
        column
        for column in range(width(body))
        if not header.kind(column) and not (whole and header.label(column))
    ]
    columns = sorted({*headed, *(column for column in unexplained if _mostly_names(body, column))})
    if len(columns) > 2 or (headed and sum(bool(header.label(at)) for at in columns) > 1):
        return None
    if len(columns) == 2:
        return _surname_first(body, columns)
    return tuple(columns or [column for column in unexplained if body[0].cell(column)][:1])


def _mostly_names(rows: list[Row], column: int) -> bool:
    """«Presente» all down a column is a status. Among other words it is a surname."""
    names = list(filter(_reads_as_name, (row.unnumbered(column) for row in rows)))
    return 2 * len(names) > len(rows) and any(map(may_be_part_of_name, names))


def _surname_first(rows: list[Row], columns: list[int]) -> tuple[int, ...] | None:
    """With no headings to say, the column of first names must show plainly."""
    known = {
        column: sum(is_first_name(read_name_cell(row.unnumbered(column)).text) for row in rows)
        for column in columns
    }
    surname, first_name = sorted(columns, key=known.__getitem__)
    plain = known[first_name] >= max(2, len(rows) / 4, 3 * known[surname])
    return (surname, first_name) if plain else None


def _asked(
    header: Header, rows: list[Row], answers: Mapping[str, str], objection: Refusal
) -> tuple[int, ...]:
    choices = {
        _letter(column): column
        for column in range(width(rows))
        if any(holds_name(read_name_cell(row.cell(column)).bare) for row in rows)
    }
    if not choices:
        raise Refusal("list_empty")

    def offered() -> list[Choice]:
        return [
            Choice(letter, header.label(at) or letter, sample(row.cell(at) for row in rows))
            for letter, at in choices.items()
        ]

    surname = choices.pop(ask(answers, About.SURNAME, offered(), objection))
    if not choices:
        return (surname,)
    first_name = ask(answers, About.FIRST_NAME, [*offered(), Choice(NO_COLUMN, "")], objection)
    return (surname,) if first_name == NO_COLUMN else (surname, choices[first_name])


def _letter(column: int) -> str:
    rounds, letter = divmod(column, len(ascii_uppercase))
    return (_letter(rounds - 1) if rounds else "") + ascii_uppercase[letter]
