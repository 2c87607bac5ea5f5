"""How a page becomes one of the guide's pictures."""

from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from docs.screenshots.picture import write

GUIDE = Path(__file__).parent / "guida"
WINDOW = {"width": 1280, "height": 720}


class Excerpt(NamedTuple):
    height: int = WINDOW["height"]
    starts_at: str = "body"


def saving(excerpts, prefix=""):
    """A tour's `look`, which keeps the pages that `excerpts` names."""

    async def save(name, page):
        if excerpt := excerpts.get(name):
            await page.mouse.move(0, 0)
            await page.evaluate("document.querySelector('#notices')?.replaceChildren()")
            first = page.locator(excerpt.starts_at).first
            top = await first.evaluate("one => one.getBoundingClientRect().top + scrollY")
            part = {"x": 0, "y": max(0, top - 12), **WINDOW, "height": excerpt.height}
            shot = await page.screenshot(full_page=True, clip=part)
            write(Image.open(BytesIO(shot)).convert("RGB"), GUIDE / f"{prefix}{name}.png")

    return save
