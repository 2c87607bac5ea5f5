"""Assignments and tests in a real browser."""

import pytest

from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.learning.own_questions import own_choice
from insiemi_engine.storage.work_models import WorkKind
from tests.support.accessibility import Audit
from tests.support.browser import PHONE, new_device
from tests.support.console import site_of
from tests.support.pupil import Pupil
from tests.support.tour import laptop
from tests.support.work_tour import WorkTour
from tests.support.works import Class

# A browser with no sound card has no voices, so these stand in for a device's.
VOICES = """
window.voices = [];
window.spoken = [];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => voices;
speechSynthesis.speak = (said) => spoken.push([said.voice.name, said.text]);
"""


@pytest.fixture
async def server(tmp_path):
    async with laptop(tmp_path) as running:
        yield running


@pytest.mark.timeout(300)
async def test_every_page_passes_axe_and_fits_a_phone(server, browser):
    audit = Audit()
    tour = WorkTour(server, browser, audit.look, PHONE, PHONE)
    await tour.walk(size=5)
    assert audit.faults == tour.teacher.page.errors == tour.pupil.page.errors == []
    assert len(audit.seen) > 25


async def test_only_the_devices_own_voice_reads_aloud_and_only_if_granted(server, browser):
    own = await Class.of(server.school.classroom, 1)
    work = await own.draft(WorkKind.ASSIGNMENT, count=0)
    await own.setter.add_own(work.id, own_choice("Quanto fa A ∪ ∅?", ["A", "∅"], 0, ""))
    await own.setter.give(work.id, {own.pupils[0].id})
    pupil = Pupil(page := await new_device(browser))
    await page.add_init_script(VOICES)
    await pupil.go(site_of(server))
    await pupil.type(own.pupils[0].code)
    await pupil.press("Prova", "Inizia")
    assert not await (await pupil.control("Leggi")).count()

    await own.setter.adjust(own.pupils[0], Adjustments(read_aloud=True))
    await page.evaluate("voices.push({ name: 'remote', lang: 'it-IT', localService: false })")
    await page.evaluate("voices.push({ name: 'English', lang: 'en-GB', localService: true })")
    await pupil.press("Leggi")
    await pupil.shows("non è installata una voce")
    await page.evaluate("voices.push({ name: 'own', lang: 'it-IT', localService: true })")
    await pupil.press("Leggi")
    voices, texts = zip(*await page.evaluate("spoken"), strict=True)
    assert set(voices) == {"own"}
    assert texts == ("Quanto fa A unione insieme vuoto?", "A", "insieme vuoto")
