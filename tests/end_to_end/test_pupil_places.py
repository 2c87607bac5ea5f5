"""Every place of the pupil's page, as a browser and its assistive tools find it."""

import pytest

from tests.support.accessibility import Audit, on_a_phone_and_a_laptop
from tests.support.pupil_tour import PupilTour

# A row of the table is a button as a whole, through its ::after.
SMALL_TARGETS = """[...document.querySelectorAll("button:not(.row-name), a, select, summary")]
    .filter((one) => one.offsetParent && Math.min(one.offsetWidth, one.offsetHeight) < 44)
    .map((one) => one.outerHTML.slice(0, 80))"""
BARE_SIGNS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), bare = [];
    while (texts.nextNode()) {
        const { data, parentElement } = texts.currentNode;
        const heard = !parentElement.closest("[aria-hidden], [aria-label]:is(button, [role=img])");
        if (heard && /[♥♦♣♠∪∩⊆∈∉∅]/.test(data)) bare.push(data);
    }
    return bare;
}"""


@pytest.mark.timeout(300)
@on_a_phone_and_a_laptop
async def test_every_place_passes_axe_and_suits_a_finger(serve, browser, viewport, themes):
    audit = Audit(themes)

    async def look(name, page):
        await audit.look(name, page)
        for check in (SMALL_TARGETS, BARE_SIGNS):
            audit.faults.extend((name, found) for found in await page.evaluate(check))
        fields = await page.locator("input:not([type=hidden], [inputmode=none])").count()
        if fields > (name in ("welcome", "enter-code")):
            audit.faults.append((name, "would raise the keyboard"))

    tour = PupilTour(await serve("it", web_port=0), browser, look, viewport)
    await tour.walk()
    assert audit.faults == tour.pupil.page.errors == []
    assert len(audit.seen) > 58


async def test_every_sign_is_drawn_in_the_font_that_is_shipped(serve, browser):
    signs, server = "♥♦♣♠∪∩⊆⊂⊈∈∉∅∁℘−≠✓✗★►", await serve(web_port=0)
    page = await browser.new_page()
    await page.goto(f"http://127.0.0.1:{server.web_port}/")
    await page.locator("#name").wait_for()
    await page.locator("h1").evaluate("(title, signs) => title.textContent = signs", signs)
    await page.evaluate("document.fonts.load('1em Signs', '∪').then(() => document.fonts.ready)")
    tools = await page.context.new_cdp_session(page)
    root = (await tools.send("DOM.getDocument"))["root"]["nodeId"]
    await tools.send("CSS.enable")
    title = await tools.send("DOM.querySelector", {"nodeId": root, "selector": "h1"})
    (font,) = (await tools.send("CSS.getPlatformFontsForNode", title))["fonts"]
    assert (font["isCustomFont"], font["glyphCount"]) == (True, len(signs))
