"""What the page's socket sends, and what it makes of whatever it is sent."""

import html
import json
import re
from dataclasses import replace
from random import Random

import pytest

from insiemi_engine.rules import Special, cards
from insiemi_server.config import Limits
from insiemi_server.web.pupil.actions import INTENTS
from insiemi_server.web.pupil.sheets import Sheet
from insiemi_server.web.pupil.workings import ANSWERS, CHANGES
from tests.support.fuzzing import ROUNDS
from tests.support.games import (
    TABLE,
    arrange,
    finish_game,
    full_table,
    make_move,
    refusal,
    start_lesson,
)
from tests.support.page_client import seat_with_others

DECLARE = ("special", "intersection"), ("suit", "hearts"), ("suit", "spades")
BUTTON = re.compile(r"""data-do="([\w-]+)" data-with='([^']*)'""")
JUNK = ["", "0", "-1", "99999999999", "7h", "7 10", "hearts", "union", "\ud800", "<b>", "x" * 900]
OTHER_ACTIONS = "open", "back", "turn", "its-me", "still-me"


async def test_nothing_sent_depends_on_a_secret(visit, lobby):
    ada = await visit(name="Ada")
    own, others = await seat_with_others(ada, lobby, open_hands="false")
    table, seen = own.table, []
    watcher = await visit(f"/watch/{table.state.code}")
    for held, hidden in ((Special.UNION, "Ah 2c"), (Special.SUBSET, "9d 9c")):
        hands = [cards("Ad"), cards("Ac"), cards("As")]
        hands[others[0].seat] = cards(hidden)
        arrange(table, TABLE, *hands)
        game = table.state.game
        specials = [
            mine if at == own.seat else (held,) * 5 for at, mine in enumerate(game.specials)
        ]
        stock = tuple(Random(hidden).sample(game.stock, len(game.stock)))
        table.state = replace(
            table.state, game=replace(game, specials=tuple(specials), stock=stock)
        )
        shown = []
        for page in (ada, watcher):
            for sheet in (Sheet.HANDS, Sheet.MENU, Sheet.LINK):
                await page.tap(("open", sheet))
                shown.append(page.markup)
        seen.append(shown)
    assert seen[0] == seen[1]
    everything = "".join(ada.heard + watcher.heard)
    assert own.guest_code not in everything
    assert not [one.seat_code for one in others if one.seat_code in everything]
    await ada.tap(("open", Sheet.CODE))
    assert own.guest_code in await ada.text()


async def test_an_open_question_is_sent_without_its_answer(visit, lobby):
    ada = await visit(name="Ada")
    own, _ = await seat_with_others(ada, lobby)
    arrange(own.table)
    await ada.tap(DECLARE[0])
    ada.heard.clear()
    await ada.tap(*DECLARE[1:])
    signs_of_it = "{7, 10}", "of 7 and 10", "venn", "card lit", "gone"
    assert "Which numbers" in await ada.text()
    assert [sign for sign in signs_of_it if sign in "".join(ada.heard)] == []
    await ada.tap(("numbers", "7 10"))
    assert [sign for sign in signs_of_it if sign not in "".join(ada.heard)] == []


async def test_a_pause_takes_the_cards_out_of_the_page(visit, classroom):
    teacher, lesson, _ = await start_lesson(classroom, 3, present=2)
    ada = await visit(name=classroom.classes[lesson.state.class_id].pupils[2].code)
    await teacher.seat_everyone(lesson)
    await ada.tap(("ping", ""), ("open", Sheet.HANDS))
    await teacher.pause(lesson, True)
    assert ("has paused" in await ada.text(), "data-card" in ada.markup) == (True, False)
    await teacher.pause(lesson, True, cards_in_sight=True)
    assert ("has paused" in await ada.text(), "data-card" in ada.markup) == (True, True)


async def test_names_and_messages_stay_text(visit, classroom):
    name = "<b id=x>'\"&♥"
    page, watcher = await visit(name=name), await visit("/watch")
    own, _ = await seat_with_others(page, classroom.lobby)
    await watcher.tap(("watch", own.table.state.code))
    await make_move(own)
    for sheet in (Sheet.HANDS, Sheet.NOT_ME):
        await page.tap(("open", sheet))
    again = await visit(device=page.facts["device"])
    teacher, lesson, _ = await start_lesson(classroom, 1, present=0)
    pupil = await visit(name=classroom.classes[lesson.state.class_id].pupils[0].code)
    teacher.say(lesson, name)
    for one in (page, watcher, again, pupil):
        assert name in await one.text()
        assert "<b id=x" not in "".join(one.heard)


