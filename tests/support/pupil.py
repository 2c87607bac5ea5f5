"""The pupil's page in a browser, worked as a child does: by the words and cards that it shows."""

import re

from insiemi_engine.learning.exercises import ways
from insiemi_engine.rules import Special, collect, result_of
from insiemi_engine.sets.regions import regions
from insiemi_text import Translator
from insiemi_text.speech import in_words
from tests.support.browser import LAPTOP, new_device
from tests.support.questions import asking

TABLET = {"width": 768, "height": 1024}
TABLET_ON_ITS_SIDE = {"width": 1024, "height": 768}
WHITEBOARD = {"width": 1920, "height": 1080}
# The answer comes after whatever the server had to tell, so the page is then up to date. The hand
# moves away meanwhile, or the next tap could be taken for half of a double one.
CATCH_UP = """import("/static/socket.js").then(({ send }) => {
    dispatchEvent(new PointerEvent("pointermove", { clientX: -99 }));
    return send("ping");
})"""
FOCUS_IN_SIGHT = """() => {
    const held = document.activeElement, box = held.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const ring = [null, "::after"].some(
        (part) => getComputedStyle(held, part).outlineStyle !== "none");
    return ring && held.contains(top);
}"""

# A point well within a region of the diagram, since the middle of its box may lie outside it.
SPOT_IN_ZONE = """(zone) => {
    zone.scrollIntoView({ block: "nearest" });
    const { x, y } = document.querySelector(`#canvas [data-region="${zone.id.slice(5)}"]`).dataset;
    const { width, height } = zone.ownerSVGElement.viewBox.baseVal;
    const drawn = new DOMPoint(x * width / 100, y * height / 100);
    const spot = drawn.matrixTransform(zone.getScreenCTM());
    return [spot.x, spot.y];
}"""


