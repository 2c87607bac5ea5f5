"""The guide's pictures of assignments, tests, the whiteboard and a tournament."""

from docs.screenshots.guide import WINDOW, Excerpt, saving
from tests.support import tournament_tour
from tests.support.tour import reach_from_another_device
from tests.support.whiteboard_tour import WhiteboardTour
from tests.support.work_tour import WorkTour

WORK = {
    "adjustments": Excerpt(),
    "works": Excerpt(800),
    "draft": Excerpt(),
    "assignment-results": Excerpt(840),
    "test-open": Excerpt(840),
    "marks": Excerpt(870),
    "pupil-test-question": Excerpt(768),
}
WHITEBOARD = dict.fromkeys(("solution", "hands", "game"), Excerpt())
TOURNAMENT = {"between": Excerpt(866), "projector-podium": Excerpt(), "standings": Excerpt(1012)}


async def work(server, browser):
    await WorkTour(server, browser, saving(WORK, "work-"), WINDOW).walk()


async def whiteboard(server, browser):
    await WhiteboardTour(server, browser, saving(WHITEBOARD, "whiteboard-")).walk()


async def tournament(server, browser):
    await reach_from_another_device(server)
    save = saving(TOURNAMENT, "tournament-")
    await tournament_tour.walk(server, browser, save, WINDOW, laps=3, reduced_motion="reduce")
