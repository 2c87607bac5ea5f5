"""One first screen for nobody, so that a class does not wait for the stylesheet to be read."""

from functools import partial

from textual.geometry import Size

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.presenters.pupil import PupilPresenter
from insiemi_server.terminal.driver import StreamDriver
from insiemi_tui.app import InsiemiApp
from insiemi_tui.ending import Ending
from insiemi_tui.styles.look import Look


async def warm_up(classroom: Classroom) -> None:
    nobody = classroom.lobby.connect("Nobody")
    app = InsiemiApp(
        PupilPresenter(classroom, nobody), Look(), partial(StreamDriver, lambda _: None)
    )
    app.resize(Size(80, 24))
    app.feed(Ending.QUIT)
    await app.run_async()
    nobody.disconnect()
