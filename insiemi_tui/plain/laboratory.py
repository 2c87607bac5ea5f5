"""The laboratory as lines: which typed ones are meant for it, and what it answers."""

from collections.abc import Iterator

from insiemi_engine.codes import looks_like_code
from insiemi_engine.errors import Refusal
from insiemi_engine.presenters.intents import TryLine
from insiemi_engine.presenters.places import Laboratory
from insiemi_text import Translator
from insiemi_text.diagrams import Diagram, area_name, diagram_text
from insiemi_text.figures import Captioned
from insiemi_text.laboratory import fault, help_lines, panels, set_lines
from insiemi_text.reading.commands import TURN_COMMANDS, parse
from insiemi_text.reading.words import split


def is_for_the_bench(tried: TryLine) -> bool:
    """A command keeps its meaning, though «tavolo ∈ A» and «complementare di A» begin with one."""
    line, one_word = tried.line, len(tried.line.split()) == len(split(tried.line)) == 1
    if not line.strip() or looks_like_code(line):
        return False
    try:
        command = parse(line).command
    except Refusal:
        return True
    if command is None or one_word:
        return command is None
    return command in TURN_COMMANDS or not isinstance(tried.reading, Refusal)


def opening_lines(t: Translator, place: Laboratory) -> Iterator[str]:
    yield t("plain.lab.opening") if place.bench.named else t("lab.no_sets")
    yield from set_lines(t, place.bench)
    yield t("plain.lab.try")


def lab_help(t: Translator) -> Iterator[str]:
    yield t("plain.lab.help")
    yield from (f"  {line}" for line in (*help_lines(t), t("plain.lab.help.commands")))


def answer_lines(t: Translator, place: Laboratory) -> Iterator[str]:
    """The place of a fault is marked within the line, since carets beneath it cannot be heard."""
    if wrong := fault(t, place):
        yield wrong.reason
        if wrong.where and (wrong.where.before + wrong.where.after).strip():
            yield t("plain.lab.where", **wrong.where._asdict())
        return
    for panel in panels(t, place.bench):
        yield f"{panel.title}:"
        drawn = (_figure_line(t, one) for one in panel.figures)
        yield from (f"  {line}" for line in (*panel.lines, *drawn))


def _figure_line(t: Translator, figure: Captioned) -> str:
    """A shading is told by its shaded regions alone: the others would be the same at each step."""
    diagram, caption = figure
    assert isinstance(diagram, Diagram)
    if not caption:
        return diagram_text(t, diagram)
    shaded = []
    for area in diagram.areas:
        if area.shaded:
            held = ", ".join(label.text for label in area.labels) or t("plain.lab.empty_region")
            shaded.append(f"{area_name(t, diagram, area)} ({held})")
    listed = t("plain.lab.regions", count=len(shaded), regions="; ".join(shaded))
    return f"{caption} {listed}" if shaded else caption
