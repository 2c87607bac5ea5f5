"""Coming back: after a reload, a restart or a closed tab, and as the right person."""

import asyncio
from random import Random

import pytest

from insiemi_engine.lobby import Options, playing
from insiemi_server.config import Limits
from insiemi_server.server import running_server
from insiemi_server.web.pupil.door import REMEMBERED_SECONDS
from tests.support.games import arrange, finish_game, full_table, server_settings, start_lesson
from tests.support.page_client import left, seat_with_others

DECLARE = ("special", "intersection"), ("suit", "hearts"), ("suit", "spades")


def visitor_named(lobby, name):
    (visitor,) = (one for one in lobby.visitors if one.name == name)
    return visitor


@pytest.fixture
async def ada(visit, lobby):
    """On her turn, with the result of an intersection to give."""
    page = await visit(name="Ada")
    page.visitor, page.others = await seat_with_others(page, lobby)
    page.table = page.visitor.table
    arrange(page.table)
    await page.tap(*DECLARE)
    return page


@pytest.fixture
async def pupil(visit, classroom):
    teacher, lesson, _ = await start_lesson(classroom, 3, present=2)
    listed = classroom.classes[lesson.state.class_id].pupils[2]
    page = await visit(name=listed.code)
    page.teacher, page.lesson, page.listed = teacher, lesson, listed
    page.visitor = visitor_named(classroom.lobby, listed.short_name)
    return page


async def test_while_the_socket_is_gone_she_is_away_and_her_turn_is_kept(ada, visit):
    await ada.tap(("numbers", "2"), ("go-on", ""))
    await left(ada, ada.visitor)
    assert ada.visitor.person not in ada.table.players
    again = await visit(ada.path, tab=ada.facts["tab"])
    await again.tap(("numbers", "3"))
    assert "Let's see why" in await again.text()  # The second miss, and no fresh start.
    assert ada.table.players[ada.visitor.person] is ada.visitor


async def test_a_socket_that_only_seems_alive_gives_way_and_is_told_not_to_return(ada, visit):
    again = await visit(ada.path, tab=ada.facts["tab"])
    await ada.listening
    assert (ada.facts["halted"], "another tab" in ada.html) == (True, True)
    assert "Which numbers" in await again.text()


async def test_a_new_tab_asks_before_it_takes_her_turn(ada, visit):
    await left(ada, ada.visitor)
    tab = await visit(device=ada.facts["device"])
    assert "Are you Ada? Back to the game That's not me" in await tab.text()
    assert ada.visitor.person not in ada.table.players
    await tab.tap(("its-me", ""))
    assert ("Which numbers" in await tab.text(), tab.path) == (True, ada.path)


@pytest.mark.parametrize("action", ["not-me", "quit"])
async def test_not_me_forgets_her_on_the_device_and_leaves_her_seat(ada, visit, action):
    tab = ada if action == "quit" else await visit(device=ada.facts["device"])
    await tab.tap((action, ""))
    assert (tab.facts["device"], "What is your name" in await tab.text()) == ("", True)
    assert "Ada" not in await (await visit(tab=tab.facts["tab"])).text()
    assert ada.table.state.seat_of(ada.visitor.person) is not None


async def test_a_reload_on_the_menu_does_not_go_back_to_a_game_that_was_left(ada, visit):
    await ada.tap(("leave", ""))
    await left(ada, ada.visitor)
    again = await visit(tab=ada.facts["tab"])
    assert ("Hello, Ada" in await again.text(), len(ada.table.players)) == (True, 2)


async def test_a_device_that_wakes_does_not_take_her_from_the_one_she_moved_to(ada, visit):
    await left(ada, ada.visitor)
    moved_to = await visit(name=ada.visitor.guest_code)
    woken = await visit(ada.path, tab=ada.facts["tab"])
    assert "another device" in await woken.text()
    assert "Your turn" in await moved_to.text()
    await woken.tap(("its-me", ""))
    assert ("Your turn" in await woken.text(), "taken back" in await moved_to.text()) == (
        True,
        True,
    )


async def test_a_restart_brings_back_a_player_a_learner_and_a_spectator(tmp_path, clock, visit):
    wanted = server_settings(tmp_path / "other", web_port=0)
    async with running_server(wanted, clock, Random(1)) as first:
        player, learner = await visit(name="Ada", on=first), await visit(name="Leo", on=first)
        await seat_with_others(player, first.school.classroom.lobby)
        await learner.tap(("offer", "open_topics"), ("offer", "start_practice:subset"))
        watcher = await visit(player.path.replace("tavolo", "watch"), on=first)
        await watcher.tap(("language", "it"))
    async with running_server(wanted, clock, Random(2)) as second:
        for page, words in ((player, "Your turn"), (learner, "Subsets"), (watcher, "Ada sta")):
            again = await visit(page.path, on=second, tab=page.facts["tab"])
            assert (words in await again.text(), again.path) == (True, page.path)


@pytest.mark.parametrize("change", ["reset_code", "delete", "remove"])
async def test_a_ticket_does_not_outlive_the_teachers_decision(pupil, visit, change):
    await left(pupil, pupil.visitor)
    lesson = [pupil.lesson] * (change == "remove")
    await getattr(pupil.teacher, change)(*lesson, pupil.listed)
    for tickets in ({"tab": pupil.facts["tab"]}, {"device": pupil.facts["device"]}):
        again = await visit(**tickets)
        assert await again.do("its-me")
        assert "What is your name" in await again.text()
        assert pupil.listed.short_name not in await again.text()
    assert pupil.listed.id not in pupil.teacher.classroom.connected(pupil.listed.class_id)


