"""axe, run on whatever a page shows."""

from axe_playwright_python.async_playwright import Axe

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# All that another size or theme can change, once the same markup has passed every rule.
OF_LOOKS = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
# The whole result is large, and slow to bring out of the browser.
_VIOLATIONS = """async (runOnly) => {
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.map((one) => `${one.id}: ${one.nodes[0].html.slice(0, 80)}`);
}"""


async def violations(page, rules):
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(Axe().axe_script)
    return await page.evaluate(_VIOLATIONS, rules)
