"""The laboratory on the page. The line that is being written is in the browser: static/bench.js."""

from insiemi_engine.presenters import places
from insiemi_server.web.pupil.drawing import Place, draw
from insiemi_text import Translator
from insiemi_text.keypad import keypad, set_buttons
from insiemi_text.laboratory import fault, leaf


def at_the_bench(t: Translator, place: places.Laboratory) -> Place:
    shown, wrong = leaf(t, place), fault(t, place)
    just_opened = place.bench.outcome is None and not wrong
    parts = {
        "shelf": draw(t, "laboratory.shelf", set_buttons(t, place.bench)),
        "working": draw(t, "laboratory.working", shown, just_opened),
        "tried": draw(t, "laboratory.tried", place.tries, place.line, wrong),
        "pad": draw(t, "laboratory.pad", keypad(t, place.bench.sets)),
    }
    said = wrong.reason if wrong else " ".join((f"{shown.panel.title}.", *shown.panel.lines))
    frame = draw(t, "laboratory.frame")
    return Place(t("offer.open_laboratory"), frame, parts, said=said, help="laboratory")
