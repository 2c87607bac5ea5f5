import asyncio
import base64
import csv
import re
from random import Random
from types import SimpleNamespace

import pytest

from insiemi_engine.classroom.enrolment import ListedName
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.programme import Programme
from insiemi_engine.storage import calendar, classes
from insiemi_server.class_lists import MAX_FILE_BYTES
from insiemi_server.web.console import surroundings
from insiemi_server.web.console.actions import CHORES, INTENTS
from tests.support.clients import LineClient
from tests.support.games import DATA, RIGHT, WRONG, answer, start_lesson
from tests.support.tour import DOUBTFUL, laptop, reach_from_another_device
from tests.support.web_client import RULES, words


def names_in(classroom):
    return [pupil.name for pupil in classroom.lobby.pupils.values()]


def line_of(page, name):
    return re.search(rf'name="line" value="(\d+)">\s*(<label.*\s*)?<input[^>]*"{name}"', page.html)[
        1
    ]


def encoded(data):
    return base64.b64encode(data).decode()


async def test_a_file_is_shown_with_what_was_left_out_and_corrected_across_a_reload(
    classroom, teacher
):
    page = await teacher.open()
    await page.do("new-class", name="1A")
    await page.do("read-file", file=encoded((DATA / "rosters/spaggiari-status.xlsx").read_bytes()))
    assert "Non frequenta più: ritiro o trasferimento (2)" in page.text
    await page.do("correct-name", line=line_of(page, "Bellandi Giulia"), name="BELLANDI GIULIANA")
    dropped = line_of(page, "Zanetti Marco")
    for _ in range(2):
        await page.do("drop-name", line=dropped)
    await page.do("add-name", name="Abete Sofia")
    assert "cognome e nome" in await page.do("add-name", name=" 12 ")
    assert not classroom.classes

    page = await teacher.open(page.path)
    assert "Tolto da te (1)" in page.text
    await page.do("save-names")
    assert names_in(classroom) == [
        "Bellandi Giuliana",
        "Calabrò Niccolò",
        "D'Alò Maria Sole",
        "De Santi Luca",
        "El Fassi Youssef",
        "Abete Sofia",
    ]
    assert (page.path, page.notices) == ("/docente", ["Classe 1A: 6 alunni nell'elenco, 6 nuovi."])


async def test_a_whole_school_is_asked_about_and_a_doubtful_row_must_be_looked_at(
    classroom, teacher
):
    page = await teacher.open("/docente/elenco?classe=Mia")
    await page.do("read-file", file=encoded((DATA / "rosters/argo-whole-school.xlsx").read_bytes()))
    assert "Qual è la tua?" in page.text
    assert await page.do("save-names")
    await page.do("answer", about="class", value=re.search(r'"value": "(.*?)"', page.html)[1])
    assert "Salva 6 alunni" in page.text

    await page.do("back")
    await page.do("read-text", text=DOUBTFUL)
    assert "righe in dubbio" in await page.do("save-names")
    await page.do("put-back", line=line_of(page, "Acero"), name="Acero Leonardo")
    await page.do("save-names")
    assert sorted(names_in(classroom)) == ["Abete Sofia", "Acero Leonardo", "Alloro Giulia"]


async def test_a_bad_file_is_refused_with_its_cause_on_a_socket_that_goes_on(teacher):
    page = await teacher.open("/docente/elenco?classe=1A")
    assert "formato" in await page.do("read-file", file=encoded(b"%PDF-1.7"))
    for _ in range(2):
        assert "2048 KiB" in await page.do("read-file", file=encoded(bytes(MAX_FILE_BYTES + 1)))
    assert await page.do("read-text", text="Abete Sofia") is None


async def test_names_and_messages_stay_text_on_every_page(classroom, teacher):
    name = """<b>'"&x"""
    done = await Teacher(classroom).enrol(name, [ListedName(name)])
    class_id, (pupil,) = done.school_class.id, done.listed
    await classroom.enter_code(classroom.lobby.connect("x"), pupil.code)
    page = await teacher.open()
    await page.do("start-lesson", class_id=class_id, **RULES)
    for action, fields in (
        ("seat", {"grouping": "random"}),
        ("pause", {}),
        ("say", {"text": name}),
    ):
        assert await page.do(action, **fields) is None
    (code,) = classroom.lobby.tables
    of_class = "", "/alunni", f"/alunni/{pupil.id}", "/riepilogo", "/foglietti.html", "/elenco"
    paths = "", f"/lezione/{class_id}", f"/lezione/{class_id}/tavoli", f"/partite/{code}"
    for path in (*paths, "/proiettore", *(f"/classe/{class_id}{rest}" for rest in of_class)):
        markup = (await teacher.request("GET", f"/docente{path}")).body.decode()
        assert (name in words(markup), "<b>'" in markup, "'\"&x" in markup) == (True, False, False)


