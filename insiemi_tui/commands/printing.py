"""`print`: the game, worksheets and the summary, as PDFs."""

from argparse import Namespace

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.papers import usual_count
from insiemi_engine.learning.worksheet import Worksheet
from insiemi_engine.names import clean_text
from insiemi_paper.game import GamePart
from insiemi_paper.game.kit import game_pdf
from insiemi_paper.sheets import key_pdf, sheets_pdf
from insiemi_paper.summary import summary_pdf
from insiemi_paper.worksheets import copies_of
from insiemi_text import Translator


def cards(arguments: Namespace, t: Translator) -> int:
    arguments.output.write_bytes(game_pdf(t, arguments.part and GamePart(arguments.part)))
    return 0


def sheet(arguments: Namespace, t: Translator) -> int:
    if arguments.key and arguments.key.resolve() == arguments.output.resolve():
        raise Refusal("sheet_same_file")
    topics = frozenset(map(Topic, arguments.topics))
    worksheet = Worksheet(
        topics,
        arguments.count or usual_count(topics),
        arguments.level,
        arguments.versions,
        arguments.seed,
        clean_text(arguments.title),
        arguments.minutes,
    )
    copies = copies_of(t, worksheet, adjustments=Adjustments(large_type=arguments.large))
    arguments.output.write_bytes(sheets_pdf(t, copies, both_sides=arguments.both_sides))
    if arguments.key:
        arguments.key.write_bytes(key_pdf(t, copies))
    return 0


def summary(arguments: Namespace, t: Translator) -> int:
    topics = [Topic(name) for name in arguments.topics]
    arguments.output.write_bytes(summary_pdf(t, topics, large=arguments.large))
    return 0
