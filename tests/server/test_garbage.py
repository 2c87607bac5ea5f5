import sys
import weakref

from insiemi_server.garbage import Collector


class Knot:
    """Only the collector can free it."""

    def __init__(self, blocks=0):
        self.itself, self.load = self, [float(number) for number in range(blocks)]


async def test_young_garbage_goes_within_a_second(lobby):
    with Collector([], lambda: True, lobby.clock):
        knot = weakref.ref(Knot())
        assert knot()
        await lobby.clock.advance(1, lobby)
        assert not knot()


async def test_old_garbage_goes_only_when_players_do_not_explain_the_memory(lobby):
    connections = list(range(10_000))
    with Collector(connections, lambda: True, lobby.clock):
        held = Knot(blocks=sys.getallocatedblocks() + 100_000)
        await lobby.clock.advance(1, lobby)
        knot, held = weakref.ref(held), None
        await lobby.clock.advance(30, lobby)
        assert knot()
        connections.clear()
        await lobby.clock.advance(30, lobby)
        assert not knot()


async def test_a_little_old_garbage_goes_when_the_last_player_has_left(server, clock):
    school, lobby = server.school, server.school.classroom.lobby
    player, _ = lobby.connect("Ada"), lobby.connect("Console", may_play=False)
    with Collector(school.gate.connections, school.anyone_playing, clock):
        held = Knot(blocks=sys.getallocatedblocks() // 4)
        await clock.advance(1, lobby)
        knot, held = weakref.ref(held), None
        await clock.advance(10, lobby)
        assert knot()
        player.disconnect()
        await clock.advance(1, lobby)
        assert not knot()