async def test_a_lesson_is_run_and_followed_live_from_two_devices(
    server, classroom, teacher, clock
):
    _, lesson, pupils = await start_lesson(classroom, 4, present=3)
    path = f"/docente/lezione/{lesson.state.class_id}"
    laptop_page, phone_page = await teacher.open(path), await teacher.open(path)
    late = await LineClient.open(server.port)
    await late.ask(f"codice {list(classroom.lobby.pupils.values())[3].code}", "Lezione")
    await clock.advance(1, classroom.lobby)
    await phone_page.shows("in linea 4 su 4")
    await laptop_page.do("seat", grouping="mixed")
    await phone_page.shows(f"Tavolo {pupils[0].table.state.code}")
    await phone_page.do("pause", cards_in_sight="true")
    await laptop_page.shows("le carte restano")
    await late.hears("ha messo in pausa")
    await phone_page.do("end-lesson")
    assert "Questa lezione è finita" in await laptop_page.do("say", text="Ciao")


async def test_a_click_meant_for_an_earlier_page_is_refused(classroom, teacher):
    await start_lesson(classroom, 2)
    first, _ = classroom.lobby.pupils.values()
    page = await teacher.open(f"/docente/classe/{first.class_id}/alunni/{first.id}")
    twice = {"id": 1, "scene": page.scene, "do": "delete-pupil", "with": {}}
    assert await page.send(twice) is None
    assert "qualcosa è cambiato" in await page.send(twice)
    assert (len(names_in(classroom)), page.path.endswith("/alunni")) == (1, True)


async def test_an_address_of_something_gone_leads_as_near_as_it_can_and_says_why(teacher):
    page = await teacher.open("/docente/classe/gone/riepilogo")
    assert (page.path, page.notices) == ("/docente", ["La classe è stata eliminata."])
    response = await teacher.request("GET", "/docente/classe/gone/riepilogo.csv")
    assert (response.status, "stata eliminata" in response.body.decode()) == (400, True)


async def test_with_two_lessons_each_has_its_projector_and_is_told_of_the_other(
    classroom, teacher, clock
):
    own, forgotten, _ = await start_lesson(classroom, 3)
    clock.seconds += 60
    other = (await own.enrol("2B", [ListedName("Abete Sara")])).school_class
    newest = await own.start_lesson(other.id, forgotten.state.options)
    page = await teacher.open(f"/docente/lezione/{forgotten.state.class_id}")
    assert re.findall(r"Lezione in corso: (\w+)", page.text) == ["2B"]
    (link,) = re.findall(r'href="(/docente/proiettore[^"]*)"', page.html)
    assert "in linea 3 su 3" in (await teacher.open(link)).text
    assert "in linea 0 su 1" in (await teacher.open("/docente/proiettore")).text
    await own.end_lesson(newest)
    assert "La lezione è finita" in (await teacher.open("/docente/proiettore")).text


async def test_a_saved_name_is_corrected_and_no_two_are_shown_alike(classroom, teacher):
    names = [ListedName("Rosi Marco"), ListedName("Ricci Marco"), ListedName("Bianci Ada")]
    marco, _, ada = (await Teacher(classroom).enrol("1A", names)).listed

    async def change(pupil, action, name):
        page = await teacher.open(f"/docente/classe/{pupil.class_id}/alunni/{pupil.id}")
        return await page.do(action, name=name)

    assert await change(marco, "correct-pupil", "RIZZI MARCO") is None
    assert "c'è già" in await change(ada, "rename", "marco ric.")
    assert "cognome e nome" in await change(ada, "correct-pupil", "123")
    await change(ada, "rename", "Adina")
    await change(ada, "correct-pupil", "Bianchi Ada")
    now = classroom.lobby.pupils
    assert [(one.name, one.short_name) for one in now.values()] == [
        ("Rizzi Marco", "Marco Riz."),
        ("Ricci Marco", "Marco Ric."),
        ("Bianchi Ada", "Adina"),
    ]
    assert now[marco.id].code == marco.code


