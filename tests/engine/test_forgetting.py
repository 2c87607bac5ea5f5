"""What a server holds in memory must not grow with everything that has ever passed through it."""

import gc
import weakref
from itertools import permutations
from string import ascii_uppercase

from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.presenters import console
from insiemi_engine.presenters.pages.names import DRAFTS_KEPT
from insiemi_engine.presenters.teacher import TeacherPresenter
from insiemi_engine.presenters.whiteboard.boards import Boards
from insiemi_engine.sets.regions import regions
from insiemi_server.class_lists import read_list
from tests.support.screens import DIRECTIONS
from tests.support.works import Class


async def test_the_whiteboard_of_a_deleted_class_is_let_go(classroom):
    boards, own = Boards(classroom), await Class.of(classroom, 1)
    board = weakref.ref(boards.of(own.id))
    await Teacher(classroom).delete(classroom.classes[own.id])
    boards.of("")
    gc.collect()
    assert board() is None


async def test_only_the_latest_unsaved_class_lists_are_kept(classroom):
    visitor, drafts = classroom.lobby.connect("Docente", may_play=False), {}
    names = [f"{number}B" for number in range(DRAFTS_KEPT + 2)]
    for name in names:
        presenter = TeacherPresenter(classroom, visitor, DIRECTIONS, read_list, drafts)
        await presenter.do(console.AddPupils(name))
        await presenter.do(console.ReadNames("Rossi Ada"))
    assert list(drafts) == names[2:]


def test_the_regions_of_every_naming_of_the_sets_are_not_all_kept():
    namings = list(permutations(ascii_uppercase, 2))
    for names in namings:
        regions(names)
    assert regions.cache_info().currsize < len(namings)
