"""How large the whiteboard writes: one question of each kind, at each stage, on three screens."""

import asyncio
import shutil
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from insiemi_engine.classroom.whiteboard import Poll
from insiemi_engine.learning.exercises.syllabus import Asked, Topic
from insiemi_engine.learning.topics import syllabus_of
from insiemi_engine.presenters.whiteboard.board import snapshot_of
from insiemi_engine.presenters.whiteboard.intents import Reveal
from insiemi_engine.presenters.whiteboard.question import ClassQuestion
from insiemi_server.web.whiteboard.views import view_of
from insiemi_text import Translator
from tests.support.browser import chromium
from tests.support.console import Console, link_to
from tests.support.tour import laptop
from tests.support.whiteboard_tour import SCREENS, answer_as_a_class

PUPILS = 27
MEASURE = """(html) => {
    document.querySelector("#live").innerHTML = html;
    document.dispatchEvent(new Event("rendered"));
    const page = document.querySelector("[data-fit]");
    const size = (one) => parseFloat(getComputedStyle(one).fontSize);
    const label = page.querySelector(".token text");
    return {
        type: size(page),
        label: label && size(label) * label.getScreenCTM().a,
        scrolls: page.scrollHeight > page.clientHeight + 1,
    };
}"""


def slides(random: Random) -> Iterator[str]:
    """At each kind's highest level, on devices and by hands. Of hints or steps, the last."""
    for topic in Topic:
        for kind in syllabus_of(topic).kinds:
            asked = Asked(topic, kind.levels[-1], kind.question(kind.levels[-1], random))
            answer_as_a_class(poll := Poll(asked), map(str, range(PUPILS)), random)
            for answered in (poll, None):
                question = ClassQuestion(asked, answered, random)
                while True:
                    shown = question.place(PUPILS)
                    if shown.next_stage is not shown.stage:
                        now = snapshot_of(shown, None)
                        yield view_of(Translator("it"), now, None, teacher=False).html
                    if not shown.next_stage:
                        break
                    question.do(Reveal(1))


async def main() -> None:
    pages = list(slides(Random(1)))
    with TemporaryDirectory() as folder:
        async with laptop(Path(folder)) as server, chromium(shutil.which("chromium")) as browser:
            console = await Console.open(browser, link_to(server))
            await console.click("Lavagna", "Laboratorio")
            for screen in SCREENS:
                await console.page.set_viewport_size(screen)
                found = [await console.page.evaluate(MEASURE, html) for html in pages]
                print("{width}×{height}:".format(**screen), len(found), "slides", end="")
                for name in ("type", "label"):
                    sizes = [one[name] for one in found if one[name]]
                    print(f"; {name} {min(sizes):.0f} px, median {median(sizes):.0f}", end="")
                print(";", sum(one["scrolls"] for one in found), "scroll")


if __name__ == "__main__":
    asyncio.run(main())
