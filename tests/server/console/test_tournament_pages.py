"""A tournament on the console's pages and the projector's."""

import csv
import re
from dataclasses import replace

import pytest

from insiemi_engine.storage import classes
from insiemi_engine.storage.tournaments import Terms
from tests.support.games import start_lesson
from tests.support.tournament import Contest
from tests.support.web_client import words


@pytest.fixture
async def contest(classroom):
    return await Contest.set_up(classroom, 12, rounds=2)


def tab_of(contest):
    return f"/docente/classe/{contest.class_id}/torneo"


async def markup(teacher, path):
    answer = await teacher.request("GET", path)
    assert answer.status == 200
    return answer.body.decode()


def primary(html):
    """The words on the desk's green buttons."""
    desk = re.search(r'id="desk".*?</section>', html, re.DOTALL)[0]
    return [words(one) for one in re.findall(r'class="button primary".*?>(.*?)</button>', desk)]


async def test_the_lesson_s_page_has_one_next_step_at_a_time(teacher, contest):
    async def next_steps():
        return primary(await markup(teacher, f"/docente/lezione/{contest.class_id}"))

    for number in (1, 2):
        assert await next_steps() == [f"Inizia la manche {number}"]
        await contest.deal()
        assert await next_steps() == []
        await contest.finish_games()
        assert await next_steps() == [f"Chiudi la manche {number}"]
        await contest.teacher.pause(contest.lesson, True)
        assert await next_steps() == ["Riprendi a giocare"]
        await contest.close()
    assert await next_steps() == ["Cinque domande"]


async def test_only_the_tab_has_the_bottom_of_the_standings(teacher, contest):
    for _ in range(2):
        await contest.play_round(2, lambda visitor: visitor in contest.pupils[::2])
        lines = contest.book.standings(contest.tournament)
        first, *rest = (contest.classroom.lobby.pupils[one.pupil] for one in (lines[0], *lines[6:]))
        projected = await markup(teacher, "/docente/proiettore")
        lesson = await markup(teacher, f"/docente/lezione/{contest.class_id}")
        for shown in (projected, re.search(r'id="tournament".*?</section>', lesson, re.DOTALL)[0]):
            assert first.short_name in shown
            assert not any(one.short_name in shown for one in rest)
        whole = await markup(teacher, tab_of(contest))
        assert all(one.name in whole for one in rest)
    assert "Il podio" in projected


@pytest.mark.parametrize(("size", "said"), [(8, "In testa sono in 8"), (2, "Ognuno trova")])
async def test_a_wide_tie_or_a_tiny_class_names_nobody(teacher, classroom, size, said):
    contest = await Contest.set_up(classroom, size)
    await contest.play_round(0)
    projected = await markup(teacher, "/docente/proiettore")
    assert said in projected
    assert not any(one.name in projected for one in contest.pupils)


async def test_bad_terms_and_stale_buttons_are_explained(teacher, classroom):
    contest = Contest(*await start_lesson(classroom, 3))
    page = await teacher.open(tab_of(contest))
    assert "da 1 a 12 manche" in await page.do("set-up-tournament", rounds="40", star_points="4")
    assert "0, 4 e 8" in await page.do("set-up-tournament", rounds="3", star_points="1")
    assert await page.do("set-up-tournament", rounds="3", star_points="4") is None
    assert "già un torneo" in await page.do("set-up-tournament", rounds="3", star_points="4")
    key = contest.tournament.id
    await contest.deal()
    assert await page.do("close-round", id=key, round="1") is None
    assert "ancora da giocare" in page.notices[-1]
    assert await page.do("delete-tournament", id=key) is None
    assert "non c'è più" in await page.do("change-rounds", id=key, rounds="2")
    await page.shows("Nuovo torneo")


async def test_an_earlier_tournament_is_kept_with_its_own_address(teacher, contest):
    for _ in range(2):
        await contest.play_round(0)
    address = f"{tab_of(contest)}?torneo={contest.tournament.id}"
    key = contest.tournament.id
    await contest.director.set_up(Terms(5))
    page = await teacher.open(address)
    assert "Finito, dopo 2 manche" in page.text
    assert "Annulla la manche" not in page.text
    assert await page.do("delete-tournament", id=key) is None
    assert ("5 manche da giocare" in page.text, page.path) == (True, tab_of(contest))
    again = await teacher.open(address)
    assert "non c'è più" in again.notices[0]


async def test_a_name_stays_text_on_the_pages_and_in_the_spreadsheet(teacher, classroom):
    contest = await Contest.set_up(classroom, 4, present=3)
    await contest.deal()
    for visitor in contest.pupils[1:]:  # So that one leads alone, and is named.
        await contest.teacher.put_in_bot(contest.lesson, visitor.pupil)
    await contest.finish_games()
    await contest.close()
    for pupil in classroom.lobby.pupils.values():
        odd = replace(pupil, name='=1+1;"<i>"', short_name="<i>x</i>")
        await classroom.lobby.database.run(classes.update_pupil, odd)
    await classroom.reload()
    for path in (tab_of(contest), "/docente/proiettore"):
        assert "&lt;i&gt;" in await markup(teacher, path)
    sheet = await teacher.request("GET", f"{tab_of(contest)}.csv")
    headings, *rows = csv.reader(sheet.body.decode("utf-8-sig").splitlines(), delimiter=";")
    assert headings[:5] == ["Posto", "Alunno", "Punti", "Stelle", "Manche 1: punti"]
    assert [(row[1], len(row)) for row in rows] == [('\'=1+1;"<i>"', 7)] * 4