async def test_a_list_for_a_class_that_exists_says_who_stays(classroom, teacher):
    await start_lesson(classroom, 3)
    page = await teacher.open("/docente/elenco?classe=1a")
    await page.do("read-text", text="Abete Sara")
    assert "La classe 1a c'è già, con 3 altri alunni che restano" in page.text


async def test_the_console_shows_whose_seat_a_bot_has(classroom, teacher):
    own, lesson, (first, *_) = await start_lesson(classroom, 3)
    await own.seat_everyone(lesson)
    path = f"/docente/lezione/{lesson.state.class_id}/alunni/{first.pupil.id}"
    page = await teacher.open(path)
    assert "Restituisci" not in page.text
    await page.do("put-in-bot")
    assert page.text.count(f"{first.pupil.short_name} (bot)") == 2
    page = await teacher.open(path)
    assert ("Restituisci" in page.text, "Metti un bot" in page.text) == (True, False)
    await page.do("give-seat-back")
    assert "(bot)" not in page.text


async def test_any_message_on_any_page_gets_an_answer(classroom, teacher, caplog):
    _, lesson, pupils = await start_lesson(classroom, 5)
    class_id, pupil, random = lesson.state.class_id, pupils[0].person, Random(1)
    junk = ["", "0", "9", "-1", "true", "mixed", "\ud800", "è" * 300, pupil, class_id, 7, None, []]
    names = [*RULES, *"name text file line table pupil grouping about value class_id".split()]  # noqa: SIM905
    actions = sorted({*INTENTS, *CHORES, "?"} - {"sign-out", "delete-class", "end-lesson"})
    lesson_paths = "", "/tavoli", f"/alunni/{pupil}"
    others = "", "/elenco?classe=2B", "/dati", "/partite", f"/classe/{class_id}/riepilogo?dal=x"
    outcomes = set()
    for path in (*(f"/lezione/{class_id}{rest}" for rest in lesson_paths), *others):
        page = await teacher.open(f"/docente{path}")
        for malformed in ([], {"do": "pause"}, {"id": "1", "scene": 0, "do": 1, "with": 2}):
            assert "Non ho capito" in await page.send(malformed)
        for action in random.sample(actions, len(actions)):
            fields = {name: random.choice(junk) for name in names}
            outcomes.add(await page.do(action, **fields) is None)
    assert outcomes == {True, False}
    assert [record for record in caplog.records if record.exc_info] == []


async def test_the_csv_covers_the_span_asked_for_and_adds_attendance(classroom, teacher):
    _, lesson, (ada, bruno) = await start_lesson(classroom, 3, present=2)
    await answer(ada, RIGHT, WRONG)
    await answer(bruno, RIGHT, hinted=True)
    path = f"/docente/classe/{lesson.state.class_id}/riepilogo"

    async def rows(query):
        text = (await teacher.request("GET", f"{path}.csv?{query}")).body.decode("utf-8-sig")
        return [[*row[5:7], *row[-3:]] for row in csv.reader(text.splitlines(), delimiter=";")][1:]

    present = [["1", "2", "1", "1", "0"], ["", "", "1", "1", "1"], ["", "", "0", "1", "0"]]
    assert await rows("dal=2027-01-14&al=2027-01-16") == present
    assert await rows(f"lezione={lesson.state.id}") == present
    assert await rows("dal=2027-01-17&al=") == [["", "", "0", "0", "0"]] * 3
    assert await rows("dal=2027-02-01&al=2027-01-01") == present
    unreadable = await teacher.request("GET", f"{path}.csv?dal=2027-02-30")
    assert "Non capisco queste date" in unreadable.body.decode()
    assert re.search(rf"{bruno.pupil.name} \D* 1 Presente", (await teacher.open(path)).text)


async def test_the_report_of_a_lesson_in_progress_follows_it(classroom, teacher, clock):
    _, lesson, (ada,) = await start_lesson(classroom, 1)
    state = lesson.state
    page = await teacher.open(f"/docente/classe/{state.class_id}/riepilogo?lezione={state.id}")
    await answer(ada, RIGHT)
    await clock.advance(1, classroom.lobby)
    assert "Intersezione" in await page.shows("1/1")


