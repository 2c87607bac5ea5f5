"""The templates of pages and documents, and what they may call."""

import time
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from insiemi_engine.classroom.enrolment import MAX_CLASS_NAME
from insiemi_engine.classroom.teacher import MAX_MESSAGE
from insiemi_engine.learning.practice import QUIZ_LENGTH
from insiemi_engine.learning.skills import Skill
from insiemi_engine.rules import NUMBERS, PLAYER_COUNTS, Card, Suit
from insiemi_engine.storage.models import STALL_MINUTES, Options
from insiemi_server.class_lists import MAX_FILE_BYTES
from insiemi_text import (
    LANGUAGES,
    RULE_PAGES,
    Translator,
    diagrams,
    expiry,
    explanations,
    moves,
    offers,
    reports,
    tables,
)

if TYPE_CHECKING:
    from jinja2 import Environment

_ROOT = Path(__file__).parent
STATIC = _ROOT / "web" / "static"


def render(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(values)


def iso_day(date: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(date))


@cache
def _environment() -> "Environment":
    # Imported here: a server with no page may never print anything.
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    # A document is one file, so it includes the stylesheets that it shares with the console.
    folders = _ROOT / "web" / "templates", _ROOT / "documents" / "templates", STATIC
    environment = Environment(
        loader=FileSystemLoader(folders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    words = diagrams, expiry, explanations, moves, offers, reports, tables
    environment.globals.update(
        {module.__name__.rpartition(".")[2]: module for module in words},
        Card=Card,
        MAX_CLASS_NAME=MAX_CLASS_NAME,
        MAX_LIST_BYTES=MAX_FILE_BYTES,
        MAX_MESSAGE=MAX_MESSAGE,
        QUIZ_LENGTH=QUIZ_LENGTH,
        NUMBERS=NUMBERS,
        Options=Options,
        PLAYER_COUNTS=PLAYER_COUNTS,
        RULE_PAGES=RULE_PAGES,
        SKILLS=list(Skill),
        STALL_MINUTES=STALL_MINUTES,
        SUITS=list(Suit),
        iso_day=iso_day,
        qr_code=_qr_code,
        spoken=lambda t: Translator(t.language, words=True),
        translators=lambda: map(Translator, LANGUAGES),
    )
    return environment


@lru_cache(maxsize=16)
def _qr_code(text: str) -> str:
    """Dark on white in every theme, with the margin that cameras need."""
    import segno
    from markupsafe import Markup

    code = segno.make_qr(text, error="m")
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass=None))