class Pupil:
    """With a mouse. `t` is in the language of the page, and spells suits out, as its labels do."""

    def __init__(self, page, language="it"):
        self.page, self.t = page, Translator(language, words=True)

    @classmethod
    async def open(cls, browser, url, viewport=LAPTOP, **settings):
        pupil = cls(await new_device(browser, viewport, **{"reduced_motion": "reduce", **settings}))
        await pupil.go(url)
        return pupil

    async def go(self, url):
        await self.page.goto(url)
        await self.arrived()

    async def reload(self):
        await self.page.reload()
        await self.arrived()

    async def new_tab(self, url):
        tab = type(self)(await self.page.context.new_page(), self.t.language)
        await tab.go(url)
        return tab

    async def arrived(self):
        await self.page.locator("#bar h1").wait_for()

    async def settled(self):
        await self.page.evaluate(CATCH_UP)

    async def control(self, label):
        """The first button whose name starts so. An open dialog hides the rest of the page."""
        await self.settled()
        dialog = self.page.locator("dialog[open]")
        within = dialog.last if await dialog.count() else self.page
        name = label if isinstance(label, re.Pattern) else re.compile(f"^{re.escape(label)}")
        return within.get_by_role("button", name=name).first

    async def work(self, control):
        await control.click()

    async def work_zone(self, zone):
        await self.page.mouse.click(*await zone.evaluate(SPOT_IN_ZONE))

    async def press(self, *labels):
        for label in labels:
            await self.work(await self.control(label))
        await self.settled()

    async def type(self, text):
        await self.page.locator("input[name=text]").last.fill(text)
        await self.page.keyboard.press("Enter")
        await self.settled()

    async def text(self):
        await self.settled()
        return " ".join((await self.page.locator("body").inner_text()).split())

    async def shows(self, text):
        await self.page.get_by_text(text).locator("visible=true").first.wait_for()

    async def skip_any_question(self):
        if await (await self.control(self.t("offer.skip_question"))).count():
            await self.press(self.t("offer.skip_question"))

    async def declare(self, move):
        await self.press(self.t.show(move.play), *(f"{self.t.show(suit)}" for suit in move.sets))

    async def pick(self, numbers):
        """Those of a wrong try are still picked."""
        await self.settled()
        picked = await self.page.locator(".picker [aria-pressed=true]").all_inner_texts()
        to_tap = sorted(set(map(int, picked)) ^ set(numbers))
        await self.press(*(re.compile(f"^{number}$") for number in to_tap))

    async def give(self, numbers):
        await self.pick(numbers)
        await self.press(self.t("pick.done" if numbers else "pick.empty"))

    async def practise(self, asked):
        """From the map to this very question."""
        with asking(asked):
            await self.press(self.t(f"topic.{asked.topic}"))
        if await self.page.locator("#explanation").count():
            await self.press(self.t("map.try"))

    async def make(self, exercise, answer):
        """In the exercise's own way, from whatever is there already, short of confirming it."""
        await self.settled()
        match way := exercise.way:
            case ways.Pick() if await self.page.locator("#picker").count():
                await self.pick(answer)
            case ways.Pick(offered):
                for one in offered:
                    chip = await self.control(self._named(one))
                    if (await chip.get_attribute("aria-pressed") == "true") != (one in answer):
                        await self.work(chip)
            case ways.Count():
                await self._write("#count", answer)
            case ways.Shade(names):
                for region in regions(names):
                    shaded = await self.zone(way, region).get_attribute("aria-pressed") == "true"
                    if shaded != (region in answer):
                        await self.work_zone(self.zone(way, region))
                        await self.settled()
            case ways.Place(_, elements):
                for one in elements:
                    await self.press(self._named(one, "( ?:.*)?"))
                    await self.work_zone(self.zone(way, ways.as_mapping(answer)[one]))
            case ways.Fill(names):
                for number, region in enumerate(regions(names), 1):
                    await self._write(f"#zone-{number}", ways.as_mapping(answer)[region])
        await self.settled()

    async def answer(self, exercise, answer):
        if isinstance(exercise.way, ways.Choose):
            return await self.press(self._named(answer))
        await self.make(exercise, answer)
        await self.work(self.page.locator(".confirm, #do-numbers-"))
        return await self.settled()

    def zone(self, way, region):
        return self.page.locator(f"#zone-{regions(way.names).index(region) + 1}")

    def _named(self, value, more=""):
        """As a screen reader hears it."""
        written = Translator(self.t.language)
        heard = in_words(written, written.show(value)).replace(" ", "")
        letters = ("." if one == "'" else re.escape(one) for one in heard)
        return re.compile(f"^ ?{' ?'.join(letters)}{more}$")

    async def _write(self, field, number):
        await self.work(self.page.locator(field))
        for digit in str(number):
            await self.press(re.compile(f"^{digit}$"))

    async def collect(self, table, move):
        """Says the result; or takes the subset, and skips the question on it."""
        if move.play is Special.SUBSET:
            await self.give(move.take.numbers(move.sets[0]))
            await self.skip_any_question()
        else:
            await self.give(result_of(move.play, table, *move.sets))

    async def finish(self, table, move):
        if collect(table, move):
            await self.press(self.t("play.discard", card=move.discard))
        for meld in move.melds:
            named = re.compile(f"{re.escape(self.t.show(meld))}$")
            if not await (await self.control(named)).count():
                await self.work(self.page.locator("#risky-melds summary"))
            await self.press(named)
        await self.press(re.compile("^(Conferma|Confirm)"))

    async def move(self, table, move):
        await self.declare(move)
        await self.collect(table, move)
        await self.finish(table, move)


class Finger(Pupil):
    @classmethod
    async def open(cls, browser, url, viewport=TABLET, **settings):
        return await super().open(browser, url, viewport, has_touch=True, **settings)

    async def work(self, control):
        await control.tap()

    async def work_zone(self, zone):
        await self.page.touchscreen.tap(*await zone.evaluate(SPOT_IN_ZONE))


class Keyboard(Pupil):
    """Tab until the control has the focus, which must be in sight, and then Enter."""

    async def work(self, control):
        await self._reach(control)
        assert await self.page.evaluate(FOCUS_IN_SIGHT), await control.inner_html()
        await self.page.keyboard.press("Enter")

    async def work_zone(self, zone):
        await self._reach(zone)
        assert await zone.evaluate("one => getComputedStyle(one).stroke") != "none"
        await self.page.keyboard.press("Enter")

    async def _write(self, field, number):
        await self._reach(self.page.locator(field))
        await self.page.keyboard.press("Control+a")
        await self.page.keyboard.type(str(number))

    async def _reach(self, control):
        for _ in range(80):
            if await control.evaluate("one => one === document.activeElement"):
                return
            await self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {await control.inner_html()}")

    async def type(self, text):
        await self.page.keyboard.type(f"{text}\n")
        await self.settled()
