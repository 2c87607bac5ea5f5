"""Takes the docs' screenshots: the real server, through `ssh` and Chromium, on a seeded deal."""

import asyncio
import shutil
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image

from docs.screenshots import paper, week
from docs.screenshots.guide import WINDOW, Excerpt, saving
from docs.screenshots.picture import picture, write
from insiemi_engine.lobby import answering
from insiemi_engine.rules import Suit
from insiemi_server import credentials
from insiemi_server.server import running_server
from tests.support.browser import chromium
from tests.support.clock import HandClock, settled
from tests.support.games import make_move, server_settings
from tests.support.keyboard import number_keys
from tests.support.process import PASSWORD
from tests.support.pty_program import PtyProgram, openssh
from tests.support.pupil import TABLET_ON_ITS_SIDE
from tests.support.pupil_tour import PupilTour
from tests.support.tour import FIRST_NAMES, Tour, laptop, slip_and_move

HERE = Path(__file__).parent
# A deal on which the move just made, and the next, both fill every part of the diagram.
SEED = 92
# The tour's pages that the teacher's guide shows.
FIRST_LESSON = {
    "first-visit": Excerpt(670),
    "names-preview": Excerpt(720),
    "slips": Excerpt(520, ".slips"),
    "first-steps": Excerpt(730, "[aria-current=step]"),
    "lesson": Excerpt(900),
    "projector-join": Excerpt(720),
    "topics": Excerpt(1000),
    "report": Excerpt(1640),
}
# The places of the pupils' tour that the docs show, with their files' names.
PAGE = {
    "my-turn": "page",
    "map": "map",
    "question-fill": "exercise",
    "laboratory-comparison": "laboratory",
}


async def save(name, ssh, showing):
    await ssh.shows(showing)
    await asyncio.sleep(0.3)  # The rest of the frame.
    await ssh.shows(showing)
    write(picture(ssh.display.screen), HERE / f"{name}.png")


async def answer_the_bots(visitor):
    """Until the visitor is to move."""
    await settled(visitor.lobby)
    while question := answering.open_question(visitor):
        await answering.answer(visitor, question.tries.asked.exercise.solution)
        answering.go_on(visitor)
        await settled(visitor.lobby)


async def game(server, name, size):
    lobby = server.school.classroom.lobby
    async with PtyProgram(
        openssh(server.port, "play", "SendEnv=COLORTERM"), size, COLORTERM="truecolor"
    ) as ssh:
        await ssh.shows("Come ti chiami")
        await ssh.after("Ada", "enter", "enter", "enter", shows="Tocca a")
        (ada,) = (one for one in lobby.visitors if one.table)
        await answer_the_bots(ada)
        await make_move(ada)
        await answer_the_bots(ada)
        await save(name, ssh, r"(?s)Ada \(tu\).*ha preso.*Scegli una carta")
        if size == (80, 24):
            left, right = (
                ada.view().game.table.numbers(suit) for suit in (Suit.HEARTS, Suit.SPADES)
            )
            swapped = number_keys(left | right)
            await ssh.after("2", "1", "4", *swapped, shows="Riprova")
            lobby.clock.seconds += 1
            ssh.press("enter", *swapped)
            await save("mistake", ssh, "Vediamo perché")
        await ssh.after("ctrl+c", "ctrl+c", shows="Grazie")


async def console(server, random):
    lobby = server.school.classroom.lobby
    await lobby.database.run(credentials.set_password, PASSWORD)
    pupils = [lobby.connect(name) for name in FIRST_NAMES]
    command = openssh(server.port, "teacher", "SendEnv=COLORTERM", "PubkeyAuthentication=no")
    async with PtyProgram(command, COLORTERM="truecolor") as ssh:
        await ssh.shows("password")
        await ssh.after(PASSWORD, "enter", shows="Lezione senza elenco")
        await ssh.after("enter", "enter", "t", shows="Tavoli: 7")
        for _ in range(40):
            if movers := [one for one in pupils if one.my_turn]:
                await slip_and_move(random.choice(movers), random)
                lobby.clock.seconds += 2
        pupils[5].disconnect()
        await lobby.clock.advance(1, lobby)
        await save("console", ssh, "Assenti: 1")


async def save_the_page(name, page):
    if name in PAGE:
        await page.mouse.move(0, 0)
        shot = Image.open(BytesIO(await page.screenshot()))
        shot.save(HERE / f"{PAGE[name]}.png", optimize=True)


async def first_lesson(server, browser):
    await Tour(server, browser, saving(FIRST_LESSON), WINDOW).walk()


async def main():
    async with chromium(shutil.which("chromium")) as browser:
        for take in (first_lesson, paper.take, week.work, week.whiteboard, week.tournament):
            with TemporaryDirectory() as folder:
                async with laptop(Path(folder)) as server:
                    await take(server, browser)
        with TemporaryDirectory() as folder:
            settings = server_settings(Path(folder), "it", web_port=0)
            async with running_server(settings, HandClock(), Random(1)) as server:
                await PupilTour(
                    server, browser, save_the_page, TABLET_ON_ITS_SIDE, long_name="Massimiliano Mo."
                ).walk()
    for scene in (
        lambda server: game(server, "game", (80, 24)),
        lambda server: game(server, "game-large", (160, 48)),
        lambda server: console(server, Random(1)),
    ):
        with TemporaryDirectory() as folder:
            settings = server_settings(Path(folder), "it")
            async with running_server(settings, HandClock(), Random(SEED)) as server:
                await scene(server)


if __name__ == "__main__":
    asyncio.run(main())
