"""The web console in a browser, worked as a teacher does: by the words on its controls."""

from pathlib import Path

from insiemi_server.sign_in_links import new_link
from tests.support.browser import LAPTOP, new_device


def site_of(server):
    return f"http://127.0.0.1:{server.web_port}"


def link_to(server):
    school = server.school
    return new_link(site_of(server), school.links.secret, school.gate.clock.date())


class Console:
    def __init__(self, page):
        self.page = page

    @classmethod
    async def open(cls, browser, url, viewport=LAPTOP, **settings):
        console = cls(await new_device(browser, viewport, **settings))
        await console.page.goto(url)
        return console

    def control(self, label, within=None):
        """The first button or link that says this. An open dialog hides the rest of the page."""
        place = within or self.page
        found = place.get_by_role("button", name=label).or_(place.get_by_role("link", name=label))
        return found.first

    async def click(self, *labels):
        """Each in turn, waiting for the server's answer to it."""
        await self.page.bring_to_front()  # A tab behind another draws only once a second.
        for label in labels:
            dialog = self.page.locator("dialog[open]")
            await self.control(label, dialog if await dialog.count() else None).click()
            await self.settled()

    async def settled(self):
        await self.page.wait_for_load_state()
        await self.page.locator("[aria-busy]").first.wait_for(state="detached")

    async def fill(self, label, text):
        await self.page.get_by_label(label).locator("visible=true").first.fill(text)

    async def shows(self, text):
        await self.page.get_by_text(text).locator("visible=true").first.wait_for()

    async def text(self):
        return await self.page.locator("body").inner_text()

    async def choose_file(self, file):
        await self.page.locator("input[type=file]").set_input_files(file)

    async def download(self, label):
        """The file's name and its bytes."""
        async with self.page.expect_download() as started:
            await self.control(label).click()
        file = await started.value
        return file.suggested_filename, Path(await file.path()).read_bytes()

    async def new_tab(self, label):
        async with self.page.context.expect_page() as opened:
            await self.control(label).click()
        tab = Console(await opened.value)
        await tab.page.wait_for_url(lambda url: url.startswith("http"))
        return tab

    async def name_first_class(self, name):
        await self.fill("Come si chiama la classe", name)
        await self.click("Avanti")

    async def start_lesson(self):
        await self.click("Inizia", "Inizia la lezione")
        await self.shows("Distribuisci i foglietti")
