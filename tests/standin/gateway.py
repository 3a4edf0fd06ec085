"""The gateway: hello, identify, heartbeats, resume, and events."""

import asyncio
import json
from collections import Counter, deque

from aiohttp import WSMsgType, web

from tests.standin import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11


class Gateway:
    def __init__(self, guild):
        self.guild, self.url = guild, None
        self.connected = asyncio.Event()
        self.logins = Counter()
        self.intents = None
        self._socket, self._sequence, self._sent = None, 0, deque(maxlen=200)

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 40_000}})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                await self._receive(socket, **frame.json())
        if self._socket is socket:
            self.connected.clear()
        return socket

    async def emit(self, name, data):
        """While the bot is away, the event waits for it to resume."""
        self._sequence += 1
        event = json.dumps({"op": DISPATCH, "t": name, "s": self._sequence, "d": data})
        self._sent.append((self._sequence, event))
        if self._socket is not None and not self._socket.closed:
            await self._socket.send_str(event)

    async def drop(self, *, resumable):
        socket, self._socket = self._socket, None
        self.connected.clear()
        if resumable:
            await socket.close(code=4000)
        else:
            await socket.send_json({"op": INVALID_SESSION, "d": False})

    async def _receive(self, socket, op, d=None):
        if op == HEARTBEAT:
            await socket.send_json({"op": ACK})
        elif op == IDENTIFY:
            self._socket, self.intents = socket, d["intents"]
            await self.emit("READY", payloads.ready(self.url))
            await self.emit("GUILD_CREATE", self.guild)
            self.logins["identify"] += 1
            self.connected.set()
        elif op == RESUME:
            for sequence, event in list(self._sent):
                if sequence > d["seq"]:
                    await socket.send_str(event)
            self._socket = socket
            await self.emit("RESUMED", {})
            self.logins["resume"] += 1
            self.connected.set()
