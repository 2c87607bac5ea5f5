from tests.support.accessibility import Audit
from tests.support.tour import laptop
from tests.support.whiteboard_tour import SCREENS, WhiteboardTour

# What would keep a finger, or the back row, from some part of the page.
FAULTS = """() => {
    const page = document.documentElement, question = document.querySelector("[data-fit]") ?? page;
    const small = [...document.querySelectorAll("button, a")].filter((one) => {
        const { width, height } = one.getBoundingClientRect();
        return width && Math.min(width, height) < 43.5;
    });
    const scrolling = [page, question].filter((one) =>
        one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth);
    return [...small.map((one) => `small: ${one.id}`), ...scrolling.map(() => "scrolls")];
}"""


async def test_it_is_worked_by_touch_passes_axe_and_fits_every_screen(tmp_path, browser):
    audit = Audit()

    async def look(name, page):
        await audit.look(name, page)
        for screen in reversed(SCREENS):
            await page.set_viewport_size(screen)
            await page.evaluate("dispatchEvent(new Event('resize'))")
            audit.faults.extend((name, screen, one) for one in await page.evaluate(FAULTS))

    async with laptop(tmp_path) as server:
        tour = WhiteboardTour(server, browser, look)
        await tour.walk()
    assert audit.faults == tour.teacher.page.errors == tour.projector.page.errors == []
    assert len(audit.seen) == 12
