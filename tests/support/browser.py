"""A real Chromium."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.support.clients import PATIENCE, Client, Display, Terminal

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
KEYS = {"enter": "Enter", "escape": "Escape"}
KEYS |= {way: f"Arrow{way.title()}" for way in ("up", "down", "left", "right")}
LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 740}


@asynccontextmanager
async def chromium(path):
    """Its headless shell, where there is one, is the same engine for a third less CPU."""
    path = shutil.which("chromium-headless-shell") or path
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=QUIET)
        try:
            yield browser
        finally:
            await browser.close()


async def new_device(browser, viewport=LAPTOP, **settings):
    """A page with cookies of its own. `page.requested` and `page.errors` cover all its tabs."""
    context = await browser.new_context(viewport=viewport, locale="it-IT", **settings)
    context.set_default_timeout(PATIENCE * 1000)
    # A real print dialog would wait for a person.
    await context.add_init_script("window.print = () => { window.printed = true; }")
    page = await context.new_page()
    page.requested, page.errors = [], []
    context.on("request", lambda request: page.requested.append(request.url))
    context.on("weberror", lambda error: page.errors.append(str(error.error)))
    context.on("console", lambda line: "Policy" in line.text and page.errors.append(line.text))
    return page


def mirror_of(page):
    """What the page's terminal is sent, since it draws on a canvas that cannot be read."""
    mirror = Terminal()
    mirror.display = Display(250, 80)

    def received(frame):
        if isinstance(frame, bytes):
            Client.data_received(mirror, frame, None)

    page.once("websocket", lambda socket: socket.on("framereceived", received))
    return mirror