@pytest.mark.parametrize(
    "message",
    [
        "{",
        "[" * 5000,
        b"\x00",
        '{"id": 1}',
        '{"id": 1, "scene": "1", "do": "undo", "with": {}}',
        '{"id": 1, "scene": SCENE, "do": "format-disk", "with": {}}',
        '{"id": 1, "scene": SCENE, "do": "hello", "with": {}}',
        '{"id": 1, "scene": SCENE, "do": "discard", "with": {"value": 7}}',
        '{"id": 1, "scene": SCENE, "do": "numbers", "with": {"value": "7 11"}}',
        '{"id": 1, "scene": SCENE, "do": "theme", "with": {"value": "pink"}}',
        '{"id": 1, "scene": SCENE, "do": "language", "with": {"value": "../it"}}',
    ],
)
async def test_a_malformed_message_is_refused_and_the_turn_goes_on(visit, lobby, message):
    ada = await visit(name="Ada")
    own, _ = await seat_with_others(ada, lobby)
    arrange(own.table)
    await ada.tap(*DECLARE)
    if isinstance(message, bytes):
        await ada.socket.send_bytes(message)
    else:
        await ada.socket.send_str(message.replace("SCENE", str(ada.scene)))
    await ada.do("ping")
    assert "not understood" in json.loads(ada.heard[-2])["refused"]
    await ada.tap(("numbers", "7 10"), ("discard", "7s"), ("confirm", ""))
    assert own.view().game.hand == cards("7h 10h 10s")


async def test_a_tap_out_of_turn_or_from_an_earlier_turn_is_refused(visit, lobby):
    ada = await visit(name="Ada")
    own, others = await seat_with_others(ada, lobby)
    watcher, earlier = await visit(f"/watch/{own.table.state.code}"), ada.scene
    assert "cannot play" in await watcher.do("confirm")
    await make_move(own)
    await ada.do("ping")
    assert "not your turn" in (await ada.do("undo")).lower()
    for _ in others:
        await make_move(next(one for one in others if one.my_turn))
    special = own.view().game.specials[0]
    assert "has changed" in await ada.do("special", special, scene=earlier)
    assert await ada.do("open", Sheet.RULES, scene=earlier) is None
    assert await ada.do("special", special) is None


async def test_a_flood_is_cut_off_and_the_page_comes_back_to_its_turn(visit, lobby):
    ada = await visit(name="Ada")
    own, _ = await seat_with_others(ada, lobby)
    arrange(own.table)
    await ada.tap(*DECLARE)
    for _ in range(Limits().keys[0]):
        await ada.socket.send_str("0")
    await ada.listening
    assert "too much data" in ada.notices[-1]
    assert "Which numbers" in await (await visit(tab=ada.facts["tab"])).text()


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
async def test_mashing_every_button_and_sending_junk_breaks_nothing(visit, classroom, clock, seed):
    random, lobby = Random(seed), classroom.lobby
    others = await full_table(lobby)
    pages, places = [await visit(), await visit(), await visit("/watch")], set()
    teacher, lesson, _ = await start_lesson(classroom, 1, present=0)
    await pages[1].introduce(classroom.classes[lesson.state.class_id].pupils[0].code)
    commands = teacher.seat_everyone, teacher.start_quiz, teacher.call_last_round
    for step in range(1200):
        page = random.choice(pages)
        await page.do("ping")
        buttons = BUTTON.findall(page.parts["covers"]) or BUTTON.findall(page.markup)
        action, fields = random.choice(buttons)
        value = json.loads(html.unescape(fields))["value"]
        if random.random() < 0.15:
            action = random.choice([*INTENTS, *CHANGES, *ANSWERS, *OTHER_ACTIONS])
            value = random.choice([*JUNK, *Sheet])
        await page.do(action, value, text=random.choice(JUNK), offered="Volpe")
        if 'id="welcome"' in page.html:
            await page.introduce("")
        places.add(re.search(r'id="([\w-]+)"', page.html)[1])
        if mover := step % 9 == 0 and next((one for one in others if one.my_turn), None):
            await make_move(mover)
        if step % 150 == 149:
            await teacher.pause(lesson, not lesson.state.paused, random.random() < 0.5)
            await refusal(random.choice(commands)(lesson))
        await clock.advance(0.5, lobby)
    assert not any(page.listening.done() for page in pages)
    assert len(places) >= 8


async def test_only_a_listed_game_opens_and_places_do_not_pile_up(visit, lobby, caplog):
    people = await full_table(lobby)
    await finish_game(people)
    watcher, game_id = await visit("/watch"), people[0].table.state.id
    assert await watcher.do("review", game_id)
    await watcher.tap(("offer", "list_games"))
    assert await watcher.do("review", "x\nevent=made_up")
    await watcher.tap(("review", game_id))
    assert await watcher.do("review", game_id)
    await watcher.tap(("back", ""), ("back", ""))
    assert (watcher.facts["inside"], "made_up" in caplog.text) == (False, False)


async def test_a_line_in_the_laboratory_stays_text(visit):
    ada = await visit(name="Ada")
    assert await ada.do("line", text="A")
    await ada.tap(("offer", "open_laboratory"))
    for line in ('"><b id=x>', "A ∪ <b id=x>", "D = {<b id=x>}", "<b id=x>" * 900):
        assert await ada.do("line", text=line) is None
        assert 'class="fault"' in ada.markup
    assert "<b id=x" not in "".join(ada.heard)
