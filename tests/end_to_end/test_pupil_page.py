"""The pupil's page in Chromium, on real sockets."""

import re
from dataclasses import replace
from random import Random

import pytest

from insiemi_engine.bots import Level, choose_move
from insiemi_engine.lobby import Phase, joining
from insiemi_engine.rules import Move, Special, Suit
from insiemi_server.server import running_server
from tests.support.browser import PHONE, new_device
from tests.support.clients import LineClient, typed_move
from tests.support.clock import START
from tests.support.console import site_of
from tests.support.fuzzing import ROUNDS
from tests.support.games import TABLE, arrange, make_move, server_settings
from tests.support.pupil import TABLET_ON_ITS_SIDE, Finger, Keyboard, Pupil

LOADS = 20 * ROUNDS
INTERSECTION = Move(Special.INTERSECTION, (Suit.HEARTS, Suit.SPADES))


@pytest.fixture
async def server(serve):
    return await serve("it", web_port=0)


async def on_her_turn(pupil, server):
    """Ada's visitor and the two others', with the rules' example on the table."""
    lobby = server.school.classroom.lobby
    await pupil.type("Ada")
    await pupil.press("Gioca subito")
    (ada,) = lobby.visitors
    others = [lobby.connect(name) for name in ("Bruno", "Carla", "Dario")]
    for other in others:
        await joining.join(other, ada.table.state.code)
    while not ada.my_turn:
        await make_move(next(one for one in others if one.my_turn))
    arrange(ada.table)
    await pupil.settled()
    return ada, others


async def pressed(pupil):
    return await pupil.page.locator("[aria-pressed=true]").all_inner_texts()


async def test_a_tablet_a_keyboard_and_ssh_finish_a_game_through_a_restart_and_a_closed_tab(
    tmp_path, clock, browser
):
    wanted = server_settings(tmp_path, "it", web_port=0)

    async def play_a_turn(server, in_mid_turn=None):
        (table,) = server.school.classroom.lobby.tables.values()
        name, turns = table.seat_to_move.name, table.state.game.turns
        game = table.players[table.seat_to_move.person].view().game
        move = choose_move(game, Level.MEDIUM, 0)
        if name == "Carla":
            *building, done = typed_move(game.table, move)
            await ssh.ask("\n".join(building), "done")
            await others_skip(name)
            await ssh.ask(done, "Carla: “I")
        else:
            await pupils[name].declare(move)
            if in_mid_turn and name in in_mid_turn:
                await in_mid_turn.pop(name)()
            await pupils[name].collect(game.table, move)
            await others_skip(name)
            await pupils[name].finish(game.table, move)
        assert table.state.game.turns == turns + 1
        return table.state.phase

    async def others_skip(mover):
        """A question that lapsed would have the page ignore taps for a second."""
        for name in pupils.keys() - {mover}:
            await pupils[name].press("Salta la domanda")

    async def rotate():
        await pupils["Ada"].page.set_viewport_size(TABLET_ON_ITS_SIDE)

    async def close_the_tab():
        closed = pupils["Bruno"]
        await closed.page.close()
        pupils["Bruno"] = await closed.new_tab(site_of(server))
        await pupils["Bruno"].press("Torna alla partita")

    async with running_server(wanted, clock, Random(3)) as server:
        ssh = await LineClient.open(server.port)
        table, code = await ssh.seated("language en\nname Carla\nnew 3")
        link = f"{site_of(server)}/tavolo/{table}"
        pupils = {
            "Ada": await Finger.open(browser, link),
            "Bruno": await Keyboard.open(browser, link),
        }
        errors = [pupil.page.errors for pupil in pupils.values()]
        for name, pupil in pupils.items():
            await pupil.type(name)
        upsets = {"Ada": rotate, "Bruno": close_the_tab}
        for _ in range(3):
            await play_a_turn(server, upsets)
        assert upsets == {}
    for pupil in pupils.values():
        await pupil.shows("Manca il collegamento")

    same_ports = replace(wanted, port=server.port, web_port=server.web_port)
    async with running_server(same_ports, clock, Random(4)) as server:
        ssh = await LineClient.open(server.port)
        await ssh.ask(f"resume {code}", "You are at table")
        for pupil in pupils.values():
            await pupil.page.get_by_text("Manca il collegamento").wait_for(state="hidden")
        while await play_a_turn(server) is Phase.PLAYING:
            pass
        winner = (await ssh.hears(r"(\w+) wins with a full run"))[1]
        for pupil in pupils.values():
            assert f"{winner} vince con la scala completa" in await pupil.text()
    assert errors == [[], []]


