import pytest

from insiemi_engine.lobby import Options
from tests.support.console import Console, link_to, site_of
from tests.support.games import start_lesson


@pytest.mark.long
async def test_a_dialog_left_open_does_not_wake_up_in_the_next_lesson(serve, browser):
    server, sockets = await serve("it", web_port=0), []
    teacher, lesson, _ = await start_lesson(server.school.classroom, 1)
    console = await Console.open(browser, link_to(server))
    await console.page.route_web_socket(
        "**", lambda near: sockets.append((near, near.connect_to_server()))
    )
    await console.page.goto(f"{site_of(server)}/docente/lezione/{lesson.state.class_id}")
    await console.click("Messaggio")
    assert await console.page.locator("dialog[open]").count() == 1

    near, far = sockets[-1]
    far.on_message(lambda _: None)  # The laptop sleeps, and hears nothing.
    await teacher.end_lesson(lesson)
    await teacher.pause(await teacher.start_lesson(lesson.state.class_id, Options()), True)
    await near.close()
    await console.shows("In pausa")
    assert await console.page.locator("dialog[open]").count() == 0
