import re
from random import Random

import pytest

from insiemi_engine.classroom.whiteboard import Poll
from insiemi_engine.learning.choosing import kinds_of
from insiemi_engine.learning.exercises.syllabus import Asked, Topic
from insiemi_engine.presenters.whiteboard.board import snapshot_of
from insiemi_engine.presenters.whiteboard.intents import Reveal
from insiemi_engine.presenters.whiteboard.question import ClassQuestion
from insiemi_server.web.console.actions import CHORES, INTENTS
from insiemi_server.web.whiteboard.actions import COMMANDS, TOUCHES
from insiemi_server.web.whiteboard.views import view_of
from insiemi_text import LANGUAGES, Translator
from tests.support.games import RIGHT, SWAPPED, TABLE, arrange, start_lesson
from tests.support.web_client import OpenPage, words
from tests.support.whiteboard_tour import answer_as_a_class

BOARD, PROJECTOR = "/docente/lavagna", "/docente/proiettore"
MARKED = re.compile(r'class="(answer[^"]* right|solution)|Risposte giuste|Right answers')
FIELDS = {"value": "1", "option": "0", "players": "3", "specials": "classic", "text": "A"}


class OpenBoard(OpenPage):
    """`heard` is everything that its socket has brought."""

    def __init__(self, socket):
        super().__init__(socket)
        self.parts, self.heard = {}, ""

    @classmethod
    async def of(cls, client, path):
        page = cls(await client.http.ws_connect(client.site + path, origin=client.site))
        await page.receive()
        return page

    @property
    def text(self):
        return words(self.html + "".join(self.parts.values()))

    async def receive(self):
        news = await super().receive()
        self.parts = ({} if "html" in news else self.parts) | news.get("parts", {})
        self.heard += repr(news)
        return news

    async def tap(self, *taps):
        for tap in taps:
            action, _, value = tap.partition(" ")
            assert await self.do(action, value=value) is None, tap


@pytest.fixture
async def board(teacher):
    return await OpenBoard.of(teacher, BOARD)


@pytest.fixture
async def projector(teacher, new_browser):
    client = new_browser()
    await teacher.pair(client, "projector")
    return await OpenBoard.of(client, PROJECTOR)


async def test_the_projector_follows_with_no_name_and_no_solution_before_its_time(
    classroom, teacher, projector
):
    staff, lesson, pupils = await start_lesson(classroom, 6)
    await staff.seat_everyone(lesson)
    arrange(table := pupils[0].table, TABLE)
    board = await OpenBoard.of(teacher, BOARD)
    assert board.path == f"{BOARD}?classe={lesson.state.class_id}"
    await board.tap("prepare position", f"take-cards {table.state.code}", "special intersection")
    await projector.shows("I tavoli")
    await board.tap("suit hearts", "suit spades", "ask-position")
    await projector.shows("Rispondete dal vostro dispositivo")
    projector.heard = projector.html
    for pupil in pupils[:4]:
        classroom.whiteboard.poll_for(pupil).answer(pupil.person, SWAPPED)
    classroom.whiteboard.poll_for(pupils[4]).answer(pupils[4].person, RIGHT)
    await board.tap("reveal 1")
    assert re.search(r"\{2, 4, 7, 10\}.* 4 Altre risposte 1", await projector.shows("5 risposte"))
    await board.tap("reveal 1")
    await projector.shows("Un aiuto")
    assert "{7, 10}" not in board.heard + projector.heard
    await board.tap("solution")
    assert "La risposta giusta {7, 10}" in await projector.shows("Risposte giuste: 1 su 5")
    private = [part for one in classroom.lobby.pupils.values() for part in (one.id, one.code)]
    assert [part for part in (*private, "Nome", "data-do") if part in projector.heard] == []
    await board.tap("leave")
    await projector.shows("I tavoli")


@pytest.mark.parametrize(
    ("taps", "on_show"),
    [
        (("prepare topic", "ask-topic union"), "Alzate la mano"),
        (("prepare teams", "start-teams"), "Tocca a"),
        (("laboratory",), "Calcola"),
    ],
)
async def test_a_projector_has_none_of_the_teachers_commands(board, projector, taps, on_show):
    await board.tap(*taps)
    before = await projector.shows(on_show)
    for action in {*COMMANDS, *INTENTS, *CHORES, "class"} - {*TOUCHES}:
        assert await projector.do(action, **FIELDS) == "Qui non si può fare.", action
    assert await projector.do("offer", value="call_stall")
    assert await projector.do("open", value="stall")
    assert projector.text == before
    assert set(re.findall(r'data-do="([\w-]+)"', projector.heard)) <= {*TOUCHES, "open"}
    assert "/docente" not in projector.html + "".join(projector.parts.values())


async def test_a_projector_cannot_move_a_question_on_by_any_touch(board, projector):
    await board.tap("prepare topic", "ask-topic union")
    before = await projector.shows("Alzate la mano")
    assert all([await projector.do(action, **FIELDS) for action in TOUCHES])
    assert projector.text == before


async def test_a_projector_plays_and_calculates_and_the_teachers_page_follows(board, projector):
    await board.tap("prepare teams", "start-teams")
    await projector.shows("Scegli una carta speciale")
    await projector.tap("special union", "suit hearts", "suit spades", "open help", "close")
    await board.shows("Quali numeri stanno in")
    await board.tap("leave", "laboratory")
    await projector.shows("Calcola")
    assert await projector.do("line", text="A ∩ <b>") is None
    assert "<b>" not in projector.parts["tried"]
    await projector.tap("example A ∩ B", "panel 9")
    await board.shows("{3; 4}")


async def test_nonsense_is_refused_in_every_place_and_the_page_goes_on(board):
    for taps in [
        (),
        ("prepare position",),
        ("leave", "prepare topic"),
        ("ask-topic empty",),
        ("leave", "prepare teams"),
        ("start-teams",),
    ]:
        await board.tap(*taps)
        before = board.text
        for action in ("level", "hands", "count", "take-cards", "suit", "shed", "class", "what"):
            assert await board.do(action, value="99", option="7"), (taps, action)
        assert board.text == before


async def test_a_class_that_is_gone_is_said_to_be(teacher):
    response = await teacher.request("GET", f"{BOARD}?classe=nessuna")
    assert (response.status, "eliminata" in response.body.decode()) == (400, True)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_way_to_answer_is_drawn_at_every_step_and_marked_only_at_the_end(language):
    t, random, of_each = Translator(language), Random(1), {}
    for topic in Topic:
        for kind in kinds_of(topic, 2):
            asked = Asked(topic, 2, kind.question(2, random))
            of_each[type(asked.exercise.way), type(asked.exercise.figure)] = asked
    assert len({way for way, _ in of_each}) == 6
    for asked in of_each.values():
        answer_as_a_class(poll := Poll(asked), map(str, range(20)), random)
        for question in (ClassQuestion(asked, poll, random), ClassQuestion(asked, None, random)):
            while True:
                shown = question.place(20)
                html = view_of(t, snapshot_of(shown, None), None, teacher=True).html
                marked = MARKED.search(html)
                assert bool(marked) == (shown.stage == "solution"), (asked, shown.stage)
                if shown.stage == "answers":
                    assert '<b class="pupils">10</b>' in html
                if not shown.next_stage:
                    break
                question.do(Reveal(1))
