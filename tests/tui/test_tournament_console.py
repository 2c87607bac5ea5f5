from tests.support.screens import Person
from tests.support.tournament import Contest


async def test_t_is_a_tournament_s_next_step_and_the_projector_names_only_the_podium(
    classroom, clock
):
    contest = await Contest.set_up(classroom, 9, rounds=1)
    console = await Person.teacher(classroom)
    assert "T inizia la manche 1" in await console.press("enter")
    assert "Manche 1 di 1" in await console.press("t", "right", "enter")
    assert console.clipped == []
    assert "conta così com'è" in await console.press("f")
    assert "Le partite non finite si fermano" in await console.press("escape", "t")
    await console.press("escape")
    await contest.play(2, lambda visitor: visitor in contest.pupils[::2])
    await contest.finish_games()
    await clock.advance(1, classroom.lobby)
    assert "V mostra il podio" in await console.press("t")
    shown = await console.press("v")
    first, *rest = (classroom.lobby.pupils[one].short_name for one in contest.points)
    assert first in shown
    assert not any(name in shown for name in rest[3:])
    assert console.clipped == []
