"""Past a limit, that client alone is refused."""

import asyncio
import struct

import asyncssh
import pytest

from insiemi_server.config import Limits
from tests.support.clients import SEAT_CODE, Client, LineClient, Terminal, connect
from tests.support.games import full_table, make_move


async def is_served(server, **login):
    return await (await LineClient.open(server.port, login=login)).ask("hand", "not at a table")


async def gone(server):
    await asyncio.wait_for(server.school.gate.emptied.wait(), 20)
    await asyncio.gather(*server.school.tasks)
    return not server.school.classroom.lobby.visitors


@pytest.mark.parametrize("user", ["play", "watch"])
@pytest.mark.parametrize("command", ["id", "report 1A", "slips 1A", "scp -f /etc/passwd", ""])
async def test_a_command_is_refused(server, user, command):
    client = await Client.open(server.port, user, command=command or " ")
    assert (await client.ended()).startswith("This server offers only the game")
    assert client.channel.get_exit_status() == 1


async def test_sftp_and_every_kind_of_forwarding_are_refused(server, tmp_path):
    own_socket = str(tmp_path / "socket")
    async with connect(server.port) as ssh:
        for attempt, refused in (
            (ssh.start_sftp_client, asyncssh.ChannelOpenError),
            (lambda: ssh.open_connection("127.0.0.1", server.port), asyncssh.ChannelOpenError),
            (lambda: ssh.open_unix_connection(own_socket), asyncssh.ChannelOpenError),
            (lambda: ssh.create_tun(Client), asyncssh.ChannelOpenError),
            (lambda: ssh.create_server(Client, "127.0.0.1", 0), asyncssh.ChannelListenError),
            (lambda: ssh.create_unix_server(Client, own_socket), asyncssh.ChannelListenError),
        ):
            with pytest.raises(refused):
                await attempt()
        channel, _ = await ssh.create_session(Client, encoding=None)
        # asyncssh's client asks for these only when it has a real agent or display.
        x11 = b"\0" + b"".join(struct.pack(">I", 2) + b"00" for _ in range(2)) + bytes(4)
        assert not await channel._make_request(b"auth-agent-req@openssh.com")
        assert not await channel._make_request(b"x11-req", x11)


async def test_300_from_one_address_are_all_let_in(server):
    clients = await asyncio.gather(*(LineClient.open(server.port) for _ in range(300)))
    assert all(await asyncio.gather(*(client.hears("Type play") for client in clients)))


async def test_one_address_cannot_fill_the_server_and_a_full_one_says_so(serve):
    server, elsewhere = await serve(connections=5), {"local_addr": ("127.0.0.2", 0)}
    first, *_ = [await LineClient.open(server.port) for _ in range(3)]
    with pytest.raises(asyncssh.DisconnectError, match="full"):
        await connect(server.port)
    assert [await is_served(server, **elsewhere) for _ in range(2)]
    with pytest.raises(asyncssh.DisconnectError, match="full"):
        await connect(server.port, **elsewhere)
    assert await first.ask("tables", "no tables")


async def test_channels_on_one_connection(server):
    async with connect(server.port) as ssh:
        for _ in range(Limits().channels):
            await ssh.create_session(Client, encoding=None)
        with pytest.raises(asyncssh.ChannelOpenError, match="Too many sessions"):
            await ssh.create_session(Client, encoding=None)
    assert await gone(server)


async def test_whoever_never_starts_playing_is_closed_in_the_login_time(server, clock):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    await reader.readline()
    lingering, playing = await connect(server.port), await LineClient.open(server.port)
    await playing.hears("Type play")
    await clock.advance(Limits().login_seconds, server.school.classroom.lobby)
    await lingering.wait_closed()
    assert await reader.read() == b""
    assert await playing.ask("tables", "no tables")
    writer.close()


