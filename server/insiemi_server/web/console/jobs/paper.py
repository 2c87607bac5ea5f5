"""The console: paper. A worksheet's address holds all of it, so a bookmark prints it again."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

from aiohttp import web

from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.worksheet import Worksheet
from insiemi_engine.names import clean_text
from insiemi_engine.presenters import console
from insiemi_engine.presenters.pages.paper import (
    DrawAgain,
    OpenPaper,
    PaperPage,
    PaperSheetPage,
    PrepareSheet,
    usual_worksheet,
)
from insiemi_engine.storage.models import SchoolClass
from insiemi_paper.game import GamePart
from insiemi_paper.game.kit import game_pdf
from insiemi_paper.summary import summary_pdf
from insiemi_paper.worksheets import worksheet_key_pdf, worksheet_pdf
from insiemi_server.web.console.downloads import file_name
from insiemi_server.web.console.job import Job, Parts
from insiemi_server.web.console.office import OFFICE
from insiemi_server.web.console.printing import pdf_response
from insiemi_server.web.fields import Fields
from insiemi_text import Translator

_TOPICS = {topic.value: topic for topic in Topic}
_GAME_PARTS = {"": None} | {part.value: part for part in GamePart}
_SEED_DIGITS = 9


def _worksheet(fields: Fields, topics: list[Topic]) -> Worksheet:
    """A form and an address give their fields the same names."""

    def number(name: str) -> int:
        """What is no number is −1, which each field refuses in its own words."""
        text = fields.text(name, "").strip() or "0"
        return int(text) if text.isascii() and text.isdigit() and len(text) <= _SEED_DIGITS else -1

    if number("numero") < 0:
        raise Refusal("sheet_seed", digits=_SEED_DIGITS)
    return Worksheet(
        frozenset(topics),
        number("domande"),
        number("livello"),
        number("versioni"),
        number("numero"),
        clean_text(fields.text("titolo", "")),
        number("minuti") or None,
        fields.flag("nomi"),
        fields.flag("retro"),
    )


def _in_address(parts: Parts) -> Worksheet | None:
    fields = Fields(parts)
    return (
        _worksheet(fields, fields.some_of("argomenti", _TOPICS)) if "argomenti" in parts else None
    )


def _query(worksheet: Worksheet) -> str:
    """What `_in_address` reads back."""
    parts = {
        "argomenti": " ".join((*worksheet.asked, *worksheet.left_out)),
        "livello": worksheet.level,
        "domande": worksheet.count,
        "versioni": worksheet.versions,
        "numero": worksheet.seed,
        "titolo": worksheet.title,
        "minuti": worksheet.minutes,
        "nomi": worksheet.named and "true",
        "retro": worksheet.both_sides and "true",
    }
    return urlencode({name: value for name, value in parts.items() if value})


def _prepare(fields: Fields) -> PrepareSheet:
    topics = [topic for topic in Topic if fields.flag(f"topic-{topic}")]
    return PrepareSheet(_worksheet(fields, topics), new_seed=not fields.text("numero", "").strip())


def _to_prepared(parts: Parts) -> list[object]:
    trail: list[object] = [console.OpenClass(parts["id"]), OpenPaper()]
    return [*trail, PrepareSheet(worksheet)] if (worksheet := _in_address(parts)) else trail


def _path_of(place: object) -> str | None:
    match place:
        case PaperPage(school_class):
            return f"/classe/{school_class.id}/carta"
        case PaperSheetPage(school_class, worksheet):
            return f"/classe/{school_class.id}/carta/scheda?{_query(worksheet)}"
    return None


def _class_of(request: web.Request) -> SchoolClass:
    teacher = Teacher(request.config_dict[OFFICE].school.classroom)
    return teacher.school_class(request.match_info["id"])


def _translator(request: web.Request) -> Translator:
    if "lingua" in request.query:
        return Translator(Fields(request.query).language("lingua"))
    return request.config_dict[OFFICE].t


async def _game(request: web.Request) -> web.Response:
    t, part = (
        _translator(request),
        Fields({"parte": "", **request.query}).one_of("parte", _GAME_PARTS),
    )
    return await pdf_response(f"{t('file.paper_game')}.pdf", partial(game_pdf, t, part))


async def _summary(request: web.Request) -> web.Response:
    own, large = _class_of(request), "grande" in request.query
    build = partial(summary_pdf, _translator(request), own.programme.taught, own.name, large=large)
    name = file_name(request.config_dict[OFFICE], "paper_summary", own.name, "pdf")
    return await pdf_response(name, build)


async def _sheets(
    kind: str, build: Callable[[Translator, Worksheet, SchoolClass], bytes], request: web.Request
) -> web.Response:
    office, own = request.config_dict[OFFICE], _class_of(request)
    worksheet = _in_address(request.query) or usual_worksheet(own)
    name = file_name(office, kind, own.name, "pdf").replace(".pdf", f"-{worksheet.seed}.pdf")
    return await pdf_response(name, partial(build, office.t, worksheet, own))


JOB = Job(
    trails={
        "/classe/{id}/carta": lambda parts: [
            console.OpenClass(parts["id"]),
            OpenPaper(_in_address(parts)),
        ],
        "/classe/{id}/carta/scheda": _to_prepared,
    },
    path_of=_path_of,
    intents={"prepare-sheet": _prepare, "redraw-sheet": lambda _: DrawAgain()},
    handlers={
        "/carta/gioco.pdf": _game,
        "/classe/{id}/carta/sintesi.pdf": _summary,
        "/classe/{id}/carta/scheda.pdf": partial(_sheets, "paper_sheet", worksheet_pdf),
        "/classe/{id}/carta/soluzioni.pdf": partial(_sheets, "paper_key", worksheet_key_pdf),
    },
)