async def test_a_pupil_who_slept_through_the_deal_is_given_a_seat(pupil, visit):
    await left(pupil, pupil.visitor)
    await pupil.teacher.seat_everyone(pupil.lesson)
    assert "Your hand" in await (await visit(tab=pupil.facts["tab"])).text()


@pytest.mark.parametrize("asleep", [False, True])
async def test_a_new_lesson_asks_who_is_there(pupil, visit, asleep):
    assert "Are you" not in await pupil.text()
    if asleep:
        await left(pupil, pupil.visitor)
    await pupil.teacher.end_lesson(pupil.lesson)
    await pupil.teacher.start_lesson(pupil.listed.class_id, Options())
    page = await visit(tab=pupil.facts["tab"]) if asleep else pupil
    assert f"Are you {pupil.listed.short_name}?" in await page.text()
    await page.tap(("still-me", ""))
    assert "Are you" not in await page.text()


async def test_a_tab_left_for_hours_asks_and_after_a_week_forgets(visit, lobby, clock):
    page = await visit(name="Ada")
    await clock.advance(Limits().idle_seconds, lobby)
    await page.listening
    assert "still there" in page.html
    later = await visit(tab=page.facts["tab"])
    assert "Are you Ada?" in await later.text()
    clock.seconds += REMEMBERED_SECONDS
    assert "Ada" not in await (await visit(device=page.facts["device"])).text()


@pytest.mark.parametrize("spoil", [lambda one: one[:-9], lambda one: one.swapcase(), lambda _: "è"])
async def test_a_ticket_that_is_not_ours_is_no_ticket(ada, visit, spoil):
    ticket = spoil(ada.facts["tab"])
    assert "What is your name" in await (await visit(tab=ticket, device=ticket)).text()


async def test_a_players_ticket_is_nothing_on_the_spectators_page(ada, visit):
    watcher = await visit("/watch", tab=ada.facts["tab"], device=ada.facts["device"])
    assert ("Watch a game" in await watcher.text(), ada.listening.done()) == (True, False)


async def test_a_link_leads_to_its_table_once_there_is_a_name(visit, lobby):
    host = await visit(name="Ada")
    await host.tap(("offer", "quick_play:None"))
    guest = await visit(host.path)
    assert host.path[-4:] in await guest.text()
    await guest.introduce("Leo")
    assert "Leo (you)" in await guest.text()
    playing, *_ = await full_table(lobby)
    late = await visit(f"/table/{playing.table.state.code}", name="Eva")
    assert "Watch a game" in await late.text()
    assert "no table 9999" in (await (await visit("/tavolo/9999")).text()).lower()


async def test_only_so_many_stays_wait_for_their_person(visit, tmp_path, clock):
    async with running_server(
        server_settings(tmp_path / "small", web_port=0, connections=4), clock
    ) as small:
        lobby, pages = small.school.classroom.lobby, []
        for number in range(5):
            pages.append(page := await visit(name=f"P{number}x", on=small))
            await page.tap(("open", "rules"))
            await left(page, visitor_named(lobby, f"P{number}x"))
        oldest, second = [await visit(on=small, tab=page.facts["tab"]) for page in pages[:2]]
        assert ("Hello, P0x" in await oldest.text(), oldest.parts["covers"]) == (True, "")
        assert 'id="rules"' in second.parts["covers"]


async def test_a_language_chosen_on_the_first_screen_outlasts_a_reload_and_names_nobody(
    visit, lobby
):
    page = await visit()
    await page.tap(("language", "it"))
    await left(page, *lobby.visitors)
    assert "Come ti chiami?" in await (await visit(tab=page.facts["tab"])).text()
    assert "device" not in page.facts


async def test_a_reload_on_the_result_costs_neither_her_vote_nor_her_seat(visit, lobby, clock):
    page = await visit(name="Ada")
    ada, others = await seat_with_others(page, lobby)
    await finish_game([ada, *others])
    for other in others:
        await playing.ask_rematch(other)
    await page.close()
    await clock.advance(2, lobby)
    again = await visit(page.path, tab=page.facts["tab"])
    await again.tap(("offer", "ask_rematch"))
    assert (ada.engaged, ada.table) == (True, others[0].table)


async def test_a_page_that_asks_twice_finds_its_turn_once(ada, visit):
    await left(ada, ada.visitor)
    first, second = await asyncio.gather(*(visit(tab=ada.facts["tab"]) for _ in range(2)))
    await first.listening
    assert ("Which numbers" in await second.text(), first.facts["halted"]) == (True, True)


async def test_an_old_ticket_does_not_open_whoever_has_the_tab_now(pupil, visit):
    old = pupil.facts["tab"]
    await pupil.teacher.reset_code(pupil.listed)
    other = pupil.teacher.school_class(pupil.listed.class_id).pupils[0]
    await pupil.do("ping")
    assert await pupil.do("enter-code", text=other.code) is None
    assert "What is your name" in await (await visit(tab=old)).text()
    assert other.short_name in await pupil.text()


async def test_the_device_remembers_someone_who_came_by_a_link_and_only_waits(visit):
    host = await visit(name="Ada")
    await host.tap(("offer", "quick_play:None"))
    guest = await visit(host.path, name="Leo")
    assert "Are you Leo?" in await (await visit(device=guest.facts["device"])).text()


async def test_nothing_is_done_in_a_name_that_is_in_doubt(pupil):
    await pupil.teacher.end_lesson(pupil.lesson)
    lesson = await pupil.teacher.start_lesson(pupil.listed.class_id, Options())
    pupil.teacher.say(lesson, "Look up")
    await pupil.tap(("ping", ""), ("back", ""), ("read", ""), ("still-me", ""))
    assert "Look up" in await pupil.text()