async def test_an_endless_packet_is_cut_off(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    await reader.readline()
    writer.write(b"SSH-2.0-x\r\n" + struct.pack(">I", 2**31) + bytes(300_000))
    assert await gone(server)
    writer.close()


async def test_an_idle_visit_ends_with_its_code(server, clock):
    lobby = server.school.classroom.lobby
    idle, busy = await LineClient.open(server.port), await LineClient.open(server.port)
    _, code = await idle.seated("new 3")
    for _ in range(2):
        await busy.ask("tables", "Table")
        clock.seconds += Limits().idle_seconds * 0.6
        await clock.advance(0, lobby)
    assert (await idle.ended()).endswith(
        f"long time.\nTo get your seat back, use the code {code}\n"
    )
    assert await busy.ask("hand", "not at a table")


async def test_keys_past_the_rate_are_dropped_and_the_player_is_told(server, clock):
    terminal = await Terminal.open(server.port)
    await terminal.after("enter", *["down"] * 2000, shows="Too many keys")
    clock.seconds += 1
    assert await terminal.after("?", shows="Help")


@pytest.mark.parametrize(
    ("kind", "data"),
    [(Terminal, b"x" * 3_000_000), (LineClient, b"new 3\nwait\n" + b"\n" * 20_000)],
    ids=["bytes", "lines"],
)
async def test_a_flood_ends_that_connection_alone(server, kind, data):
    other, flooder = await LineClient.open(server.port), await kind.open(server.port)
    flooder.write(data)
    assert await flooder.until(lambda: b"too much data" in flooder.raw)
    assert await other.ask("hand", "not at a table")
    flooder.drop()


async def test_a_fast_script_is_slowed_and_a_long_line_refused(server, clock):
    client = await LineClient.open(server.port)
    client.say(*["hand"] * 1500, "x" * 500_000)
    await client.hears("too long")
    assert client.text.count("not at a table") == 1500
    assert sum(clock.slept) == pytest.approx(500 / Limits().lines[1], abs=0.1)


async def test_a_screen_that_is_not_read_skips_ahead_and_delays_nobody(server, clock):
    people = await full_table(server.school.classroom.lobby)
    slow = await Terminal.open(server.port, "watch", size=(250, 80), window=4096)
    await slow.after("enter", shows="to play")
    slow.channel.pause_reading()
    (connection,) = server.school.gate.connections
    slow.press(*["\x0c"] * 200)
    await is_served(server)
    for one in people:
        await make_move(one)
    (visit,) = connection.visits
    await visit._app.rested()  # A redraw still queued when reading resumes would rightly be sent.
    before = len(slow.raw)
    slow.channel.resume_reading()
    await slow.shows(f"(?s){people[0].name} to play.*{people[2].name} collects")
    assert len(slow.raw) - before < 200_000
    assert connection in server.school.gate.connections


async def test_lines_that_are_not_read_are_bounded(serve):
    server = await serve(output_waiting=20_000)
    client = await LineClient.open(server.port, window=4096)
    client.channel.pause_reading()
    client.say(*["rules"] * 100)
    assert await gone(server)


async def test_a_ghost_is_noticed_by_keep_alives(serve):
    server = await serve(keepalive_seconds=0.25)
    ghost, friend = await LineClient.open(server.port), await LineClient.open(server.port)
    table, code = await ghost.seated("new 3")
    await friend.seated(f"join {table}")
    await ghost.ask("bots", "Playing")
    ghost.connection._transport.pause_reading()
    await friend.hears("is away")
    assert (await (await LineClient.open(server.port)).seated(f"resume {code}")) == (table, code)
    ghost.drop()


async def test_a_class_of_wrong_codes_locks_nobody_out(server, clock):
    owner = await LineClient.open(server.port)
    _, code = await owner.seated("new 3")
    for _ in range(3):
        guesser = await LineClient.open(server.port)
        guesser.say(*["resume AAAA-2222"] * 25)
        await guesser.hears("Too many wrong codes")
    assert len(clock.slept) == 60
    assert await (await LineClient.open(server.port)).ask(f"resume {code}", SEAT_CODE)
    await owner.hears("taken back")
