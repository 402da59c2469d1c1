"""The server as a process: its start and its end."""

import asyncio
import os
import sys
from typing import NoReturn

from zici_server.handlers import register
from zici_server.server import Server

_INTERRUPTED = 130


async def _serve() -> NoReturn:
    server = Server()
    register(server)
    try:
        status = await server.protocol.listen(sys.stdin.buffer, sys.stdout.buffer)
    except asyncio.CancelledError:
        status = _INTERRUPTED
    server.dismissals.finish()
    # An ordinary exit would wait for the threads that read the pipe and load the models.
    os._exit(status)


def serve() -> NoReturn:
    """Serve on standard input and output until the editor leaves, and end the process."""
    asyncio.run(_serve())
