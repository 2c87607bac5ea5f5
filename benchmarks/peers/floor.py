"""The floor: bare asyncssh, with its default ciphers, sending one screenful and echoing keys."""

import asyncio
import sys

import asyncssh

SCREENFUL = ("." * 100 * 29 + "Ctrl+C").encode()


class Echo(asyncssh.SSHServerSession):
    def connection_made(self, chan):
        self.channel = chan

    def shell_requested(self):
        return True

    def session_started(self):
        self.channel.write(SCREENFUL)

    def data_received(self, data, datatype):
        self.channel.write(data)


async def serve(port, session):
    class Open(asyncssh.SSHServer):
        def begin_auth(self, username):
            return False

        def session_requested(self):
            return session()

    key = asyncssh.generate_private_key("ssh-ed25519")
    options = {"encoding": None, "line_editor": False, "gss_host": None, "backlog": 1024}
    options["max_startups"] = None  # Or it would drop some of a class that connects at once.
    async with asyncssh.listen(
        "127.0.0.1", port, server_factory=Open, server_host_keys=[key], **options
    ):
        await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(serve(int(sys.argv[1]), Echo))
