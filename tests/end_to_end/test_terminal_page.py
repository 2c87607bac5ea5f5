import asyncio
import json

from tests.support.browser import KEYS, mirror_of, new_device
from tests.support.clients import LineClient
from tests.support.keyboard import play_on_screen


async def test_a_browser_player_and_ssh_players_finish_a_game_across_a_reload(serve, browser):
    server = await serve(web_port=0)
    url, requested, errors = f"http://127.0.0.1:{server.web_port}/", [], []
    page = await browser.new_page()
    page.on("request", lambda request: requested.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    shown = mirror_of(page)
    await page.goto(f"{url}terminale")
    await shown.shows("What is your name")
    await page.keyboard.type("Niccolò\n\n")
    await shown.shows("Start with bots")
    others = [await LineClient.open(server.port) for _ in range(3)]
    for other in others:
        await other.seated("play")
    playing = asyncio.gather(*(other.play_to_the_end() for other in others))
    await shown.shows("Your turn, Niccolò")

    shown = mirror_of(page)
    await page.reload()
    await shown.shows("Your turn, Niccolò")
    (visitor,) = (one for one in server.school.classroom.lobby.visitors if one.name == "Niccolò")

    async def press(keys):
        for key in keys:
            await page.keyboard.press(KEYS.get(key, key))

    await play_on_screen(visitor, shown, press)
    await playing
    await shown.shows("wins with a full run")

    await page.keyboard.press("Control+c")
    await page.get_by_text("Connect again").wait_for()
    assert await page.evaluate("sessionStorage.getItem('insiemi-play')") == ""
    assert [one for one in requested if not one.startswith(url)] == errors == []


async def test_the_terminal_refits_and_lets_paste_and_reload_through(serve, browser):
    server, sizes = await serve(web_port=0), asyncio.Queue()
    page = await new_device(browser, permissions=["clipboard-read", "clipboard-write"])

    def sent(frame):
        if frame.startswith('["resize"'):
            sizes.put_nowait(json.loads(frame)[1])

    shown = mirror_of(page)
    page.on("websocket", lambda socket: socket.on("framesent", sent))
    await page.goto(f"http://127.0.0.1:{server.web_port}/terminal")
    await shown.shows("What is your name")
    await page.set_viewport_size({"width": 700, "height": 1000})
    while (size := await sizes.get())["height"] < 50:
        pass
    assert size["width"] >= 80

    await page.evaluate("navigator.clipboard.writeText('Niccolò')")
    await page.keyboard.press("Control+v")
    await shown.shows("Niccolò")
    # A headless browser has no reload key, so this sees whether the key is left to it.
    await page.evaluate("addEventListener('keydown', key => window.key = key, true)")
    await page.keyboard.press("F5")
    assert await page.evaluate("[key.key, key.defaultPrevented]") == ["F5", False]
    assert page.errors == []
