"""A round of a tournament, through each of the three faces."""

from tests.support.tournament import Contest


async def test_a_pupil_is_told_the_round_and_then_their_own_points(arrive, classroom):
    contest = await Contest.set_up(classroom, 3, rounds=2, star_points=0)
    pupil = contest.pupils[0]
    face = await arrive(pupil)
    assert "C'è un torneo di 2 manche" in await face.told()
    await contest.deal()
    assert "manche 1" in (await face.told()).lower()
    await contest.play()
    await contest.finish_games()
    at_the_table = await face.told()
    await contest.close()
    points = contest.points[pupil.person]
    assert f"prendi {points} punti" in at_the_table
    assert f"dopo la manche 1 di 2 hai {points} punti" in await face.told()
