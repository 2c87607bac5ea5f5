"""Takes the pictures of the guide's page on tournaments: the real server, in Chromium."""

import asyncio
import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from docs.screenshots.picture import write
from tests.support.browser import chromium
from tests.support.tour import laptop, reach_from_another_device
from tests.support.tournament_tour import walk

GUIDE = Path(__file__).parent / "guida"
WINDOW = {"width": 1280, "height": 720}
# The walk's pages that the guide shows, with the height of each picture.
HEIGHTS = {"between": 866, "projector-podium": 720, "standings": 1012}


async def take(browser, folder):
    async def save(name, page):
        if name in HEIGHTS:
            await page.mouse.move(0, 0)
            part = {"x": 0, "y": 0, **WINDOW, "height": HEIGHTS[name]}
            shot = Image.open(BytesIO(await page.screenshot(full_page=True, clip=part)))
            write(shot.convert("RGB"), GUIDE / f"tournament-{name}.png")

    async with laptop(folder) as server:
        await reach_from_another_device(server)
        await walk(server, browser, save, WINDOW, laps=3, reduced_motion="reduce")


async def main():
    with TemporaryDirectory() as folder:
        async with chromium(shutil.which("chromium")) as browser:
            await take(browser, Path(folder))


if __name__ == "__main__":
    asyncio.run(main())