async def test_topics_are_ticked_and_a_level_is_set_and_both_are_stored(classroom, teacher):
    _, lesson, _ = await start_lesson(classroom, 1)
    page = await teacher.open(f"/docente/classe/{lesson.state.class_id}/argomenti")
    for topic, taught in (("union", "true"), ("empty", "true"), ("union", "false")) * 2:
        assert await page.do("tick-topic", topic=topic, taught=taught) is None
    assert await page.do("set-level", level="3") is None
    assert await page.do("set-level", level="4")
    assert await page.do("tick-topic", topic="algebra", taught="true")
    (stored,) = await classroom.lobby.database.run(classes.load_all)
    assert stored.programme == Programme(3, (Topic.EMPTY,))


async def test_the_console_says_whether_another_device_has_got_through(server, teacher, clock):
    await LineClient.open(server.port)
    page = await teacher.open("/docente/rete")
    assert "nessun altro dispositivo" in page.text
    assert f"porte {server.web_port} (HTTP e WebSocket) e {server.port} (SSH)" in page.text
    await reach_from_another_device(server)
    await clock.advance(1, server.school.classroom.lobby)
    assert "nessun altro" not in await page.shows("si è collegato 1 dispositivo")


async def test_another_address_can_be_chosen_and_the_old_slips_are_then_flagged(
    tmp_path, new_browser
):
    async with laptop(tmp_path / "laptop") as server:
        client = new_browser(server)
        await client.follow_link()
        _, lesson, _ = await start_lesson(server.school.classroom, 1)
        path = f"/docente/classe/{lesson.state.class_id}"
        assert b"192.168.1.20:8080" in (await client.request("GET", f"{path}/foglietti.html")).body
        page = await client.open(path)
        assert "è cambiato" not in page.text
        assert await page.do("address", address="192.0.2.1")
        await page.do("address", address="192.168.56.1")
        assert "oggi si entra da 192.168.56.1:8080" in page.text
        await client.request("GET", f"{path}/foglietti.html?scarica")
        assert "è cambiato" not in (await client.open(path)).text


async def test_a_full_disk_is_shown_at_once_and_no_longer_once_there_is_room(
    classroom, teacher, clock
):
    database, page = classroom.lobby.database, await teacher.open()

    def limit(pages):
        return database.run(lambda db: db.execute(f"PRAGMA max_page_count={pages}").fetchall())

    await limit(1)
    with pytest.raises(Refusal, match="disk_full"):
        await start_lesson(classroom, 200)
    await clock.advance(1, classroom.lobby)
    await page.shows("Il disco di questo computer è pieno")
    await limit(10**6)
    await start_lesson(classroom, 200)
    assert "è pieno" not in (await teacher.open()).text


async def test_a_disk_that_is_nearly_full_is_shown_beforehand(teacher, monkeypatch):
    assert "quasi pieno" not in (await teacher.open()).text
    nearly = SimpleNamespace(free=surroundings.LOW_DISK_BYTES - 1)
    monkeypatch.setattr(surroundings.shutil, "disk_usage", lambda _: nearly)
    assert "quasi pieno" in (await teacher.open()).text


async def test_a_jump_of_the_date_is_put_to_the_teacher(classroom, new_browser, clock):
    await classroom.lobby.database.run(calendar.confirm, clock.date())
    clock.days_wrong = 730
    client = new_browser()
    await client.follow_link()
    page = await client.open()
    assert "Secondo questo computer" in page.text
    await page.do("confirm-date")
    assert "Secondo questo computer" not in page.text


async def test_english_is_given_on_request_to_every_page(teacher):
    page, projector = await teacher.open(), await teacher.open("/docente/proiettore")
    await page.do("language", language="en")
    assert "Make the class" in page.text
    assert "Nel browser" not in await projector.shows("In the browser, type")


async def test_a_page_that_is_closed_leaves_nobody_in_the_lobby(server, classroom, teacher):
    page = await teacher.open()
    assert len(classroom.lobby.visitors) == 1
    await page.socket.close()
    await teacher.http.close()
    await server.school.gate.emptied.wait()
    await asyncio.gather(*server.school.tasks)
    assert not classroom.lobby.visitors
