"""axe, run on whatever a page shows."""

from itertools import cycle

import pytest
from axe_playwright_python.async_playwright import Axe

from tests.support.browser import LAPTOP, PHONE

_WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# The whole result is large, and slow to bring out of the browser.
_VIOLATIONS = """async (runOnly) => {
    // A row that is half way beneath a sticky bar would count as too small to tap.
    const bar = document.querySelector(".sticky");
    bar?.style.setProperty("position", "static");
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    bar?.removeAttribute("style");
    return violations.map((one) => `${one.id}: ${one.nodes[0].html.slice(0, 80)}`);
}"""


# Between them, the two walks see each page in both themes.
on_a_phone_and_a_laptop = pytest.mark.parametrize(
    ("viewport", "themes"),
    [
        pytest.param(PHONE, ("dark", "light"), id="phone"),
        pytest.param(LAPTOP, ("light", "dark"), id="laptop", marks=pytest.mark.long),
    ],
)


class Audit:
    """`look` is for a tour, whose pages take the themes in turn."""

    def __init__(self, themes=("dark", "light")):
        self.seen, self.faults, self._themes = [], [], cycle(themes)

    async def look(self, name, page):
        self.seen.append(name)
        await page.emulate_media(color_scheme=next(self._themes))
        self.faults.extend((name, found) for found in await violations(page))
        if await page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            self.faults.append((name, "scrolls sideways"))


async def violations(page):
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(Axe().axe_script)
    return await page.evaluate(_VIOLATIONS, _WCAG)