async def test_many_loads_in_a_row_all_reach_the_first_screen(server, browser):
    page, lobby = await new_device(browser), server.school.classroom.lobby
    for _ in range(LOADS):
        await page.goto(site_of(server), wait_until="commit")
        await page.locator("#name").wait_for()
    assert (len(lobby.visitors), page.errors) == (1, [])
    assert [url for url in page.requested if not url.startswith(site_of(server))] == []


async def test_a_reload_keeps_the_turn_and_the_numbers_picked(server, browser):
    pupil = await Keyboard.open(browser, site_of(server))
    await on_her_turn(pupil, server)
    await pupil.declare(INTERSECTION)
    await pupil.page.keyboard.type("7404")
    await pupil.reload()
    assert await pressed(pupil) == ["7", "10"]
    await pupil.press("Conferma")
    assert "Giusto!" in await pupil.text()


async def test_a_socket_that_dies_in_silence_is_replaced(server, browser):
    pupil, sockets = Pupil(await new_device(browser, reduced_motion="reduce")), []

    def relay(near):
        far, number = near.connect_to_server(), len(sockets)
        sockets.append("alive")
        far.on_message(lambda message: sockets[number] == "alive" and near.send(message))

    await pupil.page.route_web_socket(re.compile(".*"), relay)
    await pupil.page.clock.install()
    await pupil.go(site_of(server))
    ada, _ = await on_her_turn(pupil, server)
    sockets[0] = "dead"
    await make_move(ada)
    await pupil.page.clock.run_for(18_000)
    await pupil.shows("sta scegliendo")
    assert sockets[:2] == ["dead", "alive"]


async def test_back_undoes_a_step_then_asks_and_never_leaves_a_game_unasked(server, browser):
    pupil = await Pupil.open(browser, site_of(server))
    ada, _ = await on_her_turn(pupil, server)
    table, page = ada.table, pupil.page

    async def back(to):
        await page.wait_for_function("history.state === 'inside'")
        await page.evaluate("history.back()")
        await pupil.shows(to)

    await pupil.press("UNIONE", "cuori")
    await back("Scegli il primo seme")
    await back("Scegli una carta speciale")
    await back("Vuoi lasciare il tavolo?")
    assert (ada.table, page.url[-4:]) == (table, table.state.code)
    await pupil.press(re.compile("^Lascia$"), "Partite finite")
    await back("Ciao, Ada")
    await page.wait_for_function("history.state === null && location.pathname === '/'")


async def test_a_double_tap_is_one_and_never_reaches_what_comes_up_under_it(server, browser):
    pupil = await Pupil.open(browser, site_of(server), PHONE)
    ada, _ = await on_her_turn(pupil, server)
    for label in ("INTERSEZIONE", "cuori", "picche", re.compile("^7$"), re.compile("^10$")):
        await (await pupil.control(label)).dblclick(delay=60)
    assert await pressed(pupil) == ["7", "10"]
    for label in ("Conferma", "Scarta 7 di picche"):
        await (await pupil.control(label)).dblclick(delay=60)
    assert (ada.my_turn, "Conferma il turno" in await pupil.text()) == (True, True)


