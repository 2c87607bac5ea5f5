from tests.support.accessibility import violations
from tests.support.browser import PHONE
from tests.support.tour import laptop
from tests.support.tournament_tour import walk

# Between them these have every piece of a tournament's markup.
CHECKED = "set-up", "deal", "between", "projector-leaders", "projector-podium", "standings"


async def test_a_tournament_s_pages_pass_axe_and_fit_a_phone(tmp_path, browser):
    found = {}

    async def look(name, page):
        if name in CHECKED:
            too_wide = await page.evaluate("document.documentElement.scrollWidth > innerWidth")
            found[name] = await violations(page) + ["too wide"] * too_wide

    async with laptop(tmp_path) as server:
        console = await walk(server, browser, look, PHONE, size=9, reduced_motion="reduce")
        name, sheet = await console.download("Scarica per Excel")
    assert found == {name: [] for name in CHECKED}
    assert (name.startswith("torneo-1A-"), len(sheet.splitlines())) == (True, 10)
    assert console.page.errors == []
