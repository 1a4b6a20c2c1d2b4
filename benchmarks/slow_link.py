"""A slow network between a browser and a site on loopback."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

_PACKET = 4096  # so that a request's head is read in one piece


@dataclass
class Exchange:
    head: str  # the request's line and headers
    size: int = 0  # of the answer


@dataclass
class SlowLink:
    """Unlike Chromium's own throttle, it slows a service worker too. It has no handshakes, slow start or loss."""

    latency: float  # seconds there and back
    bytes_per_second: float  # to the browser, shared by all connections
    exchanges: list[Exchange] = field(default_factory=list)
    busy_until: float = 0

    @asynccontextmanager
    async def to(self, port: int) -> AsyncIterator[str]:
        """Yields the root of the site on that port, by way of this link."""

        async def connect(from_browser: asyncio.StreamReader, to_browser: asyncio.StreamWriter) -> None:
            asked: list[Exchange] = []
            with suppress(asyncio.CancelledError, ConnectionError):
                from_site, to_site = await asyncio.open_connection("127.0.0.1", port)
                await asyncio.gather(self._up(from_browser, to_site, asked), self._down(from_site, to_browser, asked))

        server = await asyncio.start_server(connect, "127.0.0.1", 0)
        try:
            yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        finally:
            server.close()

    async def until_quiet(self) -> None:
        while (wait := self.busy_until + 2 * self.latency - time.monotonic()) > 0:
            await asyncio.sleep(wait)

    async def _up(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, asked: list[Exchange]) -> None:
        while packet := await reader.read(_PACKET):
            if packet.startswith((b"GET ", b"POST ")):
                asked.append(Exchange(packet.decode("latin-1")))
                self.exchanges.append(asked[-1])
            writer.write(packet)
        writer.close()

    async def _down(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, asked: list[Exchange]) -> None:
        """The whole round trip is spent on the way down, which looks the same from the browser."""
        loop = asyncio.get_running_loop()
        while packet := await reader.read(_PACKET):
            asked[-1].size += len(packet)
            self.busy_until = max(self.busy_until, loop.time()) + len(packet) / self.bytes_per_second
            loop.call_at(self.busy_until + self.latency, writer.write, packet)
        loop.call_at(self.busy_until + self.latency + 0.001, writer.close)