async def test_a_slow_double_tap_on_try_again_gives_no_second_answer(server, browser):
    pupil = await Finger.open(browser, site_of(server))
    ada, _ = await on_her_turn(pupil, server)
    await pupil.declare(INTERSECTION)
    await pupil.give({7})
    box = await (await pupil.control("Riprova")).bounding_box()
    spot = {"x": box["x"] + 40, "y": box["y"] + box["height"] / 2}
    tools = await pupil.page.context.new_cdp_session(pupil.page)
    for when in (START, START + 0.6):
        for kind in ("mousePressed", "mouseReleased"):
            tap = {"type": kind, "button": "left", "clickCount": 1, "timestamp": when, **spot}
            await tools.send("Input.dispatchMouseEvent", tap)
        await pupil.page.locator("dialog").wait_for(state="detached")
    under = await pupil.page.evaluate("({x, y}) => document.elementFromPoint(x, y).innerText", spot)
    assert (under, await pressed(pupil)) == ("Conferma", ["7"])
    await pupil.settled()
    assert ada.draft[1].tries.misses == 1


async def test_tapping_every_card_of_a_union_gives_its_numbers(server, browser):
    pupil = await Finger.open(browser, site_of(server))
    await on_her_turn(pupil, server)
    await pupil.declare(replace(INTERSECTION, play=Special.UNION))
    for card in await pupil.page.locator(".suit-row.lit .card").all():
        await card.tap()
    assert await pressed(pupil) == ["2", "4", "7", "10"]
    await pupil.settled()
    await card.tap()
    assert await pressed(pupil) == ["2", "4", "7"]


async def test_the_focus_stays_through_news_and_moves_to_a_turn_that_is_announced(server, browser):
    pupil = await Keyboard.open(browser, site_of(server))
    ada, others = await on_her_turn(pupil, server)
    focused, said = pupil.page.locator(":focus"), pupil.page.locator("#said[role=status]")
    await pupil.declare(INTERSECTION)
    assert await said.text_content() == (
        "cuori uguale l'insieme con 2, 7 e 10 e picche uguale l'insieme con 4, 7 e 10. "
        "Quali numeri stanno in cuori intersezione picche?"
    )
    await pupil.page.keyboard.press("ArrowDown")
    joining.watch(ada.lobby.connect("Eva"), ada.table.state.code)
    await pupil.shows("1 guarda")
    assert await focused.inner_text() == "6"
    await pupil.press("Mani", "Chiudi")
    assert await focused.inner_text() == "Mani"
    for _ in (ada, *others):
        await make_move(next(one for one in (ada, *others) if one.my_turn))
        await pupil.settled()
    assert await focused.get_attribute("data-do") == "special"
    assert "Tocca a te" in await said.text_content()
    assert await pupil.page.title() == "Tocca a te · Insiemi"


@pytest.mark.parametrize("calmed_by", [None, "the device", "the settings"])
async def test_collected_cards_travel_unless_calm_is_asked_for(server, browser, calmed_by):
    motion = "reduce" if calmed_by == "the device" else "no-preference"
    pupil = await Pupil.open(browser, site_of(server), reduced_motion=motion)
    await on_her_turn(pupil, server)
    if calmed_by == "the settings":
        await pupil.press("Menu", "Impostazioni", re.compile("^No$"), "Fatto")
    await pupil.declare(INTERSECTION)
    await pupil.page.evaluate("""new MutationObserver((changes) => {
        for (const { addedNodes: [card] } of changes) if (card) flown.push(card.dataset.card);
    }).observe((window.flown = [], document.body), { childList: true })""")
    await pupil.collect(TABLE, INTERSECTION)
    flown = await pupil.page.evaluate("flown")
    assert flown == ([] if calmed_by else ["7h", "10h", "7s", "10s"])
    await pupil.page.locator(".flying").first.wait_for(state="detached")


async def test_a_chosen_theme_outweighs_the_devices_and_outlasts_a_reload(server, browser):
    pupil = await Pupil.open(browser, f"{site_of(server)}/guarda", color_scheme="dark")
    scheme = "getComputedStyle(document.documentElement).colorScheme"
    assert await pupil.page.evaluate(scheme) == "dark"
    await pupil.press("Impostazioni", "chiaro")
    await pupil.reload()
    assert await pupil.page.evaluate(scheme) == "normal"
