"""The templates of pages and documents, and what they may call."""

import re
import time
from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from insiemi_engine.classroom import work_setting
from insiemi_engine.classroom.enrolment import MAX_CLASS_NAME
from insiemi_engine.classroom.teacher import MAX_MESSAGE
from insiemi_engine.classroom.works import overseeing
from insiemi_engine.learning import marking, own_questions, papers
from insiemi_engine.learning.closing import QUIZ_LENGTH
from insiemi_engine.learning.exercises.figures import PairTable
from insiemi_engine.learning.exercises.syllabus import LEVELS, Topic
from insiemi_engine.learning.mastery import LAST
from insiemi_engine.rules import (
    DECK,
    NUMBERS,
    PLAYER_COUNTS,
    Card,
    SpecialDeck,
    Suit,
    best_suit,
    cards,
    score,
)
from insiemi_engine.rules.cards import card_code
from insiemi_engine.sets.values import Pair
from insiemi_engine.storage.models import STALL_MINUTES, Options
from insiemi_engine.storage.work_models import day_of
from insiemi_paper import venn
from insiemi_server.class_lists import MAX_FILE_BYTES
from insiemi_text import (
    LANGUAGES,
    RULE_PAGES,
    Translator,
    coaching,
    definitions,
    diagrams,
    exercises,
    expiry,
    figures,
    marks,
    moves,
    offers,
    programmes,
    prompts,
    reports,
    speech,
    tables,
    topics,
    tournaments,
    verdicts,
    whiteboard,
    work_reports,
    works,
)
from insiemi_text.reading.laboratory import FIELD_LENGTH

if TYPE_CHECKING:
    from jinja2 import Environment

_ROOT = Path(__file__).parent
STATIC = _ROOT / "web" / "static"
_WORK_LIMITS = {
    "MAX_QUESTIONS": papers.MAX_QUESTIONS,
    "MAX_TITLE": work_setting.MAX_TITLE,
    "MINUTES": work_setting.MINUTES,
    "MORE_MINUTES": overseeing.MORE_MINUTES,
    "OPTIONS": own_questions.OPTIONS,
    "PAPER_VERSIONS": work_setting.PAPER_VERSIONS,
    "POINTS": marking.POINTS,
}
_SIGN = '<span class="sign {}" aria-hidden="true">{}</span><span class="unseen"> {} </span>'


def render(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(values)


def macro(t: Translator, name: str) -> Callable[..., str]:
    """`pupil/board.felt` is the macro `felt` of pupil/board.html."""
    template, _, wanted = name.partition(".")
    found: Callable[..., str] = getattr(_macros(f"{template}.html", t), wanted)
    return found


@lru_cache(maxsize=8192)
def cached(t: Translator, name: str, *values: Hashable) -> str:
    """A macro's HTML, made once for everyone who sees the same. Never give it a secret."""
    return macro(t, name)(*values).strip()


@lru_cache(maxsize=128)
def _macros(template: str, t: Translator) -> object:
    return _environment().get_template(template).make_module({"t": t})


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
    words = coaching, diagrams, expiry, verdicts, moves, offers, prompts, reports, tables
    unit = exercises, figures, programmes, topics, marks, tournaments, whiteboard, works
    environment.globals.update(
        {
            module.__name__.rpartition(".")[2]: module
            for module in (*words, *unit, definitions, work_reports)
        },
        Card=Card,
        work_limits=_WORK_LIMITS,
        DECK=DECK,
        LAST_MARKS=LAST,
        LEVELS=LEVELS,
        LINE_FIELD=FIELD_LENGTH,
        MAX_CLASS_NAME=MAX_CLASS_NAME,
        MAX_LIST_BYTES=MAX_FILE_BYTES,
        MAX_MESSAGE=MAX_MESSAGE,
        QUIZ_LENGTH=QUIZ_LENGTH,
        NUMBERS=NUMBERS,
        Options=Options,
        Pair=Pair,
        PLAYER_COUNTS=PLAYER_COUNTS,
        RULE_PAGES=RULE_PAGES,
        TOPICS=list(Topic),
        SpecialDeck=SpecialDeck,
        STALL_MINUTES=STALL_MINUTES,
        SUITS=list(Suit),
        best_suit=best_suit,
        cached=cached,
        card_code=card_code,
        cards_of=cards,
        score=score,
        signs=_signs,
        draw_venn=venn.draw,
        day_and_time=lambda date: time.strftime("%d/%m %H:%M", time.localtime(date)),
        day_of=day_of,
        qr_code=_qr_code,
        spoken=lambda t: Translator(t.language, words=True),
        translators=lambda: map(Translator, LANGUAGES),
    )
    environment.tests["diagram"] = lambda drawing: isinstance(drawing, diagrams.Diagram)
    environment.tests["pair_table"] = lambda drawing: isinstance(drawing, PairTable)
    environment.filters["card_code"] = card_code
    return environment


@lru_cache(maxsize=2048)
def _signs(t: Translator, text: str) -> str:
    """The text as HTML in which each sign is seen as a sign, and heard as words.

    No line breaks beside an operation's sign, or within a short set.
    """
    from markupsafe import Markup

    def html(piece: speech.Piece) -> str:
        if piece.spoken is None:
            return piece.written
        kind = "long" if len(piece.written) > 12 else ""
        kind = kind if piece.suit is None else piece.suit.name.lower()
        return Markup(_SIGN).format(kind, piece.written, piece.spoken)

    unbroken = re.sub(" ([∪∩−⊆∈∉]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)
    return Markup().join(map(html, speech.pieces(t, unbroken)))


@lru_cache(maxsize=16)
def _qr_code(text: str) -> str:
    """Dark on white in every theme, with the margin that cameras need."""
    import segno
    from markupsafe import Markup

    code = segno.make_qr(text, error="m")
    return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass=None))
