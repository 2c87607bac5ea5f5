import pytest

from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.lobby import Options, memory, recovery
from insiemi_engine.lobby.visitor import own_name
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.pupil import PupilPresenter
from insiemi_engine.storage.models import Profile
from insiemi_text import LANGUAGES, Translator
from tests.support.clients import LineClient
from tests.support.games import refusal

IMPOSTORS = (
    "Teacher|TEACHER|T e a c h e r|Te4ch3r|xXTeacherXx|Teacher2|\uff34eacher|Docente|il docente"
    "|Dòcénte|D0cente|D\u043e\u0441ente|Insegnante|lnsegnante|Prof|Prof. Rossi|Prof.ssa Neri"
    "|Profssa|La Prof|ProfRossi|Pr0f 1|Professoressa|Proff|P.r.o.f.|Bot Venn|bot|BOT VENN|BotVenn"
    "|botvenn|Bot_Luca|BotLuca|B0t Cantor|Bot1|B0t1|8ot|B o t|Bòt Peano|\u0412\u043et Boole"
    "|[Bot] Ada|Bo tVenn|Il Bot Venn"
)
PEOPLE = (
    "Botta|Profeta|Anna Botta|Botticelli|Bottai|BOTTA|Profumo|Talbot|Anna Bot|Bo T.|Aldo Centenaro"
    "|Tea|Tea Cherubini|Venn|Boole 7|Robot|Innocente|Andrea23|Niccolò|D'Amico"
    "|王芳|\u041e\u043b\u044f"
)


async def test_names_that_pass_for_the_teacher_or_a_bot_are_refused(lobby):
    visitor = lobby.connect("x")
    names = [*IMPOSTORS.split("|"), *(Translator(one)("console.teacher") for one in LANGUAGES)]
    refused = {name: await refusal(lambda name=name: visitor.rename(name)) for name in names}
    assert [name for name, why in refused.items() if why != "name_reserved"] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_real_names_and_the_offered_ones_are_taken(language):
    names = [*PEOPLE.split("|"), *Translator(language)("names.offered").split()]
    assert list(map(own_name, names)) == names


async def test_such_a_name_is_refused_in_a_lesson_with_no_list(classroom):
    visitor = classroom.lobby.connect("Volpe 12")
    await Teacher(classroom).start_lesson(None, Options())
    presenter = PupilPresenter(classroom, visitor)
    assert await refusal(presenter.do(intents.Rename("Docente"))) == "name_reserved"


async def test_such_a_name_does_not_come_back_from_storage(lobby):
    (guest := lobby.connect("x")).profile = Profile("Teacher")
    await memory.keep(guest)
    await recovery.resume(back := lobby.connect("Volpe 12"), guest.guest_code)
    assert back.name == "Volpe 12"


async def test_an_ssh_user_name_is_not_offered_as_a_name(server):
    client = await LineClient.open(server.port, "Prof")
    await client.seated("new 3")
    (table,) = server.school.classroom.lobby.tables.values()
    assert table.state.seats[0].name.split()[0] in Translator("en")("names.offered").split()
    client.say("leave")
    await client.ask("name Bot Venn", "looks like the teacher's or a bot's")
    client.drop()
